import { includeInactive } from '../../../src/core/ecs/index.ts';
import { lerp, Mat4, Quat, Vec3 } from '../../../src/core/math/index.ts';
import { Animator, BoneOverride, Mix, mixOf, sampleTrack } from '../../../src/sim/animation/index.ts';
import { Model, MorphWeights } from '../../../src/sim/appearance/index.ts';
import { Transform3 } from '../../../src/sim/transform/index.ts';

const NEUTRAL = { translation: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1], weights: [] };
const quat = (values) => Quat.normalize(Quat.create(...values));
const vec = (values) => Vec3.create(...values);
const numbers = ({ x, y, z, w }) => (w === undefined ? [x, y, z] : [x, y, z, w]);

function poseOf({ x = 0, y = 0, z = 0, rotation = Quat.create(), scale = vec([1, 1, 1]) } = {}) {
  return { translation: [x, y, z], rotation: numbers(rotation), scale: numbers(scale), weights: [] };
}

function mix(from, to, t, turn = Quat.slerp) {
  const each = (part) => to[part].map((value, i) => lerp(from[part][i] ?? 0, value, t));
  const rotation = numbers(turn(quat(from.rotation), quat(to.rotation), t));
  return { translation: each('translation'), rotation, scale: each('scale'), weights: each('weights') };
}

function add(pose, to, base, t) {
  const each = (part) => to[part].map((value, i) => pose[part][i] + (value - base[part][i]) * t);
  const turn = Quat.multiply(Quat.invert(quat(base.rotation)), quat(to.rotation));
  return {
    translation: each('translation'),
    rotation: numbers(Quat.multiply(quat(pose.rotation), Quat.slerp(Quat.create(), turn, t))),
    scale: pose.scale.map((value, i) => value * lerp(1, to.scale[i] / base.scale[i], t)),
    weights: each('weights'),
  };
}

function sampled({ tracks }, node, time, beneath) {
  const pose = { ...beneath };
  for (const track of tracks) if (track.node === node) sampleTrack(track, time, (pose[track.property] = []));
  return pose;
}

/** What a rig should show, worked out afresh for each question in the plainest way. */
export class Plain {
  /** By entity. The test deletes one that jumps. */
  before = new Map();
  overrides = new Map();

  constructor(rig) {
    this.rig = rig;
    this.world = rig.world;
  }

  keep() {
    this.before.clear();
    this.world.each([Transform3, includeInactive], (at, entity) => this.before.set(entity, poseOf(at)));
  }

  matrixOf(entity) {
    const parent = this.world.parentOf(entity);
    const local = this.localOf(entity);
    return parent === null ? local : Mat4.multiply(this.matrixOf(parent), local);
  }

  localOf(entity) {
    const pose = this.poseOf(entity);
    const {
      offset,
      rotation = quat(pose.rotation),
      turn = Quat.create(),
      scale = 1,
    } = this.overrides.get(entity) ?? {};
    const position = Vec3.add(vec(pose.translation), { x: 0, y: 0, z: 0, ...offset });
    return Mat4.compose(
      position,
      Quat.multiply(rotation, turn),
      vec(pose.scale.map((value) => value * scale)),
    );
  }

  poseOf(entity) {
    const { world, rig } = this;
    const now = poseOf(world.find(entity, Transform3));
    const before = (world.isActive(entity) && this.before.get(entity)) || now;
    const weights = [0, 1].map((i) => world.find(entity, MorphWeights)?.weights[i] ?? 0);
    const own = { ...mix(before, now, 1 - rig.places.lag, Quat.nlerp), weights };
    const root = world.all([Animator, Model]).find((one) => world.get(one, Model).nodes.includes(entity));
    const { model, nodes } = world.find(root ?? null, Model) ?? {};
    if (!rig.models.has(model)) return own;

    const node = nodes.indexOf(entity);
    const bone = world.find(entity, BoneOverride);
    const pose = this.#play(root, rig.models.get(model).clips, node, own);
    if (!bone) return pose;
    const wanted = { ...(bone.mode === 'add' ? NEUTRAL : pose) };
    if (bone.position) wanted.translation = numbers(bone.position);
    if (bone.rotation) wanted.rotation = numbers(bone.rotation);
    if (bone.scale) wanted.scale = numbers(bone.scale);
    const bent =
      bone.mode === 'add' ? add(pose, wanted, NEUTRAL, bone.weight) : mix(pose, wanted, bone.weight);
    return { ...bent, weights: pose.weights };
  }

  #play(root, clips, node, rest) {
    const { world, rig } = this;
    const playing = new Mix();
    mixOf(world, root, { read: world.read, tickRate: 60, tick: world.number, lag: rig.places.lag }, playing);
    const entries = Array.from({ length: playing.count }, (_, i) => ({
      clip: clips[playing.clips[i]],
      time: playing.times[i],
      weight: playing.weights[i],
      layer: playing.layers[i],
    }));
    let pose = rest;
    for (const layer of new Set(entries.map((entry) => entry.layer))) {
      const settings = playing.layerAt(layer);
      if (settings.mask && !settings.mask[node]) continue;
      let blended = pose;
      let sum = 0;
      for (const { clip, time, weight } of entries.filter(
        (entry) => entry.layer === layer && entry.weight > 0,
      )) {
        const at = (when) => sampled(clip, node, when, pose);
        if (settings.additive) pose = add(pose, at(time), at(0), weight * settings.weight);
        else blended = mix(blended, at(time), weight / (sum += weight));
      }
      pose = mix(pose, blended, sum * settings.weight);
    }
    return pose;
  }
}
