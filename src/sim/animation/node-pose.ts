import type { ModelData, ModelDataClip } from '../../core/formats/index.ts';
import { lerp, Quat, Vec3 } from '../../core/math/index.ts';
import type { Mix } from './mix.ts';
import { createPose, type NodePose } from './rest-pose.ts';
import { sampleTrack } from './sampling.ts';

export const NO_CHANGE: Readonly<NodePose> = /* @__PURE__ */ createPose();

// Scratch, good within one call.
const sampled = /* @__PURE__ */ createPose();
const first = /* @__PURE__ */ createPose();
const blended = /* @__PURE__ */ createPose();
const turn: Quat = { x: 0, y: 0, z: 0, w: 1 };
const numbers = [0, 0, 0, 0];

/** Takes one node's pose from what lies beneath the clips to what they give, as the view does for all nodes. */
export function applyMix(pose: NodePose, node: number, mix: Mix, { clips }: ModelData): void {
  for (let i = 0; i < mix.count;) {
    const layer = mix.layers[i]!;
    const { weight, additive, mask } = mix.layerAt(layer);
    let total = 0;
    for (; i < mix.count && mix.layers[i] === layer; i++) {
      if (mask && !mask[node]) continue;
      const clip = clips[mix.clips[i]!]!;
      const share = mix.weights[i]!;
      if (additive) {
        samplePose(clip, node, mix.times[i]!, copyPose(NO_CHANGE, sampled));
        samplePose(clip, node, -Infinity, copyPose(NO_CHANGE, first));
        addPose(pose, sampled, first, share * weight);
      } else {
        samplePose(clip, node, mix.times[i]!, copyPose(pose, sampled));
        if (total === 0) copyPose(sampled, blended);
        total += share;
        mixPose(blended, sampled, share / total);
      }
    }
    if (total > 0) mixPose(pose, blended, total * weight);
  }
}

export function copyPose(pose: Readonly<NodePose>, out: NodePose): NodePose {
  Vec3.copy(pose, out);
  Quat.copy(pose.rotation, out.rotation);
  Vec3.copy(pose.scale, out.scale);
  return out;
}

export function mixPose(pose: NodePose, toward: Readonly<NodePose>, t: number): void {
  Vec3.lerp(pose, toward, t, pose);
  Quat.slerp(pose.rotation, toward.rotation, t, pose.rotation);
  Vec3.lerp(pose.scale, toward.scale, t, pose.scale);
}

/** Adds `weight` of the difference between `base` and `given`. */
export function addPose(
  pose: NodePose,
  given: Readonly<NodePose>,
  base: Readonly<NodePose>,
  weight: number,
): void {
  Vec3.addScaled(Vec3.addScaled(pose, given, weight, pose), base, -weight, pose);
  Quat.multiply(Quat.invert(base.rotation, turn), given.rotation, turn);
  Quat.multiply(pose.rotation, Quat.slerp(NO_CHANGE.rotation, turn, weight, turn), pose.rotation);
  pose.scale.x *= growth(given.scale.x, base.scale.x, weight);
  pose.scale.y *= growth(given.scale.y, base.scale.y, weight);
  pose.scale.z *= growth(given.scale.z, base.scale.z, weight);
}

function growth(given: number, base: number, weight: number): number {
  return base === 0 ? 1 : lerp(1, given / base, weight);
}

/** Sets the parts of `out` that the clip has tracks for. */
function samplePose({ tracks }: ModelDataClip, node: number, time: number, out: NodePose): void {
  for (const track of tracks!) {
    if (track.node !== node) continue;
    sampleTrack(track, time, numbers);
    if (track.property === 'rotation')
      Quat.set(out.rotation, numbers[0]!, numbers[1]!, numbers[2]!, numbers[3]!);
    else Vec3.set(track.property === 'scale' ? out.scale : out, numbers[0]!, numbers[1]!, numbers[2]!);
  }
}
