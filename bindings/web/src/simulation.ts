import type { Point, Points, Rect } from "./checks.js";
import * as check from "./checks.js";
import { checkGrid, type Grid } from "./grid.js";
import {
  call,
  collect,
  create,
  Handle,
  NavError,
  put,
  reserve,
  scoped,
  sized,
  struct,
  view,
  words,
} from "./library.js";

/** What the numbers in `Units.states` stand for. */
export const STATES = Object.freeze({
  moving: 0,
  arrived: 1,
  pending: 3,
  cutOff: 5,
  idle: 6,
} as const);

const EVENT_KINDS = ["arrived", "cutOff", "inRange"] as const;
const COMMANDS = { stop: 0, move: 1, chase: 2, hold: 3, drive: 4 };
const CHANGES = {
  speed: 1,
  radius: 2,
  teleport: 3,
  knockBack: 4,
  mass: 5,
  team: 6,
  pause: 7,
  resume: 8,
};
const QUERIES = { all: 0, circle: 1, box: 2, nearest: 3 };
const NOWHERE: Point = { x: 0, y: 0 };
const STATE_SIZE = 48;
const EVENT_SIZE = 32;

/** One unit's id, or many. An id is never given twice, and calls pass over units that are gone. */
export type Ids = number | ArrayLike<number>;

export interface SimulationOptions {
  /** The work that a tick may spend on fields, in units of about one cell. The default suits the grid. */
  readonly budget?: number;
  /** Cells that weigh more than this slow units in proportion. By default none does. */
  readonly fullSpeedWeight?: number;
}

export interface UnitOptions {
  /** At most 8 cells. */
  readonly radius: number;
  /** The most that it moves in a second. */
  readonly speed: number;
  /** From 0 to 31. A unit that stands makes way for its own team, and blocks the others. */
  readonly team?: number;
  /** The heavier of two bodies gives less ground. It is 1 by default. */
  readonly mass?: number;
  /** A ghost passes through other units, though not through walls. */
  readonly ghost?: boolean;
}

export interface CommandOptions {
  /** It follows the units' other commands, instead of taking their place. */
  readonly queued?: boolean;
}

export interface ChaseOptions extends CommandOptions {
  /** How near is near enough. */
  readonly range?: number;
}

export interface MoveOptions extends ChaseOptions {
  /** If the place is blocked, a unit that gets this near has arrived, and is not cut off. */
  readonly tolerance?: number;
  /** The group keeps its shape and its slowest member's pace. */
  readonly formation?: boolean;
}

export interface QueryOptions {
  /** The teams that count. By default all do. */
  readonly teams?: readonly number[];
  /** A unit to leave out, such as the one that asks. */
  readonly except?: number;
}

/** Copies of how some units are faring. Positions and velocities are x and y in turn. */
export interface Units {
  /** It is 0 for a unit that is gone, as is all else of it. */
  readonly ids: Float64Array;
  readonly positions: Float64Array;
  readonly velocities: Float32Array;
  readonly radii: Float32Array;
  /** See `STATES`. */
  readonly states: Uint8Array;
  readonly teams: Uint8Array;
}

export interface UnitEvent {
  readonly kind: (typeof EVENT_KINDS)[number];
  readonly unit: number;
  readonly position: Point;
}

/** Runs a game's units: it takes their commands, finds their routes and moves them. Lengths are in the grid's frame. */
export class Simulation extends Handle {
  /** It may be edited between steps. */
  readonly grid: Grid;

  constructor(grid: Grid, options: SimulationOptions = {}) {
    const { budget = 0, fullSpeedWeight = 0 } = check.only(options, ["budget", "fullSpeedWeight"]);
    const settings = [
      0,
      check.whole(budget, "budget"),
      check.whole(fullSpeedWeight, "fullSpeedWeight", 0, 65535),
      0,
    ];
    super(
      "Simulation",
      "mnk_sim_free",
      scoped(() => create("mnk_sim_new", checkGrid(grid), sized(...settings))),
    );
    this.grid = grid;
  }

  /** The number of units. */
  get count(): number {
    return scoped(() => {
      const info = sized(0, 0);
      call("mnk_sim_get_info", this, info);
      return words().getUint32(info + 4, true);
    });
  }

  /** Adds an idle unit at each position, which must be on the grid, and gives their ids. */
  add(positions: Points, options: UnitOptions): Float64Array {
    const {
      radius,
      speed,
      team = 0,
      mass = 1,
      ghost,
    } = check.only(options, ["radius", "speed", "team", "mass", "ghost"]);
    const numbers = check.pairs(positions, "positions");
    return scoped(() => {
      const body = sized(
        check.whole(team, "team"),
        ["f32", check.real(radius, "radius")],
        ["f32", check.real(speed, "speed")],
        ["f32", check.positive(mass, "mass")],
        check.flag(ghost, "ghost"),
      );
      const out = reserve(4 * numbers.length);
      call("mnk_sim_add", this, body, put(Float64Array, numbers), numbers.length / 2, out);
      return readIds(out, numbers.length / 2);
    });
  }

  /** Removes units. Their chasers stop, or go on to their next command. */
  remove(units: Ids): void {
    scoped(() => call("mnk_sim_remove", this, ...putIds(units)));
  }

  /**
   * Sends units to a position, or to the nearest cell of an area. One unit stops on its position, and a
   * group fills the ground round it. Any command may be repeated in every tick.
   */
  move(units: Ids, to: Point | Rect, options: MoveOptions = {}): void {
    const aim = typeof to === "object" && to !== null && "width" in to ? { area: to } : { to };
    this.#command(
      units,
      COMMANDS.move,
      check.only(options, ["range", "tolerance", "queued", "formation"]),
      aim,
    );
  }

  /** Has units close on another until the gap is at most `range`, and again whenever it grows. */
  chase(units: Ids, target: number, options: ChaseOptions = {}): void {
    this.#command(units, COMMANDS.chase, check.only(options, ["range", "queued"]), { target });
  }

  /** Has units try to move at a velocity, as a player's character does. */
  drive(units: Ids, velocity: Point, options: CommandOptions = {}): void {
    this.#command(units, COMMANDS.drive, check.only(options, ["queued"]), { to: velocity });
  }

  /** Has units stand, and let nothing push them. */
  hold(units: Ids, options: CommandOptions = {}): void {
    this.#command(units, COMMANDS.hold, check.only(options, ["queued"]), {});
  }

  /** Makes units idle: they make way for friends, and drift back. */
  stop(units: Ids, options: CommandOptions = {}): void {
    this.#command(units, COMMANDS.stop, check.only(options, ["queued"]), {});
  }

  /** Like the changes below, this leaves units their commands. */
  setSpeed(units: Ids, speed: number): void {
    this.#change(units, CHANGES.speed, check.real(speed, "speed"));
  }

  setRadius(units: Ids, radius: number): void {
    this.#change(units, CHANGES.radius, check.real(radius, "radius"));
  }

  setMass(units: Ids, mass: number): void {
    this.#change(units, CHANGES.mass, check.positive(mass, "mass"));
  }

  setTeam(units: Ids, team: number): void {
    this.#change(units, CHANGES.team, check.whole(team, "team"));
  }

  /** A paused unit stays where it is, and blocks no one. No chase or query of a place finds it. */
  setPaused(units: Ids, paused: boolean): void {
    this.#change(units, check.flag(paused ?? null, "paused") ? CHANGES.pause : CHANGES.resume, 0);
  }

  teleport(units: Ids, to: Point): void {
    this.#change(units, CHANGES.teleport, 0, check.position(to, "to"));
  }

  /** Throws units so far in a quarter of a second, unless walls or bodies stop them. */
  knockBack(units: Ids, by: Point): void {
    this.#change(units, CHANGES.knockBack, 0, check.position(by, "by"));
  }

  /** Moves the units on, and gives what befell them meanwhile. */
  step(seconds: number): UnitEvent[] {
    call("mnk_sim_step", this, this.grid, check.real(seconds, "seconds"));
    return scoped(() => {
      const [first, count] = collect(EVENT_SIZE, "mnk_sim_events", this);
      const [ids, memory] = [readIds(first, count, EVENT_SIZE), words()];
      return Array.from(ids, (unit, index) => {
        const at = first + index * EVENT_SIZE;
        const position = {
          x: memory.getFloat64(at + 8, true),
          y: memory.getFloat64(at + 16, true),
        };
        return {
          kind: EVENT_KINDS[memory.getUint32(at + 24, true)] as UnitEvent["kind"],
          unit,
          position,
        };
      });
    });
  }

  /** Reads some units, or all. */
  read(units?: Ids): Units {
    return scoped(() => {
      const [ids, count] = units === undefined ? this.#query(QUERIES.all, {}) : putIds(units);
      const first = reserve(count * STATE_SIZE);
      call("mnk_sim_read", this, ids, count, first);
      return readStates(first, count);
    });
  }

  /** The ids of the units whose centres are in a circle. */
  inCircle(center: Point, radius: number, options: QueryOptions = {}): Float64Array {
    const shape = [...check.position(center, "center"), 0, 0, check.real(radius, "radius")];
    return scoped(() => readIds(...this.#query(QUERIES.circle, options, shape)));
  }

  /** The same for the box between two opposite corners. */
  inBox(corner: Point, opposite: Point, options: QueryOptions = {}): Float64Array {
    const shape = [...check.position(corner, "corner"), ...check.position(opposite, "opposite"), 0];
    return scoped(() => readIds(...this.#query(QUERIES.box, options, shape)));
  }

  /** The id of the nearest unit, or undefined if there is none within `radius`, which has no limit by default. */
  nearest(
    to: Point,
    options: QueryOptions & { readonly radius?: number } = {},
  ): number | undefined {
    const { radius = Infinity, ...rest } = check.only(options, ["radius", "teams", "except"]);
    const shape = [
      ...check.position(to, "to"),
      0,
      0,
      radius === Infinity ? 0 : check.positive(radius, "radius"),
    ];
    return scoped(() => readIds(...this.#query(QUERIES.nearest, rest, shape))[0] || undefined);
  }

  /** All that the simulation knows. The same calls give the same bytes in every binding. */
  save(): Uint8Array {
    return scoped(() => view(Uint8Array, ...collect(1, "mnk_sim_save", this)).slice());
  }

  /** Becomes a saved simulation of the same size. On an equal grid, it goes on exactly as that would have. */
  load(saved: Uint8Array | ArrayBuffer): void {
    const bytes = check.bytes(saved, "saved");
    scoped(() => call("mnk_sim_load", this, put(Uint8Array, bytes), bytes.length));
  }

  #command(
    units: Ids,
    kind: number,
    options: MoveOptions,
    aim: { to?: Point; area?: Rect; target?: number },
  ): void {
    const { range = 0, tolerance = 0, queued, formation } = options;
    const [x, y] = check.position("to" in aim ? (aim.to as Point) : NOWHERE, "to");
    const area = aim.area === undefined ? [0, 0, 0, 0] : check.area(aim.area);
    if (aim.area !== undefined) {
      check.positive(aim.area.width * aim.area.height, "the size of area");
    }
    scoped(() => {
      const command = sized(
        kind,
        ["f64", x],
        ["f64", y],
        ["f64", check.real(range, "range")],
        ["u64", "target" in aim ? checkId(aim.target, "target") : 0],
        check.flag(queued, "queued") + 2 * check.flag(formation, "formation"),
        0,
        ...area,
        ["f64", check.real(tolerance, "tolerance")],
      );
      call("mnk_sim_command", this, command, ...putIds(units));
    });
  }

  #change(units: Ids, kind: number, value: number, [x, y]: [number, number] = [0, 0]): void {
    scoped(() =>
      call(
        "mnk_sim_change",
        this,
        sized(kind, ["f64", x], ["f64", y], ["f64", value]),
        ...putIds(units),
      ),
    );
  }

  #query(kind: number, options: QueryOptions, shape: number[] = [0, 0, 0, 0, 0]): [number, number] {
    const { teams, except = 0 } = check.only(options, ["teams", "except"]);
    const mask = Array.from(check.wholes(teams ?? [], "teams", 31)).reduce(
      (bits, team) => bits | (1 << team),
      0,
    );
    const query = struct(kind, mask, ...shape.map((it) => ["f64", it] as const), [
      "u64",
      checkId(except, "except"),
    ]);
    const [ids, count] = collect(8, "mnk_sim_find", this, query, 1, 0);
    // The library takes no teams for all.
    return [ids, teams?.length === 0 ? 0 : count];
  }
}

function checkId(id: unknown, name: string): number {
  return check.whole(id, name, 0, Number.MAX_SAFE_INTEGER);
}

function putIds(units: Ids): [number, number] {
  const ids = check.wholes(
    typeof units === "number" ? [units] : units,
    "units",
    Number.MAX_SAFE_INTEGER,
  );
  const pointer = reserve(8 * ids.length);
  const halves = view(Uint32Array, pointer, 2 * ids.length);
  for (let index = 0; index < ids.length; index++) {
    halves[2 * index] = ids[index] as number;
    halves[2 * index + 1] = (ids[index] as number) / 2 ** 32;
  }
  return [pointer, ids.length];
}

function readIds(first: number, count: number, stride = 8): Float64Array {
  const [ids, memory] = [new Float64Array(count), words()];
  for (let index = 0, at = first; index < count; index++, at += stride) {
    const id = memory.getUint32(at, true) + memory.getUint32(at + 4, true) * 2 ** 32;
    if (id > Number.MAX_SAFE_INTEGER) {
      throw new NavError(
        "limit",
        "the simulation has added over 2^29 units, so its ids no longer fit a number",
      );
    }
    ids[index] = id;
  }
  return ids;
}

function readStates(first: number, count: number): Units {
  const memory = words();
  const [positions, velocities] = [new Float64Array(2 * count), new Float32Array(2 * count)];
  const [radii, states, teams] = [
    new Float32Array(count),
    new Uint8Array(count),
    new Uint8Array(count),
  ];
  for (let index = 0, at = first; index < count; index++, at += STATE_SIZE) {
    positions[2 * index] = memory.getFloat64(at + 8, true);
    positions[2 * index + 1] = memory.getFloat64(at + 16, true);
    velocities[2 * index] = memory.getFloat32(at + 24, true);
    velocities[2 * index + 1] = memory.getFloat32(at + 28, true);
    radii[index] = memory.getFloat32(at + 32, true);
    states[index] = memory.getUint32(at + 40, true);
    teams[index] = memory.getUint32(at + 44, true);
  }
  return { ids: readIds(first, count, STATE_SIZE), positions, velocities, radii, states, teams };
}
