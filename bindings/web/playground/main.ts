// Ties the page's controls to the scene, and runs it.
import { init } from "moonnavkit";
import { readMap } from "./files.js";
import { levelOn, makeLevel } from "./level.js";
import { Scene } from "./scene.js";
import { type Gesture, TOOLS, type Tool } from "./tools.js";
import { View } from "./view.js";

// In CSS pixels, at the least.
const CELL = 6;
const MOST_CELLS = 17_000;
// A long frame takes longer to simulate, which would make the next one longer still.
const LONGEST_STEP = 1 / 20;

function element<T extends HTMLElement>(selector: string): T {
  return document.querySelector(selector) as T;
}

function write(selector: string, text: string): void {
  if (element(selector).textContent !== text) {
    element(selector).textContent = text;
  }
}

function say(message: string): void {
  write("#message", message);
  element("#message").hidden = message === "";
}

function describe(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

// Browsers blur their clocks, most to a tenth of a millisecond.
function duration(milliseconds: number): string {
  return milliseconds < 0.05 ? "under 0.1 ms" : `${milliseconds.toFixed(1)} ms`;
}

class Playground {
  readonly #canvas = element<HTMLCanvasElement>("#view");
  readonly #horde = element<HTMLInputElement>("#horde");
  readonly #view = new View(this.#canvas);
  #scene = this.#openingScene();
  #held: { tool: Tool; gesture: Gesture } | undefined;
  #isPaused = false;
  #lastFrame: number | undefined;

  constructor() {
    this.#listenToPointer();
    this.#listenToControls();
    this.#listenForFiles();
    this.#resizeHorde();
    requestAnimationFrame((now) => this.#frame(now));
  }

  get #tool(): Tool {
    return TOOLS[element<HTMLInputElement>("#tools :checked").value] as Tool;
  }

  #openingScene(): Scene {
    const [width, height] = [
      Math.max(this.#canvas.clientWidth, 240),
      Math.max(this.#canvas.clientHeight, 240),
    ];
    const cell = Math.max(CELL, Math.sqrt((width * height) / MOST_CELLS));
    return new Scene(makeLevel(Math.round(width / cell), Math.round(height / cell)));
  }

  #replace(scene: Scene): void {
    this.#scene.dispose();
    this.#scene = scene;
    this.#held = this.#view.box = undefined;
    this.#resizeHorde();
  }

  #resizeHorde(): void {
    this.#scene.resizeHorde(this.#horde.valueAsNumber);
    write("#horde-size", this.#scene.horde.length.toLocaleString("en"));
  }

  #frame(now: number): void {
    const scene = this.#scene;
    if (!this.#isPaused) {
      scene.step(Math.min((now - (this.#lastFrame ?? now)) / 1000, LONGEST_STEP));
    }
    this.#lastFrame = now;
    this.#view.draw(scene);
    const [cells, units] = [
      scene.grid.width * scene.grid.height,
      scene.horde.length + scene.squad.length,
    ].map((count) => count.toLocaleString("en"));
    const goals = `${scene.goals.length} goal${scene.goals.length === 1 ? "" : "s"}`;
    write("#hint", this.#tool.hint(scene));
    write(
      "#solve-time",
      `${cells} cells and ${goals}, ${scene.solve.kind} in ${duration(scene.solve.milliseconds)}`,
    );
    write("#step-time", `${units} units, stepped in ${duration(scene.stepMilliseconds)}`);
    requestAnimationFrame((next) => this.#frame(next));
  }

  #listenToPointer(): void {
    const follow = (event: PointerEvent): void => {
      const place = this.#view.positionOf(event);
      if (event.isPrimary) {
        this.#scene.pointer = place;
      }
      if (event.isPrimary && this.#held !== undefined) {
        this.#held.tool.drag?.(this.#held.gesture, place);
        this.#held.gesture.last = place;
      }
    };
    this.#canvas.addEventListener("pointerdown", (event) => {
      const [start, inFormation] = [
        this.#view.positionOf(event),
        element<HTMLInputElement>("#formation").checked,
      ];
      say("");
      if (event.button === 2) {
        this.#scene.send(start, inFormation);
      } else if (event.isPrimary && event.button === 0) {
        this.#canvas.setPointerCapture(event.pointerId);
        this.#held = {
          tool: this.#tool,
          gesture: { scene: this.#scene, view: this.#view, inFormation, start, last: start },
        };
        follow(event);
      }
    });
    this.#canvas.addEventListener("pointermove", follow);
    this.#canvas.addEventListener("lostpointercapture", ({ isPrimary }) => {
      if (isPrimary) {
        this.#held?.tool.release(this.#held.gesture);
        this.#held = undefined;
      }
    });
    this.#canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  #listenToControls(): void {
    this.#horde.addEventListener("input", () => this.#resizeHorde());
    element("#message").addEventListener("click", () => say(""));
    element("#pause").addEventListener("click", () => {
      this.#isPaused = !this.#isPaused;
      write("#pause", this.#isPaused ? "Play" : "Pause");
    });
    element("#reset").addEventListener("click", () => {
      this.#horde.value = this.#horde.defaultValue;
      this.#replace(this.#openingScene());
      say("");
    });
  }

  #listenForFiles(): void {
    const chooser = element<HTMLInputElement>("#file");
    element("#open").addEventListener("click", () => chooser.click());
    chooser.addEventListener("change", () => {
      void this.#open(Array.from(chooser.files ?? []));
      chooser.value = "";
    });
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      event.preventDefault();
      void this.#open(Array.from(event.dataTransfer?.files ?? []));
    });
  }

  async #open(files: readonly File[]): Promise<void> {
    const names = files.map(({ name }) => name).join(" and ");
    try {
      const grid = await readMap(files);
      this.#replace(new Scene(levelOn(grid)));
      say(grid.notes.map((note) => `${names}: ${note}`).join("\n"));
    } catch (error) {
      say(`${names || "That"} was not opened: ${describe(error)}`);
    }
  }
}

try {
  await init();
  new Playground();
} catch (error) {
  say(`The playground could not start: ${describe(error)}`);
}
