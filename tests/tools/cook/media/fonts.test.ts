import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { bmFontImporter, fontImporter } from '../../../../src/tools/cook/media/font-importers.ts';
import { Face } from '../../../../src/view/text/face.ts';
import { cookBitmap, cookedFont, gridFont, sheetPng } from '../../../view/text/kit.ts';
import { runImporter } from './job.ts';

const faceOf = ({ entry, shipped }) => new Face(entry, shipped);
const glyphOf = (face, character) => face.glyphOf(character.codePointAt(0));
const kerningOf = (face, [a, b]) => face.kerning[glyphOf(face, a).row + glyphOf(face, b).column];
const SYSTEM_TTF = '/usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf';

describe('an outline font', () => {
  test('carries tables for the shaper only if its script needs them', async () => {
    const cooked = await Promise.all(['inter', 'japanese', 'hebrew'].map((name) => cookedFont(name)));
    expect(cooked.map((font) => [faceOf(font).hasTables, font.entry.requires])).toEqual([
      [false, undefined],
      [false, 'tables'],
      [true, 'shaper'],
    ]);
  });

  test('keeps only the listed characters, and a space', async () => {
    const cooked = await cookedFont('inter', { characters: 'AV', preload: false });
    const face = faceOf(cooked);
    expect([65, 32, 66].map((code) => face.has(code))).toEqual([true, true, false]);
    expect(kerningOf(face, 'AV')).toBeLessThan(0);
    expect(cooked.shipped.length).toBeLessThan(1000);
    expect(cooked.entry.preload).toBe(false);
  });

  test.skipIf(!existsSync(SYSTEM_TTF))('may be a plain TrueType file', async () => {
    const face = faceOf(
      await runImporter(fontImporter, readFileSync(SYSTEM_TTF), { settings: { characters: 'é' } }),
    );
    expect(face.draw(glyphOf(face, 'é').id, false).height).toBeGreaterThan(48);
  });
});

describe('a BMFont', () => {
  const TEXT = `info face="My Font" size=-6
common lineHeight=7 base=5 pages=1 packed=0
page id=0 file="my sheet.png"
char id=72 x=0 y=0 width=4 height=5 xoffset=1 yoffset=0 xadvance=6 page=0\r
char id=76 x=8 y=0 width=3 height=5 xoffset=0 yoffset=1 xadvance=4 page=0
kerning first=76 second=72 amount=-3`;
  const XML = `<?xml version="1.0"?><font>${TEXT.replace(/=([-\d]+)/g, '="$1"').replace(/^[^\r\n]+/gm, '<$& />')}</font>`;
  const cook = async (text) => cookBitmap(bmFontImporter, text, { 'my sheet.png': await sheetPng() });

  test('has its metrics, kerning and pixels, as text or XML', async () => {
    const cooked = await cook(TEXT);
    const face = faceOf(cooked);
    expect(cooked.entry).toMatchObject({ unitsPerEm: 6, ascent: 5, descent: -2, bitmap: 'nearest' });
    expect([glyphOf(face, 'H').advance, kerningOf(face, 'LH'), kerningOf(face, 'HL')]).toEqual([1, -0.5, 0]);
    const { pixels, ...box } = face.draw(glyphOf(face, 'L').id, false);
    expect(box).toMatchObject({ left: -1, top: -5, width: 5, height: 7 });
    expect(pixels.filter((byte) => byte === 255)).toHaveLength(7 * 4);
    expect(await cook(XML)).toEqual(cooked);
    expect(await cook(TEXT.replace(/\r?\n/g, '\r'))).toEqual(cooked);
  });

  test.each([
    ['BMF\x03', /binary/],
    ['', /"common"/],
    [TEXT.replace('x=8', 'x=14'), /character 76 outside its image/],
    [TEXT.replace('xadvance=4', 'xadvance=wide'), /xadvance/],
    [TEXT.replace('packed=0', 'packed=1'), /channels/],
    [XML.slice(0, 80), /content\/subject/],
  ])('is refused with the reason (%#)', async (text, reason) => {
    await expect(cook(text)).rejects.toMatchObject({
      code: 'font-invalid',
      message: expect.stringMatching(reason),
    });
  });
});

describe('a grid font', () => {
  const advancesOf = async (fields) => {
    const face = faceOf(await gridFont(fields));
    return Array.from('HIL ', (character) => Math.round(glyphOf(face, character).advance * 5));
  };

  test('steps by its pixels, or by its cells', async () => {
    expect(await advancesOf()).toEqual([5, 2, 4, 3]);
    expect(await advancesOf({ proportional: false })).toEqual([4, 4, 4, 4]);
  });

  test('is refused if it lists more characters than it has cells', async () => {
    await expect(gridFont({ characters: 'HILOX' })).rejects.toThrow(
      /5 characters, and the image has 4 cells/,
    );
  });
});
