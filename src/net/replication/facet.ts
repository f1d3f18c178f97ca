import { compareValues } from '../../core/schema/index.ts';
import { BitWriter } from '../wire/index.ts';
import { CARD, cardOf, CHANGED_AT, LATEST, type Archive, type Form } from './archive.ts';
import type { Origin } from './origins.ts';
import type { Cell } from './parts.ts';
import type { Scheme } from './scheme.ts';
import { LARGE, type Box, type Shape, type State } from './shape.ts';

/** A larger value goes through the reliable stream. */
const MOST_INLINE_BITS = 256 * 8;

const scratch = /* @__PURE__ */ new BitWriter();

/** A form that held from a tick on, and the one before it. */
interface PastForm extends Form {
  readonly since: number;
  older: PastForm | undefined;
}

/** One entity's recent states as one audience sees them: its owner, or everyone else. */
export class Facet {
  readonly id: number;
  readonly origin: Origin;
  readonly forOwner: boolean;
  /** It has the lanes and ticks of its states under this number. */
  readonly archive: Archive;
  readonly card: number;
  /** That of its latest state. */
  form: PastForm;
  /** The shape of its next. */
  shape: Shape;
  /** The values for which its latest state has `LARGE`, and the tick at which any last changed. */
  large: Map<Cell, unknown> | undefined;
  largeAt = -1;
  /** By cell: the world's value when it was last looked at, which never changes in place. */
  #seen: unknown[] = [];
  /** The tick of its first state, if that was just as its content has it. */
  #pristineAt: number | undefined;

  constructor(archive: Archive, id: number, index: number, origin: Origin, forOwner: boolean) {
    const { shape, boxes } = origin.stateFor(forOwner);
    this.id = id;
    this.origin = origin;
    this.forOwner = forOwner;
    this.archive = archive;
    this.card = cardOf(index, forOwner);
    this.form = { shape, boxes, since: -1, older: undefined };
    this.shape = shape;
    archive.open(this.card, shape);
  }

  /** The place of its latest state's lanes, and that state's tick. Both are -1 until there is one. */
  get place(): number {
    return this.archive.cards[this.card * CARD + LATEST]!;
  }

  get changedAt(): number {
    return this.archive.cards[this.card * CARD + CHANGED_AT]!;
  }

  /** Whether it is just as its content has it. */
  get isPristine(): boolean {
    return this.#pristineAt === this.changedAt;
  }

  /** A copy of the latest state, to be given back to its shape. */
  latest(): State {
    const { place, form } = this;
    return place < 0
      ? form.shape.copyOf(this.origin.stateFor(this.forOwner))
      : this.archive.stateAt(place, form);
  }

  /** A copy of its state at a tick, unless the archive has forgotten that. */
  stateAt(tick: number): State | undefined {
    const place = this.archive.placeAt(this.card, tick);
    return place < 0 ? undefined : this.archive.stateAt(place, this.formAt(tick));
  }

  /** For a tick at which the archive has a state of it. */
  formAt(tick: number): Form {
    let { form } = this;
    while (form.since > tick) form = form.older!;
    return form;
  }

  /** A copy of the latest state, in the present shape, to be filled in and given to `commit`. */
  draft(): State {
    const { shape } = this;
    const state = this.latest();
    if (shape === state.shape) return state;
    this.#seen = [];
    for (const cell of this.large?.keys() ?? []) if (!shape.cells.includes(cell)) this.large!.delete(cell);
    const draft = state.reshaped(this.origin.initialOf(shape).state);
    state.shape.release(state);
    return draft;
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

  /** Keeps the draft if it is news, and gives it back to its shape. `previous` is the tick of the capture before. */
  commit(draft: State, tick: number, previous: number): boolean {
    const { archive, form } = this;
    const { shape, lanes, boxes } = draft;
    const isFirst = this.place < 0;
    const isReformed = isFirst || shape !== form.shape || boxes !== form.boxes;
    const place = archive.store(lanes, 0, lanes.length);
    const isNews = archive.commit(this.card, place, tick, previous, isReformed ? shape : undefined);
    if (isFirst && !this.forOwner && draft.equals(this.origin.stateFor(false))) this.#pristineAt = tick;
    if (isReformed) this.#reform({ shape, boxes, since: tick, older: isFirst ? undefined : form });
    shape.release(draft);
    return isNews || this.largeAt === tick;
  }

  /** Gives its states' memory back, once its entity has gone. */
  release(): void {
    this.archive.close(this.card);
  }

  /** Lets go of the forms that no state has any longer. */
  #reform(form: PastForm): void {
    const oldest = this.archive.oldestTickOf(this.card);
    this.form = form;
    while (form.older && form.since > oldest) form = form.older;
    form.older = undefined;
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
  const words = scratch.words.slice(0, (length >>> 5) + 2);
  const isSame = old.encoded?.length === length && !compareValues(words, old.encoded.words);
  return isSame ? old : { value, encoded: { words, length } };
}
