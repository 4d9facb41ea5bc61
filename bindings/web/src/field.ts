import type { Point, Points, Rect } from "./checks.js";
import * as check from "./checks.js";
import { putFrameOf } from "./frame.js";
import { cellsIn, checkGrid, type Grid } from "./grid.js";
import {
  ask,
  call,
  collect,
  create,
  Handle,
  OK,
  put,
  reserve,
  scoped,
  sized,
  struct,
  view,
  words,
} from "./library.js";
import { cellsOf, codesOf, type Rules } from "./routes.js";

/** In `readCosts` and `readGoals`, a cell that has no route. */
export const UNREACHABLE = 0xffffffff;

const MOST_COST = 2_000_000_000;

export interface Goal extends Point {
  /** It is added to the cost of every route that ends here. */
  readonly startCost?: number;
}

export interface FieldOptions extends Rules {
  /** Cells that would cost this much or more are left out, which saves the work of solving them. */
  readonly costLimit?: number;
}

/** The cheapest way from every cell to any of some goals. Goals that are blocked or off the grid are passed over. */
export class Field extends Handle {
  readonly grid: Grid;

  constructor(grid: Grid, goals: Goal | readonly Goal[], options: FieldOptions = {}) {
    const { costLimit, ...rules } = check.only(options, ["movement", "corners", "costLimit"]);
    const limit = costLimit === undefined ? 0 : check.whole(costLimit, "costLimit", 1, MOST_COST);
    const build = () =>
      create(
        "mnk_field_build",
        checkGrid(grid),
        ...putGoals(goals),
        sized(...codesOf(rules), 0, 0, limit, 0, 0, 0, 0),
      );
    super("Field", "mnk_field_free", scoped(build));
    this.grid = grid;
  }

  /** The cost of a straight step onto ground of weight 1. Divide a cost by it for a length in cells. */
  get unit(): number {
    return scoped(() => {
      const info = sized(...new Array<number>(11).fill(0));
      call("mnk_field_get_info", this, info);
      return words().getUint32(info + 16, true);
    });
  }

  /** Takes in the grid's edits. It costs what they changed, and gives exactly what a new field would. */
  repair(): void {
    call("mnk_field_repair", this, this.grid);
  }

  /** Solves it again for other goals, in the same memory. */
  rebuild(goals: Goal | readonly Goal[]): void {
    scoped(() => call("mnk_field_rebuild", this, this.grid, ...putGoals(goals)));
  }

  /** The cost from a cell to its goal, or undefined if it has no route. */
  cost(x: number, y: number): number | undefined {
    return ask("mnk_field_cost", this, ...cellAt(x, y));
  }

  /** The index of the goal that a cell's route ends at. */
  goal(x: number, y: number): number | undefined {
    return ask("mnk_field_goal", this, ...cellAt(x, y));
  }

  /** The next cell of a cell's route, or undefined at a goal or where there is no route. */
  next(x: number, y: number): Point | undefined {
    return scoped(() => {
      const out = reserve(8);
      return call("mnk_field_next", this, ...cellAt(x, y), out) === OK
        ? cellsOf([out, 1])[0]
        : undefined;
    });
  }

  /** Every cell of a route, from the start to the goal. It is empty if there is none. */
  path(x: number, y: number): Point[] {
    return scoped(() => cellsOf(collect(8, "mnk_field_path", this, ...cellAt(x, y))));
  }

  /** The cells of a route at which it turns, each in a straight line from the last. */
  waypoints(x: number, y: number): Point[] {
    return scoped(() =>
      cellsOf(collect(8, "mnk_field_waypoints", this, this.grid, ...cellAt(x, y))),
    );
  }

  /**
   * The way to go from each position in the grid's frame, as x and y in turn. Each has a length of 1, or
   * of 0 at a goal or where there is no route. An agent that moves a quarter of a cell at a time enters no wall.
   */
  headings(positions: Points): Float32Array {
    const numbers = check.pairs(positions, "positions");
    return scoped(() => {
      const frame = putFrameOf(this.grid.pointer);
      const from = put(Float32Array, numbers);
      const out = reserve(4 * numbers.length);
      call(
        "mnk_field_steer",
        this,
        frame,
        numbers.length / 2,
        from,
        from + 4,
        8,
        out,
        out + 4,
        8,
        0,
      );
      return view(Float32Array, out, numbers.length).slice();
    });
  }

  /** A copy of the costs of an area, or of the whole grid, row by row. */
  readCosts(area?: Rect): Uint32Array {
    return this.#read("mnk_field_read_costs", area);
  }

  /** The same for the index of each cell's goal. */
  readGoals(area?: Rect): Uint32Array {
    return this.#read("mnk_field_read_goals", area);
  }

  /** A hash of all that it holds, which is the same on every machine and in every binding. */
  checksum(): bigint {
    return scoped(() => {
      const out = reserve(8);
      call("mnk_field_checksum", this, out);
      return words().getBigUint64(out, true);
    });
  }

  #read(name: `mnk_${string}`, area: Rect | undefined): Uint32Array {
    return scoped(() => {
      const rect = this.grid.areaOf(area);
      const out = reserve(4 * cellsIn(rect));
      call(name, this, struct(...rect), out, 0);
      return view(Uint32Array, out, cellsIn(rect)).slice();
    });
  }
}

function cellAt(x: number, y: number): [number, number] {
  return [check.integer(x, "x"), check.integer(y, "y")];
}

function putGoals(goals: Goal | readonly Goal[]): [number, number] {
  const all: readonly Goal[] = Array.isArray(goals) ? goals : [goals];
  const each = (goal: Goal, index: number) => [
    ...check.cell(goal, `goals[${index}]`),
    check.whole(goal.startCost ?? 0, `goals[${index}].startCost`, 0, MOST_COST),
  ];
  return [put(Int32Array, Array.from(all, each).flat()), all.length];
}
