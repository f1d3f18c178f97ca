import type { Kind } from '../../core/ecs/index.ts';
import { integer, list, number } from '../../core/schema/index.ts';
import { cellOf, LINK, TURN, VALUE, WHOLE, type Cell, type Part } from './parts.ts';

// Every state begins with three lanes and two cells that belong to no component.
export const PARENT = 0;
export const SWITCHED_OFF = 1;
/** Counts teleports, so that one is noticed whichever updates are missed. */
export const JUMPS = 2;
/** Where the template's references point, if not at the ids that lie as far from this one as the nodes do. */
export const LINKS = 0;
/** The lanes that keyframes are moving, which hold stale values. */
export const DRIVEN = 1;

const OWN_LANES = [LINK, WHOLE, WHOLE];
const OWN_CELLS = /* @__PURE__ */ (() => [cellOf(list(number())), cellOf(list(integer()))])();

/** What is sent, or left out, as one: some lanes, or a cell. */
export interface Field {
  readonly sort: number;
  readonly at: number;
  width: number;
  /** For a rotation: how many steps make 1. */
  readonly unit: number;
}

export interface PlacedPart extends Part {
  readonly firstLane: number;
  readonly firstCell: number;
}

/** A cell's value. States share a box for as long as it stays the same, so boxes are compared by identity. */
export interface Box {
  /** Entities in it are the server's. */
  readonly value: unknown;
  /** On the server: the value as it is sent. */
  readonly encoded?: { readonly words: Int32Array; readonly length: number };
  /** On the server, for a clip's progress: gives it as it is now. */
  readonly current?: () => unknown;
  /** On a client, for a clip's progress: the tick that it is for. */
  readonly tick?: number;
}

/** Stands for a value that goes through the reliable stream. */
export const LARGE: Box = { value: undefined };

/** The layout of the states of all entities that have the same replicated components. */
export class Shape {
  readonly forOwner: boolean;
  /** By name. */
  readonly parts: readonly PlacedPart[];
  readonly cells: Cell[] = [...OWN_CELLS];
  readonly laneCount: number = OWN_LANES.length;
  readonly fields: Field[] = OWN_LANES.map((sort, at) => ({ sort, at, width: 1, unit: 0 }));
  /** How many of the fields, which come first, are predicted. */
  readonly smoothCount: number;
  readonly #spare: State[] = [];

  constructor(parts: readonly Part[], forOwner: boolean) {
    this.forOwner = forOwner;
    const placed: PlacedPart[] = [];
    for (const part of parts) {
      placed.push({ ...part, firstLane: this.laneCount, firstCell: this.cells.length });
      this.cells.push(...part.cells);
      for (const { sort, joined, step } of part.lanes) {
        if (joined) this.fields.at(-1)!.width++;
        else this.fields.push({ sort, at: this.laneCount, width: 1, unit: sort === TURN ? 1 / step : 0 });
        this.laneCount++;
      }
    }
    this.parts = placed;
    this.fields.push(...this.cells.map((_, at) => ({ sort: VALUE, at, width: 1, unit: 0 })));
    this.fields.sort((a, b) => Number(a.sort > TURN) - Number(b.sort > TURN));
    this.smoothCount = this.fields.filter(({ sort }) => sort <= TURN).length;
  }

  partOf(kind: Kind): PlacedPart | undefined {
    return this.parts.find((part) => part.kind === kind);
  }

  /** Whether any of its components has a cell. */
  get hasValues(): boolean {
    return this.cells.length > OWN_CELLS.length;
  }

  /** A state with the values of `source`, which has this shape. Its memory is reused after `release`. */
  copyOf(source: State): State {
    return this.stateFrom(source.lanes, 0, source.boxes);
  }

  /** The same, from the lanes that start at `from`. */
  stateFrom(source: Float64Array, from: number, boxes: readonly Box[]): State {
    const state = this.#spare.pop() ?? new State(this, boxes);
    const { lanes } = state;
    for (let i = 0; i < lanes.length; i++) lanes[i] = source[from + i]!;
    state.boxes = boxes;
    return state;
  }

  release(state: State): void {
    this.#spare.push(state);
  }
}

const SLAB_LANES = 2048;
let slab = /* @__PURE__ */ new Float64Array(0);

/** States that are made together lie together, as they will be read. A buffer for each would also cost more to make. */
function allocateLanes(count: number): Float64Array {
  if (slab.length < count) slab = new Float64Array(Math.max(count, SLAB_LANES));
  const lanes = slab.subarray(0, count);
  slab = slab.subarray(count);
  return lanes;
}

/** One entity or resource at one tick, as the wire has it. */
export class State {
  readonly shape: Shape;
  readonly lanes: Float64Array;
  /** States share the list until one of them changes it. */
  boxes: readonly Box[];
  tick = -1;
  /** On a client: the tick from which it is moving towards this state, having stood still until then. */
  setOut = 0;

  constructor(shape: Shape, boxes: readonly Box[] = shape.cells.map(() => LARGE)) {
    this.shape = shape;
    this.lanes = allocateLanes(shape.laneCount);
    this.boxes = boxes;
  }

  setBox(at: number, box: Box): void {
    if (this.boxes[at] !== box) this.boxes = this.boxes.map((old, i) => (i === at ? box : old));
  }

  equals({ shape, lanes, boxes }: State): boolean {
    if (shape !== this.shape) return false;
    for (let i = 0; i < lanes.length; i++) if (!Object.is(lanes[i], this.lanes[i])) return false;
    for (let i = 0; i < boxes.length; i++) if (boxes[i] !== this.boxes[i]) return false;
    return true;
  }

  /** A copy in the shape of `initial`, from which the components that it lacks are taken. */
  reshaped(initial: State): State {
    if (initial.shape === this.shape) return this.shape.copyOf(this);
    const state = initial.shape.copyOf(initial);
    state.lanes.set(this.lanes.subarray(0, OWN_LANES.length));
    OWN_CELLS.forEach((_, i) => state.setBox(i, this.boxes[i]!));
    for (const { kind, lanes, cells, firstLane, firstCell } of initial.shape.parts) {
      const old = this.shape.partOf(kind);
      if (old?.lanes !== lanes) continue;
      state.lanes.set(this.lanes.subarray(old.firstLane, old.firstLane + lanes.length), firstLane);
      cells.forEach((_, i) => state.setBox(firstCell + i, this.boxes[old.firstCell + i]!));
    }
    return state;
  }
}

/** Whether a field that isn't a cell differs between two states, whose lanes start at these places. */
export function lanesDiffer(
  field: Field,
  a: Float64Array,
  aAt: number,
  b: Float64Array,
  bAt: number,
): boolean {
  for (let i = field.at, end = i + field.width; i < end; i++)
    if (!Object.is(a[aAt + i], b[bAt + i])) return true;
  return false;
}
