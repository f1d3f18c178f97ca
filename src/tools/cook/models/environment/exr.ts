import parseExr from 'parse-exr';
import { fail, messageOf, TickwrightError } from '../../../../core/errors/index.ts';
import type { ImportJob } from '../../importer.ts';
import { COMPRESSIONS, PIZ, PXR24 } from './exr-compression.ts';
import {
  Cursor,
  integers,
  readExrHeader,
  writeExrHeader,
  type Channel,
  type ExrHeader,
} from './exr-header.ts';
import { Picture, refuse } from './picture.ts';

const MAX_DECODED_BYTES = 2 ** 30;
const [HALF, FLOAT] = [1, 2];
const AS_FLOATS = 1015;
const SRGB_PRIMARIES = [0.64, 0.33, 0.3, 0.6, 0.15, 0.06, 0.3127, 0.329];

/**
 * The library decompresses well, but trusts the header, loops for ever on one that is cut short, and takes chunks
 * to lie in order. So it is given a checked copy with one part and one level, in that order.
 */
export function decodeExr({ path, bytes, warn }: Pick<ImportJob, 'path' | 'bytes' | 'warn'>): Picture {
  try {
    const cursor = new Cursor(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
    const header = readExrHeader(path, cursor);
    const { width, height, attributes } = header;
    const picture = new Picture(path, width, height);
    const channels = plainChannels(path, header);
    const chunks = readChunks(path, header, cursor);
    const parts = [writeExrHeader({ ...header, channels }), Buffer.alloc(chunks.length * 8), ...chunks];
    const { data } = parseExr(new Uint8Array(Buffer.concat(parts)).buffer, AS_FLOATS);

    const stride = data.length / (width * height);
    const step = stride === 1 ? 0 : 1;
    // Its rows run upwards.
    for (let y = height - 1, at = 0; y >= 0; y--)
      for (let x = 0; x < width; x++, at += stride)
        picture.set(x, y, data[at]!, data[at + step]!, data[at + 2 * step]!);
    const primaries = attributes.get('chromaticities');
    if (
      primaries &&
      SRGB_PRIMARIES.some((expected, nth) => Math.abs(primaries.readFloatLE(nth * 4) - expected) > 0.01)
    )
      warn("Its primaries are not sRGB's, and are not converted. Export it in linear Rec. 709.");
    return picture;
  } catch (cause) {
    if (cause instanceof TickwrightError) throw cause;
    return refuse(path, messageOf(cause).replace(/\.$/, ''), { cause });
  }
}

function unsupported(path: string, what: string): never {
  return fail(
    'environment-unsupported',
    `${path} has ${what}.`,
    'Export it as flat RGB floats, with ZIP or PIZ compression.',
  );
}

/** Names the first layer that has colour as the library expects, and hides what would mislead it. */
function plainChannels(path: string, { channels, attributes, compression }: ExrHeader): Channel[] {
  if (attributes.get('type')?.toString().startsWith('deep')) unsupported(path, 'deep pixels');
  if (channels.some(({ subsampled }) => subsampled)) unsupported(path, 'subsampled colour');
  if (channels.some(({ type }) => type < 0 || type > FLOAT)) refuse(path, 'a channel has no known type');
  if (COMPRESSIONS[compression] === PXR24 && channels.some(({ type }) => type === 0))
    unsupported(path, 'integer channels under PXR24 compression');
  const types = new Map(channels.map(({ name, type }) => [name, type]));
  const layers = [
    '',
    ...channels.filter(({ name }) => name.endsWith('.R')).map(({ name }) => name.slice(0, -1)),
  ];
  const shown =
    [...layers.map((layer) => ['R', 'G', 'B'].map((letter) => layer + letter)), ['Y']].find((names) =>
      names.every((name) => types.get(name) && types.get(name) === types.get(names[0]!)),
    ) ?? unsupported(path, 'no R, G and B, or Y, of one floating-point type');
  const alpha = `${shown[0]!.slice(0, -1)}A`;
  if (shown.length === 3 && types.get(alpha) === types.get(shown[0]!)) shown.push(alpha);
  const colourType = types.get(shown[0]!)!;
  return channels.flatMap((channel) => {
    if (shown.includes(channel.name)) return { ...channel, name: channel.name.at(-1)! };
    // The library counts an integer as no bytes, and under PIZ it takes every channel to be as wide as the colours.
    const unused = { ...channel, name: `unused.${channel.name}`, type: channel.type || FLOAT };
    if (COMPRESSIONS[compression] !== PIZ || unused.type === colourType) return unused;
    if (colourType === FLOAT) unsupported(path, 'float colour beside half-float channels');
    return [unused, unused].map((half) => ({ ...half, type: HALF }));
  });
}

/** The full-size level's chunks, each with the numbers that go before it. They come first in the table. */
function readChunks(path: string, header: ExrHeader, table: Cursor): Buffer[] {
  const { width, height, tile, top, multipart, channels } = header;
  const { rows, check } =
    COMPRESSIONS[header.compression] ?? unsupported(path, 'a compression that is not read, such as B44');
  const pixelBytes = channels.reduce((sum, { type }) => sum + (type === HALF ? 2 : 4), 0);
  if (width * height * pixelBytes > MAX_DECODED_BYTES)
    fail('environment-too-large', `${path} unpacks to more than 1 GiB.`, 'Export it with fewer channels.');
  const block = tile ?? { width, height: rows };
  if (block.width < 1 || block.height < 1) refuse(path, 'its tiles have no size');

  const chunks: Buffer[] = [];
  let total = 0;
  for (let y = 0; y < height; y += block.height) {
    for (let x = 0; x < width; x += block.width) {
      const chunk = new Cursor(table.bytes, Number(table.take(8).readBigUInt64LE()) + (multipart ? 4 : 0));
      const place = tile ? [x / tile.width, y / tile.height, 0, 0] : [y];
      if (place.some((expected) => chunk.integer() !== expected + (tile ? 0 : top)))
        refuse(path, 'its table of chunks is damaged');
      const data = Buffer.from(chunk.take(chunk.integer()));
      const full = Math.min(block.width, width - x) * Math.min(block.height, height - y) * pixelBytes;
      total += data.length;
      if (total > table.bytes.length) refuse(path, 'its chunks overlap');
      // A chunk that wouldn't shrink is stored as it is.
      if (data.length < full) check(new Cursor(data), full);
      chunks.push(Buffer.concat([integers(...place, data.length), data]));
    }
  }
  return chunks;
}
