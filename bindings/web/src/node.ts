// Node's entry, as its `fetch` cannot read a file.
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { InitOptions } from "./index.js";
import { load } from "./library.js";

export * from "./index.js";

export function init({ folder = new URL(".", import.meta.url) }: InitOptions = {}): Promise<void> {
  return load((name) =>
    readFile(join(typeof folder === "string" ? folder : fileURLToPath(folder), `${name}.wasm`)),
  );
}
