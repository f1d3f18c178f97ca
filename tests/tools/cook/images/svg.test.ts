import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { TickwrightError } from '../../../../src/index.ts';
import { drawSvg } from '../../../../src/tools/cook/images/svg.ts';
import { scratchFolder } from '../../../support/projects.ts';
import { CLEAR, cookFirst, damaged, expectRefusal, painted, pixelAt, pngOf, RED, seeded } from './kit.ts';

const svg = (inside, size = 'width="4" height="2"') =>
  `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" ${size}>${inside}</svg>`;
const HALF = '<rect width="2" height="2" fill="red"/>';

test.each([
  [{}, 4, 2],
  [{ scale: 2.5 }, 10, 5],
  [{ width: 400 }, 400, 200],
  [{ height: 6 }, 12, 6],
  [{ width: 8, height: 8 }, 8, 8],
])('an SVG with the settings %j is drawn sharply at %i×%i', async (settings, width, height) => {
  const { page, entry } = await cookFirst({ 'a.svg': svg(HALF), 'a.svg.json': settings });
  expect([page.width, page.height, entry.data]).toEqual([width, height, undefined]);
  expect([-1, 0].map((step) => pixelAt(page, width / 2 + step, height >> 1))).toEqual([RED, CLEAR]);
});

test.each([
  ['viewBox="0 0 30 20"', 30, 20],
  ['width="100%" height="100%" viewBox="0 0 30 20"', 30, 20],
  ['width="1in" height="25.4mm" viewBox="0 0 2 2"', 96, 96],
  ['width="1in" viewBox="0 0 2 1"', 96, 48],
])('an SVG with %s has the size that a browser gives it', async (size, width, height) => {
  expect((await cookFirst({ 'a.svg': svg(HALF, size) })).facts).toMatchObject({ frames: 1, width, height });
});

test('a huge drawing can be scaled down', async () => {
  const files = { 'a.svg': svg(HALF, 'width="20000" height="20000" viewBox="0 0 2 2"') };
  expect(pixelAt((await cookFirst({ ...files, 'a.svg.json': { width: 8 } })).page, 7, 7)).toEqual(RED);
  await expectRefusal(files, 'image-too-large');
});

test('a BOM, entities and embedded images are read', async () => {
  const png = (await pngOf(painted(4, 2, () => RED))).toString('base64');
  const head = '\uFEFF<?xml version="1.0"?>\r\n<!DOCTYPE svg [<!ENTITY w "4">]>\r\n';
  const { page } = await cookFirst({
    'a.SVG': head + svg(`<image width="&w;" height="2" xlink:href="data:image/png;base64,${png}"/>`),
  });
  expect(pixelAt(page, 3, 1)).toEqual(RED);
});

test('other files stay unread, however they are named', async () => {
  const folder = scratchFolder({
    'red.css': 'rect { fill: red }',
    'red.png': await pngOf(painted(4, 2, () => RED)),
  });
  const [css, png] = ['red.css', 'red.png'].map((name) => pathToFileURL(join(folder, name)).href);
  const image = `<image width="4" height="2" href="${png}"/>`;
  const nested = `<image width="4" height="2" href="data:image/svg+xml;base64,${btoa(svg(image))}"/>`;
  const { page } = await cookFirst({
    'a.svg': svg(`<style>@import url("${css}");</style><rect width="4" height="2"/>${nested}`),
  });
  expect(pixelAt(page, 1, 1)).toEqual([0, 0, 0, 255]);
  await expectRefusal({ 'a.svg': svg(image) }, 'image-linked', /Embed/);
});

test('text brings a warning, as fonts differ between computers', async () => {
  expect(JSON.stringify((await cookFirst({ 'a.svg': svg('<text/>') })).warnings)).toMatch(/fonts/);
});

const entities = Array.from({ length: 9 }, (_, i) => `<!ENTITY e${i + 1} "${`&e${i};`.repeat(10)}">`).join(
  '',
);
test.each([
  ['cut short', svg(HALF).slice(0, -9), 'image-invalid'],
  ['a web page', '<html></html>', 'image-invalid'],
  ['nested too deep', svg('<g>'.repeat(200) + '</g>'.repeat(200)), 'value-too-deep'],
  [
    'swollen by entities',
    `<!DOCTYPE svg [<!ENTITY e0 "ha">${entities}]>${svg('<desc>&e9;</desc>')}`,
    'image-invalid',
  ],
])('an SVG that is %s is refused', (_, file, code) => expectRefusal({ 'a.svg': file }, code));

test('random damage gives a picture or a clear error', async () => {
  const random = seeded(6);
  const file = Buffer.from(svg(`<g id="a" opacity=".5">${HALF}</g><use href="#a" x="2"/>`));
  for (let i = 0; i < 200; i++) {
    await drawSvg({ warn() {} }, 'a.svg', damaged(file, random), {
      width: 4,
      height: null,
      scale: null,
    }).catch((error) => expect(error).toBeInstanceOf(TickwrightError));
  }
});
