import { refuse } from './picture.ts';

const MARK = 20000630;
const MULTIPART = 0x1000;

/** Reads little-endian values in turn. Past the end, it throws a RangeError. */
export class Cursor {
  readonly bytes: Buffer;
  at: number;

  constructor(bytes: Buffer, at = 0) {
    this.bytes = bytes;
    this.at = at;
  }

  take(length: number): Buffer {
    if (length < 0 || this.at + length > this.bytes.length) throw new RangeError('it is cut short');
    return this.bytes.subarray(this.at, (this.at += length));
  }

  integer(): number {
    return this.take(4).readInt32LE();
  }

  text(): string {
    const text = this.take(this.bytes.indexOf(0, this.at) - this.at).toString();
    this.at++;
    return text;
  }
}

export interface Channel {
  readonly name: string;
  /** 0 for 32-bit integers, 1 for half floats and 2 for floats. */
  readonly type: number;
  readonly perceptual: number;
  readonly subsampled: boolean;
}

/** Of a file's first part. */
export interface ExrHeader {
  readonly attributes: ReadonlyMap<string, Buffer>;
  readonly multipart: boolean;
  readonly channels: readonly Channel[];
  readonly compression: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
  readonly tile: { readonly width: number; readonly height: number } | undefined;
}

/** Leaves the cursor at the table of chunks. */
export function readExrHeader(path: string, cursor: Cursor): ExrHeader {
  if (cursor.integer() !== MARK) refuse(path, 'it is not an OpenEXR picture');
  const multipart = (cursor.integer() & MULTIPART) !== 0;
  const attributes = readAttributes(cursor);
  // An empty header ends a list of them.
  for (let more = multipart; more;) more = readAttributes(cursor).size > 0;
  const required = (name: string): Cursor =>
    new Cursor(attributes.get(name) ?? refuse(path, `it has no ${name}`));

  const channels: Channel[] = [];
  const list = required('channels');
  for (let name = list.text(); name; name = list.text()) {
    const [type, perceptual, across, down] = [list.integer(), list.integer(), list.integer(), list.integer()];
    channels.push({ name, type, perceptual, subsampled: across !== 1 || down !== 1 });
  }
  const window = required('dataWindow');
  const [left, top, right, bottom] = [window.integer(), window.integer(), window.integer(), window.integer()];
  const tiles = attributes.has('tiles') ? required('tiles') : undefined;
  return {
    attributes,
    multipart,
    channels,
    compression: required('compression').take(1)[0]!,
    top,
    width: right - left + 1,
    height: bottom - top + 1,
    tile: tiles && { width: tiles.integer(), height: tiles.integer() },
  };
}

function readAttributes(cursor: Cursor): Map<string, Buffer> {
  const attributes = new Map<string, Buffer>();
  for (let name = cursor.text(); name; name = cursor.text()) {
    cursor.text();
    attributes.set(name, cursor.take(cursor.integer()));
  }
  return attributes;
}

export function integers(...values: number[]): Buffer {
  return Buffer.from(Int32Array.from(values).buffer);
}

/** The header of a file with one part and one level, whose rows run downwards from 0. */
export function writeExrHeader({ channels, compression, width, height, tile }: ExrHeader): Buffer {
  const attribute = (name: string, type: string, ...parts: Buffer[]): Buffer => {
    const value = Buffer.concat(parts);
    return Buffer.concat([Buffer.from(`${name}\0${type}\0`), integers(value.length), value]);
  };
  const zero = Buffer.of(0);
  const list = channels.flatMap(({ name, type, perceptual }) => [
    Buffer.from(`${name}\0`),
    integers(type, perceptual, 1, 1),
  ]);
  return Buffer.concat([
    integers(MARK, tile ? 0x202 : 2),
    attribute('channels', 'chlist', Buffer.concat(list), zero),
    attribute('compression', 'compression', Buffer.of(compression)),
    attribute('dataWindow', 'box2i', integers(0, 0, width - 1, height - 1)),
    attribute('lineOrder', 'lineOrder', zero),
    ...(tile ? [attribute('tiles', 'tiledesc', integers(tile.width, tile.height), zero)] : []),
    zero,
  ]);
}
