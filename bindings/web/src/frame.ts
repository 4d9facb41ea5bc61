import type { Point } from "./checks.js";
import { call, scoped, sized, view } from "./library.js";

/** Where a grid lies in the world. By default, cell (x, y) covers [x, x + 1) by [y, y + 1). */
export interface Frame {
  /** The outer corner of cell (0, 0). */
  readonly origin?: Point;
  readonly cellSize?: number;
  /** The unit vector of the grid's x axis. Unlike an angle, it gives the same bits everywhere. */
  readonly xAxis?: Point;
}

/** Reserves the library's struct, with a grid's frame in it. */
export function putFrameOf(grid: number): number {
  const frame = sized(0, ...Array.from({ length: 5 }, () => ["f64", 0] as const));
  call("mnk_grid_get_frame", grid, frame);
  return frame;
}

export function frameOf(grid: number): Required<Frame> {
  return scoped(() => {
    const out = putFrameOf(grid);
    const [x = 0, y = 0, cellSize = 1, cosine = 1, sine = 0] = view(Float64Array, out + 8, 5);
    return { origin: { x, y }, cellSize, xAxis: { x: cosine, y: sine } };
  });
}
