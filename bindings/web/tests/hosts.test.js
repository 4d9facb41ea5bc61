// The package gives the native library's answers in Node, in Vite and from a plain script.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { init } from "moonnavkit";
import { build, createServer, preview } from "vite";
import { createServer as createOlderServer } from "vite7";
import { launch, open } from "./browser.js";
import { checksums, manyAgents } from "./town.js";

const PACKAGE = new URL("..", import.meta.resolve("moonnavkit"));
const expected = `3212\n${execFileSync("./town", { encoding: "utf8" }).trim()}`;
const browser = await launch();
after(() => browser.close());

function writeSite(folder, head = "") {
  mkdirSync(folder, { recursive: true });
  cpSync(new URL("town.js", import.meta.url), `${folder}/town.js`);
  const script = `import { init } from "moonnavkit"; import { checksums, manyAgents } from "./town.js";
    await init(); document.body.append(Object.assign(document.createElement("pre"), { textContent: await manyAgents() + "\\n" + checksums() }));`;
  writeFileSync(
    `${folder}/index.html`,
    `<link rel="icon" href="data:,">${head}<body><script type="module">${script}</script>`,
  );
}

async function expectAnswers(server) {
  try {
    const { page, faults } = await open(browser, server.resolvedUrls.local[0]);
    assert.equal(await page.textContent("pre").catch(() => faults.join()), expected);
    assert.deepEqual(faults, []);
  } finally {
    await server.close();
  }
}

test("in Node", async () => {
  await init();
  assert.equal(`${await manyAgents()}\n${checksums()}`, expected);
});

test("in a Vite build", async () => {
  writeSite("built");
  await build({ root: "built", logLevel: "warn" });
  await expectAnswers(await preview({ root: "built" }));
});

test("in Vite's development server", async () => {
  writeSite(".");
  for (const create of [createServer, createOlderServer]) {
    await expectAnswers(
      await (await create({ logLevel: "warn", optimizeDeps: { force: true } })).listen(),
    );
  }
});

test("from a plain script", async () => {
  writeSite(
    "plain/dist",
    `<script type="importmap">{"imports": {"moonnavkit": "./lib/index.js"}}</script>`,
  );
  cpSync(new URL("dist", PACKAGE), "plain/dist/lib", { recursive: true });
  await expectAnswers(await preview({ root: "plain" }));
});

test("the README's code prints what it says", () => {
  const [, code] = readFileSync(new URL("README.md", PACKAGE), "utf8").match(/```js\n(.*?)```/s);
  const printed = execFileSync(process.execPath, ["--input-type=module"], {
    input: code,
    encoding: "utf8",
  });
  assert.deepEqual(
    printed.trim().split("\n"),
    [...code.matchAll(/log.*\/\/ (.*)/g)].map((match) => match[1]),
  );
});

test("the download is under 700 KB, until a map file is opened", () => {
  const folder = new URL("dist/", PACKAGE);
  const sizes = readdirSync(folder)
    .filter((name) => name === "core.wasm" || name.endsWith(".js"))
    .map((name) => gzipSync(readFileSync(new URL(name, folder))).length);
  const total = sizes.reduce((sum, size) => sum + size);
  assert.ok(total < 700_000, `${total} bytes`);
});
