// Map files. Their readers are a module apart, so that a page that opens none does not download them.
import * as check from "./checks.js";
import { type Frame, frameOf } from "./frame.js";
import { call, create, put, reserve, sized, struct, text, view, withReaders } from "./library.js";

const FORMATS = ["guess", "moving-ai", "text-art", "csv", "image", "ros", "esri-ascii"] as const;

export interface LoadOptions {
  /** By default it is guessed from the contents. */
  readonly format?: (typeof FORMATS)[number];
  /** The picture of a ROS map, whose YAML is the file. */
  readonly image?: Uint8Array | ArrayBuffer;
  /** Whether a sheet, raster or image only marks walls. By default one that looks so is refused. */
  readonly wallMask?: boolean;
  /** Costs in a sheet or raster are multiplied by this and rounded. Without it a fraction is refused. */
  readonly weightScale?: number;
  /** The weight of open ground, which is 1 by default. */
  readonly freeWeight?: number;
  /** The weight of a ROS map's unknown cells, which are blocked by default. */
  readonly unknownWeight?: number;
}

interface Contents extends Frame {
  readonly width: number;
  readonly height: number;
  readonly weights: Uint16Array;
  readonly notes: readonly string[];
}

export function readMap(
  file: Uint8Array | ArrayBuffer | string,
  options: LoadOptions,
): Promise<Contents> {
  const known = [
    "format",
    "image",
    "wallMask",
    "weightScale",
    "freeWeight",
    "unknownWeight",
  ] as const;
  const {
    format,
    image,
    wallMask,
    weightScale,
    freeWeight = 1,
    unknownWeight = 0,
  } = check.only(options, known);
  // Copies, as the caller may use its buffers again before the readers are ready.
  const files = [
    check.bytes(file, "file"),
    ...(image === undefined ? [] : [check.bytes(image, "image")]),
  ].map((bytes) => new Uint8Array(bytes));
  return withReaders(() => {
    const grid = create(
      image === undefined ? "mnk_grid_load_memory" : "mnk_grid_load_ros_memory",
      ...files.flatMap((bytes) => [put(Uint8Array, bytes), bytes.length]),
      sized(
        check.whole(freeWeight, "freeWeight", 1, check.MOST_WEIGHT),
        check.whole(unknownWeight, "unknownWeight", 0, check.MOST_WEIGHT),
        wallMask === undefined ? 0 : 2 - check.flag(wallMask, "wallMask"),
        check.choice(format, "format", FORMATS),
        ["f32", weightScale === undefined ? 0 : check.positive(weightScale, "weightScale")],
      ),
    );
    const notes = text("mnk_last_load_notes").split("\n").filter(Boolean);
    const size = struct(0, 0);
    call("mnk_grid_size", grid, size, size + 4);
    const [width = 0, height = 0] = view(Int32Array, size, 2);
    const out = reserve(2 * width * height);
    call("mnk_grid_read_weights", grid, struct(0, 0, width, height), out, 0);
    return {
      width,
      height,
      notes,
      weights: view(Uint16Array, out, width * height).slice(),
      ...frameOf(grid),
    };
  });
}
