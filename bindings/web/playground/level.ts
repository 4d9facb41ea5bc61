import { BLOCKED, Grid, type Point } from "moonnavkit";

/** The weight of mud. */
export const MUD = 6;

/** A map, with the places where things begin. */
export interface Level {
  readonly grid: Grid;
  readonly goals: Point[];
  /** The squad starts at the first, and marches round them all until it is given an order. */
  readonly patrol: Point[];
}

/** The opening level. It is drawn for a wide screen, and turned for a tall one. */
export function makeLevel(width: number, height: number): Level {
  const grid = new Grid(width, height);
  const at = (along: number, across: number): Point =>
    width >= height
      ? { x: along * width, y: across * height }
      : { x: across * width, y: along * height };
  const unit = Math.min(width, height) / 100;

  grid.fillShape(MUD, [at(0.43, 0.8), at(0.52, 0.68)], 11 * unit);
  grid.fillShape(MUD, [at(0.84, 0.5), at(0.88, 0.55)], 9 * unit);
  const walls = [
    [at(0.27, 0), at(0.27, 0.3)],
    [at(0.27, 0.46), at(0.27, 0.72)],
    [at(0.27, 0.72), at(0.17, 0.86)],
    [at(0.45, 0.2), at(0.6, 0.2)],
    [at(0.6, 0.2), at(0.66, 0.42)],
    [at(0.7, 0.62), at(0.7, 1)],
    [at(0.8, 0.3), at(1, 0.3)],
  ];
  for (const wall of walls) {
    grid.fillShape(BLOCKED, wall, 0.9 * unit);
  }
  for (const pillar of [at(0.42, 0.42), at(0.52, 0.48), at(0.11, 0.2), at(0.78, 0.13)]) {
    grid.fillShape(BLOCKED, pillar, 3.4 * unit);
  }
  return {
    grid,
    goals: [at(0.08, 0.62), at(0.53, 0.09), at(0.87, 0.84)].map(cellOf),
    patrol: [at(0.15, 0.42), at(0.6, 0.58), at(0.36, 0.14)],
  };
}

/** A level on a map of the user's. It throws if the map has no open ground. */
export function levelOn(grid: Grid): Level {
  const open = new OpenGround(grid);
  if (open.count === 0) {
    throw new Error("the map has no open ground");
  }
  return {
    grid,
    goals: [0.15, 0.5, 0.85].map((share) => cellOf(open.at(share))),
    patrol: [open.at(0.3), open.at(0.7)],
  };
}

export function cellOf({ x, y }: Point): Point {
  return { x: Math.floor(x), y: Math.floor(y) };
}

/** The cells of a grid that were open when this was made. */
export class OpenGround {
  readonly #cells: Uint32Array;
  readonly #width: number;

  constructor(grid: Grid) {
    const weights = grid.readWeights();
    this.#cells = new Uint32Array(weights.length)
      .map((_, cell) => cell)
      .filter((cell) => weights[cell] !== BLOCKED);
    this.#width = grid.width;
  }

  get count(): number {
    return this.#cells.length;
  }

  /** A position in the cell that is `share` of the way through them, row by row. */
  at(share: number): Point {
    const cell = this.#cells[Math.floor(share * this.count)] ?? 0;
    const within = (): number => 0.1 + 0.8 * Math.random();
    return { x: (cell % this.#width) + within(), y: Math.floor(cell / this.#width) + within() };
  }
}
