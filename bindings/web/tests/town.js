// Scenes that run in Node and in a browser. The town is that of town.c.
import { BLOCKED, Field, Grid, Simulation } from "moonnavkit";

export const SIDE = 512;
export const GOAL = { x: 505, y: 256 };
export const MOVEMENTS = ["4-way", "8-way", "any-angle"];
export const BODY = { radius: 0.4, speed: 8 };
export const TICK = 0.03125;
export const TICKS = 200;

export function makeTown() {
  const grid = new Grid(SIDE, SIDE);
  for (let i = 0; i < 600; i++) {
    const block = {
      x: 130 + ((i * 7919) % 350),
      y: (i * 104729) % 490,
      width: 2 + (i % 13),
      height: 2 + (i % 17),
    };
    grid.fill(i % 5 ? BLOCKED : 4, block);
  }
  return grid;
}

export function startOf(unit) {
  return { x: 28.5 + (unit % 100), y: 200.5 + Math.floor(unit / 100) };
}

/** A second after it has set out. */
export function makeArmy(grid, count) {
  const simulation = new Simulation(grid);
  const places = Array.from({ length: count }, (_, unit) => startOf(unit));
  simulation.move(simulation.add(places, BODY), { x: 505.5, y: 256.5 });
  simulation.step(1);
  return simulation;
}

export function checksums() {
  const grid = makeTown();
  const army = makeArmy(grid, 10000);
  for (let tick = 0; tick < TICKS; tick++) {
    army.step(TICK);
  }
  const [ofSave] = new BigUint64Array(army.save().slice(-8).buffer);
  return [
    ...MOVEMENTS.map((movement) => new Field(grid, GOAL, { movement }).checksum()),
    ofSave,
  ].join("\n");
}

/** The total cost of the routes of 64 agents to one corner of a weighted map. */
export async function manyAgents() {
  const weights = Array.from({ length: 32 * 32 }, (_, cell) => {
    const [kind, grade] = [2, 3].map(
      (salt) => (707 + 73 * (cell % 32) + 997 * (cell >> 5) + 131 * salt) * 37 + 17,
    );
    return kind % 100 < 45 && cell < 1023 ? 2 + (grade % 8) : 1;
  });
  // By way of a file, so that the readers must be found too.
  const rows = Array.from({ length: 32 }, (_, y) => weights.slice(32 * y, 32 * y + 32).join());
  const field = new Field(await Grid.load(rows.join("\n")), { x: 31, y: 31 });
  const costs = Array.from({ length: 64 }, (_, agent) =>
    field.cost((agent % 8) * 4, (agent >> 3) * 4),
  );
  return costs.reduce((total, cost) => total + cost);
}
