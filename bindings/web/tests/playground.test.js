// Drives the built playground with a mouse and with a finger. With SCREENSHOTS naming a folder, it saves pictures there.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { preview } from "vite";
import { launch, open } from "./browser.js";

const DEVICES = {
  desktop: { viewport: { width: 1280, height: 720 } },
  phone: {
    viewport: { width: 390, height: 780 },
    deviceScaleFactor: 2,
    hasTouch: true,
    isMobile: true,
  },
};
const [WALL, SELECTED, HORDE] = [
  [214, 222, 238],
  [255, 212, 121],
  [255, 107, 107],
];

const server = await preview({ root: "playground" });
const browser = await launch();
after(() => Promise.all([browser.close(), server.close()]));

/** Places are shares of the canvas's width and height. */
class Player {
  constructor(page, touches) {
    Object.assign(this, { page, touches });
  }

  async drag(...places) {
    const box = await this.page.locator("canvas").boundingBox();
    const points = places.map(([x, y]) => ({
      x: box.x + x * box.width,
      y: box.y + y * box.height,
    }));
    for (const [index, point] of points.entries()) {
      if (this.touches) {
        await this.touches.send("Input.dispatchTouchEvent", {
          type: index ? "touchMove" : "touchStart",
          touchPoints: [point],
        });
      } else {
        await this.page.mouse.move(point.x, point.y);
        await (index ? undefined : this.page.mouse.down());
      }
    }
    await (this.touches?.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] }) ??
      this.page.mouse.up());
    await this.frames(2);
  }

  async frames(count) {
    await this.page.evaluate(async (count) => {
      for (let frame = 0; frame < count; frame++) {
        await new Promise(requestAnimationFrame);
      }
    }, count);
  }

  /** How many pixels have a colour, and their mean place. `left` and `top` leave out part of the canvas. */
  find(colour, [left, top] = [0, 0]) {
    return this.page.locator("canvas").evaluate(
      (canvas, [red, green, blue, left, top]) => {
        const { data, width, height } = canvas
          .getContext("2d")
          .getImageData(
            left * canvas.width,
            top * canvas.height,
            (1 - left) * canvas.width,
            (1 - top) * canvas.height,
          );
        const found = { count: 0, x: 0, y: 0 };
        for (let pixel = 0; pixel < width * height; pixel++) {
          if (
            Math.abs(data[4 * pixel] - red) +
              Math.abs(data[4 * pixel + 1] - green) +
              Math.abs(data[4 * pixel + 2] - blue) <
            6
          ) {
            found.count++;
            found.x += (pixel % width) / width;
            found.y += pixel / width / height;
          }
        }
        return {
          count: found.count,
          x: found.x / found.count,
          y: found.y / found.count,
          share: found.count / (width * height),
        };
      },
      [...colour, left, top],
    );
  }

  async until(look, isEnough) {
    let found;
    for (let turn = 0; turn < 150; turn++) {
      found = await look();
      if (isEnough(found)) {
        return;
      }
      await this.frames(20);
    }
    assert.fail(`it still sees ${JSON.stringify(found)}`);
  }

  async says(selector, pattern) {
    await this.page.locator(selector).filter({ hasText: pattern }).waitFor();
  }

  picture() {
    return this.page.locator("canvas").evaluate((canvas) => canvas.toDataURL());
  }

  async drop(name, text) {
    const dataTransfer = await this.page.evaluateHandle(
      ([name, text]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([text], name));
        return transfer;
      },
      [name, text],
    );
    await this.page.dispatchEvent("canvas", "drop", { dataTransfer });
  }
}

for (const [device, options] of Object.entries(DEVICES)) {
  test(`on a ${device}`, async (context) => {
    const { page, faults } = await open(browser, server.resolvedUrls.local[0], options);
    const player = new Player(
      page,
      options.hasTouch ? await page.context().newCDPSession(page) : undefined,
    );
    const keep = (name) =>
      process.env.SCREENSHOTS &&
      page.screenshot({ path: `${process.env.SCREENSHOTS}/${device}-${name}.png` });
    await player.says("#solve-time", "3 goals, built in");

    await context.test("it opens moving, fits the screen, and pauses", async () => {
      const first = await player.picture();
      await player.frames(150);
      await keep("opening");
      assert.notEqual(await player.picture(), first);
      assert.ok(
        await page.evaluate(
          () =>
            document.documentElement.scrollWidth <= innerWidth &&
            document.body.scrollHeight <= innerHeight,
        ),
      );
      await page.getByText("Pause").click();
      await player.frames(2);
      const paused = await player.picture();
      await player.frames(5);
      assert.equal(await player.picture(), paused);
    });

    await context.test("walls, mud and goals change the field", async () => {
      const { count } = await player.find(WALL);
      const stroke = [
        [0.35, 0.55],
        [0.36, 0.6],
        [0.4, 0.63],
      ];
      await player.drag(...stroke);
      await player.says("#solve-time", /repaired in .* ms/);
      assert.ok((await player.find(WALL)).count > count + 200);
      await page.getByLabel("Erase").check();
      await player.drag(...stroke);
      assert.ok((await player.find(WALL)).count <= count + 20);
      const clean = await player.picture();
      await page.getByLabel("Mud").check();
      await player.drag(...stroke);
      assert.notEqual(await player.picture(), clean);
      await page.getByLabel("Goal").check();
      for (const goals of ["4 goals", "3 goals"]) {
        await player.drag([0.95, 0.05]);
        await player.says("#solve-time", goals);
      }
      await page.getByText("Play", { exact: true }).click();
    });

    await context.test("a box selects the squad, and a tap sends it", async () => {
      await page.locator("#horde").fill("0");
      await page.getByLabel("Squad").check();
      await player.drag([0.9, 0.9], [0.99, 0.99]);
      await player.says("#hint", /^0 of 49/);
      await player.drag([0.01, 0.01], [0.5, 0.5], [0.99, 0.99]);
      await player.says("#hint", /^49 of 49/);
      for (const [place, isInFormation] of [
        [[0.36, 0.36], true],
        [[0.12, 0.4], false],
      ]) {
        await page.getByLabel("Formation").setChecked(isInFormation);
        await player.drag(place);
        await player.until(
          () => player.find(SELECTED),
          ({ x, y }) => Math.hypot(x - place[0], y - place[1]) < 0.04,
        );
      }
    });

    await context.test("a horde of 20,000 chases the pointer", async () => {
      await page.locator("#horde").fill("20000");
      await player.says("#step-time", "20,049 units");
      const inCorner = () => player.find(HORDE, [0.94, 0.94]);
      const { share } = await inCorner();
      await player.drag([0.9, 0.9], [0.97, 0.97]);
      await player.until(inCorner, (found) => found.share > Math.max(2 * share, 0.1));
      await keep("horde");
      await page.getByText("Reset").click();
      await player.says("#step-time", "1,249 units");
    });

    await context.test("a bad map is refused as text, and a good one is opened", async () => {
      const cells = (await page.textContent("#solve-time")).split(" ")[0];
      await player.drop("<b>bad.csv", "1,2\n3,<img src=x>\n");
      await player.says("#message", /^<b>bad.csv was not opened: .*line 2/);
      await keep("refusal");
      assert.equal(await page.locator("#message *").count(), 0);
      await player.drop("solid.txt", "##\n##\n");
      await player.says("#message", "no open ground");
      await player.says("#solve-time", `${cells} cells`);
      await player.drop(
        "yard.txt",
        `${"..........\n".repeat(4)}...####...\n${"..........\n".repeat(3)}`,
      );
      await player.says("#solve-time", /^80 cells/);
      const ros = {
        "cell.pgm": "P2 3 2 255 255 255 0 255 255 255",
        "cell.yaml":
          "{resolution: 0.5, origin: [1, 2, 0], negate: 0, free_thresh: 0.2, occupied_thresh: 0.6}",
      };
      await page.setInputFiles(
        "#file",
        Object.entries(ros).map(([name, text]) => ({
          name,
          mimeType: "text/plain",
          buffer: Buffer.from(text),
        })),
      );
      await player.says("#solve-time", /^6 cells/);
      await player.frames(10);
      const { x, y } = await player.find(WALL);
      assert.ok(x > 0.5 && y < 0.5, "the wall is at the top right, as in the picture");
    });

    assert.deepEqual(faults, []);
    await page.close();
  });
}
