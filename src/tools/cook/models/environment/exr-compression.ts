import { inflateSync } from 'node:zlib';
import { Cursor } from './exr-header.ts';

export interface Compression {
  /** In a chunk of a file that isn't tiled. */
  readonly rows: number;
  /**
   * Throws if a chunk that should unpack to `size` bytes is damaged in a way that the decoding library would
   * miss: it inflates without a limit, and loops for ever on Huffman codes that overrun. It may amend the chunk.
   */
  check(chunk: Cursor, size: number): void;
}

/** The library keeps its bits in 32, of which seven may be spare. */
const MAX_CODE_LENGTH = 25;
const SYMBOLS = 65537;

function ensure(condition: boolean): void {
  if (!condition) throw new Error('a chunk is damaged');
}

const checkZlib = ({ bytes }: Cursor, size: number): void =>
  void inflateSync(bytes, { maxOutputLength: size });

export const PIZ: Compression = {
  rows: 32,
  check(chunk, size) {
    const range = chunk.take(4);
    chunk.take(Math.max(0, range.readUInt16LE(2) - range.readUInt16LE(0) + 1));
    ensure(countHuffman(chunk.take(chunk.integer())) === size / 2);
  },
};

export const PXR24: Compression = { rows: 16, check: checkZlib };

/** By OpenEXR's number. */
export const COMPRESSIONS: Readonly<Record<number, Compression>> = {
  0: { rows: 1, check: () => ensure(false) },
  1: { rows: 1, check: checkRuns },
  2: { rows: 1, check: checkZlib },
  3: { rows: 16, check: checkZlib },
  4: PIZ,
  5: PXR24,
  8: { rows: 32, check: checkDwa },
  9: { rows: 256, check: checkDwa },
};

function checkRuns({ bytes }: Cursor, size: number): void {
  let unpacked = 0;
  for (let at = 0; at < bytes.length;) {
    const code = bytes.readInt8(at);
    unpacked += code < 0 ? -code : code + 1;
    at += code < 0 ? 1 - code : 2;
  }
  ensure(unpacked === size);
}

function checkDwa(chunk: Cursor, size: number): void {
  const header = chunk.take(88);
  const number = (nth: number): number => Number(header.readBigUInt64LE(nth * 8));
  const [otherBytes, acBytes, dcBytes, runBytes, acCount, isDeflated] = [
    number(2),
    number(3),
    number(4),
    number(5),
    number(8),
    number(10),
  ];
  if (otherBytes > 0) throw new Error('DWA compression is read only with no channels but R, G, B and A');
  const rules = new Cursor(chunk.take(chunk.take(2).readUInt16LE() - 2));
  while (rules.at < rules.bytes.length) {
    ensure(/^[ -~]*$/.test(rules.text()));
    rules.take(2);
  }
  // Pixels are coded in blocks of 8×8, so a thin chunk can hold many more numbers than it has pixels.
  const most = size * 8 + 4096;
  ensure(acCount <= most);
  const ac = chunk.take(acBytes);
  if (acBytes > 0 && isDeflated) {
    checkZlib(new Cursor(ac), most);
    // The library takes this count for the stream's length, and has no other use for it.
    header.writeBigUInt64LE(BigInt(acBytes), 8 * 8);
  } else if (acBytes > 0) ensure(countHuffman(ac) === acCount);
  for (const length of [dcBytes, runBytes]) if (length > 0) checkZlib(new Cursor(chunk.take(length)), most);
}

/** How many values a block of OpenEXR's Huffman coding holds. */
function countHuffman(block: Buffer): number {
  const [first, last, bitCount] = [block.readUInt32LE(0), block.readUInt32LE(4), block.readUInt32LE(12)];
  ensure(last < SYMBOLS);
  let at = 20 * 8;
  const bit = (): number => (block[at >>> 3]! >> (~at++ & 7)) & 1;
  const bits = (count: number): number => (count === 1 ? bit() : bits(count - 1) * 2 + bit());

  // The table gives each symbol's length, and 59 to 63 skip unused symbols. The last symbol starts a run.
  const counts = new Uint32Array(64);
  let runLength = 0;
  for (let symbol = first; symbol <= last;) {
    runLength = bits(6);
    symbol += runLength === 63 ? bits(8) + 6 : runLength >= 59 ? runLength - 57 : 1;
    counts[runLength]!++;
    ensure(runLength <= MAX_CODE_LENGTH || runLength >= 59);
  }
  // The longest codes have the lowest values, and a whole code leaves no pattern unused.
  const starts = new Float64Array(MAX_CODE_LENGTH + 1);
  for (let length = MAX_CODE_LENGTH; length > 0; length--) {
    starts[length - 1] = (starts[length]! + counts[length]!) / 2;
    ensure(Number.isInteger(starts[length - 1]));
  }
  at = Math.ceil(at / 8) * 8;
  const end = at + bitCount;
  ensure(starts[0] === 1 && end <= block.length * 8);

  let values = 0;
  while (at < end) {
    let code = 0;
    let length = 0;
    while (code < starts[length]!) {
      code = code * 2 + bit();
      length++;
    }
    values += length === runLength && code === starts[length]! + counts[length]! - 1 ? bits(8) : 1;
  }
  ensure(at === end);
  return values;
}
