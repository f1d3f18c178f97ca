import { describe, expect, test } from 'vitest';
import { TickwrightError } from '../../../../src/index.ts';
import { blendOf } from '../../../../src/tools/cook/images/aseprite/blend.ts';
import { flatten } from '../../../../src/tools/cook/images/aseprite/composite.ts';
import { readAseprite } from '../../../../src/tools/cook/images/aseprite/read.ts';
import {
  aseprite,
  cel,
  chunk,
  dword,
  FLIP_DIAGONAL,
  FLIP_X,
  FLIP_Y,
  layer,
  link,
  note,
  palette,
  tags,
  text,
  tilemap,
  tileset,
  word,
} from './ase-writer.ts';
import { BLUE, CLEAR, cookFirst, damaged, expectRefusal, GREEN, pixelAt, RED, seeded } from './kit.ts';

const WHITE = [255, 255, 255, 255];
const framesOf = (file) =>
  Array.from(flatten(readAseprite('a.ase', file)), (picture) =>
    Array.from({ length: picture.width * picture.height }, (_, i) => pixelAt(picture, i, 0)),
  );
const pixelOf = (options, ...chunks) => framesOf(aseprite(options, chunks))[0][0];

describe('layers', () => {
  test('hidden layers, those in hidden groups and reference layers are left out', () => {
    const layers = [
      layer('a'),
      layer('b', { flags: 0 }),
      layer('g', { flags: 0, type: 1 }),
      layer('c', { depth: 1 }),
      layer('r', { flags: 65 }),
    ];
    expect(pixelOf({}, ...layers, cel(0, [RED]), cel(1, [GREEN]), cel(3, [BLUE]), cel(4, [WHITE]))).toEqual(
      RED,
    );
  });

  test("a cel's opacity multiplies its layer's, unless the file is too old to have that", () => {
    const chunks = [layer('a', { opacity: 128 }), cel(0, [RED], { opacity: 128 })];
    expect(pixelOf({}, ...chunks)).toEqual([255, 0, 0, 64]);
    expect(pixelOf({ flags: 0 }, ...chunks)).toEqual([255, 0, 0, 128]);
  });

  test('a group fades as one only in a file that asks for it', () => {
    const chunks = [
      layer('g', { type: 1, opacity: 128 }),
      layer('a', { depth: 1 }),
      layer('b', { depth: 1 }),
      cel(1, [RED]),
      cel(2, [GREEN]),
    ];
    expect(pixelOf({ flags: 3 }, ...chunks)).toEqual([0, 255, 0, 128]);
    expect(pixelOf({}, ...chunks)).toEqual(GREEN);
  });

  test('a z-index moves a cel past that many layers', () => {
    const top = (z) =>
      pixelOf({}, layer('a'), layer('b'), layer('c'), cel(0, [RED], { z }), cel(1, [GREEN]), cel(2, [BLUE]));
    expect([0, 1, 2].map(top)).toEqual([BLUE, BLUE, RED]);
    expect(pixelOf({}, layer('a'), layer('b'), cel(0, [RED]), cel(1, [GREEN], { z: -1 }))).toEqual(RED);
  });

  test('a cel is cut off at the edges of the canvas', () => {
    const file = aseprite({ width: 2, height: 2 }, [
      layer('a'),
      cel(0, [RED, GREEN, BLUE, WHITE], { x: -1, raw: true }),
    ]);
    expect(framesOf(file)).toEqual([[GREEN, BLUE, CLEAR, CLEAR]]);
  });

  test('tiles are flipped, and the first is empty', () => {
    const corners = (tile) =>
      framesOf(
        aseprite({ width: 2, height: 2 }, [
          tileset(2, [RED, RED, RED, RED, RED, GREEN, BLUE, WHITE]),
          layer('a', { type: 2 }),
          tilemap(0, [tile]),
        ]),
      )[0];
    expect(corners(0)).toEqual([CLEAR, CLEAR, CLEAR, CLEAR]);
    expect(corners(1)).toEqual([RED, GREEN, BLUE, WHITE]);
    expect(corners(1 | FLIP_X)).toEqual([GREEN, RED, WHITE, BLUE]);
    expect(corners(1 | FLIP_Y)).toEqual([BLUE, WHITE, RED, GREEN]);
    expect(corners(1 | FLIP_DIAGONAL)).toEqual([RED, BLUE, GREEN, WHITE]);
    expect(corners(1 | FLIP_DIAGONAL | FLIP_X)).toEqual([BLUE, RED, WHITE, GREEN]);
  });
});

describe('colours', () => {
  test('the transparent index shows only on a background', () => {
    const on = (flags) =>
      pixelOf({ depth: 8, transparent: 1 }, palette(0, [RED, GREEN]), layer('a', { flags }), cel(0, [1]));
    expect([on(1), on(9)]).toEqual([CLEAR, GREEN]);
  });

  test('a palette can change from one frame on', () => {
    const file = aseprite(
      { depth: 8 },
      [palette(0, [CLEAR, RED]), layer('a'), cel(0, [1])],
      [palette(1, [BLUE]), link(0, 0)],
      [link(0, 0)],
    );
    expect(framesOf(file)).toEqual([[RED], [BLUE], [BLUE]]);
  });

  test('an old palette is read unless there is a new one', () => {
    const old = chunk(0x11, word(1), 1, 1, 63, 32, 0);
    expect(pixelOf({ depth: 8 }, old, layer('a'), cel(0, [1]))).toEqual([255, 130, 0, 255]);
    expect(pixelOf({ depth: 8 }, palette(1, [BLUE]), old, layer('a'), cel(0, [1]))).toEqual(BLUE);
  });

  test('grey has alpha', () => {
    expect(pixelOf({ depth: 16 }, layer('a'), cel(0, [[90, 200]]))).toEqual([90, 90, 90, 200]);
  });
});

describe('blend modes', () => {
  const hard = (b, s) => (s <= 0.5 ? 2 * b * s : 1 - 2 * (1 - b) * (1 - s));
  const soft = (b, s) =>
    s <= 0.5
      ? b - (1 - 2 * s) * b * (1 - b)
      : b + (2 * s - 1) * ((b <= 0.25 ? ((16 * b - 12) * b + 4) * b : Math.sqrt(b)) - b);
  const blended = (mode, under, over) => {
    const [backdrop, source] = [under, over].map((color) => Buffer.from(color).readInt32LE());
    return [...dword(blendOf(mode, false)(backdrop, source, 255))];
  };

  test.each([
    [0, 'normal', (_, s) => s],
    [1, 'multiply', (b, s) => b * s],
    [2, 'screen', (b, s) => b + s - b * s],
    [3, 'overlay', (b, s) => hard(s, b)],
    [4, 'darken', Math.min],
    [5, 'lighten', Math.max],
    [6, 'colour dodge', (b, s) => (b === 0 ? 0 : Math.min(1, b / (1 - s)))],
    [7, 'colour burn', (b, s) => (b === 1 ? 1 : 1 - Math.min(1, (1 - b) / s))],
    [8, 'hard light', hard],
    [9, 'soft light', soft],
    [10, 'difference', (b, s) => Math.abs(b - s)],
    [11, 'exclusion', (b, s) => b + s - 2 * b * s],
    [16, 'addition', (b, s) => Math.min(1, b + s)],
    [17, 'subtract', (b, s) => Math.max(0, b - s)],
    [18, 'divide', (b, s) => (b === 0 ? 0 : Math.min(1, b / s))],
  ])('mode %i is %s, to within rounding', (mode, _, formula) => {
    let worst = 0;
    for (let b = 0; b < 256; b += 15)
      for (let s = 0; s < 256; s += 15)
        worst = Math.max(
          worst,
          Math.abs(blended(mode, [9, 9, b, 255], [7, 7, s, 255])[2] - 255 * formula(b / 255, s / 255)),
        );
    expect(worst).toBeLessThan(1.01);
  });

  test.each([
    [12, 'hue', [89, 139, 189]],
    [13, 'saturation', [161.9, 121.9, 81.9]],
    [14, 'colour', [97.1, 137.1, 177.1]],
    [15, 'luminosity', [71.3, 35.6, 0]],
  ])('mode %i is %s', (mode, _, expected) => {
    const result = blended(mode, [170, 120, 70, 255], [10, 50, 90, 255]);
    expected.forEach((channel, i) => expect(Math.abs(result[i] - channel)).toBeLessThanOrEqual(1));
  });

  test('over nothing, every mode is normal', () => {
    for (let mode = 0; mode < 19; mode++)
      expect(blended(mode, CLEAR, [10, 50, 90, 77])).toEqual([10, 50, 90, 77]);
  });
});

const properties = chunk(
  0x2020,
  dword(6),
  1,
  2,
  3,
  4,
  dword(0, 1, 0, 3),
  text('hp'),
  word(4, -5),
  text('at'),
  word(14),
  dword(3, -4),
  text('list'),
  word(17),
  dword(2),
  word(0, 1),
  1,
  word(13),
  text('é'),
);
const FULL = aseprite(
  { width: 8, height: 6, times: [50, 0, 250] },
  [
    palette(0, [RED]),
    properties,
    tileset(1, [CLEAR, BLUE]),
    layer('body', { type: 1 }),
    layer('arm', { depth: 1, blend: 12 }),
    note('left'),
    layer('floor', { type: 2 }),
    tags(['run', 0, 1, 2, 3], ['die', 2, 9, 1, 0]),
    note('fast'),
    note('slow'),
    chunk(0x2022, dword(1, 3, 0), text('box'), dword(0, -1, 2, 5, 4, 1, 1, 3, 2, 2, 3)),
    cel(1, [RED], { x: 4, y: 3 }),
    note('step'),
  ],
  [link(1, 0), tilemap(2, [1, 0])],
  [cel(1, [RED], { x: 2, y: 2, raw: true })],
);

test('durations, tags, slices, layers and user data reach the rules', async () => {
  const { data, facts } = await cookFirst({ 'hero.ASE': FULL });
  expect(facts).toMatchObject({ frames: 3, width: 8, height: 6, tags: ['run', 'die'], slices: ['box'] });
  expect(data.frames.map(({ duration }) => duration)).toEqual([0.05, 0.1, 0.25]);
  expect(data.frames[0]).toMatchObject({ width: 8, height: 6, userData: { 'body/arm': { text: 'step' } } });
  expect(data.tags).toEqual({
    run: { frames: [0, 1], direction: 'pingpong', repeat: 3, userData: { text: 'fast' } },
    die: { frames: [2], direction: 'reverse', repeat: 0, userData: { text: 'slow' } },
  });
  expect(data.slices.box.keys).toEqual([
    {
      frame: 0,
      x: -1,
      y: 2,
      width: 5,
      height: 4,
      center: { x: 1, y: 1, width: 3, height: 2 },
      pivot: { x: 2, y: 3 },
    },
  ]);
  expect(data.layers[1]).toEqual({ name: 'body/arm', visible: true, userData: { text: 'left' } });
  expect(data.userData).toEqual({
    color: '#01020304',
    properties: { hp: -5, at: { x: 3, y: -4 }, list: [true, 'é'] },
  });
});

test('a file of one frame keeps its coordinates, and can be cut by a grid', async () => {
  const file = aseprite({ width: 10, height: 5 }, [layer('a'), cel(0, [RED], { x: 7, y: 3 })]);
  const { page, entry } = await cookFirst({
    'a.aseprite': file,
    'a.aseprite.json': { grid: { width: 5, height: 5 } },
  });
  expect([page.width, page.height, pixelAt(page, 7, 3)]).toEqual([10, 5, RED]);
  expect(entry.frames).toHaveLength(2);
});

test.each([
  ['an empty file', Buffer.alloc(0), 'image-invalid'],
  ['a truncated file', FULL.subarray(0, -1), 'image-invalid'],
  ['a link to itself', aseprite({}, [layer('a'), link(0, 0)]), 'image-invalid'],
  ['a huge canvas', aseprite({ width: 9000 }, []), 'image-too-large'],
  [
    'a huge cel',
    aseprite({}, [layer('a'), cel(0, [RED], { width: 60_000, height: 60_000 })]),
    'image-too-large',
  ],
  [
    'more pixels than its cel says',
    aseprite({}, [layer('a'), cel(0, [RED, RED], { width: 1, height: 1 })]),
    'image-invalid',
  ],
  [
    'endless work',
    aseprite({ width: 8000, height: 8000 }, ...Array.from({ length: 99 }, () => [])),
    'image-too-large',
  ],
  [
    'tiles in another file',
    aseprite({}, [tileset(1, [RED], 5), layer('a', { type: 2 }), tilemap(0, [0])]),
    'image-linked',
  ],
])('%s is refused', (_, file, code) => expectRefusal({ 'a.ase': file }, code));

test('random damage gives a picture or a clear error', () => {
  const random = seeded(1);
  for (let i = 0; i < 1500; i++) {
    try {
      const document = readAseprite('a.ase', damaged(FULL, random));
      if (document.width * document.height < 1e5) Array.from(flatten(document));
    } catch (error) {
      expect(error).toBeInstanceOf(TickwrightError);
    }
  }
});
