import { describe, expect, test } from 'vitest';
import { assetHandle, TickwrightError } from '../../../../src/index.ts';
import { sheetOf } from '../../../../src/sim/appearance/frames.ts';
import { packedSheetImporter } from '../../../../src/tools/cook/images/importers.ts';
import { Packer } from '../../../../src/tools/cook/images/packer.ts';
import { thrownBy } from '../../../support/errors.ts';
import { BLUE, CLEAR, cookFirst, expectRefusal, GREEN, painted, pixelAt, pngOf, RED, seeded } from './kit.ts';

const dot = (atX, atY) => painted(12, 10, (x, y) => (x === atX && y === atY ? RED : CLEAR));
const solid = painted(5, 3, (x, y) => [x * 50, y * 100, 9, 255]);
const LOOSE = {
  'run/10.png': await pngOf(dot(8, 2)),
  'run/2.PNG': await pngOf(dot(3, 5)),
  'run/notes.txt': '',
  'épée longue.png': await pngOf(solid),
};
const RECIPE = '\uFEFF{ // the hero\r\n "images": ["run/", "épée longue.png",], }';

describe('an atlas', () => {
  test('names frames by their files, in natural order, and keeps their pixels', async () => {
    const { data, frame, facts, page } = await cookFirst({ 'hero.atlas.json': RECIPE, ...LOOSE });
    expect(data.names).toEqual({ 'run/2': 0, 'run/10': 1, 'épée longue': 2 });
    expect([0, 1, 2].map(frame)).toEqual([dot(3, 5), dot(8, 2), solid]);
    expect(facts).toMatchObject({ frames: 3, width: page.width, height: page.height });
  });

  test('stores frames once that are equal when trimmed, and cooks to the same bytes again', async () => {
    const { entry } = await cookFirst({ 'hero.atlas.json': RECIPE, ...LOOSE });
    const [first, second] = entry.frames;
    expect(second).toEqual({ ...first, width: 3, height: 3, trim: { x: 7, y: 1, width: 12, height: 10 } });
    expect((await cookFirst({ 'hero.atlas.json': RECIPE, ...LOOSE })).entry).toEqual(entry);
  });

  test('keeps its data when a frame is repainted', async () => {
    const repainted = { ...LOOSE, 'run/10.png': await pngOf(painted(12, 10, () => BLUE)) };
    const [before, after] = await Promise.all(
      [LOOSE, repainted].map((files) => cookFirst({ 'a.atlas.json': RECIPE, ...files })),
    );
    expect(after.entry.data).toBe(before.entry.data);
  });

  test('surrounds each frame with its own edge and then with padding, wherever it lands', () => {
    const random = seeded(3);
    for (let round = 0; round < 20; round++) {
      const [padding, extrude] = [random(3), random(3)];
      const packer = new Packer('a', { padding, extrude, trim: false, maxSize: 256 });
      for (let i = 0; i < 25; i++)
        packer.add(painted(1 + random(12), 1 + random(12), (x, y) => [i, x, y, 255]));
      const { pixels, frames } = packer.finish();
      const wrong = frames.filter(({ x, y, width, height }, i) => {
        for (let v = -extrude; v < height + extrude + padding && y + v < pixels.height; v++) {
          for (let u = -extrude; u < width + extrude + padding && x + u < pixels.width; u++) {
            const edge = [i, Math.max(0, Math.min(u, width - 1)), Math.max(0, Math.min(v, height - 1)), 255];
            const expected = u < width + extrude && v < height + extrude ? edge : CLEAR;
            if (String(pixelAt(pixels, x + u, y + v)) !== String(expected)) return true;
          }
        }
        return false;
      });
      expect(wrong).toEqual([]);
    }
  });

  test('wastes little room', () => {
    const random = seeded(4);
    const packer = new Packer('a', { padding: 0, extrude: 0, trim: false, maxSize: 4096 });
    for (let i = 1; i <= 400; i++) {
      const [width, height] = [4 + random(40), 4 + random(40)];
      packer.add({ width, height, data: new Uint8Array(new Uint32Array(width * height).fill(-i).buffer) });
    }
    const { pixels, frames } = packer.finish();
    const used = frames.reduce((sum, { width, height }) => sum + width * height, 0);
    expect(used / (pixels.width * pixels.height)).toBeGreaterThan(0.88);
  });

  test.each([
    [{}, 'atlas-invalid', /nothing to pack/],
    [{ images: ['run/notes.txt'] }, 'atlas-invalid', /:1:\d+ images\[0\]/],
    [{ images: ['rum'] }, 'reference-missing', /"run"/],
    [{ images: ['../../x.png'] }, 'reference-outside'],
    [{ images: ['run'], pading: 1 }, 'field-unknown', /"padding"/],
    [{ images: ['run'], trim: false, maxSize: 16 }, 'image-too-large'],
    [{ images: ['run/10.png', 'b/10.png'] }, 'atlas-invalid', /both be the frame "10"/],
  ])('refuses %j', (recipe, code, words) =>
    expectRefusal({ 'a.atlas.json': recipe, ...LOOSE, 'b/10.png': LOOSE['run/10.png'] }, code, words),
  );
});

describe('a packed sheet', async () => {
  const image = await pngOf(
    painted(
      4,
      2,
      (x, y) =>
        [
          [RED, GREEN, BLUE, BLUE],
          [BLUE, RED, BLUE, BLUE],
        ][y][x],
    ),
  );
  const turned = {
    frame: { x: 0, y: 0, w: 2, h: 1 },
    rotated: true,
    trimmed: true,
    spriteSourceSize: { x: 1, y: 1, w: 2, h: 1 },
    sourceSize: { w: 3, h: 2 },
    pivot: { x: 0.25, y: 1 },
  };
  const bare = { frame: { x: 2, y: 0, w: 2, h: 2 } };
  const meta = { image: 'page.png' };
  const hash = { frames: { 'b.png': turned, 'a.png': bare }, animations: { walk: ['a.png', 'b.png'] }, meta };
  const listed = [
    { filename: 'b.png', ...turned },
    { filename: 'a.png', ...bare },
  ];
  const exported = {
    frames: listed.map((frame) => ({ ...frame, duration: 125 })),
    meta: {
      ...meta,
      frameTags: [{ name: 'run', from: 0, to: 1, direction: 'pingpong_reverse', repeat: '2', data: 'fast' }],
      slices: [
        {
          name: 'hit',
          keys: [
            { frame: 0, bounds: { x: 1, y: 0, w: 2, h: 2 }, pivot: { x: 1, y: 2 } },
            { frame: 1, bounds: { x: 0, y: 0, w: 0, h: 0 } },
          ],
        },
      ],
    },
  };
  const filesOf = (json) => ({ 'sheet.json': json, 'page.png': image });

  test.each([
    ['a hash', hash],
    ['an array', { frames: listed, meta }],
    ['a list of textures', { textures: [{ ...meta, frames: listed }] }],
  ])('is read from %s, with trimmed and rotated frames', async (_, json) => {
    const { frame, data, facts } = await cookFirst(filesOf(json));
    expect(frame(0)).toEqual(painted(3, 2, (x, y) => (y === 1 ? [CLEAR, RED, BLUE][x] : CLEAR)));
    expect(data.frames).toEqual([
      { name: 'b', width: 3, height: 2, pivot: { x: 0.25, y: 0 } },
      { name: 'a', width: 2, height: 2 },
    ]);
    expect(facts).toMatchObject({ frames: 2, width: 4, height: 2 });
  });

  test('keeps frames with numbers for names in the order written', async () => {
    const frame = JSON.stringify(bare);
    const { data } = await cookFirst(
      filesOf(`{"frames":{"7":${frame},"3":${frame}},"meta":{"image":"page.png"}}`),
    );
    expect(data.names).toEqual({ 7: 0, 3: 1 });
  });

  test('can leave its pivots out', async () => {
    const { entry } = await cookFirst({ ...filesOf(hash), 'sheet.json.json': { pivots: false } });
    expect(entry.frames[0].pivot).toBeUndefined();
  });

  test('gives the rules its frames, animations, tags and slices by name', async () => {
    const open = async (json) => {
      const { data } = await cookFirst(filesOf(json));
      return sheetOf({ read: () => data }, assetHandle('image', 'sheet'));
    };
    expect((await open(hash)).tag('walk').frames).toEqual([1, 0]);
    const sheet = await open(exported);
    expect(sheet.frame('a')).toBe(1);
    expect(sheet.data.frames[1].duration).toBe(0.125);
    expect(sheet.tag('run')).toEqual({
      frames: [0, 1],
      direction: 'pingpong_reverse',
      repeat: 2,
      userData: { text: 'fast' },
    });
    expect(sheet.slice('hit')).toMatchObject({ x: 1, width: 2, pivot: { x: 1, y: 2 } });
    expect(sheet.slice('hit', 1)).toBeUndefined();
    expect(thrownBy(() => sheet.tag('rum'))).toMatchObject({
      code: 'tag-unknown',
      remedy: 'Did you mean "run"?',
    });
    expect(thrownBy(() => sheet.frame('toString')).code).toBe('frame-unknown');
  });

  test('is not mistaken for other JSON', () => {
    expect(packedSheetImporter.claims(JSON.stringify({ frames: [1, 2], image: 'hero' }))).toBe(false);
  });

  test.each([
    [{ frames: { a: { frame: { x: 3, y: 0, w: 2, h: 2 } } }, meta }, /frames\.a\.frame: it reaches beyond/],
    [{ frames: { a: { frame: { x: 0, y: 0, w: 2 } } }, meta }, /frame\.h: expected a number/],
    [{ ...hash, animations: { walk: ['c.png'] } }, /no such frame/],
    [{ ...exported, meta: { ...meta, frameTags: [{ name: 'a', from: 0, to: 2 }] } }, /at most 1/],
  ])('refuses a mistake where it stands (%#)', (json, words) =>
    expectRefusal(filesOf(json), 'sheet-invalid', words),
  );

  test('gives a sheet or a clear error whichever value is wrong', async () => {
    const random = seeded(5);
    const odd = [null, -1, 0.5, 1e12, 'x', [], {}, [null], true];
    const job = {
      path: 'a.json',
      settings: { mipmaps: true },
      resolve: String,
      read: () => image,
      emit: String,
      report() {},
      warn() {},
    };
    for (let i = 0; i < 100; i++) {
      const text = JSON.stringify(i % 2 ? hash : exported, (_, value) =>
        random(40) === 0 ? odd[random(odd.length)] : value,
      );
      await packedSheetImporter
        .cook({ ...job, bytes: Buffer.from(text) })
        .catch((error) => expect(error, text).toBeInstanceOf(TickwrightError));
    }
  });
});
