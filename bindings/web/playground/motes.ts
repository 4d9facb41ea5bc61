import type { Field } from "moonnavkit";
import type { OpenGround } from "./level.js";

// A heading holds for a quarter of a cell.
const STRIDE = 0.25;
const MOST_STRIDES = 8;
const LIFE_SECONDS = 5;

/** Specks that drift along a field's headings, to show its flow. They have no bodies. */
export class Motes {
  readonly positions: Float32Array;
  headings: Float32Array;
  /** From 0 to 1. */
  readonly ages: Float32Array;

  constructor(count: number, ground: OpenGround) {
    this.positions = new Float32Array(2 * count);
    this.headings = new Float32Array(2 * count);
    this.ages = new Float32Array(count).map(Math.random);
    for (let mote = 0; mote < count; mote++) {
      this.#place(mote, ground);
    }
  }

  drift(field: Field, ground: OpenGround, cells: number, seconds: number): void {
    const strides = Math.min(Math.ceil(cells / STRIDE), MOST_STRIDES);
    const length = Math.min(cells / strides, STRIDE);
    for (let stride = 0; stride < strides; stride++) {
      this.headings = field.headings(this.positions);
      this.positions.set(
        this.positions.map((part, index) => part + (this.headings[index] ?? 0) * length),
      );
    }
    this.ages.forEach((age, mote) => {
      const isStill = this.headings[2 * mote] === 0 && this.headings[2 * mote + 1] === 0;
      this.ages[mote] = isStill || age >= 1 ? 0 : age + seconds / LIFE_SECONDS;
      if (this.ages[mote] === 0) {
        this.#place(mote, ground);
      }
    });
  }

  #place(mote: number, ground: OpenGround): void {
    const { x, y } = ground.at(Math.random());
    this.positions.set([x, y], 2 * mote);
  }
}
