import { load } from "./library.js";

export type { Point, Points, Rect } from "./checks.js";
export { Field, type FieldOptions, type Goal, UNREACHABLE } from "./field.js";
export type { Frame } from "./frame.js";
export { BLOCKED, Grid, type GridOptions } from "./grid.js";
export { NavError } from "./library.js";
export type { LoadOptions } from "./readers.js";
export { findRoute, type Route, type Rules } from "./routes.js";
export {
  type ChaseOptions,
  type CommandOptions,
  type Ids,
  type MoveOptions,
  type QueryOptions,
  Simulation,
  type SimulationOptions,
  STATES,
  type UnitEvent,
  type UnitOptions,
  type Units,
} from "./simulation.js";

export interface InitOptions {
  /** The address of a folder with `core.wasm` and `readers.wasm`. By default they are found beside this module. */
  readonly folder?: URL | string;
}

/** Loads the library. Await it before all else. Later calls do nothing more. */
export function init({ folder }: InitOptions = {}): Promise<void> {
  // Bundlers find a file by this very form.
  const beside = {
    core: new URL("./core.wasm", import.meta.url),
    readers: new URL("./readers.wasm", import.meta.url),
  };
  return load(async (name) => {
    // Before version 8, Vite's development server moves the scripts and leaves these files behind.
    const usual = beside[name].href.replace("/.vite/deps/", "/moonnavkit/dist/");
    const address =
      folder === undefined ? usual : `${String(folder).replace(/\/$/, "")}/${name}.wasm`;
    const response = await fetch(address);
    // A development server answers with its page for a file that it lacks.
    if (!response.ok || response.headers.get("content-type")?.startsWith("text/html")) {
      throw new Error(`there is no ${address}; say where the file is with init({ folder })`);
    }
    return response.arrayBuffer();
  });
}
