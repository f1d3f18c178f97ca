// A state is written against one that the reader has, its base:
//
//   …  each rounded field that was moving between the base and the state acknowledged before that
//   1  whether anything else follows. If so:
//   …  how long ago it set out, if it stood still after the base
//   …  its components, as a difference from the base's
//   …  each other field that differs, after the count of those skipped

import { MAX_ENTITIES } from '../../core/ecs/index.ts';
import type { BitReader, BitWriter } from '../wire/index.ts';
import type { Origin } from './origins.ts';
import { ASSET, EXACT, LINK, NO_LINK, TURN, VALUE } from './parts.ts';
import { readResiduals, writeResiduals } from './residuals.ts';
import type { Scheme } from './scheme.ts';
import { LARGE, type Field, type State } from './shape.ts';

/** Further than this many times the way between two states, their motion says little. */
const FURTHEST_REACH = 24;

/** What a record is written against. One is filled in for each in turn. */
export class Baseline {
  origin!: Origin;
  base!: State;
  /** The base itself, if there is no motion to carry on. */
  before!: State;
  reach = 0;

  /** For an entity of which the reader has no state. */
  fresh(origin: Origin, forOwner: boolean): this {
    this.origin = origin;
    this.base = this.before = origin.initialOf(origin.shapeFor(forOwner)).state;
    return this;
  }

  /** `age` is the ticks since the base, and `span` those between the two states. */
  moving(origin: Origin, base: State, before: State | undefined, age: number, span: number): this {
    this.origin = origin;
    this.base = base;
    this.before = before?.shape === base.shape && age <= span * FURTHEST_REACH ? before : base;
    this.reach = span > 0 ? age / span : 0;
    return this;
  }
}

export function differs({ sort, at, width }: Field, a: State, b: State): boolean {
  if (sort === VALUE) return a.boxes[at] !== b.boxes[at];
  if (sort === EXACT) return !Object.is(a.lanes[at], b.lanes[at]);
  for (let i = at; i < at + width; i++) if (a.lanes[i] !== b.lanes[i]) return true;
  return false;
}

/** `setOut` is how many ticks ago it last stood still, or 0 if that is no news. */
export function writeDelta(
  writer: BitWriter,
  scheme: Scheme,
  state: State,
  against: Baseline,
  setOut: number,
): void {
  const { base, before, reach } = against;
  const { shape } = state;
  const { fields, smoothCount } = shape;
  if (shape !== base.shape) return writeReshaped(writer, scheme, state, against, setOut);
  let hasMore = setOut > 0;
  const end = state.roughAt === base.roughAt ? smoothCount : fields.length;
  for (let i = 0; i < end; i++) {
    const field = fields[i]!;
    if (i < smoothCount && differs(field, base, before))
      writeResiduals(writer, field, state.lanes, base.lanes, before.lanes, reach);
    else hasMore ||= differs(field, state, base);
  }
  writer.bool(hasMore);
  if (!hasMore) return;
  writer.uint(setOut);
  scheme.writeShape(writer, shape, shape);
  writeFields(writer, scheme, state, base, before);
}

/** The moving fields are said to be still, since the reader doesn't yet know which remain. */
function writeReshaped(
  writer: BitWriter,
  scheme: Scheme,
  state: State,
  against: Baseline,
  setOut: number,
): void {
  const { origin, base, before } = against;
  for (const field of base.shape.fields)
    if (field.sort <= TURN && differs(field, base, before))
      writeResiduals(writer, field, base.lanes, base.lanes, base.lanes, 0);
  writer.bool(true);
  writer.uint(setOut);
  scheme.writeShape(writer, state.shape, base.shape);
  const reshaped = base.reshaped(origin.initialOf(state.shape).state);
  writeFields(writer, scheme, state, reshaped, reshaped);
  state.shape.release(reshaped);
}

function writeFields(writer: BitWriter, scheme: Scheme, state: State, base: State, before: State): void {
  const { shape, lanes, boxes } = state;
  let last = -1;
  for (let i = 0; i < shape.fields.length; i++) {
    const field = shape.fields[i]!;
    const { sort, at } = field;
    if (!differs(field, state, base) || (sort <= TURN && differs(field, base, before))) continue;
    writer.uint(i - last, 1);
    last = i;
    if (sort <= TURN) writeResiduals(writer, field, lanes, base.lanes, base.lanes, 0);
    else if (sort === EXACT) writer.number(lanes[at]!);
    else if (sort === LINK) writeLink(writer, lanes[at]!);
    else if (sort !== VALUE) writer.int(lanes[at]! - base.lanes[at]!, 1);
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
    if (differs(field, base, before))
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
