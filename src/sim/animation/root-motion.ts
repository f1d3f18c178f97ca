import type { WorldWriter } from '../../core/ecs/index.ts';
import { clamp, cos, lerp, Quat, sin, Vec3 } from '../../core/math/index.ts';
import type { Entity } from '../../core/schema/index.ts';
import { Transform3 } from '../transform/index.ts';
import type { Blend } from './blend.ts';
import type { RigClip } from './rig.ts';

/** A turn about Y, and then a move. */
export interface Stride extends Vec3 {
  yaw: number;
}

const UP: Readonly<Vec3> = { x: 0, y: 1, z: 0 };
// Scratch, good within one call.
const part: Stride = { x: 0, y: 0, z: 0, yaw: 0 };
const lap: Stride = { x: 0, y: 0, z: 0, yaw: 0 };
const turn: Quat = { x: 0, y: 0, z: 0, w: 1 };

/** Adds `weight` of how far a blend's clips travel between two of its times, which needn't lie in one cycle. */
export function addTravel(sum: Stride, blend: Blend, from: number, to: number, weight: number): void {
  for (let i = 0; i < blend.count && from !== to; i++) {
    const clip = blend.clips[i]!;
    if (!clip.motion || clip.duration === 0) continue;
    travel(clip, blend.secondsOf(i, from), blend.secondsOf(i, to), part);
    const share = weight * blend.weights[i]!;
    Vec3.addScaled(sum, part, share, sum);
    sum.yaw += part.yaw * share;
  }
}

/** Moves and turns an entity by a stride in its own space. */
export function applyStride(world: WorldWriter, entity: Entity, stride: Readonly<Stride>): void {
  if (stride.x === 0 && stride.y === 0 && stride.z === 0 && stride.yaw === 0) return;
  const at = world.write(entity, Transform3);
  const { rotation, scale } = at;
  Vec3.add(at, Vec3.rotate(Vec3.multiply(stride, scale, part), rotation, part), at);
  if (stride.yaw === 0) return;
  const yaw = scale.x * scale.z < 0 ? -stride.yaw : stride.yaw;
  Quat.normalize(Quat.multiply(rotation, Quat.fromAxisAngle(UP, yaw, turn), turn), rotation);
}

/** Back to the clip's start, through the whole loops between, and on to the end. */
function travel({ motion, duration }: RigClip, from: number, to: number, out: Stride): void {
  const fromLap = Math.floor(from / duration);
  const toLap = Math.floor(to / duration);
  invert(sample(motion!, from - fromLap * duration, out));
  if (toLap !== fromLap) {
    sample(motion!, duration, lap);
    if (toLap < fromLap) invert(lap);
    // By squaring, so that no speed takes long.
    for (let laps = Math.abs(toLap - fromLap); laps >= 1 && laps < Infinity; laps = Math.floor(laps / 2)) {
      if (laps % 2 === 1) append(out, lap);
      append(lap, lap);
    }
  }
  append(out, sample(motion!, to - toLap * duration, lap));
}

function sample({ times, values }: NonNullable<RigClip['motion']>, time: number, out: Stride): Stride {
  let low = 0;
  let high = times.length - 1;
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (times[middle]! <= time) low = middle;
    else high = middle;
  }
  const span = times[high]! - times[low]!;
  const t = span > 0 ? clamp((time - times[low]!) / span, 0, 1) : 1;
  out.x = lerp(values[low * 4]!, values[high * 4]!, t);
  out.y = lerp(values[low * 4 + 1]!, values[high * 4 + 1]!, t);
  out.z = lerp(values[low * 4 + 2]!, values[high * 4 + 2]!, t);
  out.yaw = lerp(values[low * 4 + 3]!, values[high * 4 + 3]!, t);
  return out;
}

function append(stride: Stride, { x, y, z, yaw }: Stride): void {
  const sine = sin(stride.yaw);
  const cosine = cos(stride.yaw);
  Vec3.set(stride, stride.x + cosine * x + sine * z, stride.y + y, stride.z + cosine * z - sine * x);
  stride.yaw += yaw;
}

function invert(stride: Stride): void {
  const { x, y, z, yaw } = stride;
  const sine = sin(yaw);
  const cosine = cos(yaw);
  Vec3.set(stride, sine * z - cosine * x, -y, -sine * x - cosine * z);
  stride.yaw = -yaw;
}
