import type { Point } from "moonnavkit";
import { colourOfGoal, drawBackdrop } from "./backdrop.js";
import type { Scene, Solve } from "./scene.js";

const HORDE = "#ff6b6b";
const SELECTED = "#ffd479";
const UNSELECTED = "#f2f5fb";

/** Draws a scene as large as fits a canvas, and finds the map's positions under a pointer. */
export class View {
  /** The CSS pixels of a cell. */
  zoom = 1;
  /** The corners of a box that is being dragged. */
  box: readonly [Point, Point] | undefined;

  readonly #canvas: HTMLCanvasElement;
  readonly #context: CanvasRenderingContext2D;
  readonly #backdrop = new OffscreenCanvas(1, 1);
  #corner: Point = { x: 0, y: 0 };
  #drawn: Solve | undefined;

  constructor(canvas: HTMLCanvasElement) {
    this.#canvas = canvas;
    this.#context = canvas.getContext("2d") as CanvasRenderingContext2D;
  }

  positionOf({ clientX, clientY }: MouseEvent): Point {
    const { left, top } = this.#canvas.getBoundingClientRect();
    return {
      x: (clientX - left - this.#corner.x) / this.zoom,
      y: (clientY - top - this.#corner.y) / this.zoom,
    };
  }

  draw(scene: Scene): void {
    const context = this.#context;
    const transform = this.#fit(scene);
    if (this.#drawn !== scene.solve) {
      this.#drawn = scene.solve;
      const backdrop = this.#backdrop.getContext("2d") as OffscreenCanvasRenderingContext2D;
      backdrop.reset();
      backdrop.setTransform(transform);
      drawBackdrop(backdrop, scene, this.zoom);
    }
    context.reset();
    context.drawImage(this.#backdrop, 0, 0);
    context.setTransform(transform);
    this.#drawMotes(scene);
    this.#drawHorde(scene);
    this.#drawDiscs(scene, scene.squad, UNSELECTED);
    this.#drawDiscs(scene, scene.selection, SELECTED);
    this.#drawMarks(scene);
  }

  #fit({ grid }: Scene): DOMMatrix {
    const [width, height] = [
      Math.max(this.#canvas.clientWidth, 1),
      Math.max(this.#canvas.clientHeight, 1),
    ];
    const ratio = Math.min(devicePixelRatio, 2);
    const [columns, rows] = [Math.ceil(width * ratio), Math.ceil(height * ratio)];
    if (this.#backdrop.width !== columns || this.#backdrop.height !== rows) {
      this.#canvas.width = this.#backdrop.width = columns;
      this.#canvas.height = this.#backdrop.height = rows;
      this.#drawn = undefined;
    }
    this.zoom = Math.min(width / grid.width, height / grid.height);
    this.#corner = {
      x: (width - this.zoom * grid.width) / 2,
      y: (height - this.zoom * grid.height) / 2,
    };
    return new DOMMatrix().scale(ratio).translate(this.#corner.x, this.#corner.y).scale(this.zoom);
  }

  #drawMotes({ motes: { positions, headings, ages } }: Scene): void {
    const context = this.#context;
    context.beginPath();
    ages.forEach((age, mote) => {
      const [x, y] = [positions[2 * mote] ?? 0, positions[2 * mote + 1] ?? 0];
      const tail = (Math.sin(Math.PI * Math.min(age, 1)) * 9) / this.zoom;
      context.moveTo(x, y);
      context.lineTo(
        x - (headings[2 * mote] ?? 0) * tail,
        y - (headings[2 * mote + 1] ?? 0) * tail,
      );
    });
    context.lineWidth = 1 / this.zoom;
    context.strokeStyle = "rgb(255 255 255 / 0.42)";
    context.stroke();
  }

  // Squares are several times as quick to draw as discs.
  #drawHorde({ simulation, horde }: Scene): void {
    const { positions, radii } = simulation.read(horde);
    const side = Math.max(1.6 * (radii[0] ?? 0), 1.5 / this.zoom);
    this.#context.fillStyle = HORDE;
    for (let index = 0; index < positions.length; index += 2) {
      this.#context.fillRect(
        (positions[index] ?? 0) - side / 2,
        (positions[index + 1] ?? 0) - side / 2,
        side,
        side,
      );
    }
  }

  #drawDiscs({ simulation }: Scene, units: ArrayLike<number>, colour: string): void {
    const { positions, radii } = simulation.read(units);
    radii.forEach((radius, unit) => {
      const center = { x: positions[2 * unit] ?? 0, y: positions[2 * unit + 1] ?? 0 };
      this.#drawCircle(center, Math.max(radius * this.zoom, 2), colour, "#0b0f1a", 1);
    });
  }

  #drawMarks({ goals, order }: Scene): void {
    goals.forEach(({ x, y }, index) => {
      this.#drawCircle(
        { x: x + 0.5, y: y + 0.5 },
        9,
        `rgb(${colourOfGoal(index).join(" ")})`,
        "white",
        2.5,
      );
    });
    if (order !== undefined) {
      this.#drawCircle(order, 7, "transparent", SELECTED, 1.5);
    }
    if (this.box !== undefined) {
      const [from, to] = this.box;
      this.#context.lineWidth = 1.5 / this.zoom;
      this.#context.strokeStyle = SELECTED;
      this.#context.strokeRect(from.x, from.y, to.x - from.x, to.y - from.y);
    }
  }

  /** Its radius and rim are in CSS pixels. */
  #drawCircle({ x, y }: Point, radius: number, fill: string, stroke: string, rim: number): void {
    const context = this.#context;
    context.beginPath();
    context.arc(x, y, radius / this.zoom, 0, 2 * Math.PI);
    context.fillStyle = fill;
    context.strokeStyle = stroke;
    context.lineWidth = rim / this.zoom;
    context.fill();
    context.stroke();
  }
}
