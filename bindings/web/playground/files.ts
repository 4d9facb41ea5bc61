import { Grid } from "moonnavkit";

// A larger map would be too slow to draw while it is edited.
const MOST_CELLS = 2048 * 2048;
const MOST_BYTES = 64 << 20;

/** Reads one map file, or the two of a ROS map. */
export async function readMap(files: readonly File[]): Promise<Grid> {
  const yaml = files.find(({ name }) => /\.ya?ml$/i.test(name));
  const [file, image] =
    yaml === undefined ? files : [yaml, ...files.filter((other) => other !== yaml)];
  if (file === undefined || files.length !== (yaml === undefined ? 1 : 2)) {
    throw new Error("give one map file, or a ROS map's YAML file and its picture together");
  }
  if (files.some(({ size }) => size > MOST_BYTES)) {
    throw new Error(`the playground takes files of up to ${MOST_BYTES >> 20} MB`);
  }
  const grid = await Grid.load(await file.arrayBuffer(), { image: await image?.arrayBuffer() });
  if (grid.width * grid.height > MOST_CELLS) {
    grid.dispose();
    throw new Error(
      `the map is ${grid.width} x ${grid.height}, and the playground takes ${MOST_CELLS} cells`,
    );
  }
  // The scene is in cells, whatever the file's own units are.
  grid.frame = {};
  if (yaml !== undefined) {
    turnOver(grid);
  }
  return grid;
}

/** Row 0 of a ROS map is the bottom of its picture. */
function turnOver(grid: Grid): void {
  const { width, height } = grid;
  const weights = grid.readWeights();
  for (let row = 0; row < height; row++) {
    const area = { x: 0, y: height - 1 - row, width, height: 1 };
    grid.writeWeights(weights.subarray(row * width, (row + 1) * width), area);
  }
}
