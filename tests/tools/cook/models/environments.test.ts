import { readFileSync } from 'node:fs';
import { deflateSync } from 'node:zlib';
import { writeExr } from 'hdrify';
import { describe, expect, test } from 'vitest';
import { exr, pixelAt, radiance, readPicture } from './pictures.ts';
import { cookBytes } from './support.ts';

const hdr = (...parts) => readPicture('sky.hdr', radiance(...parts));
const reds = (picture) =>
  Array.from({ length: picture.height }, (_, y) =>
    Array.from({ length: picture.width }, (_, x) => Math.floor(pixelAt(picture, x, y)[0])),
  );
const red = (value) => [value, 0, 0, 136];

describe('Radiance', () => {
  test.each([
    ['-Y 2 +X 3', [1, 2, 3, 4, 5, 6]],
    ['-Y 2 -X 3', [3, 2, 1, 6, 5, 4]],
    ['+Y 2 +X 3', [4, 5, 6, 1, 2, 3]],
    ['+Y 2 -X 3', [6, 5, 4, 3, 2, 1]],
    ['+X 3 -Y 2', [1, 4, 2, 5, 3, 6]],
    ['+X 3 +Y 2', [4, 1, 5, 2, 6, 3]],
    ['-X 3 -Y 2', [3, 6, 2, 5, 1, 4]],
    ['-X 3 +Y 2', [6, 3, 5, 2, 4, 1]],
  ])('turns %s upright', async (size, order) => {
    expect(reds(await hdr(size, order.flatMap(red))).join(' ')).toBe('1,2,3 4,5,6');
  });

  test('reads both run-length codings', async () => {
    const runs = [2, 2, 0, 8, 2, 1, 2, 128 + 6, 9, 128 + 8, 0, 128 + 8, 0, 128 + 8, 136];
    expect(reds(await hdr('-Y 1 +X 8', runs))).toEqual([[1, 2, 9, 9, 9, 9, 9, 9]]);
    const old = [...red(7), 1, 1, 1, 2, 1, 1, 1, 1, ...red(3)];
    expect(reds(await hdr('-Y 1 +X 260', old))).toEqual([[...Array(259).fill(7), 3]]);
  });

  test('reads a header with CRLF, and XYZ colour', async () => {
    const white = await hdr('-Y 1 +X 1\r', [190, 200, 218, 136], 'FORMAT=32-bit_rle_xyze\r\n\r');
    for (const channel of pixelAt(white, 0, 0).slice(0, 3)) expect(Math.abs(channel - 200)).toBeLessThan(1.5);
  });

  test('clamps a sun that a half float cannot hold', async () => {
    const picture = await hdr('-Y 1 +X 2', [255, 255, 255, 200, 0, 0, 0, 0]);
    expect([pixelAt(picture, 0, 0), pixelAt(picture, 1, 0)]).toEqual([
      [65504, 65504, 65504, 1],
      [0, 0, 0, 1],
    ]);
    const { facts } = await cookBytes('sky.hdr', radiance('-Y 1 +X 2', [255, 255, 255, 200, 0, 0, 0, 0]));
    expect(facts).toEqual({ width: 2, height: 1, brightest: 65504, clamped: 1, size: 16 });
  });

  test.each([
    ['-Y 2 +X 2', 'environment-invalid'],
    ['-Y 2 +Y 2', 'environment-invalid'],
    ['-Y 0 +X 2', 'environment-invalid'],
    ['-Y 99999 +X 99999', 'environment-too-large'],
  ])('refuses one pixel as %s', async (size, code) => {
    await expect(hdr(size, red(1))).rejects.toMatchObject({
      code,
      message: expect.stringContaining('sky.hdr'),
    });
  });
});

describe('OpenEXR', () => {
  const value = (name, x, y) => ({ R: x, G: y, B: 0.25, Y: x + y })[name.at(-1)] ?? 99;
  const cookExr = (options) => readPicture('sky.exr', exr({ width: 10, height: 37, value, ...options }));

  test.each([
    ['plain lines', {}],
    ['zipped lines', { zip: true }],
    ['lines from the bottom, in a shifted window', { zip: true, backwards: true, top: -5 }],
    ['tiles in another order', { zip: true, tile: 8, backwards: true }],
    ['a named layer', { names: ['View.A', 'View.B', 'View.G', 'View.R', 'Z'] }],
  ])('reads %s', async (_, options) => {
    const picture = await cookExr(options);
    for (const [x, y] of [
      [0, 0],
      [9, 0],
      [3, 17],
      [9, 36],
    ])
      expect(pixelAt(picture, x, y)).toEqual([x, y, 0.25, 1]);
  });

  test.each(['rle', 'zips', 'piz', 'pxr24'])('reads %s compression', async (compression) => {
    const data = Float32Array.from(
      { length: 40 * 40 * 4 },
      (_, at) => [(at >> 2) % 40, Math.floor(at / 160), 0.25, 1][at % 4],
    );
    const file = writeExr(
      { width: 40, height: 40, data, linearColorSpace: 'linear-rec709' },
      { compression },
    );
    expect(pixelAt(await readPicture('sky.exr', file), 7, 38)).toEqual([7, 38, 0.25, 1]);
  });

  // OpenEXR's own tools wrote these from one gradient, whose bits are 0x3800 + 3y + (4, 3, 2)x. DWA is lossy.
  test.each([
    ['dwaa', 8],
    ['dwab', 8],
    ['piz-with-depth', 0],
    ['ripmap', 0],
    ['two-parts', 0],
  ])('reads the fixture %s', async (name, tolerance) => {
    const { pixels, width } = await readPicture(
      'sky.exr',
      readFileSync(new URL(`fixtures/${name}.exr`, import.meta.url)),
    );
    const at = (20 * width + 30) * 4;
    for (const [channel, slope] of [4, 3, 2].entries())
      expect(Math.abs(pixels[at + channel] - (0x3800 + 60 + slope * 30))).toBeLessThanOrEqual(tolerance);
  });

  test('shows luminance as grey', async () => {
    expect(pixelAt(await cookExr({ names: ['Y'] }), 2, 3)).toEqual([5, 5, 5, 1]);
  });

  test('stores the nearest half float that is finite and not negative', async () => {
    const values = [Infinity, NaN, -1, 1e9, 2 ** -24, 1 + 0.6 / 1024, 2 - 1e-6];
    const picture = await cookExr({ width: 7, height: 1, value: (_, x) => values[x] });
    expect(values.map((_, x) => pixelAt(picture, x, 0)[0])).toEqual([
      65504,
      0,
      0,
      65504,
      2 ** -24,
      1 + 1 / 1024,
      2,
    ]);
  });

  test('refuses a file that is cut short anywhere', async () => {
    const whole = exr({ width: 2, height: 2, value });
    for (let length = 0; length < whole.length; length += 3)
      await expect(readPicture('sky.exr', whole.subarray(0, length))).rejects.toMatchObject({
        code: 'environment-invalid',
      });
  });

  test('refuses a chunk that inflates past its size', async () => {
    const bomb = { zip: true, height: 16, chunkData: deflateSync(Buffer.alloc(1e6)) };
    await expect(cookExr(bomb)).rejects.toMatchObject({ code: 'environment-invalid' });
  });
});
