// The viewport's own cameras, as plain values. Each move gives a new one.

import { clamp, Vec3, wrapAngle, type Quat, type Vec2 } from '../../../../core/math/index.ts';
import { Box3 } from '../../../../core/spatial/index.ts';
import {
  distanceToFit,
  eyeBehind,
  orbitRotation,
  type HostCamera,
  type Size,
} from '../../../../view/cameras/index.ts';

export interface FlatCamera extends Readonly<Vec2> {
  /** CSS pixels to a unit. */
  readonly scale: number;
}

export interface SolidCamera {
  readonly target: Readonly<Vec3>;
  /** Round from +Z, and above the target. */
  readonly yaw: number;
  readonly pitch: number;
  readonly distance: number;
  /** `axis` is orthographic only until the camera is turned. */
  readonly projection: 'perspective' | 'orthographic' | 'axis';
}

export const FLAT_HOME: FlatCamera = { x: 0, y: 0, scale: 1 };
export const SOLID_HOME: SolidCamera = {
  target: Vec3.create(),
  yaw: 0.6,
  pitch: 0.45,
  distance: 10,
  projection: 'perspective',
};

const QUARTER = Math.PI / 2;
/** The yaw and pitch of each view along an axis, by the side that it looks from. */
export const SIDES = {
  front: [0, 0],
  back: [Math.PI, 0],
  right: [QUARTER, 0],
  left: [-QUARTER, 0],
  top: [0, QUARTER],
  bottom: [0, -QUARTER],
} as const;
export type Side = keyof typeof SIDES;

const FIELD_OF_VIEW = 0.9;
const [LEAST_SCALE, MOST_SCALE] = [1e-3, 1e4];
const [LEAST_DISTANCE, MOST_DISTANCE] = [1e-2, 1e5];
/** How much of the picture's width or height a framed box takes in 2D. */
const FILL = 0.85;

export function pannedFlat({ x, y, scale }: FlatCamera, drag: Readonly<Vec2>): FlatCamera {
  return { x: x - drag.x / scale, y: y + drag.y / scale, scale };
}

/** `anchor` stays where it is on the screen. */
export function zoomedFlat(camera: FlatCamera, factor: number, anchor: Readonly<Vec2>): FlatCamera {
  const scale = clamp(camera.scale * factor, LEAST_SCALE, MOST_SCALE);
  const kept = camera.scale / scale;
  return { x: anchor.x + (camera.x - anchor.x) * kept, y: anchor.y + (camera.y - anchor.y) * kept, scale };
}

/** A box with no size is only centred. */
export function framedFlat(camera: FlatCamera, box: Readonly<Box3>, size: Size, most: number): FlatCamera {
  const [{ x, y }, sides] = [Box3.center(box), Box3.size(box)];
  const fit = FILL * Math.min(size.width / sides.x, size.height / sides.y);
  return { x, y, scale: fit < Infinity ? clamp(Math.min(fit, most), LEAST_SCALE, MOST_SCALE) : camera.scale };
}

export function rotationOf({ yaw, pitch }: SolidCamera): Quat {
  return orbitRotation(yaw, pitch);
}

export function eyeOf(camera: SolidCamera): Vec3 {
  return eyeBehind(camera.target, rotationOf(camera), camera.distance);
}

/** Both projections show the target at the same size. */
export function viewOf(camera: SolidCamera): HostCamera {
  const { target, distance } = camera;
  const rotation = rotationOf(camera);
  if (camera.projection === 'perspective')
    return { position: eyeOf(camera), rotation, fieldOfView: FIELD_OF_VIEW, near: distance / 500 };
  // Far back, so that zooming in doesn't slice into the scene.
  const back = distance * 4 + 100;
  const lens = { projection: 'orthographic', height: heightOf(camera), near: 0, far: back * 3 } as const;
  return { position: eyeBehind(target, rotation, back), rotation, ...lens };
}

/** Round its target, by angles in radians. */
export function orbited(camera: SolidCamera, yaw: number, pitch: number): SolidCamera {
  return {
    ...camera,
    yaw: wrapAngle(camera.yaw + yaw),
    pitch: clamp(camera.pitch + pitch, -QUARTER, QUARTER),
    projection: camera.projection === 'axis' ? 'perspective' : camera.projection,
  };
}

/** Round its eye. */
export function turned(camera: SolidCamera, yaw: number, pitch: number): SolidCamera {
  const next = orbited(camera, yaw, pitch);
  return { ...next, target: eyeBehind(eyeOf(camera), rotationOf(next), -camera.distance) };
}

/** By a step along its own axes. */
export function shifted(camera: SolidCamera, step: Readonly<Vec3>): SolidCamera {
  return { ...camera, target: Vec3.add(camera.target, Vec3.rotate(step, rotationOf(camera))) };
}

/** What lies as deep as the target follows the drag. */
export function pannedSolid(camera: SolidCamera, drag: Readonly<Vec2>, { height }: Size): SolidCamera {
  const pixel = heightOf(camera) / height;
  return shifted(camera, Vec3.create(-drag.x * pixel, drag.y * pixel));
}

/** `anchor` stays where it is on the screen. */
export function zoomedSolid(camera: SolidCamera, factor: number, anchor: Readonly<Vec3>): SolidCamera {
  const distance = clamp(camera.distance / factor, LEAST_DISTANCE, MOST_DISTANCE);
  return { ...camera, distance, target: Vec3.lerp(anchor, camera.target, distance / camera.distance) };
}

/** The same picture, with the target as deep as a point, so that zooming nears that and orbiting goes round it. */
export function focusedOn(camera: SolidCamera, point: Readonly<Vec3>): SolidCamera {
  const [eye, rotation] = [eyeOf(camera), rotationOf(camera)];
  const depth = Vec3.dot(Vec3.subtract(eye, point), Vec3.rotate(Vec3.create(0, 0, 1), rotation));
  if (camera.projection !== 'perspective' || !(depth > LEAST_DISTANCE && depth < MOST_DISTANCE))
    return camera;
  return { ...camera, distance: depth, target: eyeBehind(eye, rotation, -depth) };
}

/** A box with no size is only centred. */
export function framedSolid(camera: SolidCamera, box: Readonly<Box3>, size: Size, room = 1): SolidCamera {
  const fit = distanceToFit(box, rotationOf(camera), FIELD_OF_VIEW, size.width / size.height) * room;
  const distance = Vec3.equals(box.min, box.max) ? Math.min(camera.distance, SOLID_HOME.distance) : fit;
  return { ...camera, target: Box3.center(box), distance: clamp(distance, LEAST_DISTANCE, MOST_DISTANCE) };
}

export function seenFrom(camera: SolidCamera, side: Side): SolidCamera {
  const [yaw, pitch] = SIDES[side];
  return {
    ...camera,
    yaw,
    pitch,
    projection: camera.projection === 'orthographic' ? 'orthographic' : 'axis',
  };
}

export function sideOf({ yaw, pitch }: SolidCamera): Side | undefined {
  return (Object.keys(SIDES) as Side[]).find((side) => SIDES[side][0] === yaw && SIDES[side][1] === pitch);
}

/** The axis across the grid: up, unless the ground would be seen edge on. */
export function gridAxisOf(camera: SolidCamera): keyof Vec3 {
  const side = camera.projection === 'perspective' ? undefined : sideOf(camera);
  return side === 'front' || side === 'back' ? 'z' : side === 'left' || side === 'right' ? 'x' : 'y';
}

/** Of the picture, as deep as the target. */
function heightOf({ distance }: SolidCamera): number {
  return 2 * distance * Math.tan(FIELD_OF_VIEW / 2);
}
