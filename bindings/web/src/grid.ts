import type { Points, Rect } from "./checks.js";
import * as check from "./checks.js";
import { type Frame, frameOf } from "./frame.js";
import { ask, call, create, Handle, put, reserve, scoped, sized, struct, view } from "./library.js";
import { type LoadOptions, readMap } from "./readers.js";

/** The weight of a cell that cannot be entered. Others weigh 1 to 65,535. */
export const BLOCKED = 0;

export interface GridOptions extends Frame {
  /** One for each cell, row by row. By default all weigh 1. */
  readonly weights?: ArrayLike<number>;
}

/** A map: a weight for every cell. A step pays for the cell that it enters. */
export class Grid extends Handle {
  readonly width: number;
  readonly height: number;
  #notes: readonly string[] = [];

  constructor(width: number, height: number, options: GridOptions = {}) {
    const { weights, ...frame } = check.only(options, ["weights", "origin", "cellSize", "xAxis"]);
    const sides = [check.integer(width, "width"), check.integer(height, "height")];
    super("Grid", "mnk_grid_free", create("mnk_grid_new", ...sides));
    this.width = width;
    this.height = height;
    if (Object.keys(frame).length > 0) {
      this.frame = frame;
    }
    if (weights !== undefined) {
      this.writeWeights(weights);
    }
  }

  /**
   * Reads a Moving AI map, text art, a CSV file, an ESRI raster, an image or a ROS map. The readers are a
   * download of their own, which the first call makes.
   */
  static async load(
    file: Uint8Array | ArrayBuffer | string,
    options: LoadOptions = {},
  ): Promise<Grid> {
    const { width, height, notes, ...contents } = await readMap(file, options);
    const grid = new Grid(width, height, contents);
    grid.#notes = notes;
    return grid;
  }

  /** What `load` skipped or doubts. Show them as warnings. */
  get notes(): readonly string[] {
    return this.#notes;
  }

  /** Shapes, headings and simulations are in its units. Setting it is no edit. */
  get frame(): Required<Frame> {
    return frameOf(this.pointer);
  }

  set frame(frame: Frame) {
    const {
      origin = { x: 0, y: 0 },
      cellSize = 1,
      xAxis = { x: 1, y: 0 },
    } = check.only(frame, ["origin", "cellSize", "xAxis"]);
    const numbers = [
      ...check.position(origin, "origin"),
      check.positive(cellSize, "cellSize"),
      ...check.position(xAxis, "xAxis"),
    ];
    check.positive(Math.hypot(xAxis.x, xAxis.y), "the length of xAxis");
    scoped(() =>
      call("mnk_grid_set_frame", this, sized(0, ...numbers.map((it) => ["f64", it] as const))),
    );
  }

  weight(x: number, y: number): number {
    return ask("mnk_grid_weight", this, check.integer(x, "x"), check.integer(y, "y")) as number;
  }

  setWeight(x: number, y: number, weight: number): void {
    call(
      "mnk_grid_set_weight",
      this,
      check.integer(x, "x"),
      check.integer(y, "y"),
      check.whole(weight, "weight"),
    );
  }

  /** Gives one weight to an area, or to the whole grid. */
  fill(weight: number, area?: Rect): void {
    scoped(() =>
      call("mnk_grid_fill", this, struct(...this.areaOf(area)), check.whole(weight, "weight")),
    );
  }

  /**
   * Gives one weight to the cells under a polygon that is widened by `radius`. One point makes a circle,
   * and two a capsule. `BLOCKED` takes every cell that it overlaps, and another weight those whose
   * centres are in it.
   */
  fillShape(weight: number, points: Points, radius = 0): void {
    const corners = check.pairs(points, "points");
    const rest = [corners.length / 2, check.real(radius, "radius"), check.whole(weight, "weight")];
    scoped(() => call("mnk_grid_fill_polygon", this, put(Float64Array, corners), ...rest));
  }

  /** A copy of the weights of an area, or of the whole grid, row by row. */
  readWeights(area?: Rect): Uint16Array {
    return scoped(() => {
      const rect = this.areaOf(area);
      const out = reserve(2 * cellsIn(rect));
      call("mnk_grid_read_weights", this, struct(...rect), out, 0);
      return view(Uint16Array, out, cellsIn(rect)).slice();
    });
  }

  /** The reverse of `readWeights`. */
  writeWeights(weights: ArrayLike<number>, area?: Rect): void {
    const rect = this.areaOf(area);
    if (check.list(weights, "weights").length !== cellsIn(rect)) {
      throw new RangeError(`weights has ${weights.length} items, and needs ${cellsIn(rect)}`);
    }
    const items =
      weights instanceof Uint16Array
        ? weights
        : check.wholes(weights, "weights", check.MOST_WEIGHT);
    scoped(() => call("mnk_grid_write_weights", this, struct(...rect), put(Uint16Array, items), 0));
  }

  /** @internal An area that is sure to fit, so that nothing vast is reserved for it. */
  areaOf(area: Rect | undefined): [number, number, number, number] {
    const [x, y, width, height] =
      area === undefined ? [0, 0, this.width, this.height] : check.area(area);
    if (Math.min(x, y, width, height) < 0 || x + width > this.width || y + height > this.height) {
      throw new RangeError(
        `area ${width} x ${height} at (${x}, ${y}) leaves the ${this.width} x ${this.height} grid`,
      );
    }
    return [x, y, width, height];
  }
}

export function cellsIn([, , width, height]: readonly [number, number, number, number]): number {
  return width * height;
}

export function checkGrid(grid: Grid): Grid {
  if (!(grid instanceof Grid)) {
    throw new TypeError("grid must be a Grid");
  }
  return grid;
}
