import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import * as tw from 'tickwright';
import { Animator, BoneOverride, Quat, Transform3, Vec3 } from 'tickwright';
import * as physics from '../../../../src/physics3.ts';
import {
  Collider3,
  getUp,
  goLimp,
  Joint3,
  Limb,
  limbOf,
  Ragdoll,
  RigidBody3,
} from '../../../../src/physics3.ts';
import { carryWorld, SaveFile, writeSave } from '../../../../src/sim/save/index.ts';
import { simulateOnline } from '../../../../src/tools/testing/index.ts';
import { thrownBy } from '../../../support/errors.ts';
import { CORPUS } from '../../../support/projects.ts';
import { sourceOf } from '../../scene/staging.ts';
import { dataOf, DUMMY, studio, thing } from './studio.ts';

const DATA = await dataOf(DUMMY, { ragdoll: {} });

const namesOf = (data) =>
  data.limbs.map(({ node }) => data.entities.find(({ id }) => id === `n${node}`).name);

/** A dummy on a floor, beside a twin that only plays the clip. */
function scene(ragdoll, { clip = 'Idle', at, data = DATA } = {}) {
  const game = studio(data);
  const { world } = game;
  game.floor();
  const [dummy, twin] = [Ragdoll(ragdoll), Transform3(at)].map((more) =>
    game.spawn(Transform3(at), Animator({ clip }), more),
  );
  const boneAt = (name, root = dummy) => tw.animatedPosition(world, tw.boneOf(world, root, name));
  const limb = (name) => world.get(dummy, Ragdoll).limbs.find((one) => world.get(one, Limb).bone === name);
  /** How far the farthest bone is from where the clip has it. */
  const stray = () =>
    Math.max(...namesOf(data).map((name) => Vec3.distance(boneAt(name), boneAt(name, twin))));
  return { ...game, dummy, twin, boneAt, limb, stray, ragdoll: () => world.write(dummy, Ragdoll) };
}

describe('cooking', () => {
  test('finds the limbs, with hinges for knees and elbows and masses that add up', async () => {
    const names = namesOf(DATA);
    expect(names).toHaveLength(11);
    expect(names.filter((_, nth) => DATA.limbs[nth].joint?.type === 'hinge').toSorted()).toEqual([
      'leftForearm',
      'leftShin',
      'rightForearm',
      'rightShin',
    ]);
    const axisOf = (name) => Math.round(DATA.limbs[names.indexOf(name)].joint.axis.x);
    expect([axisOf('leftShin'), axisOf('leftForearm')]).toEqual([1, -1]);
    expect(DATA.limbs.reduce((sum, { share }) => sum + share, 0)).toBeCloseTo(1, 4);
    expect(Object.keys(await dataOf(DUMMY, {}))).toEqual(['entities', 'clips', 'variants', 'bounds']);
  });

  test("takes the sidecar's bones and tuning, and refuses what it can't use", async () => {
    const limbs = [{ bone: 'head', radius: 0.3, share: 0.1, joint: 'hinge', max: 0.5 }];
    const data = await dataOf(DUMMY, { ragdoll: { bones: ['head', 'leftThigh', 'chest'], limbs } });
    expect(namesOf(data)).toEqual(['hips', 'leftThigh', 'chest', 'head']);
    expect(data.limbs[3]).toMatchObject({
      share: 0.1,
      capsule: { radius: 0.3 },
      joint: { type: 'hinge', max: 0.5 },
    });
    await expect(dataOf(DUMMY, { ragdoll: { limbs: [{ bone: 'haed' }] } })).rejects.toThrow(
      /ragdoll.limbs.0.bone.*mean "head"/,
    );
    await expect(dataOf(DUMMY, { ragdoll: { bones: ['head'] } })).rejects.toThrow('has 1 limbs');
  });
});

test.each([false, true])('online, everyone sees a ragdoll fall (predicted: %s)', async (predicted) => {
  const Controls = tw.actions({ fall: tw.button({}) });
  const fall = tw.system('fall', [Ragdoll], (tick, _, hero) => {
    if (tick.input(Controls).fall.pressed) goLimp(tick, hero);
  });
  const systems = [fall, physics.physics3, physics.ragdolls];
  const rules = tw.rules({
    actions: Controls,
    join: (tick, player) => void tick.spawn(thing, tw.Owner({ player }), Ragdoll),
    systems: predicted ? tw.predict(systems) : systems,
    online: tw.online({ replicate: [Transform3] }),
  });
  const project = { ...sourceOf({ 'thing.model': DATA }), id: 'p', tickRate: 60, fingerprint: 'f', rules };
  const match = await simulateOnline(project, { clients: [{}, { spectate: true }] });
  match.step(15).clients[0].press('fall');
  match.step(20);
  expect(match.clients.map((client) => client.count(BoneOverride))).toEqual([11, 11]);
});

describe('a limp ragdoll', () => {
  test('falls with the speed that it had, within its limits, sleeps, and is shown where its bodies are', () => {
    const at = { rotation: Quat.fromEuler(0, 1, 0), scale: { x: 1.5, y: 1.5, z: 1.5 } };
    const { world, dummy, run, act, limb, boneAt, ragdoll } = scene({}, { clip: 'Run', at });
    run(3, () => (world.write(dummy, Transform3).x += 3 / 60));
    expect(world.count([RigidBody3])).toBe(0);
    act((tick) => goLimp(tick, dummy, { z: 1 }));
    expect(world.get(limb('hips'), RigidBody3).velocity).toMatchObject({
      x: expect.closeTo(3, 0),
      z: expect.closeTo(1, 0),
    });
    run(300);
    expect([ragdoll().speed, world.get(limb('head'), RigidBody3).asleep]).toEqual([0, true]);
    for (const name of namesOf(DATA)) {
      expect(Vec3.distance(boneAt(name), world.get(limb(name), Transform3))).toBeLessThan(1e-4);
      expect(boneAt(name).y).toSatisfy((y) => y > 0 && y < 0.7);
      const { min, max } = world.find(limb(name), Joint3) ?? {};
      if (name !== 'hips')
        expect(physics.jointPosition3(world, limb(name))).toSatisfy(
          (angle) => angle > min - 0.1 && angle < max + 0.1,
        );
    }
    expect(world.get(dummy, Transform3).toJSON()).toMatchObject({
      x: expect.closeTo(boneAt('hips').x),
      y: expect.closeTo(0, 1),
    });
    expect(boneAt('hips').x).toBeGreaterThan(1);
  });

  test.each([
    ['front', 3],
    ['back', -3],
  ])('gets up from its %s with no jump, facing the way that it rises', (side, push) => {
    const { world, dummy, run, act, boneAt, limb } = scene(
      { fade: 0.2 },
      { at: { rotation: Quat.fromEuler(0, 2, 0) } },
    );
    act((tick) => goLimp(tick, dummy));
    for (const name of ['head', 'chest'])
      world.write(limb(name), RigidBody3).velocity = Vec3.rotate(
        { x: 0, y: 0, z: 2 * push },
        Quat.fromEuler(0, 2, 0),
      );
    run(90);
    const head = boneAt('head');
    const lying = Vec3.direction(boneAt('hips'), head);
    expect(act((tick) => getUp(tick, dummy))).toBe(side);
    expect(Vec3.distance(boneAt('head'), head)).toBeLessThan(0.05);
    expect(
      Vec3.dot(Vec3.rotate({ x: 0, y: 0, z: Math.sign(push) }, world.get(dummy, Transform3).rotation), lying),
    ).toBeGreaterThan(0.8);
    run(12);
    expect([boneAt('head').y, world.count([Limb]), world.count([BoneOverride])]).toEqual([
      expect.closeTo(1.26, 1),
      0,
      0,
    ]);
  });

  test('passes through its own capsule, and leaves that where it is', () => {
    const { world, dummy, run, boneAt } = scene({ mode: 'limp' });
    world.add(
      dummy,
      Collider3({ shape: 'capsule', height: 1.8, offset: { y: 0.91 } }),
      physics.RigidCharacter3,
    );
    run(10);
    expect(Vec3.distance(boneAt('hips'), { x: 0, y: 0.65, z: 0 })).toBeLessThan(0.15);
    expect(Vec3.length(world.get(dummy, Transform3))).toBeLessThan(0.01);
  });

  test('teleports, stops, hides and goes with its entity', () => {
    const { world, dummy, run, act, limb } = scene({ mode: 'limp' }, { at: { y: 9 } });
    const hips = () => Vec3.copy(world.get(limb('hips'), Transform3));
    run(2);
    act((tick) => tw.teleport(tick, dummy, { x: 20 }));
    expect(hips().x).toBeCloseTo(20, 1);
    act((tick) => tick.add(dummy, tw.TimeScale({ scale: 0 })));
    const held = hips();
    run(5);
    expect(Vec3.distance(hips(), held)).toBeLessThan(1e-3);
    act((tick) => tick.setActive(dummy, false));
    expect(world.count([Limb])).toBe(0);
    act((tick) => tick.setActive(dummy, true));
    expect(world.count([Limb])).toBe(11);
    act((tick) => tick.remove(dummy, Ragdoll));
    expect([Limb, BoneOverride].map((kind) => world.count([kind, tw.includeInactive]))).toEqual([0, 0]);
  });
});

describe('with its clips', () => {
  test('a driven ragdoll keeps to them, gives to a blow, and recovers', () => {
    const { dummy, run, act, stray } = scene({ mode: 'driven' }, { clip: 'Cheer' });
    run(40, () => expect(stray()).toBeLessThan(0.08));
    act((tick) => physics.applyImpulse3(tick, limbOf(tick, dummy, 'head'), { x: 200, y: 0, z: 0 }));
    run(3);
    expect(stray()).toBeGreaterThan(0.12);
    run(40);
    expect(stray()).toBeLessThan(0.08);
  });

  test('a fallen one shows as much as its weight says, and its muscles lift it back', () => {
    const { run, boneAt, ragdoll } = scene({ mode: 'limp', weight: 0 });
    run(90);
    expect(boneAt('head').y).toBeGreaterThan(1.1);
    ragdoll().weight = 1;
    run(1);
    expect(boneAt('head').y).toBeLessThan(0.6);
    run(90, (tick) =>
      Object.assign(ragdoll(), {
        mode: 'driven',
        strength: Math.min(1, tick / 45),
        balance: Math.min(1, tick / 45),
      }),
    );
    expect(boneAt('head').y).toBeCloseTo(1.26, 1);
  });

  test('with no balance it falls, and its joints still play', () => {
    const { world, run, limb, boneAt } = scene(
      { mode: 'driven', balance: 0 },
      { clip: 'Run', at: { y: 20 } },
    );
    const bends = [];
    run(1);
    run(60, () => bends.push(physics.jointPosition3(world, limb('leftShin'))));
    expect(boneAt('hips').y).toBeCloseTo(20.7 - 4.9, 0);
    expect(Math.max(...bends.slice(25)) - Math.min(...bends.slice(25))).toBeGreaterThan(1.1);
  });

  test('a kinematic one can be hit by a ray, and a loose arm hangs from it', () => {
    const { world, run, stray, boneAt, twin, ragdoll } = scene({ mode: 'kinematic' }, { clip: 'Cheer' });
    run(5);
    const { body } = physics.castRay3(world, { x: 0, y: 1.45, z: 5 }, { x: 0, y: 0, z: -1 });
    expect([world.get(body, Limb).bone, stray()]).toEqual(['head', 0]);
    ragdoll().loose = ['leftArm'];
    run(60);
    const drop = (name) => boneAt(name, twin).y - boneAt(name).y;
    expect(drop('leftForearm')).toBeGreaterThan(0.2);
    expect(drop('rightForearm')).toBe(0);
  });
});

test('a run that is restored at every tick equals one that never was, through every mode', () => {
  const script = {
    3: (tick, dummy) => (tick.write(dummy, Ragdoll).mode = 'kinematic'),
    8: (tick, dummy) => (tick.write(dummy, Ragdoll).mode = 'driven'),
    20: (tick, dummy) => goLimp(tick, dummy, { x: 2, y: 1 }),
    60: getUp,
    66: goLimp,
    75: (tick, dummy) => tick.despawn(dummy),
  };
  const [straight, bent] = [0, 1].map(() => scene({}, { clip: 'Run' }));
  for (let number = 0; number < 78; number++) {
    const advance = ({ act, dummy }) => act((tick) => script[number]?.(tick, dummy));
    const snapshot = bent.simulation.snapshot();
    bent.act((tick) => goLimp(tick, bent.twin, { y: 5 }));
    bent.simulation.restore(snapshot);
    [straight, bent].forEach(advance);
    expect(straight.world.diff(bent.world)).toBeUndefined();
    if (number === 59) expect(straight.boneAt('head').y).toBeLessThan(0.6);
  }
  expect(straight.world.count([Limb])).toBe(0);
});

test.each(['kinematic', 'driven', 'limp'])('a %s one goes on after a load as after a hot reload', (mode) => {
  const { simulation, world, run, boneAt, ragdoll } = scene({ mode }, { clip: 'Run' });
  const { rules } = simulation;
  const project = { id: 'studio', tickRate: 60, rules };
  run(20);
  const bytes = writeSave(world, project, { tick: 20, time: 0, summary: null });
  const rebuilt = [new SaveFile(bytes, project, 'slot').revive(), carryWorld(world, rules, rules)];
  run(10);
  const [head, limbs] = [boneAt('head'), [...ragdoll().limbs]];
  const hashes = rebuilt.map(({ snapshot }) => {
    simulation.restore(snapshot);
    run(10);
    expect(Vec3.distance(boneAt('head'), head)).toBeLessThan(0.1);
    expect(world.all([Limb])).toEqual(limbs);
    return simulation.hash();
  });
  expect(hashes[0]).toBe(hashes[1]);
});

test('mistakes name their remedies', async () => {
  const codeOf = (...settings) => thrownBy(() => scene(...settings).run(1)).cause.code;
  expect(codeOf({ mode: 'limp' }, { data: await dataOf(DUMMY, {}) })).toBe('ragdoll-not-cooked');
  expect(codeOf({ mode: 'limp' }, { at: { scale: { y: 2 } } })).toBe('ragdoll-invalid');
  expect(codeOf({ mode: 'driven', strength: NaN })).toBe('ragdoll-invalid');
  expect(codeOf({ mode: 'driven', loose: ['tail'] })).toBe('node-unknown');
});

test.skipIf(!CORPUS).each([
  ['KayKitKnight/Knight.glb', 'Idle', 1],
  ['Fox/glTF-Binary/Fox.glb', 'Survey', 0.01],
])('%s needs no tuning to stand, to fall and to lie still', async (path, clip, size) => {
  const data = await dataOf(readFileSync(join(CORPUS, 'gltf', path)), { ragdoll: {}, boneClips: [clip] });
  const { run, stray, ragdoll } = scene(
    { mode: 'driven' },
    { clip, data, at: { scale: Vec3.create(size, size, size) } },
  );
  run(20);
  expect(stray()).toBeLessThan(0.1);
  ragdoll().mode = 'limp';
  for (let ticks = 0; ticks === 0 || ragdoll().speed > 0; ticks++, run(1))
    expect([ticks < 600, ragdoll().speed < 5]).toEqual([true, true]);
  expect(stray()).toBeGreaterThan(0.3);
});
