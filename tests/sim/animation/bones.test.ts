import { describe, expect, test } from 'vitest';
import {
  animatedMatrix,
  animatedPosition,
  AnimationLayer,
  Animator,
  boneOf,
  BoneOverride,
  childOf,
  copy,
  Mat4,
  onBone,
  play,
  Quat,
  reparent,
  Transform3,
  Vec3,
  worldPosition3,
} from 'tickwright';
import { codeOf, thrownBy } from '../../support/errors.ts';
import { cookGltf } from '../../tools/cook/models/support.ts';
import { GAIT, place, PUPPET_FILE, PUPPET_SETTINGS, rounded, theatre } from './puppet.ts';

const yawOf = ({ rotation }) => rounded(Quat.toEuler(rotation).y);
const quarter = (axis) => Quat.fromAxisAngle({ x: 0, y: 0, z: 0, [axis]: 1 }, Math.PI / 2);

describe('root motion', () => {
  function after(ticks, fields, transform = {}) {
    const { world, spawn, step } = theatre();
    const actor = spawn(Animator(fields), Transform3(transform));
    step(ticks);
    return copy(world.get(actor, Transform3));
  }

  test.for([
    [{ clip: 'Walk' }, 150, [0, 0, 2.5]],
    [{ clip: 'Walk', speed: -2 }, 75, [0, 0, -2.5]],
    [{ clip: 'Walk', speed: 150 }, 3, [0, 0, 7.5]],
    [{ clip: 'Walk', loop: false }, 150, [0, 0, 1]],
    [{ clip: 'Walk', weight: 0.5 }, 60, [0, 0, 0.5]],
    [{ clip: 'Idle' }, 30, [0, 0, 0]],
    [{ blend: GAIT, x: 2.5 }, 90, [0, 0, 3]],
  ])('with %o, after %i ticks, reaches %j', ([fields, ticks, position]) => {
    expect(place(after(ticks, fields))).toEqual(position);
  });

  test("follows the entity's rotation and scale", () => {
    const transform = { x: 1, rotation: quarter('y'), scale: { z: 3 } };
    expect(place(after(60, { clip: 'Walk' }, transform))).toEqual([4, 0, 0]);
  });

  test.for([1, 7, 180, -1, -180])('turns the entity, and goes the same way at the speed %i', (speed) => {
    const at = after(Math.abs(1260 / speed), { clip: 'Turn', speed });
    // Each lap is one side of a square.
    expect([place(at), yawOf(at)]).toEqual(speed > 0 ? [[0, 0, 1], 1.571] : [[1, 0, 0], -1.571]);
  });

  test('changes pace evenly through a fade', () => {
    const { world, spawn, step } = theatre({ tickRate: 10 });
    const actor = spawn(Animator({ clip: 'Walk', rootMotion: false, fade: 0.3 }));
    step();
    play(world, actor, 'Run');
    const paces = [1, 2, 3, 4].map(() => (step(), world.get(actor, Animator).motion.z));
    expect([rounded(paces), place(world.get(actor, Transform3))]).toEqual([
      [0.2, 0.3, 0.4, 0.4],
      [0, 0, 0],
    ]);
  });
});

describe('a bone', () => {
  function posed(fields, options) {
    const game = theatre(options);
    const actor = game.spawn(Animator(fields), Transform3({ x: 10 }));
    const hand = boneOf(game.world, actor, 'hand');
    return { ...game, actor, hand, reach: () => place(animatedPosition(game.world, hand)) };
  }

  test('is where its clips put it, with what it holds, while its Transform3 stays at rest', () => {
    const { world, actor, hand, step, reach } = posed({ clip: 'Wave', loop: false });
    const sword = world.spawn(Transform3({ x: 1 }), onBone(world, actor, 'hand'));
    step(30);
    expect(reach()).toEqual([10.707, 2.707, 0]);
    step(30);
    expect(place(animatedPosition(world, sword))).toEqual([10, 7, 0]);
    expect(place(Mat4.transformVector(animatedMatrix(world, hand), Vec3.create(0, 1, 0)))).toEqual([
      -2, 0, 0,
    ]);
    expect(place(worldPosition3(world, hand))).toEqual([11, 2, 0]);
  });

  test('counts root motion once', () => {
    const { step, reach } = posed({ clip: 'Turn' });
    step(30);
    expect(reach()).toEqual([10.707, 2, -0.207]);
  });

  test.for([
    [{ clip: 'Wave', time: 1, weight: 0.5 }, [12.121, 4.121, 0]],
    [{ clip: 'Wave', time: 1, except: ['chest'] }, [13, 2, 0]],
    [{ clip: 'Wave', time: 1, additive: true }, [10, 5, 0]],
    [{ clip: 'Pose', additive: true }, [13, 2, 0]],
  ])('under the layer %o is at %j', ([layer, position]) => {
    const { world, actor, step, reach } = posed({ clip: 'Pose' });
    world.spawn(childOf(actor), AnimationLayer({ ...layer, speed: 0, loop: false }));
    step();
    expect(reach()).toEqual(position);
  });

  test.for([
    [{}, { rotation: quarter('y') }, [10, 2, -1]],
    [{ weight: 0.5 }, { position: { y: 3 }, rotation: {} }, [10.707, 3.707, 0]],
    [{ mode: 'add' }, { rotation: quarter('z') }, [9, 2, 0]],
    [{ mode: 'add', weight: 0 }, { position: { y: 5 } }, [10, 3, 0]],
  ])('under the override %o is moved by %o', ([override, parts, position]) => {
    const { world, actor, reach } = posed({ clip: 'Wave', time: 1, loop: false });
    world.add(boneOf(world, actor, 'chest'), BoneOverride({ ...override, ...parts }));
    expect(reach()).toEqual(position);
    world.remove(boneOf(world, actor, 'chest'), BoneOverride);
    expect(reach()).toEqual([10, 3, 0]);
  });

  test('that is overridden gives its model an Animator', () => {
    const { world, spawn, step } = theatre();
    const actor = spawn();
    world.add(boneOf(world, actor, 'chest'), BoneOverride({ rotation: quarter('z') }));
    step();
    expect(place(animatedPosition(world, boneOf(world, actor, 'hand')))).toEqual([0, 3, 0]);
  });

  test('picks up and drops an entity without moving it, and must be cooked for that', () => {
    const { world, actor, hand } = posed({ clip: 'Wave', time: 1, loop: false });
    const sword = world.spawn(Transform3({ x: 3, y: 4, z: 5 }));
    for (const parent of [hand, null]) {
      reparent(world, sword, parent);
      expect([world.parentOf(sword), place(animatedPosition(world, sword))]).toEqual([parent, [3, 4, 5]]);
    }
    expect(codeOf(() => reparent(world, sword, boneOf(world, actor, 'leg')))).toBe('bone-not-cooked');
    expect(world.parentOf(sword)).toBe(null);
  });

  test("of a model that rides on another's follows both", () => {
    const { world, actor, spawn } = posed({ clip: 'Pose' });
    const rider = spawn(Animator({ clip: 'Wave', time: 1, loop: false }), onBone(world, actor, 'hand'));
    expect(place(animatedPosition(world, boneOf(world, rider, 'hand')))).toEqual([13, 5, 0]);
  });

  test('that is unknown, gone or not cooked is an error', async () => {
    const { data } = await cookGltf(PUPPET_FILE, { ...PUPPET_SETTINGS, boneClips: ['Idle'] });
    const { world, actor, hand, reach } = posed({ clip: 'Wave' }, { files: { 'thing.model': data } });
    expect(thrownBy(() => onBone(world, actor, 'hnad')).message).toContain('"hand"? [node-unknown]');
    expect(thrownBy(reach).message).toMatch(/during "Wave".*boneClips.*bone-not-cooked/);
    world.add(actor, Animator({ clip: 'Idle' }));
    expect(reach()).toEqual([11, 2, 0]);
    expect(thrownBy(() => animatedPosition(world, boneOf(world, actor, 'leg'))).message).toMatch(
      /"leg".*bone-not-cooked/,
    );
    world.despawn(hand);
    expect(codeOf(() => boneOf(world, actor, 'hand'))).toBe('entity-stale');
  });
});
