import type { Reading } from '../../core/ecs/index.ts';
import { clamp, Color, Mat4, Quat, Vec3 } from '../../core/math/index.ts';
import { Camera3 } from '../../sim/appearance/index.ts';
import type { Area } from './screen.ts';
import type { Viewpoint } from './viewpoint.ts';

/** The fields of a `Camera3` that say how it sees. */
export type Lens3 = Omit<Reading<typeof Camera3>, 'follow' | 'viewport' | 'picture' | 'active'>;

/** Where an eye is. It looks along −Z of `rotation`, or else at `lookAt` with Y up. */
export interface EyePose {
  readonly position?: Readonly<Partial<Vec3>>;
  readonly rotation?: Readonly<Quat>;
  readonly lookAt?: Readonly<Partial<Vec3>>;
}

export const DEFAULT_CAMERA3: Reading<typeof Camera3> = /* @__PURE__ */ (() =>
  Camera3.schema.accept({}, Camera3.layout.root.intake) as Reading<typeof Camera3>)();

/** A schema allows 0 for each of these, with which no projection can be made. */
const LEAST_NEAR = 1e-9;
const LEAST_ANGLE = 1e-6;
/** Orthographic depth is linear, so it has to end: this many heights away, and no nearer than a kilometre. */
const ORTHOGRAPHIC_HEIGHTS = 100;
const ORIGIN = { x: 0, y: 0, z: 0 };
const UNSCALED = { x: 1, y: 1, z: 1 };

/** What an eye sees in an area, which it fills whatever the lens's `aspect`. What the lens leaves out is a `Camera3`'s default. */
export function viewpointOf(pose: EyePose, lens: Partial<Lens3>, area: Area): Viewpoint {
  const valueOf = <Name extends keyof Lens3>(name: Name): Lens3[Name] => lens[name] ?? DEFAULT_CAMERA3[name];
  const eye = vectorOf(pose.position);
  const rotation = pose.rotation
    ? Quat.normalize(pose.rotation)
    : pose.lookAt
      ? Quat.lookAlong(Vec3.subtract(vectorOf(pose.lookAt), eye))
      : Quat.create();
  const isOrthographic = valueOf('projection') === 'orthographic';
  const aspect = valueOf('aspect') || area.width / area.height;
  const up = Math.max(valueOf('height'), LEAST_NEAR) / 2;
  const near = isOrthographic ? valueOf('near') : Math.max(valueOf('near'), LEAST_NEAR);
  const limit = valueOf('far') > near ? valueOf('far') : Infinity;
  const far =
    isOrthographic && limit === Infinity ? near + Math.max(1000, 2 * up * ORTHOGRAPHIC_HEIGHTS) : limit;
  const through = (angle: number): Mat4 =>
    Mat4.perspective(clamp(angle, LEAST_ANGLE, Math.PI - LEAST_ANGLE), aspect, near, far);
  const projection = isOrthographic
    ? Mat4.orthographic(-up * aspect, up * aspect, -up, up, near, far)
    : through(valueOf('fieldOfView'));
  const handsAngle = valueOf('firstPersonFieldOfView');
  return {
    eye,
    view: Mat4.compose(ORIGIN, Quat.invert(rotation, rotation), UNSCALED),
    projection,
    firstPersonProjection: handsAngle > 0 && !isOrthographic ? through(handsAngle) : projection,
    isOrthographic,
    near,
    far,
    area,
    layers: valueOf('layers'),
    sky: valueOf('sky'),
    // Copied, since an accessor doesn't outlast the frame.
    background: Color.copy(valueOf('background')),
    order: valueOf('order'),
    player: valueOf('player'),
  };
}

/** Parts that are left out are 0. */
export function vectorOf({ x, y, z }: Readonly<Partial<Vec3>> = ORIGIN): Vec3 {
  return Vec3.create(x, y, z);
}
