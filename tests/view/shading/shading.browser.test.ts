import { beforeAll, describe, expect, test, vi } from 'vitest';
import { pack } from '../../../src/tools/cook/models/pack.ts';
import { useBrowser } from '../../support/browser.ts';
import { cookPanorama } from '../../tools/cook/models/pictures.ts';

vi.setConfig({ testTimeout: 60_000, hookTimeout: 60_000 });
const browser = useBrowser();
let call;
beforeAll(async () => void ({ call } = await browser.open('tests/view/shading/furnace.ts')));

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
