// A state is written against one that the reader has, its base:
//
//   …  each rounded field that was moving between the base and the state acknowledged before that
//   1  whether anything else follows. If so:
//   …  how long ago it set out, if it stood still after the base
//   …  its components, as a difference from the base's
//   …  each other field that differs, after the count of those skipped

import { MAX_ENTITIES } from '../../core/ecs/index.ts';
import type { BitReader, BitWriter } from '../wire/index.ts';
import { CARD, LATEST, ROUGH_AT, STILL_UNTIL, type Archive, type Form } from './archive.ts';
import type { Facet } from './facet.ts';
import type { Origin } from './origins.ts';
import { ASSET, EXACT, LINK, NO_LINK, TURN, VALUE } from './parts.ts';
import { readResiduals, writeResiduals } from './residuals.ts';
import type { Scheme } from './scheme.ts';
import { lanesDiffer, LARGE, type Field, type State } from './shape.ts';

/** Further than this many times the way between two states, their motion says little. */
const FURTHEST_REACH = 24;

/** What a record is read against. One is filled in for each in turn. */
export class Baseline {
  origin!: Origin;
  base!: State;
  /** The base itself, if there is no motion to carry on. */
  before!: State;
  reach = 0;

  /** For an entity of which the reader has no state. */
  fresh(origin: Origin, forOwner: boolean): this {
    this.origin = origin;
    this.base = this.before = origin.stateFor(forOwner);
    return this;
  }

  /** `age` is the ticks since the base, and `span` those between the two states. */
  moving(origin: Origin, base: State, before: State | undefined, age: number, span: number): this {
    this.origin = origin;
    this.base = base;
    this.before = before?.shape === base.shape && carriesOn(age, span) ? before : base;
    this.reach = span > 0 ? age / span : 0;
    return this;
  }
}

function carriesOn(age: number, span: number): boolean {
  return span > 0 && age <= span * FURTHEST_REACH;
}

/** Writes a facet's latest state against its origin. */
export function writeAfresh(writer: BitWriter, scheme: Scheme, facet: Facet): void {
  const initial = facet.origin.stateFor(facet.forOwner);
  const base = facet.archive.store(initial.lanes, 0, initial.lanes.length);
  const hasMore = initial.shape !== facet.shape || differsFrom(facet, initial, base, 0);
  writer.bool(hasMore);
  if (hasMore) writeRest(writer, scheme, facet, initial, base, base, 0);
  facet.archive.release(base);
}

/** The two states that a facet's latest is written against. One is filled in for each record in turn. */
export class Bases {
  /** The update's. */
  tick = 0;
  /** The ticks since the base, and those between that and the state before, or 0. */
  age = 0;
  span = 0;
  /** Their places in the archive. */
  base = 0;
  before = 0;
}

/** The facet, whose card this is, isn't reached if only its moving fields have changed. */
export function writeDelta(
  writer: BitWriter,
  scheme: Scheme,
  { lanes, cards, shapes }: Archive,
  card: number,
  facet: Facet,
  against: Bases,
): void {
  const { tick, age, span, base } = against;
  const baseTick = tick - age;
  const state = cards[card * CARD + LATEST]!;
  const roughAt = cards[card * CARD + ROUGH_AT]!;
  const stillUntil = cards[card * CARD + STILL_UNTIL]!;
  const shape = roughAt > baseTick ? facet.formAt(baseTick).shape : shapes[card]!;
  const isReshaped = shape !== shapes[card];
  const beforeTick = baseTick - span;
  const wasMoving =
    carriesOn(age, span) && (roughAt <= beforeTick || facet.formAt(beforeTick).shape === shape);
  const before = wasMoving ? against.before : base;
  const { fields, smoothCount } = shape;
  let hasMore = isReshaped || stillUntil > baseTick;
  // With a new shape all are said to be still, since the reader doesn't yet know which remain.
  for (let i = 0, moved = isReshaped ? base : state; i < smoothCount; i++)
    if (writeResiduals(writer, fields[i]!, lanes, moved, base, before, age, span)) hasMore = true;
  hasMore ||= roughAt > baseTick && differsFrom(facet, facet.formAt(baseTick), base, smoothCount);
  writer.bool(hasMore);
  const setOut = stillUntil > baseTick ? tick - stillUntil : 0;
  if (hasMore) writeRest(writer, scheme, facet, facet.formAt(baseTick), base, before, setOut);
}

/** Whether any field from the `first` on differs from a state of the same shape. */
function differsFrom(facet: Facet, known: Form, base: number, first: number): boolean {
  const { fields } = known.shape;
  for (let i = first; i < fields.length; i++) if (differs(fields[i]!, facet, known, base)) return true;
  return false;
}

function differs(field: Field, { form, archive, place }: Facet, known: Form, base: number): boolean {
  if (field.sort === VALUE) return form.boxes[field.at] !== known.boxes[field.at];
  return lanesDiffer(field, archive.lanes, place, archive.lanes, base);
}

/** `setOut` is how many ticks ago it last stood still, or 0 if that is no news. */
function writeRest(
  writer: BitWriter,
  scheme: Scheme,
  facet: Facet,
  known: Form,
  base: number,
  before: number,
  setOut: number,
): void {
  const { shape, archive } = facet;
  writer.uint(setOut);
  scheme.writeShape(writer, shape, known.shape);
  if (shape === known.shape) return writeFields(writer, scheme, facet, known, base, before);
  const old = archive.stateAt(base, known);
  const reshaped = old.reshaped(facet.origin.initialOf(shape).state);
  const place = archive.store(reshaped.lanes, 0, shape.laneCount);
  writeFields(writer, scheme, facet, reshaped, place, place);
  archive.release(place);
  shape.release(reshaped);
  old.shape.release(old);
}

function writeFields(
  writer: BitWriter,
  scheme: Scheme,
  facet: Facet,
  known: Form,
  base: number,
  before: number,
): void {
  const { shape, boxes } = facet.form;
  const state = facet.place;
  const { lanes } = facet.archive;
  let last = -1;
  for (let i = 0; i < shape.fields.length; i++) {
    const field = shape.fields[i]!;
    const { sort, at } = field;
    if (!differs(field, facet, known, base)) continue;
    if (sort <= TURN && lanesDiffer(field, lanes, base, lanes, before)) continue;
    writer.uint(i - last, 1);
    last = i;
    if (sort <= TURN) writeResiduals(writer, field, lanes, state, base, base, 0, 1);
    else if (sort === EXACT) writer.number(lanes[state + at]!);
    else if (sort === LINK) writeLink(writer, lanes[state + at]!);
    else if (sort !== VALUE) writer.int(lanes[state + at]! - lanes[base + at]!, 1);
    else {
      const box = boxes[at]!;
      const isInline = box.encoded !== undefined || box.current !== undefined;
      writer.bool(isInline);
      if (box.encoded) writer.append(box.encoded.words, 0, box.encoded.length);
      else if (box.current) shape.cells[at]!.codec.write(writer, box.current(), scheme.verbatim);
      else writer.bool(box === LARGE);
    }
  }
  writer.uint(0, 1);
}

export function readDelta(reader: BitReader, scheme: Scheme, against: Baseline, tick: number): State {
  const { origin, base, before, reach } = against;
  let state = base.shape.copyOf(base);
  for (let i = 0; i < base.shape.smoothCount; i++) {
    const field = base.shape.fields[i]!;
    if (lanesDiffer(field, base.lanes, 0, before.lanes, 0))
      readResiduals(reader, field, state.lanes, base.lanes, before.lanes, reach);
  }
  let setOut = 0;
  if (reader.bool()) {
    setOut = reader.uint();
    const shape = scheme.readShape(reader, base.shape);
    if (shape !== base.shape) {
      base.shape.release(state);
      state = base.reshaped(origin.initialOf(shape).state);
    }
    readFields(reader, scheme, origin, state, tick);
  }
  state.tick = tick;
  state.setOut = setOut > 0 ? tick - setOut : 0;
  return state;
}

function readFields(reader: BitReader, scheme: Scheme, origin: Origin, state: State, tick: number): void {
  const { shape, lanes } = state;
  for (let i = -1, gap; (gap = reader.below(shape.fields.length - i, 1)) > 0;) {
    const field = shape.fields[(i += gap)]!;
    const { sort, at } = field;
    if (sort <= TURN) readResiduals(reader, field, lanes, lanes, lanes, 0);
    else if (sort === EXACT) lanes[at] = reader.number();
    else if (sort === LINK) lanes[at] = readLink(reader);
    else if (sort !== VALUE) lanes[at]! += reader.int(1);
    else if (reader.bool())
      state.setBox(at, { value: shape.cells[at]!.codec.read(reader, scheme.verbatim), tick });
    else state.setBox(at, reader.bool() ? LARGE : origin.initialOf(shape).state.boxes[at]!);
    // Refuses one that doesn't exist.
    if (sort === ASSET) scheme.assets.assetAt(lanes[at]!);
  }
}

function writeLink(writer: BitWriter, link: number): void {
  writer.bool(link !== NO_LINK);
  if (link === NO_LINK) return;
  const generations = Math.round(link / MAX_ENTITIES);
  writer.int(generations);
  writer.int(link - generations * MAX_ENTITIES, 3);
}

function readLink(reader: BitReader): number {
  return reader.bool() ? reader.int() * MAX_ENTITIES + reader.int(3) : NO_LINK;
}
