import { describe, expect, test } from 'vitest';
import { forEachCubeTexel, harmonicsAt, roughnessOfSide } from '../../../../src/core/formats/index.ts';
import { Vec3 } from '../../../../src/core/math/index.ts';
import { halved } from '../../../../src/tools/cook/models/environment/cube.ts';
import { cookPanorama, directionOfPixel, fromHalf } from './pictures.ts';

function texelsOf({ side, levels }, level) {
  const texels = [];
  forEachCubeTexel(side >> level, (x, y, z, texel, area) => {
    const color = Array.from(levels[level].subarray(4 * texel, 4 * texel + 3), fromHalf);
    texels.push({ x, y, z, area, color, light: color[0] });
  });
  return texels;
}

const energyOf = (texels) => texels.reduce((sum, { light, area }) => sum + light * area, 0);
const worstOf = (items, error) => items.reduce((worst, item) => Math.max(worst, Math.abs(error(item))), 0);

function matteAt({ irradiance }, { x, y, z }) {
  const smooth = harmonicsAt(x, y, z).reduce((sum, value, at) => sum + value * irradiance[4 * at], 0);
  const lobe = (at) =>
    irradiance[at] * Math.abs(x * irradiance[at + 4] + y * irradiance[at + 5] + z * irradiance[at + 6]);
  return smooth + lobe(36) + lobe(44) + lobe(52);
}

const WIDTH = 128;
const BRIGHT = 60000;
const withSuns = (...suns) =>
  cookPanorama(WIDTH, (_, column, row) =>
    Array(3).fill(suns.some(([x, y]) => x === column && y === row) ? BRIGHT : 0),
  );
const powerOf = (sun) => BRIGHT * ((2 * Math.PI) / WIDTH) ** 2 * Math.hypot(sun.x, sun.z);

test('the middle of a panorama faces +X, with +Z to its right and +Y above', () => {
  const cube = cookPanorama(32, (_, column, row) => [
    +(Math.abs(column - 15.5) < 8),
    +(column >= 16),
    +(row < 8),
  ]);
  const clear = texelsOf(cube, 0).filter(({ x, y, z }) => Math.min(...[x, y, z].map(Math.abs)) > 0.25);
  expect(clear.length).toBeGreaterThan(100);
  expect(clear.map(({ color }) => color)).toEqual(clear.map(({ x, y, z }) => [+(x > 0), +(z > 0), +(y > 0)]));
});

test.each([1, 0])('an even light of %d stays so at every roughness', (light) => {
  const cube = cookPanorama(64, () => [light, light, light]);
  for (const level of cube.levels.keys())
    expect(worstOf(texelsOf(cube, level), (texel) => texel.light - light)).toBe(0);
  expect(worstOf(texelsOf(cube, 2), (normal) => matteAt(cube, normal) - light)).toBeLessThan(1e-5);
});

test('a cube is as fine as its panorama, or as is asked', () => {
  const sidesOf = (width, size) =>
    cookPanorama(width, () => [1, 1, 1], size).levels.map(({ length }) => Math.sqrt(length / 24));
  expect([sidesOf(2), sidesOf(100), sidesOf(256, 31)]).toEqual([
    [16, 8],
    [32, 16, 8],
    [16, 8],
  ]);
});

test('a level finer than a mirror needs is halved without mixing faces', () => {
  const faces = Float32Array.from({ length: 24 * 16 }, (_, at) => (at % 4 === 0 ? Math.floor(at / 64) : 0));
  expect(
    halved(faces, 4)
      .filter((_, at) => at % 4 === 0)
      .join(''),
  ).toBe('000011112222333344445555');
});

describe.each([
  ['beside a corner of the cube', [80, 19]],
  ['near the zenith', [37, 2]],
])('a sun of one pixel %s', (_, pixel) => {
  const cube = withSuns(pixel);
  const sun = directionOfPixel(WIDTH, ...pixel);

  test('keeps its energy in every level', () => {
    for (const level of cube.levels.keys())
      expect(Math.abs(energyOf(texelsOf(cube, level)) / powerOf(sun) - 1)).toBeLessThan(0.05);
  });

  test.each([2, 3])('is a smooth GGX lobe in level %d, with no speckles', (level) => {
    const texels = texelsOf(cube, level);
    const width = roughnessOfSide(cube.side >> level) ** 4;
    const lobe = (texel) => {
      const cosine = Math.max(Vec3.dot(texel, sun), 0);
      return cosine / (((1 + cosine) / 2) * (width - 1) + 1) ** 2;
    };
    const scale = energyOf(texels) / texels.reduce((sum, texel) => sum + lobe(texel) * texel.area, 0);
    const lit = texels.filter((texel) => Vec3.dot(texel, sun) > 0.3);
    expect(worstOf(lit, (texel) => texel.light / (scale * lobe(texel)) - 1)).toBeLessThan(0.05);
  });
});

test('two suns light matte surfaces by their cosines, and leave the shade dark', () => {
  const pixels = [
    [80, 19],
    [20, 28],
  ];
  const cube = withSuns(...pixels);
  const suns = pixels.map((pixel) => directionOfPixel(WIDTH, ...pixel));
  const exact = (normal) =>
    suns.reduce((sum, sun) => sum + (powerOf(sun) * Math.max(Vec3.dot(sun, normal), 0)) / Math.PI, 0);
  const normals = texelsOf(cube, 2);
  expect(worstOf(normals, (normal) => matteAt(cube, normal) - exact(normal))).toBeLessThan(
    0.02 * worstOf(normals, exact),
  );
  const shade = normals.filter((normal) => exact(normal) === 0);
  expect(worstOf(shade, (normal) => matteAt(cube, normal))).toBeLessThan(0.005 * worstOf(normals, exact));
});
