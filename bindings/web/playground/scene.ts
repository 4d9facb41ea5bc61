import { BLOCKED, Field, type Grid, type Point, Simulation, STATES } from "moonnavkit";
import { cellOf, type Level, OpenGround } from "./level.js";
import { Motes } from "./motes.js";

const SQUAD_RANKS = 7;
const SQUAD_TEAM = 1;
const MOST_GOALS = 8;
// Sizes and speeds are for a map of so many cells, and scale with others.
const USUAL_CELLS = 16_000;
// A wider body would not fit a corridor of one cell.
const WIDEST = 0.45;

/** The work that last changed the field. */
export interface Solve {
  readonly kind: "built" | "repaired";
  readonly milliseconds: number;
}

/** All that the playground shows: a grid, a field on it, and the units of a simulation. */
export class Scene {
  readonly grid: Grid;
  readonly goals: Point[];
  readonly field: Field;
  readonly simulation: Simulation;
  readonly motes: Motes;
  readonly squad: Float64Array;
  /** How large things are on this map, next to the usual one. */
  readonly scale: number;
  horde: number[] = [];
  selection: ArrayLike<number>;
  /** Where the squad was last sent. */
  order: Point | undefined;
  /** What the horde chases. Without one, it wanders. */
  pointer: Point | undefined;
  /** A new one stands for a changed field. */
  solve: Solve;
  stepMilliseconds = 0;

  readonly #lure: number;
  #ground: OpenGround;
  #patrol: Point[];
  #seconds = 0;

  constructor({ grid, goals, patrol }: Level) {
    this.grid = grid;
    this.goals = goals;
    this.#patrol = patrol;
    this.#ground = new OpenGround(grid);
    this.scale = Math.sqrt(this.#ground.count / USUAL_CELLS);
    this.field = new Field(grid, goals, { movement: "any-angle" });
    this.solve = timed("built", () => this.field.rebuild(goals));
    this.motes = new Motes(Math.round(1400 * Math.min(this.scale, 1)), this.#ground);
    this.simulation = new Simulation(grid, { fullSpeedWeight: 2 });
    this.#lure =
      this.simulation.add(this.#ground.at(0.5), { radius: 0.1, speed: 0, ghost: true })[0] ?? 0;
    this.squad = this.#muster(patrol[0] ?? this.#ground.at(0.5));
    this.selection = this.squad;
  }

  paint(from: Point, to: Point, radius: number, weight: number): void {
    this.grid.fillShape(weight, [from, to], radius);
    this.solve = timed("repaired", () => this.field.repair());
  }

  /** Call it when a stroke is over. */
  surveyGround(): void {
    this.#ground = new OpenGround(this.grid);
  }

  /** Removes the goal within `reach`, or else adds one. */
  toggleGoal(at: Point, reach: number): void {
    const near = this.goals.findIndex(
      ({ x, y }) => Math.hypot(x + 0.5 - at.x, y + 0.5 - at.y) <= reach,
    );
    if (near >= 0) {
      this.goals.splice(near, 1);
    } else if (this.#isOpen(at)) {
      this.goals.push(cellOf(at));
      this.goals.splice(0, this.goals.length - MOST_GOALS);
    }
    this.solve = timed("built", () => this.field.rebuild(this.goals));
  }

  select(corner: Point, opposite: Point): void {
    this.selection = this.simulation.inBox(corner, opposite, { teams: [SQUAD_TEAM] });
  }

  send(to: Point, formation: boolean): void {
    this.#patrol = [];
    this.order = to;
    this.simulation.move(this.selection, to, { formation });
  }

  resizeHorde(count: number): void {
    this.simulation.remove(this.horde.splice(count));
    const places = Array.from({ length: count - this.horde.length }, () =>
      this.#ground.at(Math.random()),
    );
    const body = { radius: Math.min(0.22 * this.scale, WIDEST), speed: this.#pace(9) };
    this.horde = this.horde.concat(Array.from(this.simulation.add(places, body)));
    this.simulation.chase(this.horde, this.#lure, { range: 2 * this.scale });
  }

  step(seconds: number): void {
    this.#seconds += seconds;
    this.#moveLure();
    const { states } = this.simulation.read(this.squad);
    if (
      this.#patrol.length > 0 &&
      !states.some((it) => it === STATES.moving || it === STATES.pending)
    ) {
      this.#patrol.push(...this.#patrol.splice(0, 1));
      this.order = this.#patrol[0] as Point;
      this.simulation.move(this.squad, this.order, { formation: true });
    }
    const began = performance.now();
    this.simulation.step(seconds);
    this.stepMilliseconds += (performance.now() - began - this.stepMilliseconds) / 10;
    this.motes.drift(this.field, this.#ground, this.#pace(12) * seconds, seconds);
  }

  dispose(): void {
    for (const handle of [this.simulation, this.field, this.grid]) {
      handle.dispose();
    }
  }

  #pace(cells: number): number {
    return cells * this.scale;
  }

  #isOpen({ x, y }: Point): boolean {
    const { width, height } = this.grid;
    return (
      x >= 0 &&
      y >= 0 &&
      x < width &&
      y < height &&
      this.grid.weight(Math.floor(x), Math.floor(y)) !== BLOCKED
    );
  }

  #moveLure(): void {
    const turn = this.#seconds / 7;
    const wandering = {
      x: this.grid.width * (0.62 + 0.28 * Math.cos(turn)),
      y: this.grid.height * (0.55 + 0.3 * Math.sin(1.5 * turn)),
    };
    const place = this.pointer ?? wandering;
    if (this.#isOpen(place)) {
      this.simulation.teleport(this.#lure, place);
    }
  }

  #muster(middle: Point): Float64Array {
    const radius = Math.min(WIDEST, 0.8 * this.scale);
    const offset = (index: number): number => (index - (SQUAD_RANKS - 1) / 2) * 3.4 * radius;
    const places = Array.from({ length: SQUAD_RANKS ** 2 }, (_, index) => ({
      x: middle.x + offset(index % SQUAD_RANKS),
      y: middle.y + offset(Math.floor(index / SQUAD_RANKS)),
    }));
    const body = { radius, speed: this.#pace(11), team: SQUAD_TEAM, mass: 20 };
    return this.simulation.add(
      places.filter((place) => this.#isOpen(place)),
      body,
    );
  }
}

function timed(kind: Solve["kind"], work: () => void): Solve {
  const began = performance.now();
  work();
  return { kind, milliseconds: performance.now() - began };
}
