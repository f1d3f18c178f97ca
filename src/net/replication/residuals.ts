// A rounded field is sent as what is left over from a guess that both ends make. Its lanes share one Rice code, in which
// a number's low bits go as they are, and the rest in unary. A rotation's largest component follows from the others.

import { BitWriter, malformed, type BitReader } from '../wire/index.ts';
import { TURN } from './parts.ts';
import type { Field } from './shape.ts';

/** Besides the widths of Rice codes: the guess was right, it hasn't moved, and it is too far out for one. */
const RIGHT = -1;
const STILL = -2;
const FAR = -3;
const WIDEST = 20;
/** The commonest first, since their codes are shortest. */
const MODES = [1, 0, 2, 3, RIGHT, STILL, ...Array.from({ length: WIDEST - 3 }, (_, i) => i + 4), FAR];
const MODE_ORDER = 1;
/** By mode, from `FAR` up: its position in that list, as `uint` writes it. */
const [MODE_CODES, MODE_LENGTHS] = /* @__PURE__ */ (() => {
  const codes = MODES.map((_, i) => {
    const writer = new BitWriter();
    writer.uint(MODES.indexOf(i + FAR), MODE_ORDER);
    writer.finish();
    return writer;
  });
  return [
    Int32Array.from(codes, ({ words }) => words[0]!),
    Int32Array.from(codes, ({ length }) => length),
  ] as const;
})();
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
  for (let i = 0; i < width; i++) {
    const from = base[at + i]!;
    guess[i] = from + Math.floor((from - before[at + i]!) * reach + 0.5);
  }
  if (sort !== TURN) return -1;
  // Without branches, which would go another way for each entity.
  const first = +(Math.abs(guess[1]!) > Math.abs(guess[0]!));
  const second = 2 + +(Math.abs(guess[3]!) > Math.abs(guess[2]!));
  return first + (second - first) * +(Math.abs(guess[second]!) > Math.abs(guess[first]!));
}

/** What gives a rotation's four lanes a length of `unit`. Engines agree on square roots, as on sums. */
function completion({ at, unit }: Field, lanes: Float64Array, left: number): number {
  let rest = unit * unit;
  for (let k = 1; k < 4; k++) {
    const lane = lanes[at + ((left + k) & 3)]!;
    rest -= lane * lane;
  }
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
  const count = left < 0 ? width : 3;
  let moved = left < 0 ? 0 : Math.abs(lanes[at + left]! - base[at + left]!);
  let missed = 0;
  let sum = 0;
  for (let k = 0; k < count; k++) {
    const i = (left + 1 + k) & 3;
    const value = lanes[at + i]!;
    const residual = value - guess[i]!;
    moved += Math.abs(value - base[at + i]!);
    missed += Math.abs(residual);
    sum = (sum + (folded[k] = fold(residual))) | 0;
  }
  const mode =
    moved === 0 ? STILL : missed >= 1 << (WIDEST - 1) ? FAR : sum === 0 ? RIGHT : widthFor(sum, count);
  // Codes are gathered in one word where they fit, which they nearly always do.
  let word = MODE_CODES[mode - FAR]!;
  let length = MODE_LENGTHS[mode - FAR]!;
  for (let k = 0; mode >= 0 && k < count; k++) {
    const zeros = folded[k]! >>> mode;
    if (length + zeros + mode >= 31) {
      writer.bits(word, length);
      word = length = 0;
    }
    word |= (((folded[k]! << 1) | 1) & ((2 << mode) - 1)) << (length + zeros);
    length += zeros + 1 + mode;
  }
  writer.bits(word, length);
  if (mode === STILL) return;
  for (let k = 0; mode === FAR && k < count; k++) {
    const i = (left + 1 + k) & 3;
    writer.int(lanes[at + i]! - guess[i]!, WIDEST);
  }
  if (left >= 0) writer.int(lanes[at + left]! - completion(field, lanes, left));
}

/** 0, −1, 1, −2… become 0, 1, 2, 3… */
function fold(residual: number): number {
  return (residual << 1) ^ (residual >> 31);
}

/** The width that suits numbers with this sum. Their unary parts then add up to less than three times their count. */
function widthFor(sum: number, count: number): number {
  return 31 - Math.clz32(((sum + (count >> 1) + 1) / count) | 0 | 1);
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
  for (let k = 0; k < (left < 0 ? width : 3); k++) {
    const i = (left + 1 + k) & 3;
    lanes[at + i] =
      guess[i]! + (mode === RIGHT ? 0 : mode === FAR ? reader.int(WIDEST) : readRice(reader, mode));
  }
  if (left >= 0) lanes[at + left] = completion(field, lanes, left) + reader.int();
}

function readRice(reader: BitReader, width: number): number {
  let high = 0;
  while (!reader.bool()) if (++high > LONGEST_UNARY) malformed('A residual is too large.');
  const size = (high << width) | reader.bits(width);
  return (size >>> 1) ^ -(size & 1);
}
