import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import {
  BLOCKED,
  Field,
  findRoute,
  Grid,
  init,
  NavError,
  Simulation,
  STATES,
  UNREACHABLE,
} from "moonnavkit";

const BODY = { radius: 0.4, speed: 4 };
const early = (() => {
  try {
    return new Grid(1, 1);
  } catch (error) {
    return error;
  }
})();
const missing = await init({ folder: "no such" }).catch((error) => error);
await Promise.all([init(), init()]);

function rooms() {
  return new Grid(5, 3, { weights: [..."110111101111111"].map(Number) });
}

function run(simulation, seconds) {
  return Array.from({ length: seconds * 20 }, () => simulation.step(0.05)).flat();
}

test("a call before init says so, and a failed init may be tried again", () => {
  assert.match(early.message, /await init/);
  assert.equal(missing.code, "ENOENT");
});

test("a field answers for cells, routes and areas, and is repaired", () => {
  const grid = rooms();
  const field = new Field(grid, [
    { x: 0, y: 2, startCost: 50 },
    { x: 4, y: 0 },
  ]);
  assert.deepEqual(
    [field.cost(0, 0), field.goal(0, 0), field.unit, field.cost(2, 0)],
    [8, 1, 1, undefined],
  );
  assert.deepEqual(
    [field.next(3, 0), field.next(4, 0), field.next(9, 9)],
    [{ x: 4, y: 0 }, undefined, undefined],
  );
  assert.deepEqual(
    [field.path(0, 0).length, field.path(2, 0), field.waypoints(3, 2).length],
    [9, [], 2],
  );
  assert.deepEqual(
    field.readCosts({ x: 1, y: 0, width: 3, height: 1 }),
    Uint32Array.of(7, UNREACHABLE, 1),
  );
  grid.setWeight(2, 2, BLOCKED);
  field.repair();
  assert.deepEqual([field.cost(0, 0), field.readGoals()[0]], [52, 0]);
  field.rebuild({ x: 0, y: 0 });
  assert.equal(field.checksum(), new Field(grid, { x: 0, y: 0 }).checksum());
  assert.equal(new Field(grid, { x: 0, y: 0 }, { costLimit: 2 }).cost(1, 1), undefined);
});

test("a route costs what a field gives, however long it is", () => {
  const rules = { movement: "8-way", corners: "one-open" };
  assert.equal(findRoute(rooms(), { x: 0, y: 0 }, { x: 4, y: 0 }, rules).cost, 396);
  assert.equal(findRoute(rooms(), { x: 0, y: 0 }, { x: 2, y: 0 }), undefined);
  assert.deepEqual(findRoute(new Grid(9000, 1), { x: 0, y: 0 }, { x: 8999, y: 0 }).cells.at(-1), {
    x: 8999,
    y: 0,
  });
});

test("shapes and headings are in the frame's units", () => {
  const frame = { origin: { x: 10, y: 20 }, cellSize: 0.5, xAxis: { x: 0, y: 1 } };
  const grid = new Grid(4, 1, frame);
  grid.fillShape(7, { x: 9.75, y: 20.75 }, 0.1);
  assert.deepEqual([grid.frame, grid.readWeights()], [frame, Uint16Array.of(1, 7, 1, 1)]);
  assert.deepEqual(
    new Field(grid, { x: 3, y: 0 }).headings([9.75, 20.25, 0, 0]),
    Float32Array.of(0, 1, 0, 0),
  );
});

test("files of every kind are read, with their notes and the library's errors", async () => {
  const sheet = Buffer.from("xx1,2.5\n0,4\n").subarray(2);
  const loading = Grid.load(sheet, { weightScale: 2 });
  sheet.fill(0);
  assert.deepEqual((await loading).readWeights(), Uint16Array.of(2, 5, 0, 8));
  assert.match((await Grid.load("Yard\n.#\n..\n", { format: "text-art" })).notes.join(), /Yard/);
  const yaml =
    "{resolution: 0.5, origin: [1, 2, 3], negate: 0, free_thresh: 0.2, occupied_thresh: 0.6}";
  const depot = await Grid.load(yaml, {
    image: new TextEncoder().encode("P2 2 1 255 0 255").buffer,
    freeWeight: 3,
  });
  const { origin, cellSize, xAxis } = depot.frame;
  assert.deepEqual(
    [depot.readWeights(), origin, cellSize],
    [Uint16Array.of(0, 3), { x: 1, y: 2 }, 0.5],
  );
  assert.ok(Math.abs(Math.atan2(xAxis.y, xAxis.x) - 3) < 1e-12);
  await assert.rejects(Grid.load("1,2\n3\n"), {
    name: "NavError",
    kind: "format",
    message: /line 2/,
  });
  await assert.rejects(Grid.load([1, 2]), { name: "TypeError", message: /file is an object/ });
  assert.equal(depot.weight(1, 0), 3);
});

test("units take commands and changes, are found, and are saved", () => {
  const simulation = new Simulation(new Grid(40, 20));
  const [scout, guard] = simulation.add(Float32Array.of(2, 2, 30, 2), BODY);
  simulation.setTeam(guard, 31);
  simulation.setRadius(guard, 1);
  simulation.knockBack(guard, { x: 2, y: 0 });
  simulation.move(scout, { x: 20, y: 15, width: 2, height: 2 });
  simulation.chase([scout], guard, { range: 1, queued: true });
  const saved = simulation.save();
  assert.deepEqual(
    run(simulation, 15).map(({ kind, unit }) => [kind, unit]),
    [["inRange", scout]],
  );
  const all = simulation.read();
  assert.deepEqual(
    [[...all.ids], [...all.states], [...all.teams], all.radii[1]],
    [[scout, guard], [STATES.arrived, STATES.idle], [0, 31], 1],
  );
  assert.deepEqual(
    simulation.inCircle({ x: 32, y: 2 }, 9, { teams: [31] }),
    Float64Array.of(guard),
  );
  assert.deepEqual(
    simulation.inBox({ x: 0, y: 0 }, { x: 40, y: 20 }, { teams: [] }),
    Float64Array.of(),
  );
  assert.deepEqual(
    [
      simulation.nearest({ x: 39, y: 2 }, { except: guard }),
      simulation.nearest({ x: 0, y: 0 }, { radius: 1 }),
    ],
    [scout, undefined],
  );

  simulation.load(saved);
  run(simulation, 15);
  assert.deepEqual(simulation.read(), all);
  simulation.teleport(scout, { x: 5, y: 5 });
  simulation.setSpeed(scout, 1);
  simulation.drive(scout, { x: 0, y: 9 });
  simulation.remove(guard);
  run(simulation, 2);
  const { ids, velocities } = simulation.read([scout, guard]);
  assert.deepEqual(
    [[...ids], Math.round(velocities[1] * 100), simulation.count],
    [[scout, 0], 100, 1],
  );
});

test("ids above 32 bits name their units", () => {
  const simulation = new Simulation(new Grid(99, 99));
  const last = simulation.add(new Float64Array(2000).fill(9), BODY).at(-1);
  simulation.setPaused(last, true);
  assert.ok(last > 2 ** 32 && simulation.read(last).ids[0] === last);
  assert.equal(simulation.inCircle({ x: 9, y: 9 }, 1).length, 999);
});

test("arrays stay valid when memory grows", () => {
  const costs = new Field(rooms(), { x: 4, y: 0 }).readCosts();
  const vast = new Grid(4000, 4000, { weights: new Uint16Array(16e6).fill(3) });
  assert.deepEqual([vast.readWeights().at(-1), costs[0], costs.length], [3, 8, 15]);
  vast.dispose();
});

test("nothing is wrapped, rounded or ignored", () => {
  const grid = rooms();
  const [field, simulation, origin] = [new Field(grid, []), new Simulation(grid), { x: 0, y: 0 }];
  const [unit] = simulation.add(origin, BODY);
  const state = () => [grid.readWeights(), grid.frame, field.checksum(), simulation.save()];
  const before = state();
  const mistakes = [
    [RangeError, "width is 2.5", () => new Grid(2.5, 3)],
    [RangeError, "x is 4294967296", () => grid.weight(2 ** 32, 0)],
    [TypeError, "y is a string", () => field.cost(0, "1")],
    [RangeError, "weight is -1", () => grid.setWeight(0, 0, -1)],
    [NavError, "65536", () => grid.fill(65536)],
    [NavError, "off the 5 x 3 grid", () => grid.weight(5, 0)],
    [
      RangeError,
      "leaves the 5 x 3 grid",
      () => grid.readWeights({ x: 0, y: 0, width: 2e9, height: 2e9 }),
    ],
    [RangeError, "has 2 items, and needs 15", () => grid.writeWeights([1, 2])],
    [RangeError, "weights[14] is 1.5", () => grid.writeWeights([...Array(14).fill(1), 1.5])],
    [TypeError, "weights[0] is undefined", () => grid.writeWeights(Array(15))],
    [RangeError, "cellSize is 0", () => Object.assign(grid, { frame: { cellSize: 0 } })],
    [TypeError, "movment is no option", () => new Field(grid, origin, { movment: "8-way" })],
    [RangeError, "must be one of 4-way", () => new Field(grid, origin, { movement: 8 })],
    [RangeError, "goals[0].x is NaN", () => field.rebuild([{ x: NaN, y: 0 }])],
    [TypeError, "goals[0].x is undefined", () => field.rebuild([[1, 2]])],
    [TypeError, "grid must be a Grid", () => new Simulation(field)],
    [RangeError, "positions has 3 numbers", () => field.headings([1, 2, 3])],
    [RangeError, "positions[1] is NaN", () => simulation.add([1, NaN], BODY)],
    [TypeError, "speed is undefined", () => simulation.add(origin, { radius: 1 })],
    [NavError, "the most is 8", () => simulation.add(origin, { radius: 9, speed: 1 })],
    [RangeError, "units[0] is 0.5", () => simulation.stop([0.5])],
    [TypeError, "must be an array", () => simulation.hold(new Set([unit]))],
    [TypeError, "to.x is undefined", () => simulation.move(unit, undefined)],
    [TypeError, "formation is a string", () => simulation.move(unit, origin, { formation: "yes" })],
    [TypeError, "paused is null", () => simulation.setPaused(unit)],
    [RangeError, "teams[0] is 32", () => simulation.inCircle(origin, 1, { teams: [32] })],
    [NavError, "cannot chase itself", () => simulation.chase(unit, unit)],
    [RangeError, "seconds is NaN", () => simulation.step(NaN)],
    [NavError, "not a saved simulation", () => simulation.load(new Uint8Array(99))],
  ];
  for (const [Kind, words, mistake] of mistakes) {
    assert.throws(
      mistake,
      (error) => error instanceof Kind && error.message.includes(words),
      words,
    );
  }
  assert.deepEqual(state(), before);
});

test("a disposed object throws, even if an argument disposes of it", () => {
  const grid = rooms();
  const field = new Field(grid, { x: 4, y: 0 });
  const treacherous = {
    get x() {
      grid.dispose();
      return 0;
    },
    y: 0,
  };
  assert.throws(() => field.rebuild(treacherous), /this Grid has been disposed of/);
  assert.equal(field.cost(0, 0), 8);
  field[Symbol.dispose]();
  field.dispose();
  assert.throws(() => field.cost(0, 0), /this Field has been disposed of/);
});

test("objects that are dropped free themselves, and running out of memory is an error", () => {
  const code = `import { Grid, init } from "moonnavkit";
    await init();
    const fill = (kept = []) => { try { for (;;) kept.push(new Grid(4000, 4000)); } catch (error) { return [kept.length, error.kind]; } };
    const first = fill();
    for (let turn = 0; turn < 5; turn++) { gc(); await new Promise((done) => setTimeout(done)); }
    console.log(first[1], first[0] > 1 && fill()[0] >= first[0] - 1);`;
  const flags = ["--expose-gc", "--wasm-max-mem-pages=4096", "--input-type=module"];
  assert.equal(
    execFileSync(process.execPath, flags, { input: code, encoding: "utf8" }),
    "memory true\n",
  );
});
