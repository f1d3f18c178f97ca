import { deflateSync } from 'node:zlib';
import { createDefaultContainer, read, write } from 'ktx-parse';
import { expect, test, vi } from 'vitest';
import { TickwrightError } from '../../../../src/index.ts';
import { encodeKtx2 } from '../../../../src/tools/cook/images/basis.ts';
import { ktx2Importer } from '../../../../src/tools/cook/images/importers.ts';
import { BLUE, cookFirst, damaged, expectRefusal, painted, pixelAt, pngOf, RED, seeded } from './kit.ts';

const picture = painted(16, 8, (x, y) => (y < 4 ? RED : [0, 0, 255, x < 8 ? 255 : 128]));

function rawKtx2(fields, data, length = data.length) {
  const levels = [{ levelData: Uint8Array.from(data), uncompressedByteLength: length }];
  return write({
    ...createDefaultContainer(),
    pixelWidth: 1,
    pixelHeight: 2,
    levelCount: 1,
    levels,
    ...fields,
  });
}

test.each(['etc1s', 'uastc'])('%s is written with every mip level, and read back', async (ktx2) => {
  const log = vi.spyOn(console, 'log');
  const files = { 'a.png': await pngOf(picture), 'a.png.json': { ktx2 } };
  const cooked = await cookFirst(files);
  expect(cooked.page).toEqual(picture);
  expect((await cookFirst(files)).entry).toEqual(cooked.entry);
  expect(log).not.toHaveBeenCalled();

  const { page, facts, entry } = await cookFirst({ 'b.ktx2': cooked.read(cooked.entry.ktx2) });
  expect(facts).toMatchObject({ frames: 1, width: 16, height: 8, levels: 5, format: ktx2, srgb: true });
  expect(entry).toMatchObject({ file: expect.stringMatching(/\.png$/), ktx2: cooked.entry.ktx2 });
  expect(Math.max(...page.data.map((byte, i) => Math.abs(byte - picture.data[i])))).toBeLessThan(16);
});

test('mipmaps can be turned off', async () => {
  const cooked = await cookFirst({
    'a.png': await pngOf(picture),
    'a.png.json': { ktx2: 'uastc', mipmaps: false },
  });
  expect(cooked.entry.mipmaps).toBe(false);
  expect(read(cooked.read(cooked.entry.ktx2)).levels).toHaveLength(1);
});

const both = [...RED, ...BLUE];
/** One Zstandard frame that holds a single raw block. */
const zstd = (bytes, size = bytes.length) => [
  0x28,
  0xb5,
  0x2f,
  0xfd,
  0x20,
  size,
  bytes.length * 8 + 1,
  0,
  0,
  ...bytes,
];
test.each([
  ['RGBA', rawKtx2({ vkFormat: 43 }, both)],
  ['BGR', rawKtx2({ vkFormat: 36 }, [0, 0, 255, 255, 0, 0])],
  ['zlib', rawKtx2({ vkFormat: 37, supercompressionScheme: 3 }, deflateSync(Buffer.from(both)), 8)],
  ['Zstandard', rawKtx2({ vkFormat: 37, supercompressionScheme: 2 }, zstd(both), 8)],
  ['bottom-up', rawKtx2({ vkFormat: 43, keyValue: { KTXorientation: 'ru' } }, [...BLUE, ...RED])],
])('a plain %s texture is read', async (_, file) => {
  const { page } = await cookFirst({ 'a.KTX2': file });
  expect([pixelAt(page, 0, 0), pixelAt(page, 0, 1)]).toEqual([RED, BLUE]);
});

test.each([
  ['cut short', rawKtx2({ vkFormat: 43 }, both).slice(0, -1), 'image-invalid'],
  ['short of pixels', rawKtx2({ vkFormat: 43 }, RED), 'image-invalid'],
  [
    'short of pixels once unpacked',
    rawKtx2({ vkFormat: 37, supercompressionScheme: 2 }, zstd(RED), 8),
    'image-invalid',
  ],
  ['too large', rawKtx2({ vkFormat: 43, pixelWidth: 9000 }, new Uint8Array(9000 * 8)), 'image-too-large'],
  ['in BC7', rawKtx2({ vkFormat: 145 }, both), 'image-unsupported'],
])('a texture that is %s is refused', (_, file, code) => expectRefusal({ 'a.ktx2': file }, code));

test('random damage gives a picture or a clear error, and spoils no later file', async () => {
  const random = seeded(2);
  const files = [
    await encodeKtx2(picture, 'etc1s', true),
    await encodeKtx2(picture, 'uastc', true),
    rawKtx2({ vkFormat: 43 }, both),
  ];
  const job = { path: 'a.ktx2', settings: {}, emit: String, report() {}, warn() {} };
  for (let i = 0; i < 600; i++)
    await ktx2Importer
      .cook({ ...job, bytes: damaged(files[i % 3], random) })
      .catch((error) => expect(error).toBeInstanceOf(TickwrightError));
  for (const bytes of files) await ktx2Importer.cook({ ...job, bytes });
});
