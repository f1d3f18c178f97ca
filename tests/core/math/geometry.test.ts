import { describe, expect, test } from 'vitest';
import { Mat2d, Mat4, PI, Quat, Random, Vec2, Vec3, Vec4 } from '../../../src/core/math/index.ts';

const v2 = Vec2.create;
const v3 = Vec3.create;
const [X, Y, Z] = [v3(1, 0, 0), v3(0, 1, 0), v3(0, 0, 1)];

function expectNear(actual, expected) {
  for (const key of Object.keys(expected)) expect(actual[key], key).toBeCloseTo(expected[key], 7);
}

function forSamples(check) {
  const random = new Random('geometry');
  const turn = () => Quat.fromAxisAngle(random.direction3(), random.range(-7, 7));
  for (let i = 0; i < 40; i++) check(random, turn);
}

describe('vectors', () => {
  test('zero vectors give zeros, not NaN', () => {
    for (const V of [Vec2, Vec3]) {
      const zero = V.create();
      for (const result of [
        V.normalize(zero),
        V.direction(zero, zero),
        V.project(zero, zero),
        V.clampLength(zero, 0),
        V.moveToward(zero, zero, 0),
      ])
        expect(result).toEqual(zero);
      expect(V.angleBetween(zero, V.create(-1, -1, -1))).toBeCloseTo(0);
    }
  });

  test('turns are anticlockwise and space is right-handed', () => {
    expectNear(Vec2.rotate(v2(2, 1), PI / 2), Vec2.perpendicular(v2(2, 1)));
    expectNear(Vec2.fromAngle(PI / 2, 3), v2(0, 3));
    expect([Vec2.angle(v2(0, 1)), Vec2.angleBetween(v2(0, 1), v2(1, 0))]).toEqual([PI / 2, -PI / 2]);
    expectNear(Vec3.cross(X, Y), Z);
    expectNear(Vec3.rotate(X, Quat.fromAxisAngle(v3(0, 0, 5), PI / 2)), Y);
  });

  test('steps, limits and bounces keep their direction', () => {
    expectNear(Vec2.moveToward(v2(1, 1), v2(7, 9), 5), v2(4, 5));
    expect(Vec2.moveToward(v2(1e9, 1), v2(0.1, 9), 2e9)).toEqual(v2(0.1, 9));
    expectNear(Vec3.clampLength(v3(4, 6, 12), 7), v3(2, 3, 6));
    expectNear(Vec3.reflect(v3(1, -2, 3), Y), v3(1, 2, 3));
    expectNear(Vec4.normalize(Vec4.create(3, 3, 3, 3)), Vec4.create(0.5, 0.5, 0.5, 0.5));
  });

  test('an object whose fields are accessors can be read and written', () => {
    const column = [3, 4];
    class Accessor {
      get x() {
        return column[0];
      }
      set x(value) {
        column[0] = value;
      }
      get y() {
        return column[1];
      }
      set y(value) {
        column[1] = value;
      }
    }
    const at = new Accessor();
    expect(Vec2.copy(at)).toEqual(v2(3, 4));
    Vec2.normalize(at, at);
    expect(column).toEqual([0.6, 0.8]);
  });
});

describe('rotations', () => {
  test('Euler angles apply roll, then pitch, then yaw, and can be read back', () => {
    forSamples((random) => {
      const angles = v3(random.range(-1.5, 1.5), random.range(-3, 3), random.range(-3, 3));
      const q = Quat.fromEuler(angles.x, angles.y, angles.z);
      expectNear(
        q,
        Quat.multiply(
          Quat.multiply(Quat.fromAxisAngle(Y, angles.y), Quat.fromAxisAngle(X, angles.x)),
          Quat.fromAxisAngle(Z, angles.z),
        ),
      );
      expectNear(Quat.toEuler(q), angles);
    });
  });

  test.each([PI / 2, -PI / 2])('Euler angles keep the rotation at a pitch of %d', (pitch) => {
    const q = Quat.fromEuler(pitch, 0.7, 0.3);
    const { x, y, z } = Quat.toEuler(q);
    expect(Quat.angleBetween(q, Quat.fromEuler(x, y, z))).toBeCloseTo(0, 7);
  });

  test('slerp turns steadily and the short way', () => {
    forSamples((_, turn) => {
      const [a, b] = [turn(), turn()];
      const whole = 2 * Math.acos(Math.abs(Quat.dot(a, b)));
      expect(Quat.angleBetween(a, Quat.slerp(a, b, 0.3))).toBeCloseTo(0.3 * whole, 7);
      expect(Quat.angleBetween(Quat.rotateToward(a, b, whole / 4), b)).toBeCloseTo(0.75 * whole, 7);
      expectNear(Quat.slerp(a, a, 0.3), a);
    });
  });

  test('aiming works in every direction, straight up and straight back included', () => {
    const directions = [X, Y, Z].flatMap((axis) => [axis, Vec3.negate(axis)]);
    forSamples((random) => directions.push(random.direction3()));
    for (const direction of directions) {
      const look = Quat.lookAlong(direction);
      expectNear(Vec3.rotate(v3(0, 0, -1), look), direction);
      expect(Vec3.rotate(X, look).y).toBeCloseTo(0);
      expect(Vec3.rotate(Y, look).y).toBeGreaterThan(-1e-9);
      expectNear(Vec3.rotate(X, Quat.between(X, direction)), direction);
    }
  });
});

describe('matrices', () => {
  test('a 2D matrix scales, rotates, then moves, and comes apart again', () => {
    const m = Mat2d.compose(v2(10, 20), PI / 2, v2(2, -3));
    expectNear(Mat2d.transformPoint(m, v2(1, 1)), v2(13, 22));
    expectNear(Mat2d.transformVector(m, v2(1, 1)), v2(3, 2));
    const child = Mat2d.compose(v2(1, 2), 0.4, v2(5, 6));
    expectNear(Mat2d.multiply(Mat2d.invert(child), child), Mat2d.create());
    expectNear(
      Mat2d.transformPoint(Mat2d.multiply(m, child), v2(7, 8)),
      Mat2d.transformPoint(m, Mat2d.transformPoint(child, v2(7, 8))),
    );
    const [position, scale] = [v2(), v2()];
    expect([Mat2d.decompose(m, position, scale), position, scale]).toEqual([PI / 2, v2(10, 20), v2(2, -3)]);
  });

  test('a 3D matrix scales, rotates, then moves, and comes apart even when mirrored or flat', () => {
    forSamples((random, turn) => {
      const [position, rotation, point] = [random.inSphere(9), turn(), random.inSphere(9)];
      const scale = v3(random.pick([-2, 0, 3]), random.pick([-2, 0, 3]), random.pick([-2, 0, 3]));
      const m = Mat4.compose(position, rotation, scale);
      expectNear(
        Mat4.transformPoint(m, point),
        Vec3.add(Vec3.rotate(Vec3.multiply(point, scale), rotation), position),
      );
      expect(Mat4.determinant(m)).toBeCloseTo(scale.x * scale.y * scale.z);
      const parts = [v3(), Quat.create(), v3()];
      Mat4.decompose(m, ...parts);
      expectNear(Mat4.compose(...parts), m);
    });
  });

  test('any matrix times its inverse is the identity, and a flat one has none', () => {
    forSamples((random) => {
      const m = Float64Array.from({ length: 16 }, () => random.range(-1, 1));
      expectNear(Mat4.multiply(m, Mat4.invert(m)), Mat4.create());
    });
    expect(Mat4.invert(Mat4.compose(X, Quat.create(), v3(1, 0, 1)))).toBeUndefined();
    expect(Mat2d.invert(Mat2d.create(1, 2, 2, 4))).toBeUndefined();
  });

  test('a camera looks down −Z, and depth runs from 1 at the near plane to 0 at the far one', () => {
    const view = Mat4.lookAt(v3(5, 0, 0), v3(), Y);
    const clip = Mat4.multiply(Mat4.perspective(PI / 2, 2, 1, 10), view);
    expectNear(Mat4.transformPoint(clip, v3(4, 1, -2)), v3(1, 1, 1));
    expectNear(Mat4.transformPoint(clip, v3(-5, 0, 0)), v3(0, 0, 0));
    expectNear(Mat4.transformPoint(Mat4.perspective(1, 1, 2, Infinity), v3(0, 0, -8)), v3(0, 0, 0.25));
    const flat = Mat4.orthographic(0, 4, 1, 3, 1, 10);
    expectNear(Mat4.transformPoint(flat, v3(0, 1, -1)), v3(-1, -1, 1));
    expectNear(Mat4.transformPoint(flat, v3(4, 3, -10)), v3(1, 1, 0));
  });
});

test('`out` may be any of the inputs', () => {
  const pairs = (a, b, ...functions) => functions.map((call) => [call, a, b]);
  const [p, q] = [Quat.fromEuler(1, 2, 3), Quat.fromEuler(0.3, 0.2, 0.1)];
  const cases = [
    ...pairs(v2(1, 2), v2(3, 5), Vec2.direction, Vec2.project, Vec2.reflect, (a, _, out) =>
      Vec2.rotate(a, 1, out),
    ),
    ...pairs(v3(1, 2, 3), v3(3, 5, 4), Vec3.cross, Vec3.project, (a, _, out) => Vec3.rotate(a, p, out)),
    ...pairs(p, q, Quat.multiply, (a, b, out) => Quat.slerp(a, b, 0.3, out)),
    ...pairs(Mat2d.create(1, 2, 3, 4, 5, 6), Mat2d.create(6, 5, 4, 3, 2, 1), Mat2d.multiply, (a, _, out) =>
      Mat2d.invert(a, out),
    ),
    ...pairs(
      Mat4.compose(X, p, v3(1, 2, 3)),
      Mat4.compose(Y, q, v3(3, 2, 1)),
      Mat4.multiply,
      (a, _, out) => Mat4.invert(a, out),
      (a, _, out) => Mat4.transpose(a, out),
    ),
  ];
  for (const [call, a, b] of cases) {
    for (const which of [0, 1]) {
      const inputs = structuredClone([a, b]);
      expect(call(...inputs, inputs[which])).toBe(inputs[which]);
      expect(inputs[which]).toEqual(call(a, b));
    }
  }
});
