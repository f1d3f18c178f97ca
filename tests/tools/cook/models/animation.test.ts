import { describe, expect, test } from 'vitest';
import { Mat4, Quat, Vec3 } from '../../../../src/core/math/index.ts';
import { sampleTrack } from '../../../../src/sim/animation/index.ts';
import { about, animatedGltf, cookedPuppet, PUPPET_FILE } from '../../../sim/animation/puppet.ts';
import { cookGltf, rounded } from './support.ts';

test('with no sidecar, the rules get only names and durations', async () => {
  const { data } = await cookGltf(PUPPET_FILE);
  expect([data.clips[2], data.bones]).toEqual([{ name: 'Run', duration: 0.5 }, undefined]);
});

test("a sidecar adds sorted events, motion for the clips that have any, and the tracks of bones' ancestors", () => {
  const { clips, bones } = cookedPuppet.data;
  expect(bones.toSorted()).toEqual([0, 1, 2]);
  expect(clips[0]).toEqual({ name: 'Idle', duration: 2, tracks: [] });
  expect(clips[1]).toEqual({
    name: 'Walk',
    duration: 1,
    events: [
      { time: 0.25, name: 'left' },
      { time: 0.75, name: 'right' },
    ],
    motion: { times: [0, 1], values: [0, 0, 0, 0, 0, 0, 1, 0] },
    tracks: [{ node: 0, property: 'translation', interpolation: 'linear', times: [0], values: [0, 1, 0] }],
  });
});

describe('root motion, with what is left in the clip, gives the motion in the file', () => {
  const TIMES = [0, 1, 2, 3];
  const places = [
    [10, 20, 90],
    [40, -30, 100],
    [0, 70, 80],
    [-50, 0, 95],
  ];
  const turns = [0.2, 2, 4, 6].map((angle, key) =>
    Object.values(Quat.multiply(Quat.create(...about('z', angle)), Quat.create(...about('x', key / 5)))),
  );
  const withTangents = (values) => values.flatMap((value) => [value.map(() => 0), value, value.map(() => 0)]);

  function matrixAt({ tracks }, time) {
    const [position, rotation] = tracks.map((track) => {
      const value = [];
      sampleTrack(track, time, value);
      return value;
    });
    return Mat4.compose(Vec3.create(...position), Quat.create(...rotation), Vec3.create(1, 1, 1));
  }

  test.for([
    ['LINEAR', ['x', 'z'], 0.01],
    ['LINEAR', ['x', 'y', 'z', 'yaw'], 0.01],
    ['LINEAR', ['z', 'yaw'], -0.01],
    ['STEP', ['x', 'z', 'yaw'], 0.01],
    ['CUBICSPLINE', ['x', 'z', 'yaw'], 0.01],
  ])('for %s keys on %j, under a Z-up parent whose X is scaled by %f', async ([sort, axes, scaleX]) => {
    const armature = { rotation: about('x', -Math.PI / 2), scale: [scaleX, 0.01, 0.01], children: [1] };
    const shaped = sort === 'CUBICSPLINE' ? withTangents : (values) => values;
    const file = animatedGltf([armature, { name: 'hips' }], {
      Roam: [
        [1, 'translation', TIMES, shaped(places), sort],
        [1, 'rotation', TIMES, shaped(turns), sort],
      ],
    });
    const [original] = (await cookGltf(file)).model.clips;
    const { model, data } = await cookGltf(file, {
      scene: null,
      rootMotion: { node: 'hips', axes, clips: [] },
    });
    const parent = Mat4.compose(
      Vec3.create(),
      Quat.create(...armature.rotation),
      Vec3.create(...armature.scale),
    );
    const { times, values } = data.clips[0].motion;
    const start = Mat4.multiply(parent, matrixAt(original, 0));

    for (const time of [...TIMES, ...(sort === 'LINEAR' ? [] : [0.5, 1.75])]) {
      const key = times.findLastIndex((one) => one <= time);
      const [x, y, z, yaw] = values.slice(key * 4);
      const motion = Mat4.compose({ x, y, z }, Quat.fromEuler(0, yaw, 0), Vec3.create(1, 1, 1));
      const inPlace = Mat4.multiply(parent, matrixAt(model.clips[0], time));
      const wanted = Mat4.multiply(parent, matrixAt(original, time));
      Mat4.multiply(motion, inPlace).forEach((value, i) => expect(value).toBeCloseTo(wanted[i], 4));
      if (axes.includes('x'))
        expect(rounded([inPlace[12], inPlace[14]])).toEqual(rounded([start[12], start[14]]));
    }
    expect(values.at(-1)).toBeCloseTo(axes.includes('yaw') ? 5.8 * Math.sign(scaleX) : 0, 4);
  });
});

test('a root that never moves gets a warning', async () => {
  const rootMotion = { node: 'chest', axes: ['x', 'z'], clips: [] };
  const { warnings } = await cookGltf(PUPPET_FILE, { scene: null, rootMotion });
  expect(warnings).toEqual(['No clip moves the node "chest" along x, z, so there is no root motion.']);
});
