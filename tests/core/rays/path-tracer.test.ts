import { describe, expect, it } from 'vitest';
import { forEachCubeTexel } from '../../../src/core/formats/index.ts';
import { Vec3 } from '../../../src/core/math/index.ts';
import { evenSky, PathTracer, tracePicture } from '../../../src/core/rays/index.ts';
import { imageOf, mapOf, matte, placed, sceneOf, shape } from './support.ts';

const WHITE_SKY = { sky: evenSky(1, 1, 1) };
const grey = (level) => Vec3.create(level, level, level);
const floor = (material = matte(1)) => shape('plane', material, [0, 0, 0], [1000, 1, 1000]);
const glowing = (level, more) => matte(0, { emissive: [level, level, level], ...more });

/** The mean red light that reaches a point from a target. */
function seen(scene, { from = [0, 0.5, 0], to = [0, 0, 0], samples = 2048, ...options } = {}) {
  const tracer = new PathTracer(scene, options);
  const { x, y, z } = Vec3.direction(Vec3.create(...from), Vec3.create(...to));
  let sum = 0;
  for (let sample = 0; sample < samples; sample++) {
    tracer.seed(0, sample);
    tracer.radiance(...from, x, y, z);
    sum += tracer.red;
  }
  return sum / samples;
}

const expectWithin = (share, found, wanted) =>
  expect(Math.abs(found / wanted - 1), `${found} for ${wanted}`).toBeLessThan(share);

/** The share of a point's light that a rectangle gives, which faces it with a corner straight above. */
function cornerFactor(width, depth, height) {
  const part = (a, b) => (a / Math.hypot(a, height)) * Math.atan(b / Math.hypot(a, height));
  return (part(width, depth) + part(depth, width)) / (2 * Math.PI);
}

describe('in a white furnace', () => {
  it.each([
    ['matte', matte(1), 1e-9],
    ['smooth plastic', { roughness: 0.1 }, 0.01],
    ['rough plastic', { roughness: 1 }, 0.01],
    ['a mirror', { metallic: 1, roughness: 0 }, 0.01],
    ['brushed metal', { metallic: 1, roughness: 0.5 }, 0.015],
    ['rough metal', { metallic: 1, roughness: 1 }, 0.015],
    ['lacquer', { clearcoat: 1, clearcoatRoughness: 0.2 }, 0.01],
    ['velvet', { sheenColor: [1, 1, 1], sheenRoughness: 0.6 }, 0.025],
    ['a soap bubble', { transmission: 1, roughness: 0.1, doubleSided: true }, 0.01],
    ['solid glass', { transmission: 1, roughness: 0, thickness: 1 }, 0.01],
    ['a veil', matte(1, { alphaMode: 'blend', baseColor: [1, 1, 1, 0.5] }), 0.02],
  ])('a white ball vanishes: %s', (_, material, tolerance) => {
    const scene = sceneOf([shape('sphere', material)], WHITE_SKY);
    for (const x of [0.01, 0.3, 0.45])
      expectWithin(
        tolerance,
        seen(scene, { from: [x, 0.02, 3], to: [x, 0.02, 0], bounces: 99, samples: 1024 }),
        1,
      );
  });

  it('so does a deep white corner, however often light bounces in it', () => {
    const walls = [-0.3, 0.3].map((x) => shape('box', matte(1), [x, 0.5, 0], [0.2, 1, 4]));
    const scene = sceneOf([floor(), ...walls], WHITE_SKY);
    expectWithin(1e-6, seen(scene, { bounces: 999, samples: 256 }), 1);
    expect(seen(scene, { bounces: 0, samples: 256 })).toBeLessThan(0.25);
  });

  it('a grey ball shows its albedo', () => {
    expectWithin(
      0.005,
      seen(sceneOf([shape('sphere', matte(0.18))], WHITE_SKY), { from: [0.1, 0.2, 3] }),
      0.18,
    );
  });

  it('a closed room that glows sums the series of its bounces', () => {
    const scene = sceneOf([
      shape('box', matte(0.6, { emissive: [1, 1, 1], doubleSided: true }), [0, 0, 0], [2, 3, 4]),
    ]);
    expectWithin(0.015, seen(scene, { bounces: 99 }), 1 / (1 - 0.6));
    expectWithin(0.005, seen(scene, { bounces: 1 }), 1 + 0.6 + 0.36);
  });
});

describe('closed forms', () => {
  const lit = (light, options, ...more) =>
    seen(sceneOf([floor(), ...more], { lights: [light].flat() }), { samples: 1, ...options });
  const lamp = { kind: 'lamp', position: Vec3.create(3, 4, 0), color: grey(100) };
  const underLamp = (100 / 25) * (0.8 / Math.PI);

  it('π lux shows a white surface as white, and falls with the cosine', () => {
    expectWithin(1e-6, lit({ kind: 'directional', toLight: Vec3.create(0, 1, 0), color: grey(Math.PI) }), 1);
    expectWithin(
      1e-6,
      lit({ kind: 'directional', toLight: Vec3.create(4, 3, 0), color: grey(Math.PI) }),
      0.6,
    );
  });

  it('a lamp falls with the square of its distance, its range and its cone', () => {
    expectWithin(1e-6, lit(lamp), underLamp);
    expectWithin(1e-6, lit({ ...lamp, range: 10 }), underLamp * (1 - 0.5 ** 4));
    const cone = { back: Vec3.create(0, 1, 0), innerAngle: Math.acos(0.9), outerAngle: Math.acos(0.7) };
    expectWithin(1e-5, lit({ ...lamp, cone }), underLamp * 0.25);
  });

  it('many lamps add up, though few get a shadow ray', () => {
    const lamps = Array.from({ length: 20 }, (_, nth) => ({ ...lamp, color: grey(nth * nth) }));
    expectWithin(1e-5, lit(lamps, { samples: 16 }), underLamp * 24.7);
  });

  it('a shadow falls only where the light casts, and a veil takes its share', () => {
    const lid = (material) => shape('box', material, [1.5, 2, 0], [0.2, 0.2, 0.2]);
    expect(lit(lamp, { bounces: 0 }, lid(matte(0)))).toBe(0);
    expectWithin(1e-6, lit({ ...lamp, castsShadows: false }, { bounces: 0 }, lid(matte(0))), underLamp);
    const veil = lid({ alphaMode: 'blend', baseColor: [0, 0, 0, 0.3] });
    expectWithin(0.05, lit(lamp, { bounces: 0, samples: 4096 }, veil), underLamp * 0.7 * 0.7);
  });

  it('a rectangle gives its form factor, as a light or as a mesh, and nothing from its back', () => {
    const wanted = 5 * 4 * cornerFactor(1, 0.5, 1.5);
    const light = {
      kind: 'rectangle',
      position: Vec3.create(0, 1.5, 0),
      color: grey(5),
      halfWidth: Vec3.create(1, 0, 0),
    };
    expectWithin(0.003, lit({ ...light, halfHeight: Vec3.create(0, 0, -0.5) }, { samples: 256 }), wanted);
    expect(lit({ ...light, halfHeight: Vec3.create(0, 0, 0.5) })).toBe(0);
    const panel = (turn) => shape('plane', glowing(5), [0, 1.5, 0], [2, 1, 1], [turn, 0, 0]);
    expectWithin(0.005, lit([], { samples: 1024 }, panel(Math.PI)), wanted);
    expect(lit([], { samples: 16 }, panel(0))).toBe(0);
  });

  it('a black roof hides its form factor of the sky', () => {
    const scene = sceneOf([floor(), shape('plane', matte(0), [0, 1, 0], [2, 1, 3])], WHITE_SKY);
    expectWithin(0.01, seen(scene), 1 - 4 * cornerFactor(1, 1.5, 1));
  });

  it('a lamp in the middle of a hollow ball gives its direct light over one less the albedo', () => {
    const ball = shape('sphere', matte(0.5, { doubleSided: true }), [0, 0, 0], [4, 4, 4]);
    const scene = sceneOf([ball], { lights: [{ ...lamp, position: Vec3.create() }] });
    expectWithin(0.02, seen(scene, { to: [1, 0.3, 0.2], bounces: 99 }), (((100 / 4) * 0.5) / Math.PI) * 2);
  });

  it('a small sun in a turned sky is found with few paths, and casts its shadow', () => {
    const texels = new Float32Array(24 * 32 * 32);
    let [wanted, toSun] = [0];
    forEachCubeTexel(32, (x, y, z, texel, solidAngle) => {
      texels[texel * 4] = texel === 100 ? 5000 : 0.1;
      if (texel === 100) toSun = [z, y, -x];
      wanted += (texels[texel * 4] * Math.max(y, 0) * solidAngle) / Math.PI;
    });
    const sky = { ...evenSky(1, 1, 1), side: 32, texels, rotation: Math.PI / 2 };
    expectWithin(0.02, seen(sceneOf([floor()], { sky }), { samples: 256 }), wanted);
    const shade = shape(
      'sphere',
      matte(0),
      toSun.map((part) => 5 * part),
    );
    expectWithin(0.1, seen(sceneOf([floor(), shade], { sky }), { samples: 1024 }), 0.1);
  });

  it("a highlight has the height of GGX's peak", () => {
    const light = { kind: 'directional', toLight: Vec3.create(0, 1, 0), color: grey(1) };
    const scene = sceneOf([floor({ metallic: 1, roughness: 0.2 })], { lights: [light] });
    expectWithin(0.005, seen(scene, { samples: 1 }), 1 / (4 * Math.PI * 0.2 ** 4));
  });

  it("glass bends light by Snell's law, and absorbs it by Beer's", () => {
    const glass = {
      transmission: 1,
      roughness: 0,
      specular: 0,
      thickness: 1,
      attenuationColor: [0.5, 1, 1],
      attenuationDistance: 1,
    };
    const inside = Math.asin(Math.SQRT1_2 / 1.5);
    const target = shape('plane', glowing(1), [1 + Math.tan(inside), 0, 0], [0.1, 1, 0.1]);
    const scene = sceneOf([shape('box', glass, [0, 1.5, 0], [9, 1, 9]), target]);
    expectWithin(
      0.01,
      seen(scene, { from: [-1, 3, 0], to: [0, 2, 0], samples: 256 }),
      0.5 ** (1 / Math.cos(inside)),
    );
  });

  it('a normal map leans the surface toward the right and the top of its image', () => {
    const leaning = (texel) => floor(matte(1, { maps: { normal: mapOf(imageOf(1, 1, () => texel)) } }));
    const under = (texel, toLight) =>
      seen(sceneOf([leaning(texel)], { lights: [{ kind: 'directional', toLight, color: grey(Math.PI) }] }), {
        samples: 1,
      });
    expectWithin(1e-3, under([204, 128, 230, 255], Vec3.create(3, 4, 0)), 1);
    expectWithin(1e-3, under([128, 204, 230, 255], Vec3.create(0, 4, -3)), 1);
  });
});

describe('a picture', () => {
  const scene = sceneOf(
    [floor(matte(0.5)), shape('sphere', { unlit: true, baseColor: [1, 0, 0, 1] }, [-1, 2, -2])],
    {
      sky: evenSky(1, 1, 1),
      backdrop: evenSky(0, 0, 3),
    },
  );
  const options = {
    width: 8,
    height: 8,
    samples: 4,
    camera: { matrix: placed([0, 1, 0]), fov: Math.PI / 2 },
  };

  it('is upright, and shows the backdrop where the sky gives the light', () => {
    const picture = tracePicture(scene, options);
    const at = (x, y) => [...picture.subarray((y * 8 + x) * 4, (y * 8 + x) * 4 + 4)];
    expect([at(1, 1), at(6, 1), at(7, 7)]).toEqual([
      [1, 0, 0, 1],
      [0, 0, 3, 1],
      [0.5, 0.5, 0.5, 1],
    ]);
  });

  it('is the same however its rows are shared out', () => {
    const parts = [
      [0, 5],
      [5, 8],
    ].flatMap((rows) => [...tracePicture(scene, { ...options, rows })]);
    expect(parts).toEqual([...tracePicture(scene, options)]);
  });
});
