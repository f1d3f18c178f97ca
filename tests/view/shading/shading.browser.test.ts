import { beforeAll, describe, expect, test, vi } from 'vitest';
import { pack } from '../../../src/tools/cook/models/pack.ts';
import { useBrowser } from '../../support/browser.ts';
import { expectGolden } from '../../support/golden.ts';
import { cookPanorama } from '../../tools/cook/models/pictures.ts';

vi.setConfig({ testTimeout: 60_000, hookTimeout: 60_000 });
const browser = useBrowser();
let call;
beforeAll(async () => void ({ call } = await browser.open('tests/view/shading/page.ts')));

const fileOf = (width, light) =>
  Buffer.from(pack('environment', cookPanorama(width, light))).toString('base64');

const WHITE = {
  plastic: {},
  metal: { metallic: 1 },
  'half metal': { metallic: 0.5 },
  diamond: { ior: 2.42 },
  'no specular': { specular: 0 },
  'strong specular': { specularColor: [30, 30, 30] },
  'smooth clearcoat': { clearcoat: 1, clearcoatRoughness: 0.1 },
  'rough clearcoat on metal': { metallic: 1, clearcoat: 0.6, clearcoatRoughness: 0.8 },
};
const OTHERS = {
  'tinted specular': { specularColor: [8, 1, 0] },
  'fine sheen': { sheen: 1, sheenRoughness: 0 },
  sheen: { sheen: 1 },
  'coarse sheen under clearcoat': { sheen: 1, sheenRoughness: 1, clearcoat: 1 },
  'black plastic': { albedo: 0 },
  'black velvet': { albedo: 0, specular: 0, sheen: 1 },
  'grey metal': { albedo: 0.5, metallic: 1 },
  occluded: { albedo: 0.2, occlusion: 0.5 },
  shut: { occlusion: 0 },
};
const SURFACES = Object.entries({ ...WHITE, ...OTHERS }).flatMap(([name, surface]) =>
  [0, 0.15, 0.3, 0.5, 0.75, 1].flatMap((roughness) =>
    [1, 0.7, 0.4, 0.15, 0.05].map((cosine) => ({ name, roughness, cosine, ...surface })),
  ),
);

describe.each(['webgpu', 'webgl2'])('in a white furnace on %s', (backend) => {
  let results;
  beforeAll(async () => {
    const light = await call(
      'furnace',
      backend,
      fileOf(32, () => [1, 1, 1]),
      SURFACES,
    );
    results = SURFACES.map((surface, at) => {
      const [least, image, leastDirect, direct] = light.subarray(4 * at, 4 * at + 4);
      return { ...surface, least, image, leastDirect, direct };
    });
  });
  const named = (...names) => results.filter(({ name }) => names.includes(name));
  const off = (list, isOff) => (expect(list).not.toEqual([]), list.filter(isOff));
  // A mirror's highlight is too small for the lights to find.
  const lit = (list) => list.filter(({ roughness }) => roughness > 0);
  const allowance = ({ cosine, sheen }) => (cosine < 0.1 ? 0.04 : sheen ? 0.02 : 0.01);

  test('a white surface vanishes against the panorama', () => {
    const white = results.filter(
      ({ albedo, occlusion, name }) => (albedo ?? occlusion ?? 1) === 1 && name !== 'tinted specular',
    );
    expect(off(white, ({ least, image }) => !(least > 0.999 && image < 1.001))).toEqual([]);
  });

  test('a white surface gives back all the light of lamps', () => {
    const white = lit(named(...Object.keys(WHITE)));
    expect(off(white, (result) => !(result.leastDirect > 1 - allowance(result)))).toEqual([]);
  });

  test('nothing gives back more than it gets', () => {
    expect(off(results, ({ image }) => !(image < 1.001))).toEqual([]);
    expect(off(lit(results), (result) => !(result.direct < 1 + allowance(result)))).toEqual([]);
  });

  test('lamps and the panorama agree on dark surfaces, where nothing makes up for a wrong lobe', () => {
    const dark = lit(named('black plastic', 'black velvet', 'grey metal'));
    expect(off(dark, (result) => !(Math.abs(result.direct - result.image) < allowance(result)))).toEqual([]);
    const facing = named('black plastic').find(({ roughness, cosine }) => roughness === 0 && cosine === 1);
    expect(facing.image).toBeCloseTo(0.04, 3);
  });

  test('occlusion dims the panorama, and not lamps', () => {
    const shut = lit(named('shut'));
    expect(off(shut, ({ image, direct }) => !(image < 0.001 && direct > 0.99))).toEqual([]);
    expect(
      off(lit(named('occluded')), ({ image, direct }) => !(image > 0.5 * direct && image < 0.7 * direct)),
    ).toEqual([]);
  });
});

/** Red toward +X, green above, blue toward +Z, and a sun of one pixel behind the camera. */
const PANORAMA = fileOf(128, ({ x, y, z }, column, row) =>
  column === 90 && row === 22 ? [500, 500, 500] : [x, y, z].map((part) => (part > 0 ? 0.6 : 0.08)),
);

describe.each([
  ['webgpu', {}],
  ['webgl2', { without: ['floatTargets', 'clipControl'] }],
])('on %s %j', (backend, options) => {
  beforeAll(async () => {
    await call('start', backend, options);
    await call('begin', PANORAMA);
  });
  const expectNear = (color, wanted) =>
    expect(color).toEqual(wanted.map((part) => expect.closeTo(part, 1.8)));

  test('skies, panoramas and fogs', async () => {
    await expectGolden('surroundings', await call('gallery'), { threshold: 0.02, allowedPixels: 20 });
  });

  test('white balls vanish in a flat white light', async () => {
    const { data } = await call('vanishing');
    expect([...new Set(data)].filter((byte) => byte !== 255 && Math.abs(byte - 187.5) > 1)).toEqual([]);
  });

  test('a highlight smaller than a pixel keeps its light as it moves', async () => {
    const totals = await call('glints');
    expect(Math.min(...totals)).toBeGreaterThan(0.1);
    expect(Math.max(...totals) / Math.min(...totals)).toBeLessThan(1.3);
  });

  test.each([
    ['nearer than its start', { start: 12 }, {}, 1],
    ['by its density', { start: 5, density: 0.1 }, {}, Math.exp(-0.5)],
    ['half way to its end', { start: 5, end: 15, density: 9 }, {}, 0.5],
    [
      'along the axis of an orthographic view',
      { density: 0.1 },
      { lens: { projection: 'orthographic' } },
      Math.exp(-1),
    ],
    ['at a height', { density: 0.1, falloff: 2, height: -2 }, {}, Math.exp(-Math.exp(-1))],
    ['on the way up', { density: 0.1, falloff: 5 }, { y: 10 }, Math.exp(-Math.SQRT1_2 * (1 - Math.exp(-2)))],
    ['far down in it', { density: 0.1, falloff: 0.01 }, { y: -10 }, 0],
  ])('fog hides a surface %s', async (_, fog, place, clear) => {
    expectNear(await call('throughFog', { color: '#00f', ...fog }, { distance: 10, ...place }), [
      clear,
      0,
      1 - clear,
    ]);
  });

  test("fog's light is counted once in front of blended and additive surfaces", async () => {
    const through = (material) =>
      call('throughFog', { color: '#0000bc', end: 20 }, { distance: 10, material });
    expectNear(await through({ color: '#00000080' }), [0.25, 0, 0.375]);
    expectNear(await through({ alphaMode: 'add' }), [0.5, 0, 0.5]);
  });

  test("fog takes a camera's own background colour", async () => {
    const lens = { background: { r: 0, g: 1, b: 0, a: 1 } };
    expectNear(await call('throughFog', { end: 20 }, { distance: 10, lens }), [0.5, 0.5, 0]);
  });

  test.each(['perspective', 'orthographic'])(
    'far things melt into a sunset in a %s view',
    async (projection) => {
      const [withWall, without] = await call('lostInFog', { projection, height: 40 });
      expect(new Set(without.data).size).toBeGreaterThan(100);
      expect(withWall.data.every((value, at) => Math.abs(value - without.data[at]) <= 1)).toBe(true);
    },
  );
});
