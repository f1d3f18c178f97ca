import { expect, test } from 'vitest';
import { cookFirst, expectRefusal, pixelAt } from './kit.ts';

function rows(size, grade) {
  const steps = Array.from({ length: size }, (_, step) => step / (size - 1));
  return steps.flatMap((b) => steps.flatMap((g) => steps.map((r) => grade(r, g, b).join(' ')))).join('\n');
}

const turned = (r, g, b) => [g, b, r];
const TURNED = `LUT_3D_SIZE 3\n${rows(3, turned)}\n`;
const cooked = async (text) => (await cookFirst({ 'a.cube': text })).page;

/** From a LUT that has been resampled to 8 tiles by 8. */
const entryAt = (page, r, g, b) => pixelAt(page, (b % 8) * 64 + r, (b >> 3) * 64 + g).slice(0, 3);

test('a .cube file becomes a strip, with a tile for each step of blue', async () => {
  const page = await cooked(TURNED);
  expect([page.width, page.height]).toEqual([9, 3]);
  expect(pixelAt(page, 2, 1)).toEqual([128, 0, 255, 255]);
  expect(pixelAt(page, 7, 0)).toEqual([0, 255, 128, 255]);
});

test('it is read however it was saved', async () => {
  const dressed = `\uFEFF# by hand\nTITLE "No. #1"\n\nDOMAIN_MIN 0 0 0\nDOMAIN_MAX 1.0 1.0 1.0\n${TURNED}`
    .replaceAll('0.5', '+5.0E-1')
    .replaceAll(' ', ' \t')
    .replaceAll('\n', ' \r\n');
  expect((await cooked(dressed)).data).toEqual((await cooked(TURNED)).data);
});

test('curves apply before the lattice, each over its own range', async () => {
  const header = 'LUT_1D_SIZE 2\nLUT_1D_INPUT_RANGE 0 1\nLUT_3D_SIZE 2\nLUT_3D_INPUT_RANGE 0 2\n';
  const page = await cooked(`${header}2 0 0\n0 2 1\n${rows(2, turned)}`);
  expect([page.width, page.height]).toEqual([512, 512]);
  expect(entryAt(page, 21, 63, 42)).toEqual([255, 85, 170]);
});

test('a domain may differ by channel, and results are cut off at 0 and 1', async () => {
  const page = await cooked('LUT_1D_SIZE 2\nDOMAIN_MIN 0 -1 0\nDOMAIN_MAX 2 1 1\n0 0 -1\n1 1 3');
  expect([entryAt(page, 42, 21, 0), entryAt(page, 0, 63, 63)]).toEqual([
    [85, 170, 0],
    [0, 255, 255],
  ]);
});

test.each([
  ['', /no LUT_3D_SIZE/],
  ['LUT_3D_SIZE 2\n0 0 0', /has 1 colours, and its size calls for 8/],
  [`${TURNED}0 0 0`, /has 28 colours/],
  ['LUT_3D_SIZE 1\n0 0 0', /2 to 129/],
  ['LUT_3D_SIZE 4000', /2 to 129/],
  ['LUT_3D_SIZE 2\nLUT_3D_SIZE 2', /:2 gives LUT_3D_SIZE a second time/],
  ['LUT_1D_SIZE 2\n0 0 0\n0,5 1 1', /:3 has "0,5" for a number/],
  ['LUT_1D_SIZE 2\n0 0 0\n1 1e99 1', /:3 has "1e99"/],
  ['LUT_1D_SIZE 2\n0 0 0\n1 1', /:3 has 2 numbers/],
  ['LUT_1D_SIZE 2\nDOMAIN_MAX 1 0 1\n0 0 0\n1 1 1', /domain/],
  ['LUT_IN_VIDEO_RANGE', /:1 has the unknown keyword/],
])('%j is refused', (text, words) => expectRefusal({ 'a.cube': text }, 'lut-invalid', words));
