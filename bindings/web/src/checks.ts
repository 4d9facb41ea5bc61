// JavaScript would wrap or round a bad number on its way into WebAssembly, so each is checked here.
// The library checks the rest, such as whether a cell is on the grid.

/** A cell, or a position. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

/** A block of cells. */
export interface Rect extends Point {
  readonly width: number;
  readonly height: number;
}

/** Points as objects, or as x and y in turn. */
export type Points = Point | readonly Point[] | ArrayLike<number>;

function describe(value: unknown): string {
  return typeof value === "number" || value == null
    ? String(value)
    : `${typeof value === "object" ? "an" : "a"} ${typeof value}`;
}

export function real(value: unknown, name: string): number {
  if (typeof value !== "number" || !Number.isFinite(value)) {
    const Refusal = typeof value === "number" ? RangeError : TypeError;
    throw new Refusal(`${name} is ${describe(value)}; it must be a finite number`);
  }
  return value;
}

export function whole(value: unknown, name: string, least = 0, most = 2 ** 32 - 1): number {
  const number = real(value, name);
  if (!Number.isInteger(number) || number < least || number > most) {
    throw new RangeError(
      `${name} is ${number}; it must be a whole number from ${least} to ${most}`,
    );
  }
  return number;
}

export function integer(value: unknown, name: string): number {
  return whole(value, name, -(2 ** 31), 2 ** 31 - 1);
}

/** For a number that the library would take 0 for the default of. */
export function positive(value: unknown, name: string): number {
  const number = real(value, name);
  if (number <= 0) {
    throw new RangeError(`${name} is ${value}; it must be above 0`);
  }
  return number;
}

export function flag(value: unknown, name: string): number {
  if (value !== undefined && typeof value !== "boolean") {
    throw new TypeError(`${name} is ${describe(value)}; it must be true or false`);
  }
  return value ? 1 : 0;
}

/** The index of a name among those known. The first is the default. */
export function choice(value: unknown, name: string, known: readonly string[]): number {
  const index = value === undefined ? 0 : known.indexOf(value as string);
  if (index < 0) {
    throw new RangeError(`${name} is ${String(value)}; it must be one of ${known.join(", ")}`);
  }
  return index;
}

/** Refuses a misspelt option, which would otherwise be ignored. */
export function only<T extends object>(options: T, known: readonly (keyof T & string)[]): T {
  if (typeof options !== "object" || options === null) {
    throw new TypeError(`options is ${describe(options)}; it must be an object`);
  }
  const stray = Object.keys(options).find((key) => !known.includes(key as keyof T & string));
  if (stray !== undefined) {
    throw new TypeError(`${stray} is no option here; the options are ${known.join(", ")}`);
  }
  return options;
}

export function list<T>(value: ArrayLike<T>, name: string): ArrayLike<T> {
  if (!(Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value))) {
    throw new TypeError(`${name} is ${describe(value)}; it must be an array or a typed array`);
  }
  return value;
}

export function cell(point: Point, name: string): [number, number] {
  return [integer(point?.x, `${name}.x`), integer(point.y, `${name}.y`)];
}

export function position(point: Point, name: string): [number, number] {
  return [real(point?.x, `${name}.x`), real(point.y, `${name}.y`)];
}

export function area(rect: Rect): [number, number, number, number] {
  return [
    ...cell(rect, "area"),
    integer(rect.width, "area.width"),
    integer(rect.height, "area.height"),
  ];
}

export function pairs(points: Points, name: string): Float64Array {
  if (typeof points === "object" && points !== null && "x" in points) {
    return Float64Array.from(position(points, name));
  }
  const items = list<Point | number>(points, name);
  if (typeof items[0] === "object") {
    const each = (point: Point | number, index: number) =>
      position(point as Point, `${name}[${index}]`);
    return Float64Array.from(Array.from(items, each).flat());
  }
  if (items.length % 2 !== 0) {
    throw new RangeError(
      `${name} has ${items.length} numbers; it needs an x and a y for each point`,
    );
  }
  const numbers = new Float64Array(items.length);
  for (let index = 0; index < items.length; index++) {
    const item = items[index];
    numbers[index] = Number.isFinite(item) ? (item as number) : real(item, `${name}[${index}]`);
  }
  return numbers;
}

/** Each must be a whole number from 0 to `most`. */
export function wholes(values: ArrayLike<number>, name: string, most: number): ArrayLike<number> {
  const { length } = list(values, name);
  for (let index = 0; index < length; index++) {
    const value = values[index] as number;
    if (!(Number.isInteger(value) && value >= 0 && value <= most)) {
      whole(value, `${name}[${index}]`, 0, most);
    }
  }
  return values;
}

export function bytes(data: Uint8Array | ArrayBuffer | string, name: string): Uint8Array {
  if (typeof data === "string") {
    return new TextEncoder().encode(data);
  }
  if (ArrayBuffer.isView(data)) {
    return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  }
  if (Object.prototype.toString.call(data) !== "[object ArrayBuffer]") {
    throw new TypeError(`${name} is ${describe(data)}; it must be a Uint8Array or an ArrayBuffer`);
  }
  return new Uint8Array(data);
}

export const MOST_WEIGHT = 65535;
