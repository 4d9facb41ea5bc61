/// <reference lib="esnext.disposable" preserve="true" />
// Calls into the C ABI of the WebAssembly module. `include/moonnavkit.h` declares its functions and structs.

const ERROR_KINDS = [
  "argument",
  "buffer",
  "limit",
  "memory",
  "overflow",
  "unsupported",
  "io",
  "format",
  "internal",
] as const;
const PAGE = 65536;
const BUFFER_TOO_SMALL = -2;

/** The status of a call that has an answer. */
export const OK = 0;

/** The library has refused a call. The message is its own, and names the cause. */
export class NavError extends Error {
  override readonly name = "NavError";

  constructor(
    readonly kind: (typeof ERROR_KINDS)[number],
    message: string,
  ) {
    super(message);
  }
}

type Export = `mnk_${string}`;
type Argument = number | bigint | Handle;
type Exports = Record<Export, (...args: (number | bigint)[]) => number> & {
  memory: WebAssembly.Memory;
};

/** A member of a struct. A bare number is a whole one of 32 bits. */
type Member = number | readonly ["f32" | "f64" | "u64", number];

export interface ArrayKind<T> {
  new (buffer: ArrayBufferLike, offset: number, length: number): T;
  readonly BYTES_PER_ELEMENT: number;
}

/** A running module. */
class Instance {
  readonly exports: Exports;
  // Arguments and answers pass through pages that the module's own allocator does not know of.
  readonly scratch = { start: 0, next: 0, end: 0, depth: 0 };
  fault: NavError | undefined;

  constructor({ exports }: WebAssembly.Instance) {
    this.exports = exports as Exports;
  }
}

/** Gives the bytes of one of the package's modules. */
export type Source = (name: "core" | "readers") => Promise<BufferSource>;

let current: Instance | undefined;
let source: Source | undefined;

/** Shares one result between all callers. A failure may be tried again. */
function once<T>(make: () => Promise<T>): () => Promise<T> {
  let made: Promise<T> | undefined;
  return () => {
    made ??= make().catch((error: unknown) => {
      made = undefined;
      throw error;
    });
    return made;
  };
}

async function compile(name: "core" | "readers"): Promise<WebAssembly.Module> {
  return WebAssembly.compile(await (source as Source)(name));
}

const start = once(async () => {
  current = new Instance(await WebAssembly.instantiate(await compile("core")));
});
const compileReaders = once(() => compile("readers"));

export function load(from: Source): Promise<void> {
  if (current === undefined) {
    source = from;
  }
  return start();
}

/** Runs `body` on a new instance of the map readers. Its memory goes with it, and so does any trap. */
export async function withReaders<T>(body: () => T): Promise<T> {
  const core = instance();
  const readers = new Instance(await WebAssembly.instantiate(await compileReaders()));
  try {
    current = readers;
    return scoped(body);
  } finally {
    current = core;
  }
}

function instance(): Instance {
  if (current === undefined || current.fault !== undefined) {
    throw current?.fault ?? new Error("moonnavkit is not ready; await init() first");
  }
  return current;
}

function library(): Exports {
  return instance().exports;
}

function invoke(name: Export, args: readonly Argument[]): number {
  const values = args.map((argument) => (argument instanceof Handle ? argument.pointer : argument));
  const running = instance();
  try {
    return (running.exports[name] as Exports[Export])(...values);
  } catch (error) {
    // A trap leaves the module's memory half changed, so no later answer could be trusted.
    running.fault = new NavError("internal", `moonnavkit stopped in ${name}: ${error}`);
    throw running.fault;
  }
}

export function text(name: Export): string {
  const start = invoke(name, []) >>> 0;
  const rest = new Uint8Array(library().memory.buffer, start);
  return new TextDecoder().decode(rest.subarray(0, rest.indexOf(0)));
}

function checked(status: number): number {
  if (status < 0) {
    throw new NavError(ERROR_KINDS[-status - 1] ?? "internal", text("mnk_last_error"));
  }
  return status;
}

/** Gives the call's status, or throws its error. */
export function call(name: Export, ...args: Argument[]): number {
  return checked(invoke(name, args));
}

/** All that `body` reserves is free again when it ends. */
export function scoped<T>(body: () => T): T {
  const { scratch } = instance();
  scratch.depth++;
  try {
    return body();
  } finally {
    if (--scratch.depth === 0) {
      scratch.next = scratch.start;
    }
  }
}

export function reserve(size: number): number {
  const { scratch } = instance();
  const rounded = Math.ceil(size / 8) * 8 + 8;
  if (scratch.next + rounded > scratch.end) {
    const { memory } = library();
    const pages = Math.ceil(Math.max(rounded, 2 * (scratch.end - scratch.start)) / PAGE);
    try {
      scratch.start = memory.grow(pages) * PAGE;
    } catch {
      throw new NavError("memory", `out of memory for ${size} bytes`);
    }
    scratch.next = scratch.start;
    scratch.end = scratch.start + pages * PAGE;
  }
  scratch.next += rounded;
  return scratch.next - rounded;
}

/** It is good only until memory next grows, so a caller gets a `slice` of it. */
export function view<T>(kind: ArrayKind<T>, pointer: number, length: number): T {
  return new kind(library().memory.buffer, pointer, length);
}

export function words(): DataView {
  return new DataView(library().memory.buffer);
}

export function put(
  kind: ArrayKind<{ set(items: ArrayLike<number>): void }>,
  items: ArrayLike<number>,
): number {
  const pointer = reserve(items.length * kind.BYTES_PER_ELEMENT);
  view(kind, pointer, items.length).set(items);
  return pointer;
}

/** The library's structs have no padding. */
export function struct(...members: Member[]): number {
  const pointer = reserve(8 * members.length);
  const memory = words();
  let at = pointer;
  for (const member of members) {
    if (typeof member === "number") {
      memory.setUint32(at, member, true);
    } else if (member[0] === "u64") {
      memory.setBigUint64(at, BigInt(member[1]), true);
    } else {
      memory[member[0] === "f32" ? "setFloat32" : "setFloat64"](at, member[1], true);
    }
    at += sizeOf(member);
  }
  return pointer;
}

/** A struct that starts with its own size. */
export function sized(...members: Member[]): number {
  return struct(
    members.reduce<number>((size, member) => size + sizeOf(member), 4),
    ...members,
  );
}

function sizeOf(member: Member): number {
  return typeof member === "number" || member[0] === "f32" ? 4 : 8;
}

/** For a call whose last argument gets one word. Gives undefined if it has no answer. */
export function ask(name: Export, ...args: Argument[]): number | undefined {
  return scoped(() => {
    const out = reserve(4);
    return call(name, ...args, out) === OK ? words().getUint32(out, true) : undefined;
  });
}

/** For a call that ends with a buffer, its capacity and its length. Gives that buffer and length. */
export function collect(itemSize: number, name: Export, ...args: Argument[]): [number, number] {
  const length = struct(0);
  let capacity = Math.floor(16384 / itemSize);
  let out = reserve(capacity * itemSize);
  let status = invoke(name, [...args, out, capacity, length]);
  if (status === BUFFER_TOO_SMALL) {
    capacity = words().getUint32(length, true);
    out = reserve(capacity * itemSize);
    status = invoke(name, [...args, out, capacity, length]);
  }
  return [out, checked(status) === OK ? words().getUint32(length, true) : 0];
}

const finalizer = new FinalizationRegistry<[Export, number]>(([free, pointer]) => {
  if (current?.fault === undefined) {
    invoke(free, [pointer]);
  }
});

/** An object in the module's memory. That is freed when this is collected or disposed of. */
export abstract class Handle {
  readonly #kind: string;
  readonly #free: Export;
  #pointer: number;

  /** @internal */
  constructor(kind: string, free: Export, pointer: number) {
    this.#kind = kind;
    this.#free = free;
    this.#pointer = pointer;
    finalizer.register(this, [free, pointer], this);
  }

  /** @internal */
  get pointer(): number {
    if (this.#pointer === 0) {
      throw new TypeError(`this ${this.#kind} has been disposed of`);
    }
    return this.#pointer;
  }

  /** Frees its memory now. Any later use but this throws. */
  dispose(): void {
    if (this.#pointer !== 0 && current?.fault === undefined) {
      finalizer.unregister(this);
      invoke(this.#free, [this.#pointer]);
    }
    this.#pointer = 0;
  }

  /** Lets `using` dispose of it. */
  [Symbol.dispose](): void {
    this.dispose();
  }
}

/** Calls a constructor. */
export function create(name: Export, ...args: Argument[]): number {
  return ask(name, ...args) as number;
}
