import { gunzipSync, inflateSync } from 'node:zlib';
import { decompress } from 'fzstd';
import type { Fields } from '../fields.ts';

/** The `count` global tile ids in the `data` of `block`, which is `layer` itself or one of its chunks. */
export function readGids(layer: Fields, block: Fields, count: number): Uint32Array {
  const data = block.raw('data');
  const gids = Array.isArray(data)
    ? fromList(block, data)
    : layer.choice('encoding', ['csv', 'base64']) === 'csv'
      ? fromCsv(block, count)
      : fromBase64(layer, block, count);
  if (gids.length !== count) rejectLength(block, count);
  return gids;
}

function rejectLength(block: Fields, count: number): never {
  return block.reject('data', `doesn't hold the ${count} cells that its size calls for.`);
}

function isGid(value: unknown): boolean {
  return typeof value === 'number' && value >>> 0 === value;
}

function fromList(block: Fields, list: readonly unknown[]): Uint32Array {
  const wrong = list.findIndex((value) => !isGid(value));
  if (wrong >= 0) block.reject('data', `cell ${wrong} is not a tile's number.`);
  return new Uint32Array(list as number[]);
}

function fromCsv(block: Fields, count: number): Uint32Array {
  const text = block.text('data');
  const stray = /[^\d,\s]/.exec(text);
  if (stray) block.reject('data', `holds ${JSON.stringify(stray[0])} among its numbers.`);
  const gids = new Uint32Array(count);
  let length = 0;
  for (let at = 0, value = -1; at <= text.length; at++) {
    const digit = text.charCodeAt(at) - 48;
    if (digit >= 0 && digit <= 9) value = Math.max(value, 0) * 10 + digit;
    else if (value >= 0) {
      if (!isGid(value)) block.reject('data', `cell ${length} is not a tile's number.`);
      gids[length++] = value;
      value = -1;
    }
  }
  return length === count ? gids : rejectLength(block, count);
}

function fromBase64(layer: Fields, block: Fields, count: number): Uint32Array {
  const compression = layer.choice('compression', ['', 'gzip', 'zlib', 'zstd']);
  const packed = Buffer.from(block.text('data'), 'base64');
  const size = count * 4;
  let bytes: Uint8Array = packed;
  try {
    if (compression === 'zstd') bytes = unzstd(packed, size);
    else if (compression !== '')
      bytes = (compression === 'gzip' ? gunzipSync : inflateSync)(packed, { maxOutputLength: size + 1 });
  } catch {
    block.reject('data', `is damaged ${compression} data, or unpacks to more than its ${count} cells.`);
  }
  if (bytes.length !== size) rejectLength(block, count);
  const view = new DataView(bytes.buffer, bytes.byteOffset, size);
  const gids = new Uint32Array(count);
  for (let cell = 0; cell < count; cell++) gids[cell] = view.getUint32(cell * 4, true);
  return gids;
}

/** Given a buffer, the library allocates nothing, but doesn't say how much it wrote: a filler shows that. */
function unzstd(packed: Uint8Array, size: number): Uint8Array {
  const bytes = new Uint8Array(size + 4).fill(255);
  decompress(packed, bytes);
  const isWritten = (at: number): boolean => bytes.subarray(at, at + 4).some((byte) => byte !== 255);
  if (isWritten(size) || !isWritten(size - 4)) throw new RangeError('Wrong length');
  return bytes.subarray(0, size);
}
