import { describe, expect, test } from 'vitest';
import { Vec3 } from '../../../src/core/math/index.ts';
import { PRIMITIVES, shapeGeometry } from '../../../src/sim/appearance/index.ts';
import { codeOf } from '../../support/errors.ts';

const at = (values, index, width = 3) => Vec3.create(...values.slice(index * width, index * width + 3));

function trianglesOf({ indices, positions, normals, tangents, uvs }) {
  return Array.from({ length: indices.length / 3 }, (_, nth) =>
    indices.slice(nth * 3, nth * 3 + 3).map((index) => ({
      position: at(positions, index),
      normal: at(normals, index),
      tangent: at(tangents, index, 4),
      u: uvs[index * 2],
      v: uvs[index * 2 + 1],
    })),
  );
}

const VOLUMES = {
  box: 1,
  sphere: Math.PI / 6,
  cylinder: Math.PI / 4,
  cone: Math.PI / 12,
  capsule: Math.PI / 32 + Math.PI / 48,
  torus: 2 * Math.PI ** 2 * 0.375 * 0.125 ** 2,
  plane: 0,
  quad: 0,
};

describe.each(PRIMITIVES)('a %s', (shape) => {
  const geometry = shapeGeometry(shape);
  const triangles = trianglesOf(geometry);

  test('fits a cube of 1 m, and encloses the right volume', () => {
    expect(Math.max(...geometry.positions.map(Math.abs))).toBe(0.5);
    const volume = triangles.reduce(
      (sum, [a, b, c]) => sum + Vec3.dot(a.position, Vec3.cross(b.position, c.position)) / 6,
      0,
    );
    expect(Math.abs(volume - VOLUMES[shape])).toBeLessThanOrEqual(VOLUMES[shape] * 0.04 + 1e-12);
  });

  test('has normals that agree with its winding, and tangents that agree with its UVs', () => {
    let worst = 1;
    for (const [a, b, c] of triangles) {
      const [ab, ac] = [b, c].map(({ position }) => Vec3.subtract(position, a.position));
      const facing = Vec3.normalize(Vec3.cross(ab, ac));
      // Each gradient lies across the lines along which its coordinate is constant.
      const gradient = (part) =>
        Vec3.normalize(
          Vec3.addScaled(
            Vec3.scale(Vec3.cross(ac, facing), b[part] - a[part]),
            Vec3.cross(facing, ab),
            c[part] - a[part],
          ),
        );
      for (const { normal, tangent } of [a, b, c]) {
        const up = Vec3.cross(normal, tangent);
        worst = Math.min(
          worst,
          Vec3.length(up),
          Vec3.dot(normal, facing),
          Vec3.dot(tangent, gradient('u')),
          -Vec3.dot(up, gradient('v')),
        );
      }
    }
    expect(worst).toBeGreaterThan(0.9);
    expect(geometry.uvs.every((part) => part >= 0 && part <= 1)).toBe(true);
  });
});

test('a plane faces up and a quad faces +Z, with the top left of the image first', () => {
  const first = (shape) => trianglesOf(shapeGeometry(shape))[0][0];
  expect(first('plane')).toMatchObject({ position: { x: -0.5, z: -0.5 }, normal: { y: 1 }, u: 0, v: 0 });
  expect(first('quad')).toMatchObject({ position: { x: -0.5, y: 0.5 }, normal: { z: 1 }, u: 0, v: 0 });
});

test('segments divide a shape, within limits', () => {
  expect(shapeGeometry('plane', 4).indices).toHaveLength(4 * 4 * 6);
  expect(shapeGeometry('cylinder', 3).indices).toHaveLength(3 * 4 * 3);
  for (const segments of [2, 4.5, NaN, 1e9])
    expect(codeOf(() => shapeGeometry('sphere', segments))).toBe('shape-segments');
  expect(codeOf(() => shapeGeometry('cube'))).toBe('shape-unknown');
});
