// A rounded field is sent as what is left over from a guess that both ends make. Its lanes share one Rice code, in which
// a number's low bits go as they are, and the rest in unary. A rotation's largest component follows from the others.

import { BitWriter, malformed, type BitReader } from '../wire/index.ts';
import { TURN } from './parts.ts';
import type { Field } from './shape.ts';

/** A mode is the width of a Rice code, or one of three more: the guess was right, it hasn't moved, it is too far out. */
const WIDEST = 20;
const RIGHT = 21;
const STILL = 22;
const FAR = 23;
/** The commonest first, since their codes are shortest. */
const MODES = [1, 0, 2, 3, RIGHT, STILL, ...Array.from({ length: WIDEST - 3 }, (_, i) => i + 4), FAR];
const MODE_ORDER = 1;
/** By mode: its position in that list as `uint` writes it, above a byte that counts those bits. */
const MODE_CODES = /* @__PURE__ */ Int32Array.from(MODES, (_, mode) => {
  const writer = new BitWriter();
  writer.uint(MODES.indexOf(mode), MODE_ORDER);
  writer.finish();
  return (writer.words[0]! << 8) | writer.length;
});
/** No width is chosen that would make a longer run. */
const LONGEST_UNARY = 10;
/** Residuals are too far out if their squares add up to this, 2^36. */
const FAR_SQUARED = 0x10_0000_0000;

/** Carries on from `before` through `base`, by `reach` times the way between them. */
function guessOf(base: number, before: number, reach: number): number {
  return base + Math.floor((base - before) * reach + 0.5);
}

/** Which of a rotation's guessed lanes is left out: the first of the largest. */
function largestOf(x: number, y: number, z: number, w: number): number {
  const most = Math.max(x * x, y * y, z * z, w * w);
  return x * x === most ? 0 : y * y === most ? 1 : z * z === most ? 2 : 3;
}

/** What gives a rotation's four lanes a length of `unit`, with the sign of its guess. Engines agree on square roots. */
function completion(unit: number, x: number, y: number, z: number, guess: number): number {
  const size = Math.floor(Math.sqrt(Math.max(unit * unit - x * x - y * y - z * z, 0)) + 0.5);
  return guess < 0 ? 0 - size : size;
}

/**
 * Writes a field if it was moving between `before` and `base`, or in any case for an `age` of 0. Gives whether it has
 * moved and wasn't written. The three states start at those places in `lanes`. It is spelt out lane by lane, since
 * loops and scratch arrays took twice as long.
 */
export function writeResiduals(
  writer: BitWriter,
  { sort, at, width, unit }: Field,
  lanes: Float64Array,
  state: number,
  base: number,
  before: number,
  age: number,
  span: number,
): boolean {
  // The last of fewer than four lanes stands in for the rest.
  const atY = at + Math.min(1, width - 1);
  const atZ = at + Math.min(2, width - 1);
  const atW = at + width - 1;
  let x = lanes[state + at]!;
  let y = lanes[state + atY]!;
  let z = lanes[state + atZ]!;
  let w = lanes[state + atW]!;
  const baseX = lanes[base + at]!;
  const baseY = lanes[base + atY]!;
  const baseZ = lanes[base + atZ]!;
  const baseW = lanes[base + atW]!;
  const beforeX = lanes[before + at]!;
  const beforeY = lanes[before + atY]!;
  const beforeZ = lanes[before + atZ]!;
  const beforeW = lanes[before + atW]!;
  const hasMoved = x !== baseX || y !== baseY || z !== baseZ || w !== baseW;
  if (age > 0 && baseX === beforeX && baseY === beforeY && baseZ === beforeZ && baseW === beforeW)
    return hasMoved;
  if (!hasMoved) {
    writeMode(writer, STILL);
    return false;
  }

  const reach = age / span;
  let guessX = guessOf(baseX, beforeX, reach);
  let guessY = guessOf(baseY, beforeY, reach);
  let guessZ = guessOf(baseZ, beforeZ, reach);
  let guessW = guessOf(baseW, beforeW, reach);
  // The lanes go round until the one to leave out is last.
  for (let left = sort === TURN ? largestOf(guessX, guessY, guessZ, guessW) : 3; left < 3; left++) {
    const last = w;
    const lastGuess = guessW;
    w = z;
    z = y;
    y = x;
    x = last;
    guessW = guessZ;
    guessZ = guessY;
    guessY = guessX;
    guessX = lastGuess;
  }
  const count = Math.min(width, 3);
  const missX = x - guessX;
  const missY = count > 1 ? y - guessY : 0;
  const missZ = count > 2 ? z - guessZ : 0;
  if (missX * missX + missY * missY + missZ * missZ < FAR_SQUARED)
    writeRice(writer, count, fold(missX), fold(missY), fold(missZ));
  else writeFar(writer, [missX, missY, missZ].slice(0, count));
  if (sort === TURN) writer.int(w - completion(unit, x, y, z, guessW));
  return false;
}

function writeMode(writer: BitWriter, mode: number): void {
  const code = MODE_CODES[mode]!;
  writer.bits(code >> 8, code & 255);
}

/** Those past `count` are 0. */
function writeRice(writer: BitWriter, count: number, first: number, second: number, third: number): void {
  const sum = first + second + third;
  const mode = sum === 0 ? RIGHT : widthFor(sum, count);
  const code = MODE_CODES[mode]!;
  // Codes are gathered in one word where they fit, which they nearly always do.
  let word = code >> 8;
  let length = code & 255;
  for (let k = sum === 0 ? 0 : count; k > 0; k--, first = second, second = third) {
    const zeros = first >> mode;
    if (length + zeros + mode >= 31) {
      writer.bits(word, length);
      word = length = 0;
    }
    word |= (((first << 1) | 1) & ((2 << mode) - 1)) << (length + zeros);
    length += zeros + 1 + mode;
  }
  writer.bits(word, length);
}

function writeFar(writer: BitWriter, residuals: readonly number[]): void {
  writeMode(writer, FAR);
  for (const residual of residuals) writer.int(residual, WIDEST);
}

/** 0, −1, 1, −2… become 0, 1, 2, 3… */
function fold(residual: number): number {
  return (residual << 1) ^ (residual >> 31);
}

/** The width that suits numbers with this sum. Their unary parts then add up to less than three times their count. */
function widthFor(sum: number, count: number): number {
  return 31 - Math.clz32(((sum + (count >> 1) + 1) / count) | 0 | 1);
}

/** Scratch, good within one field. */
const GUESSES = /* @__PURE__ */ new Float64Array(4);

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
  const guess = GUESSES;
  for (let i = 0; i < width; i++) guess[i] = guessOf(base[at + i]!, before[at + i]!, reach);
  const left = field.sort === TURN ? largestOf(guess[0]!, guess[1]!, guess[2]!, guess[3]!) : -1;
  for (let k = 0; k < (left < 0 ? width : 3); k++) {
    const i = (left + 1 + k) & 3;
    lanes[at + i] =
      guess[i]! + (mode === RIGHT ? 0 : mode === FAR ? reader.int(WIDEST) : readRice(reader, mode));
  }
  if (left < 0) return;
  const size = completion(
    field.unit,
    lanes[at + ((left + 1) & 3)]!,
    lanes[at + ((left + 2) & 3)]!,
    lanes[at + ((left + 3) & 3)]!,
    guess[left]!,
  );
  lanes[at + left] = size + reader.int();
}

function readRice(reader: BitReader, width: number): number {
  let high = 0;
  while (!reader.bool()) if (++high > LONGEST_UNARY) malformed('A residual is too large.');
  const size = (high << width) | reader.bits(width);
  return (size >>> 1) ^ -(size & 1);
}
