import type { Point } from "./checks.js";
import * as check from "./checks.js";
import { checkGrid, type Grid } from "./grid.js";
import { call, collect, create, OK, scoped, sized, view, words } from "./library.js";

const MOVEMENTS = ["4-way", "8-way", "any-angle"] as const;
const CORNERS = ["both-open", "one-open", "ignore"] as const;

/** Which steps are allowed. */
export interface Rules {
  /** It is "4-way" by default. */
  readonly movement?: (typeof MOVEMENTS)[number];
  /** Which of the two cells beside a diagonal step must be open. By default both must. */
  readonly corners?: (typeof CORNERS)[number];
}

export interface Route {
  /** What a field with the same rules would give. */
  readonly cost: number;
  /** From the start to the goal. */
  readonly cells: Point[];
}

// One search serves every route, so that each reuses the memory of the last.
let search: number | undefined;

/** The cheapest route between two cells, or undefined if there is none. It builds no field. */
export function findRoute(
  grid: Grid,
  from: Point,
  to: Point,
  rules: Rules = {},
): Route | undefined {
  const ends = [...check.cell(from, "from"), ...check.cell(to, "to")];
  const manner = codesOf(check.only(rules, ["movement", "corners"]));
  search ??= create("mnk_search_new");
  const handle = search;
  return scoped(() => {
    if (
      call("mnk_search_run", handle, checkGrid(grid), ...ends, sized(...manner, 0, 0, 0, 0, 0)) !==
      OK
    ) {
      return undefined;
    }
    const info = sized(0, 0, 0);
    call("mnk_search_get_info", handle, info);
    return {
      cost: words().getUint32(info + 4, true),
      cells: cellsOf(collect(8, "mnk_search_path", handle)),
    };
  });
}

export function codesOf({ movement, corners }: Rules): [number, number] {
  return [check.choice(movement, "movement", MOVEMENTS), check.choice(corners, "corners", CORNERS)];
}

export function cellsOf([pointer, count]: [number, number]): Point[] {
  const numbers = view(Int32Array, pointer, 2 * count);
  return Array.from({ length: count }, (_, index) => ({
    x: numbers[2 * index] as number,
    y: numbers[2 * index + 1] as number,
  }));
}
