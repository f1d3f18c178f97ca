import { deflateSync } from 'node:zlib';
import { cookEnvironment } from '../../../../src/tools/cook/models/environment/cook.ts';
import { decodeExr } from '../../../../src/tools/cook/models/environment/exr.ts';
import { Picture } from '../../../../src/tools/cook/models/environment/picture.ts';
import { decodeRadiance } from '../../../../src/tools/cook/models/environment/radiance.ts';

const integers = (...values) => Buffer.from(new Int32Array(values).buffer);

export const radiance = (size, body, header = 'FORMAT=32-bit_rle_rgbe\n') =>
  Buffer.concat([Buffer.from(`#?RADIANCE\n${header}\n${size}\n`), Buffer.from(body)]);

/** As OpenEXR's ZIP does it: even bytes before odd ones, as differences, deflated. */
function zipped(raw) {
  const split = [...raw.filter((_, at) => at % 2 === 0), ...raw.filter((_, at) => at % 2 === 1)];
  const packed = deflateSync(
    Buffer.from(split.map((byte, at) => (at === 0 ? byte : byte - split[at - 1] + 128))),
  );
  return packed.length < raw.length ? packed : raw;
}

/** Float channels, with `value(name, x, y)` in each pixel. `backwards` stores the last chunk first. */
export function exr({
  width,
  height,
  value,
  names = ['B', 'G', 'R'],
  zip,
  tile,
  backwards,
  top = 0,
  chunkData,
}) {
  const attribute = (name, type, ...parts) =>
    Buffer.concat([Buffer.from(`${name}\0${type}\0`), integers(Buffer.concat(parts).length), ...parts]);
  const channels = names.flatMap((name) => [Buffer.from(`${name}\0`), integers(2, 0, 1, 1)]);
  const header = Buffer.concat([
    integers(20000630, tile ? 0x202 : 2),
    attribute('channels', 'chlist', ...channels, Buffer.of(0)),
    attribute('compression', 'compression', Buffer.of(zip ? 3 : 0)),
    attribute('dataWindow', 'box2i', integers(0, top, width - 1, top + height - 1)),
    attribute('lineOrder', 'lineOrder', Buffer.of(backwards ? 1 : 0)),
    attribute('exposure', 'double', Buffer.alloc(8)),
    ...(tile ? [attribute('tiles', 'tiledesc', integers(tile, tile), Buffer.of(0))] : []),
    Buffer.of(0),
  ]);
  const [across, down] = tile ? [tile, tile] : [width, zip ? 16 : 1];
  const chunks = [];
  for (let y = 0; y < height; y += down) {
    for (let x = 0; x < width; x += across) {
      const floats = [];
      for (let row = y; row < Math.min(height, y + down); row++)
        for (const name of names)
          for (let column = x; column < Math.min(width, x + across); column++)
            floats.push(value(name, column, row));
      const raw = Buffer.from(new Float32Array(floats).buffer);
      const data = chunkData ?? (zip ? zipped(raw) : raw);
      chunks.push(
        Buffer.concat([integers(...(tile ? [x / tile, y / tile, 0, 0] : [top + y]), data.length), data]),
      );
    }
  }
  const stored = backwards ? chunks.toReversed() : chunks;
  const offsetOf = (chunk) =>
    header.length + chunks.length * 8 + Buffer.concat(stored.slice(0, stored.indexOf(chunk))).length;
  return Buffer.concat([header, ...chunks.map((chunk) => integers(offsetOf(chunk), 0)), ...stored]);
}

export function fromHalf(bits) {
  const [exponent, fraction] = [bits >> 10, (bits & 1023) / 1024];
  return exponent === 0 ? fraction * 2 ** -14 : exponent >= 31 ? NaN : (1 + fraction) * 2 ** (exponent - 15);
}

export const pixelAt = ({ pixels, width }, x, y) =>
  Array.from(pixels.subarray((y * width + x) * 4, (y * width + x + 1) * 4), fromHalf);

/** A file's own pixels, before they become a cube. */
export const readPicture = async (path, bytes) =>
  path.endsWith('.exr')
    ? decodeExr({ path, bytes: Buffer.from(bytes), warn() {} })
    : decodeRadiance(path, Buffer.from(bytes));

/** Where a panorama's pixel looks. */
export function directionOfPixel(width, column, row) {
  const [around, down] = [((column + 0.5) / width - 0.5) * 2 * Math.PI, ((row + 0.5) / width) * 2 * Math.PI];
  return { x: Math.sin(down) * Math.cos(around), y: Math.cos(down), z: Math.sin(down) * Math.sin(around) };
}

/** A cooked panorama, in which `light(direction, column, row)` gives each pixel's red, green and blue. */
export function cookPanorama(width, light, size = null) {
  const picture = new Picture('panorama.hdr', width, width / 2);
  for (let row = 0; row < width / 2; row++)
    for (let column = 0; column < width; column++)
      picture.set(column, row, ...light(directionOfPixel(width, column, row), column, row));
  return cookEnvironment(picture, size);
}
