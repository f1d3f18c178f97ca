import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as tw from 'tickwright';
import { AnimationLayer, Animator, BoneOverride, Sprite, SpriteAnimator, Transform2 } from 'tickwright';
import { decodeModel } from '../../../src/core/formats/index.ts';
import { createNullDevice } from '../../../src/view/gpu/null/index.ts';
import { Rig } from '../../view/posing/rig.ts';
import { rig } from '../../view/screens/rig.ts';
import { cookedPuppet, GAIT, grid, puppet } from './puppet.ts';

test("keyframes and sprite clips in the view's own world follow frame time, and are heard there", () => {
  const keys = [
    [0, 0],
    [1, 8],
  ];
  const Rise = tw.keyframes('Rise', { tracks: [tw.track(Transform2, 'y', keys)] });
  const { presenter, frame, game } = rig(createNullDevice());
  const label = frame.spawn(Transform2, Rise, Sprite({ image: grid }), SpriteAnimator({ to: 7, rate: 4 }));
  frame.on(tw.ClipEnded, ({ entity }) => frame.despawn(entity));
  game.paused = true;
  for (const dt of [0.25, 0.375]) presenter.frame(1, dt);
  expect([frame.get(label, Transform2).y, frame.get(label, Sprite).frame]).toEqual([5, 2]);
  for (const dt of [0.5, 0]) presenter.frame(1, dt);
  expect(frame.isAlive(label)).toBe(false);
});

test('the rules find a bone where the view draws it', () => {
  const fraction = fc.integer({ min: 0, max: 10 }).map((tenths) => tenths / 10);
  const clip = fc.constantFrom('Walk', 'Run', 'Turn', 'Wave', 'Pose', '');
  const layer = fc.record({
    clip,
    time: fraction,
    weight: fraction,
    additive: fc.boolean(),
    mask: fc.subarray(['chest', 'hand']),
  });
  const override = fc.record({ mode: fc.constantFrom('replace', 'add'), weight: fraction });
  const scene = fc.tuple(clip, fraction, fc.array(layer, { maxLength: 2 }), fc.option(override, { freq: 2 }));
  fc.assert(
    fc.property(scene, ([next, x, layers, overridden]) => {
      const posing = new Rig();
      const { world, places } = posing;
      posing.load({ handle: puppet, model: decodeModel(cookedPuppet.file), data: cookedPuppet.data });
      const { root, n1, n2 } = posing.spawn(cookedPuppet, Animator({ blend: GAIT, x: x * 4, time: 0.3 }));
      for (const fields of layers) world.spawn(tw.childOf(root), AnimationLayer(fields));
      const bent = {
        position: x > 0.5 ? { x } : null,
        rotation: tw.Quat.fromEuler(0.3, 1, 0),
        scale: { y: 2 },
      };
      if (overridden) world.add(n1, BoneOverride({ ...overridden, ...bent }));
      posing.tick();
      posing.tick(() => tw.play(world, root, next, { time: 0.4, fade: 0.05 }));
      posing.frame();
      const drawn = places.matrixOf(n2);
      tw.animatedMatrix(world, n2).forEach((value, i) => expect(value).toBeCloseTo(drawn[i], 2));
    }),
    { seed: 1, numRuns: 40 },
  );
});
