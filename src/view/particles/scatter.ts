import type { EffectLayer, EmitterShape } from '../../core/formats/index.ts';
import { TAU, Vec3 } from '../../core/math/index.ts';
import { chance } from './chance.ts';

const across = /* @__PURE__ */ Vec3.create();
const over = /* @__PURE__ */ Vec3.create();

/** A particle's position and velocity at birth, in its emitter's space. */
export function scatter(
  layer: EffectLayer,
  seed: number,
  isSolid: boolean,
  position: Vec3,
  velocity: Vec3,
): void {
  const { shape, direction, outward, spread, speed, offset } = layer;
  placeIn(shape, seed, isSolid, position);
  Vec3.copy(outward ? position : direction, velocity);
  if (!isSolid) velocity.z = 0;
  const isAimed = velocity.x !== 0 || velocity.y !== 0 || velocity.z !== 0;
  if (!isAimed) velocity.y = 1;
  const pace = speed.min + (speed.max - speed.min) * chance(seed, 4);
  const widest = isAimed ? spread : Math.PI;
  Vec3.normalize(velocity, velocity);
  if (widest > 0) (isSolid ? spreadInCone : spreadInFan)(velocity, widest, seed);
  Vec3.scale(velocity, pace, velocity);
  Vec3.add(position, offset, position);
}

/** Evenly over its length, area or volume. In space a circle lies flat, and in the plane a sphere is a circle. */
function placeIn(shape: EmitterShape, seed: number, isSolid: boolean, out: Vec3): void {
  out.x = out.y = out.z = 0;
  if (shape.kind === 'point') return;
  const first = chance(seed, 1);
  if (shape.kind === 'line') {
    out.x = (first - 0.5) * shape.length;
    return;
  }
  const second = chance(seed, 2);
  if (shape.kind === 'box') {
    out.x = (first - 0.5) * shape.size.x;
    out.y = (second - 0.5) * shape.size.y;
    if (isSolid) out.z = (chance(seed, 3) - 0.5) * shape.size.z;
    return;
  }
  const { radius, inner } = shape;
  let reach = Math.sqrt(inner ** 2 + (radius ** 2 - inner ** 2) * first);
  if (isSolid && shape.kind === 'sphere') {
    const height = chance(seed, 3) * 2 - 1;
    reach = Math.cbrt(inner ** 3 + (radius ** 3 - inner ** 3) * first);
    out.y = reach * height;
    reach *= Math.sqrt(1 - height * height);
  }
  out.x = reach * Math.cos(second * TAU);
  if (isSolid) out.z = reach * Math.sin(second * TAU);
  else out.y = reach * Math.sin(second * TAU);
}

function spreadInFan(heading: Vec3, spread: number, seed: number): void {
  const { x, y } = heading;
  const turn = (chance(seed, 5) * 2 - 1) * spread;
  const cos = Math.cos(turn);
  const sin = Math.sin(turn);
  heading.x = x * cos - y * sin;
  heading.y = x * sin + y * cos;
}

function spreadInCone(heading: Vec3, spread: number, seed: number): void {
  // Height on a sphere is in proportion to area.
  const along = 1 - (1 - Math.cos(spread)) * chance(seed, 5);
  const aside = Math.sqrt(1 - along * along);
  const turn = chance(seed, 6) * TAU;
  const isSteep = Math.abs(heading.y) > 0.7;
  Vec3.set(over, Number(isSteep), Number(!isSteep), 0);
  Vec3.normalize(Vec3.cross(heading, over, across), across);
  Vec3.cross(heading, across, over);
  const cos = aside * Math.cos(turn);
  const sin = aside * Math.sin(turn);
  heading.x = heading.x * along + across.x * cos + over.x * sin;
  heading.y = heading.y * along + across.y * cos + over.y * sin;
  heading.z = heading.z * along + across.z * cos + over.z * sin;
}
