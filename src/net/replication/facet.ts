import { compareValues } from '../../core/schema/index.ts';
import { BitWriter } from '../wire/index.ts';
import { differs } from './deltas.ts';
import type { Origin } from './origins.ts';
import type { Cell } from './parts.ts';
import type { Scheme } from './scheme.ts';
import { LARGE, type Box, type Shape, type State } from './shape.ts';

/** How many of an entity's states are kept. A client whose latest is older gets it whole. */
const HISTORY = 48;
/** A larger value goes through the reliable stream. */
const MOST_INLINE_BITS = 256 * 8;

const scratch = /* @__PURE__ */ new BitWriter();

/** One entity's recent states as one audience sees them: its owner, or everyone else. */
export class Facet {
  readonly id: number;
  readonly origin: Origin;
  readonly forOwner: boolean;
  shape: Shape;
  state: State;
  /** The tick of `state`. */
  changedAt = -1;
  /** The last tick at which it was seen standing still, before it moved again. */
  stillUntil = -1;
  /** Whether it is just as its content has it. */
  isPristine = false;
  /** The values for which `state` has `LARGE`, and the tick at which any last changed. */
  large: Map<Cell, unknown> | undefined;
  largeAt = -1;
  /** Where `Encodings` has its records, and for which tick. */
  encodedAt = -1;
  firstEncoding = -1;
  /** A ring, whose newest is at `#newest`. */
  readonly #history: State[] = [];
  #newest = -1;
  /** Those of the ring's states, which a search then needn't fetch. */
  readonly #ticks: number[] = [];
  /** By cell: the world's value when it was last looked at, which never changes in place. */
  #seen: unknown[] = [];

  constructor(id: number, origin: Origin, forOwner: boolean) {
    this.id = id;
    this.origin = origin;
    this.forOwner = forOwner;
    this.shape = origin.shapeFor(forOwner);
    this.state = origin.initialOf(this.shape).state;
  }

  /** A copy of the latest state, in the present shape, to be filled in and given to `commit`. */
  draft(): State {
    const { shape, state } = this;
    if (shape === state.shape) return shape.copyOf(state);
    this.#seen = [];
    for (const cell of this.large?.keys() ?? []) if (!shape.cells.includes(cell)) this.large!.delete(cell);
    return state.reshaped(this.origin.initialOf(shape).state);
  }

  /** Puts the world's value in one of a draft's cells. */
  fill(draft: State, at: number, value: unknown, scheme: Scheme, tick: number): void {
    if (this.#seen[at] === value) return;
    this.#seen[at] = value;
    const { shape, boxes } = draft;
    const cell = shape.cells[at]!;
    const initial = this.origin.initialOf(shape).state.boxes[at]!;
    const box = compareValues(value, initial.value) ? boxOf(value, cell, boxes[at]!, scheme) : initial;
    draft.setBox(at, box);
    if (box !== LARGE) return void this.large?.delete(cell);
    (this.large ??= new Map()).set(cell, value);
    this.largeAt = tick;
  }

  /** Keeps the draft if it is news. `previous` is the tick of the capture before. */
  commit(draft: State, tick: number, previous: number): boolean {
    const isFirst = this.#newest < 0;
    const { fields, smoothCount } = draft.shape;
    const isAlike = !isFirst && draft.shape === this.state.shape;
    let last = fields.length - 1;
    while (isAlike && last >= 0 && !differs(fields[last]!, draft, this.state)) last--;
    draft.roughAt = last < smoothCount ? this.state.roughAt : tick;
    if (last < 0) {
      draft.shape.release(draft);
      return this.largeAt === tick;
    }
    if (!isFirst && this.changedAt < previous) this.stillUntil = previous;
    const { origin } = this;
    this.isPristine =
      isFirst && !this.forOwner && draft.equals(origin.initialOf(origin.shapeFor(false)).state);
    this.#newest = (this.#newest + 1) % HISTORY;
    const oldest = this.#history[this.#newest];
    oldest?.shape.release(oldest);
    this.state = this.#history[this.#newest] = draft;
    this.changedAt = this.#ticks[this.#newest] = draft.tick = tick;
    return true;
  }

  /** Undefined if it has been forgotten, or for a tick of -1. */
  stateAt(tick: number): State | undefined {
    const history = this.#history;
    for (let left = tick < 0 ? 0 : history.length, i = this.#newest; left > 0; left--) {
      if (this.#ticks[i]! <= tick) return history[i];
      i = i === 0 ? HISTORY - 1 : i - 1;
    }
    return undefined;
  }

  /** Gives its states' memory back, once its entity has gone. */
  release(): void {
    for (const state of this.#history.splice(0)) state.shape.release(state);
  }
}

/** It is `old` if the two are sent alike. */
function boxOf(value: unknown, { codec }: Cell, old: Box, { verbatim }: Scheme): Box {
  const { length: items = 0, size = items } = (value ?? {}) as { length?: number; size?: number };
  // Each item takes a bit at least, so this many needn't be written to be measured.
  if (size > MOST_INLINE_BITS) return LARGE;
  codec.write(scratch.reset(), value, verbatim);
  const { length } = scratch;
  if (length > MOST_INLINE_BITS) return LARGE;
  scratch.finish();
  const words = scratch.words.slice(0, (length >>> 5) + 1);
  const isSame = old.encoded?.length === length && !compareValues(words, old.encoded.words);
  return isSame ? old : { value, encoded: { words, length } };
}
