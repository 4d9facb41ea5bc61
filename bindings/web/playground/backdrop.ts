// The picture of the field: walls, mud, each goal's region with bands of equal cost, and arrows.
import { BLOCKED, UNREACHABLE } from "moonnavkit";
import type { Scene } from "./scene.js";

type Colour = readonly [number, number, number];

const REGIONS: readonly Colour[] = [
  [40, 190, 175],
  [135, 110, 245],
  [60, 140, 245],
  [150, 200, 70],
  [225, 100, 200],
  [90, 210, 240],
  [235, 190, 70],
  [160, 170, 200],
];
const NIGHT: Colour = [13, 18, 32];
const MUD: Colour = [120, 84, 44];
const WALL: Colour = [214, 222, 238];
// In CSS pixels.
const ARROW_SPACING = 26;
const BAND_WIDTH = 46;

export function colourOfGoal(index: number): Colour {
  return REGIONS[index % REGIONS.length] ?? NIGHT;
}

/** The context's units are cells, each `zoom` CSS pixels wide. */
export function drawBackdrop(
  context: OffscreenCanvasRenderingContext2D,
  scene: Scene,
  zoom: number,
): void {
  const { width, height } = scene.grid;
  const [ground, walls] = paintCells(scene, zoom);
  const cells = new OffscreenCanvas(width, height);
  for (const layer of [ground, walls]) {
    cells.getContext("2d")?.putImageData(layer, 0, 0);
    context.imageSmoothingEnabled = layer === ground || zoom < 1;
    context.drawImage(cells, 0, 0);
  }
  drawArrows(context, scene, zoom);
}

function paintCells({ grid, field }: Scene, zoom: number): [ImageData, ImageData] {
  const [weights, costs, goals] = [grid.readWeights(), field.readCosts(), field.readGoals()];
  const [ground, walls] = [
    new ImageData(grid.width, grid.height),
    new ImageData(grid.width, grid.height),
  ];
  const lightest = weights.reduce(
    (least, weight) => (weight === BLOCKED ? least : Math.min(least, weight)),
    65535,
  );
  const band = (field.unit * lightest * BAND_WIDTH) / zoom;
  weights.forEach((weight, cell) => {
    const bands = (costs[cell] ?? UNREACHABLE) / band;
    const hue = colourOfGoal(goals[cell] ?? 0);
    // It fades with the cost, and ripples once for each band. Bands in mud would be too close to see.
    const ripple = weight > 2 * lightest ? 0 : 0.045 * Math.cos(2 * Math.PI * bands);
    const glow = costs[cell] === UNREACHABLE ? 0 : 0.15 + 0.6 / (1 + 0.55 * bands) + ripple;
    const muddiness = weight > lightest ? 0.7 * (1 - lightest / weight) : 0;
    for (const channel of [0, 1, 2] as const) {
      const lit = NIGHT[channel] + (hue[channel] - NIGHT[channel]) * glow;
      ground.data[4 * cell + channel] = lit + (MUD[channel] - lit) * muddiness;
      walls.data[4 * cell + channel] = WALL[channel];
    }
    ground.data[4 * cell + 3] = 255;
    walls.data[4 * cell + 3] = weight === BLOCKED ? 255 : 0;
  });
  return [ground, walls];
}

function drawArrows(
  context: OffscreenCanvasRenderingContext2D,
  { grid, field }: Scene,
  zoom: number,
): void {
  const spacing = Math.max(1, Math.round(ARROW_SPACING / zoom));
  const places: number[] = [];
  for (let y = spacing >> 1; y < grid.height; y += spacing) {
    for (let x = spacing >> 1; x < grid.width; x += spacing) {
      places.push(x + 0.5, y + 0.5);
    }
  }
  const headings = field.headings(places);
  const size = 4 / zoom;
  context.beginPath();
  for (let index = 0; index < places.length; index += 2) {
    const [x = 0, y = 0] = places.slice(index, index + 2);
    const [ahead = 0, aside = 0] = headings.slice(index, index + 2).map((part) => part * size);
    context.moveTo(x - 0.6 * (ahead + aside), y - 0.6 * (aside - ahead));
    context.lineTo(x + ahead * 0.6, y + aside * 0.6);
    context.lineTo(x - 0.6 * (ahead - aside), y - 0.6 * (aside + ahead));
  }
  context.lineWidth = 1.2 / zoom;
  context.strokeStyle = "rgb(255 255 255 / 0.3)";
  context.stroke();
}
