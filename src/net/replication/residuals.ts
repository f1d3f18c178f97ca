// A rounded field is sent as what is left over from a guess that both ends make. Its lanes share one Rice code, in which
// a number's low bits go as they are, and the rest in unary. A rotation's largest component follows from the others.

import { malformed, type BitReader, type BitWriter } from '../wire/index.ts';
import { TURN } from './parts.ts';
import type { Field } from './shape.ts';

/** Besides the widths of Rice codes: the guess was right, it hasn't moved, and it is too far out for one. */
const RIGHT = -1;
const STILL = -2;
const FAR = -3;
const WIDEST = 20;
/** The commonest first, since their codes are shortest. */
const MODES = [1, 0, 2, 3, RIGHT, STILL, ...Array.from({ length: WIDEST - 3 }, (_, i) => i + 4), FAR];
const SYMBOLS = /* @__PURE__ */ Int8Array.from(MODES, (_, i) => MODES.indexOf(i + FAR));
const MODE_ORDER = 1;
/** No width is chosen that would make a longer run. */
const LONGEST_UNARY = 10;

// Scratch, good within one field.
const guess = /* @__PURE__ */ new Float64Array(4);
const folded = /* @__PURE__ */ new Int32Array(4);

/** Carries on from `before` through `base`, by `reach` times the way between them. Gives the lane to leave out, or -1. */
function extrapolate(
  { sort, at, width }: Field,
  base: Float64Array,
  before: Float64Array,
  reach: number,
): number {
  let largest = 0;
  for (let i = 0; i < width; i++) {
    const from = base[at + i]!;
    guess[i] = from + Math.floor((from - before[at + i]!) * reach + 0.5);
    if (Math.abs(guess[i]!) > Math.abs(guess[largest]!)) largest = i;
  }
  return sort === TURN ? largest : -1;
}

/** What gives a rotation's four lanes a length of `unit`. Engines agree on square roots, as on sums. */
function completion({ at, unit }: Field, lanes: Float64Array, left: number): number {
  let rest = unit * unit;
  for (let i = 0; i < 4; i++) if (i !== left) rest -= lanes[at + i]! * lanes[at + i]!;
  const size = rest > 0 ? Math.floor(Math.sqrt(rest) + 0.5) : 0;
  return guess[left]! < 0 ? 0 - size : size;
}

export function writeResiduals(
  writer: BitWriter,
  field: Field,
  lanes: Float64Array,
  base: Float64Array,
  before: Float64Array,
  reach: number,
): void {
  const { at, width } = field;
  const left = extrapolate(field, base, before, reach);
  let count = 0;
  let sum = 0;
  let hasMoved = false;
  for (let i = 0; i < width; i++) {
    const value = lanes[at + i]!;
    if (value !== base[at + i]) hasMoved = true;
    if (i === left) continue;
    const residual = value - guess[i]!;
    const size = residual > 0 ? 2 * residual - 1 : -2 * residual;
    folded[count++] = size;
    sum += size;
  }
  const mode = !hasMoved ? STILL : sum === 0 ? RIGHT : sum >= 1 << WIDEST ? FAR : widthFor(sum, count);
  writer.uint(SYMBOLS[mode - FAR]!, MODE_ORDER);
  if (mode === STILL) return;
  if (mode === FAR) {
    for (let i = 0; i < width; i++) if (i !== left) writer.int(lanes[at + i]! - guess[i]!, WIDEST);
  } else if (mode !== RIGHT) {
    for (let i = 0; i < count; i++) {
      const zeros = folded[i]! >>> mode;
      writer.bits(((folded[i]! << 1) | 1) << zeros, zeros + 1 + mode);
    }
  }
  if (left >= 0) writer.int(lanes[at + left]! - completion(field, lanes, left));
}

/** The width that suits numbers with this sum. Their unary parts then add up to less than three times their count. */
function widthFor(sum: number, count: number): number {
  return 31 - Math.clz32(((sum + (count >> 1) + 1) / count) | 1);
}

/** `lanes` start as a copy of `base`. */
export function readResiduals(
  reader: BitReader,
  field: Field,
  lanes: Float64Array,
  base: Float64Array,
  before: Float64Array,
  reach: number,
): void {
  const { at, width } = field;
  const mode = MODES[reader.below(MODES.length, MODE_ORDER)]!;
  if (mode === STILL) return;
  const left = extrapolate(field, base, before, reach);
  for (let i = 0; i < width; i++) {
    if (i === left) continue;
    lanes[at + i] =
      guess[i]! + (mode === RIGHT ? 0 : mode === FAR ? reader.int(WIDEST) : readRice(reader, mode));
  }
  if (left >= 0) lanes[at + left] = completion(field, lanes, left) + reader.int();
}

function readRice(reader: BitReader, width: number): number {
  let high = 0;
  while (!reader.bool()) if (++high > LONGEST_UNARY) malformed('A residual is too large.');
  const size = (high << width) | reader.bits(width);
  return size & 1 ? (size + 1) >> 1 : 0 - (size >> 1);
}
