// Runs scenes.c, linked with the library into a WebAssembly module. Takes that and a back end's number.
import { readFileSync } from "node:fs";

const [path, backend] = process.argv.slice(2);
const putchar = (character) => process.stdout.write(String.fromCharCode(character));
const { instance } = await WebAssembly.instantiate(readFileSync(path), { env: { putchar } });
process.exitCode = instance.exports.run_scenes(Number(backend));
