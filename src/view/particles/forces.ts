import type { EffectLayer } from '../../core/formats/index.ts';
import { Vec3 } from '../../core/math/index.ts';
import { stir } from './chance.ts';

/*
 * A layer's forces are these texels:
 *
 *     gravity, and the share of its velocity that a step's drag leaves
 *     turbulence's strength, one over its size, and its pace; the velocity that a step gains from a pull of 1
 *     the numbers of attractors and colliders, the trail's seconds, and the longest life
 *     for each attractor: its place and flags; its strength, swirl, and one over its range; its axis
 *     for each collider: its place and flags; its normal, radius or half size, and its kind; its bounce and friction
 */
/** In seconds. states.wesl agrees. */
const STEP = 1 / 60;
const FIXED = 1;
const KILLS = 2;
const KINDS = ['plane', 'sphere', 'box'];

interface Forces {
  readonly values: Float32Array;
  readonly hash: number;
}

/** In the plane, and in space. */
const packed = [new WeakMap<EffectLayer, Forces>(), new WeakMap<EffectLayer, Forces>()];

export function packForces(layer: EffectLayer, isSolid: boolean): Forces {
  const known = packed[Number(isSolid)]!;
  if (!known.has(layer)) {
    const values = Float32Array.from(texelsOf(layer, isSolid).flat());
    known.set(layer, {
      values,
      hash: new Int32Array(values.buffer).reduce((hash, word) => stir(hash, word), 0),
    });
  }
  return known.get(layer)!;
}

function texelsOf(layer: EffectLayer, isSolid: boolean): number[][] {
  const { gravity, drag, turbulence, attractors, colliders, trail, life } = layer;
  const kept = Math.exp(-drag * STEP);
  const gain = drag > 0 ? -Math.expm1(-drag * STEP) / drag : STEP;
  const upright = isSolid ? Vec3.create(0, 1, 0) : Vec3.create(0, 0, 1);
  return [
    texel(gravity, kept),
    [turbulence?.strength ?? 0, 1 / (turbulence?.size ?? 1), turbulence?.pace ?? 0, gain],
    [attractors.length, colliders.length, trail?.seconds ?? 0, life.max],
    ...attractors.flatMap(({ at, fixed, strength, swirl, range, axis }) => [
      texel(at, fixed ? FIXED : 0),
      [strength, swirl, range > 0 ? 1 / range : 0, 0],
      texel(Vec3.normalize(axis ?? upright), 0),
    ]),
    ...colliders.flatMap(({ at, fixed, kills, shape, bounce, friction }) => [
      texel(at, (fixed ? FIXED : 0) | (kills ? KILLS : 0)),
      texel(measuresOf(shape, isSolid), KINDS.indexOf(shape.kind)),
      [bounce, friction, 0, 0],
    ]),
  ];
}

function measuresOf(shape: EffectLayer['colliders'][number]['shape'], isSolid: boolean): Vec3 {
  if (shape.kind === 'sphere') return Vec3.create(shape.radius, 0, 0);
  if (shape.kind === 'box') return Vec3.scale(shape.size, 0.5);
  return Vec3.normalize({ ...shape.normal, z: isSolid ? shape.normal.z : 0 });
}

function texel({ x, y, z }: Readonly<Vec3>, w: number): number[] {
  return [x, y, z, w];
}
