// Takes the program that tests/town.c compiles to.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import PF from "pathfinding";
import { Crowd, init as initRecast } from "recast-navigation";
import { generateSoloNavMesh } from "recast-navigation/generators";
import ROT from "rot-js";
import { Field, findRoute, init } from "../dist/node.js";
import {
  BODY,
  GOAL,
  MOVEMENTS,
  makeArmy,
  makeTown,
  SIDE,
  startOf,
  TICK,
  TICKS,
} from "../tests/town.js";

const TURNS = 5;
// The native back ends, by their numbers in the header.
const NATIVE = { AVX2: 3, SSE2: 2 };

function time(work) {
  const began = performance.now();
  work();
  return performance.now() - began;
}

function best(turns, measure) {
  return Math.min(...Array.from({ length: turns }, measure));
}

function meanTick(step) {
  return time(() => Array.from({ length: TICKS }, () => step(TICK))) / TICKS;
}

function report(work, own, peer, other) {
  console.log(
    `${work}: ${own.toFixed(3)} ms; ${peer} ${other.toFixed(3)} ms; ratio ${(other / own).toFixed(2)}`,
  );
}

function raceNative(program) {
  const grid = makeTown();
  const fields = MOVEMENTS.map((movement) => new Field(grid, GOAL, { movement }));
  const turns = Array.from({ length: TURNS }, () => {
    const army = makeArmy(grid, 10000);
    const own = [
      ...fields.map((field) => best(300, () => time(() => field.rebuild(GOAL)))),
      meanTick((it) => army.step(it)),
    ];
    return [
      own,
      ...Object.values(NATIVE).map((backend) =>
        execFileSync(program, [backend], { encoding: "utf8" }).split("\n").map(Number),
      ),
    ];
  });
  for (const [index, work] of [
    ...MOVEMENTS.map((it) => `A field, ${it}`),
    "A tick of 10,000",
  ].entries()) {
    const [own, ...natives] = turns[0].map((_, side) =>
      Math.min(...turns.map((turn) => turn[side][index])),
    );
    const ratios = Object.keys(NATIVE).map(
      (name, side) => `${(own / natives[side]).toFixed(2)} times ${name}'s`,
    );
    console.log(`${work}: ${own.toFixed(3)} ms, which is ${ratios.join(" and ")}`);
  }
}

// The peers have no weights.
function flatTown() {
  const grid = makeTown();
  const weights = grid.readWeights().map((weight) => Math.min(weight, 1));
  grid.writeWeights(weights);
  return [grid, (x, y) => x >= 0 && y >= 0 && x < SIDE && y < SIDE && weights[y * SIDE + x] === 1];
}

function raceRot(grid, isOpen) {
  const field = new Field(grid, GOAL);
  const costs = field.readCosts();
  const farthest = costs.reduce(
    (most, cost, cell) => (cost < 1e9 && cost > costs[most] ? cell : most),
    0,
  );
  const search = () => {
    let cells = 0;
    new ROT.Path.Dijkstra(GOAL.x, GOAL.y, isOpen, { topology: 4 }).compute(
      farthest % SIDE,
      Math.floor(farthest / SIDE),
      () => cells++,
    );
    assert.equal(cells, costs[farthest] + 1);
  };
  report(
    "A 4-way field",
    best(100, () => time(() => field.rebuild(GOAL))),
    "rot-js",
    best(TURNS, () => time(search)),
  );
}

function racePathfinding(grid, isOpen) {
  const rows = Array.from({ length: SIDE }, (_, y) =>
    Array.from({ length: SIDE }, (_, x) => (isOpen(x, y) ? 0 : 1)),
  );
  const starts = Array.from({ length: 20 }, (_, index) => ({ x: 5 * index, y: 25 * index }));
  const own = best(TURNS, () => time(() => starts.map((start) => findRoute(grid, start, GOAL))));
  for (const finder of ["AStarFinder", "JumpPointFinder"]) {
    const times = starts.map((start) => {
      // It needs a new grid for each search, which is not timed.
      const [copy, search] = [
        new PF.Grid(rows),
        new PF[finder]({ diagonalMovement: PF.DiagonalMovement.Never }),
      ];
      let path;
      const taken = time(() => {
        path = search.findPath(start.x, start.y, GOAL.x, GOAL.y, copy);
      });
      assert.equal(path.length, findRoute(grid, start, GOAL).cells.length);
      return taken;
    });
    report(
      "A 4-way route",
      own / starts.length,
      `pathfinding's ${finder}`,
      times.reduce((sum, it) => sum + it) / starts.length,
    );
  }
}

function raceRecast(grid, isOpen) {
  const [corners, triangles] = [[], []];
  for (let cell = 0; cell < SIDE * SIDE; cell++) {
    const [x, z, first] = [cell % SIDE, Math.floor(cell / SIDE), corners.length / 3];
    if (isOpen(x, z)) {
      corners.push(x, 0, z, x, 0, z + 1, x + 1, 0, z + 1, x + 1, 0, z);
      triangles.push(first, first + 1, first + 2, first, first + 2, first + 3);
    }
  }
  const { navMesh } = generateSoloNavMesh(corners, triangles, {
    cs: 0.5,
    ch: 0.5,
    walkableRadius: 1,
    bounds: [
      [0, -1, 0],
      [SIDE, 3, SIDE],
    ],
  });
  const count = 1000;
  const tickOfRecast = () => {
    const crowd = new Crowd(navMesh, { maxAgents: count, maxAgentRadius: BODY.radius });
    const agents = Array.from({ length: count }, (_, unit) => {
      const { x, y } = startOf(unit);
      const agent = crowd.addAgent(
        { x, y: 0, z: y },
        { radius: BODY.radius, maxSpeed: BODY.speed, collisionQueryRange: 2.5 },
      );
      agent.requestMoveTarget({ x: GOAL.x, y: 0, z: GOAL.y });
      return agent;
    });
    const taken = meanTick((seconds) => crowd.update(seconds));
    assert.ok(
      agents.filter((agent, unit) => agent.position().x > startOf(unit).x + 1).length > count / 2,
      "they have set out",
    );
    crowd.destroy();
    return taken;
  };
  const ownTick = () => {
    const army = makeArmy(grid, count);
    return meanTick((seconds) => army.step(seconds));
  };
  report("A tick of 1,000", best(TURNS, ownTick), "recast-navigation", best(TURNS, tickOfRecast));
}

await Promise.all([init(), initRecast()]);
raceNative(process.argv[2]);
for (const race of [raceRot, racePathfinding, raceRecast]) {
  race(...flatTown());
}
