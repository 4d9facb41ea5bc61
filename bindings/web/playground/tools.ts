// What a press, a drag and a release on the map do.
import { BLOCKED, type Point } from "moonnavkit";
import { MUD } from "./level.js";
import type { Scene } from "./scene.js";
import type { View } from "./view.js";

// In CSS pixels, how far a pointer may stray in a tap.
const TAP = 10;

export interface Gesture {
  readonly scene: Scene;
  readonly view: View;
  readonly inFormation: boolean;
  readonly start: Point;
  last: Point;
}

export interface Tool {
  /** It is given the scene, to say what can be done now. */
  hint(scene: Scene): string;
  /** It is called for the press too. */
  drag?(gesture: Gesture, to: Point): void;
  release(gesture: Gesture): void;
}

function brush(weight: number, pixels: number, hint: string): Tool {
  return {
    hint: () => hint,
    drag: ({ scene, view, last }, to) =>
      scene.paint(last, to, Math.max(pixels / view.zoom, weight === BLOCKED ? 0 : 0.7), weight),
    release: ({ scene }) => scene.surveyGround(),
  };
}

function isTap({ view, start, last }: Gesture): boolean {
  return Math.hypot(last.x - start.x, last.y - start.y) * view.zoom < TAP;
}

export const TOOLS: Record<string, Tool> = {
  wall: brush(
    BLOCKED,
    4,
    "Drag to draw walls. Arrows lead to the goal of their colour, and the red horde chases your pointer.",
  ),
  mud: brush(
    MUD,
    24,
    `Drag to spread mud. It costs ${MUD} times as much as open ground, so routes bend round it.`,
  ),
  erase: brush(
    1,
    20,
    "Drag to clear walls and mud. Only the part of the field that changes is solved again.",
  ),
  goal: {
    hint: () => "Tap to place a goal, or tap a goal to remove it. One search serves them all.",
    release: ({ scene, view, last }) => scene.toggleGoal(last, 16 / view.zoom),
  },
  squad: {
    hint: ({ selection, squad }) =>
      `${selection.length} of ${squad.length} selected. Drag a box round the large units to select them, and tap to send them.`,
    drag(gesture, to) {
      gesture.view.box = [gesture.start, to];
    },
    release(gesture) {
      gesture.view.box = undefined;
      if (isTap(gesture)) {
        gesture.scene.send(gesture.last, gesture.inFormation);
      } else {
        gesture.scene.select(gesture.start, gesture.last);
      }
    },
  },
};
