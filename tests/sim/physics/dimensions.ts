import { Collider2, Gravity2, Quat, Transform2, Transform3 } from '../../../src/index.ts';
import * as flat from '../../../src/physics2.ts';
import * as solid from '../../../src/physics3.ts';

const withoutDigits = (exports) =>
  Object.fromEntries(Object.entries(exports).map(([name, value]) => [name.replace(/\d$/, ''), value]));

/** Both dimensions under the same names. A scene in the plane z = 0 serves both. */
export const FLAT = {
  ...withoutDigits(flat),
  name: '2D',
  Transform: Transform2,
  Collider: Collider2,
  Gravity: Gravity2,
  round: 'circle',
  at: (x, y, angle = 0, scaleX = 1, scaleY = scaleX) => Transform2({ x, y, rotation: angle, scaleX, scaleY }),
  box: (width, height, more) => Collider2({ width, height, ...more }),
  ball: (radius, more) => Collider2({ shape: 'circle', radius, ...more }),
  spin: (z) => z,
  spinOf: ({ angularVelocity }) => angularVelocity,
  angleOf: ({ rotation }) => rotation,
  hinge: (more) => flat.Joint2({ type: 'hinge', ...more }),
};

export const SOLID = {
  ...withoutDigits(solid),
  name: '3D',
  Transform: Transform3,
  round: 'sphere',
  at: (x, y, angle = 0, scaleX = 1, scaleY = scaleX) =>
    Transform3({
      x,
      y,
      rotation: Quat.fromEuler(0, 0, angle),
      scale: { x: scaleX, y: scaleY, z: Math.abs(scaleX) },
    }),
  box: (width, height, more) => solid.Collider3({ width, height, depth: Math.max(width, height), ...more }),
  ball: (radius, more) => solid.Collider3({ shape: 'sphere', radius, ...more }),
  spin: (z) => ({ x: 0, y: 0, z }),
  spinOf: ({ angularVelocity }) => angularVelocity.z,
  angleOf: ({ rotation }) => 2 * Math.atan2(rotation.z, rotation.w),
  hinge: (more) => solid.Joint3({ type: 'hinge', axis: { x: 0, y: 0, z: 1 }, ...more }),
};

export const DIMENSIONS = [FLAT, SOLID];
