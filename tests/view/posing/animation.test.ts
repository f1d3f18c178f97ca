import { describe, expect, test } from 'vitest';
import { childOf, slotOf } from '../../../src/core/ecs/index.ts';
import { Quat, Random } from '../../../src/core/math/index.ts';
import { Box3 } from '../../../src/core/spatial/index.ts';
import { AnimationLayer, Animator, BoneOverride } from '../../../src/sim/animation/index.ts';
import {
  Geometry,
  Mesh,
  MeshInstance,
  Model,
  MorphWeights,
  Skin,
} from '../../../src/sim/appearance/index.ts';
import { Transform3 } from '../../../src/sim/transform/index.ts';
import { blender } from '../../../src/view/posing/blender.ts';
import { arm, modelOf, randomTurn, track, turnsOf } from './models.ts';
import { aboutY, Rig, rounded } from './rig.ts';

function start(figure, ...more) {
  const rig = new Rig();
  rig.load(figure);
  const ids = rig.spawn(figure, ...more);
  rig.frame();
  const placeOf = (entity) => rounded(rig.places.matrixOf(entity).subarray(12, 15));
  const handOf = (mesh = ids.n2) => rounded(rig.skinning(mesh, 1).subarray(12, 15));
  return { rig, world: rig.world, places: rig.places, placeOf, handOf, ...ids };
}

const lifted = (time) => Animator({ clip: 'lift', time, speed: 0 });
const evenly = (...clips) => Animator({ blend: clips.map((clip, x) => ({ clip, x })), x: 0.5 });

test('the corrected lerp stays within 0.0007 rad of slerp', () => {
  const random = new Random(1);
  const out = new Float64Array(4);
  let worst = 0;
  for (let i = 0; i < 3000; i++) {
    const [from, to] = [randomTurn(random), randomTurn(random)];
    const both = Float64Array.from(turnsOf(from, to));
    blender.weight = random.next();
    blender.turn(both, 0, both, 4, out, 0);
    worst = Math.max(worst, Quat.angleBetween(Quat.create(...out), Quat.slerp(from, to, blender.weight)));
  }
  expect(worst).toBeLessThan(0.0007);
});

describe('clips', () => {
  test('play between ticks, and never write to the world', () => {
    const { rig, world, handOf, n1 } = start(arm(), Animator({ clip: 'lift', speed: 60 }));
    rig.tick();
    rig.tick();
    const hash = world.hash();
    rig.frame(0.25);
    expect([handOf(), world.get(n1, Transform3).y, world.hash()]).toEqual([[1, 1.75, 0], 0, hash]);
  });

  test('blend the short way between each other, whatever lies beneath', () => {
    const facing = (radians) => [track(0, 'rotation', [0, 1], turnsOf(aboutY(radians), aboutY(radians)))];
    const { handOf } = start(arm({ clips: { left: facing(3), right: facing(-3) } }), evenly('left', 'right'));
    expect(handOf()).toEqual([-1, 0, 0]);
  });

  test("blend a node that only one of them moves with that node's own transform", () => {
    const clips = {
      up: [track(1, 'translation', [1], [1, 4, 0])],
      other: [track(0, 'translation', [1], [0, 0, 2])],
    };
    const { rig, handOf, n1 } = start(arm({ clips }), evenly('up', 'other'));
    expect(handOf()).toEqual([1, 2, 1]);
    rig.tick((world) => (world.write(n1, Transform3).x = 3));
    rig.frame();
    expect(handOf()).toEqual([2, 2, 1]);
  });

  test.each([
    [{}, [2, 0, 8]],
    [{ weight: 0.5 }, [1.5, 1, 4]],
    [{ mask: ['n1'] }, [2, 0, 3]],
    [{ additive: true }, [1, 2, 4]],
    [{ additive: true, except: ['n1'] }, [1, 2, 2]],
  ])('of a layer with %o put the hand at %o', (settings, expected) => {
    const figure = arm();
    const reach = [
      track(0, 'translation', [0, 2], [0, 0, 3, 0, 0, 7]),
      track(1, 'translation', [0, 2], [2, 0, 1, 2, 0, 5]),
    ];
    const { rig, world, handOf, root } = start(
      arm({ clips: { lift: figure.model.clips[0].tracks, reach } }),
      lifted(2),
    );
    world.spawn(childOf(root), AnimationLayer({ clip: 'reach', time: 1, speed: 0, ...settings }));
    rig.tick();
    rig.frame();
    expect(handOf()).toEqual(expected);
  });

  test.each([
    ['n1', {}, [0, 0, 4]],
    ['n1', { weight: 0.5 }, [0.5, 1, 2]],
    ['n1', { mode: 'add' }, [1, 2, 4]],
    ['n0', { mode: 'add', weight: 0.25 }, [1, 2, 1]],
  ])('give way to a BoneOverride on %s with %o', (node, settings, expected) => {
    const { rig, world, handOf, ...ids } = start(arm(), lifted(2));
    world.add(ids[node], BoneOverride({ position: { z: 4 }, ...settings }));
    rig.frame();
    expect(handOf()).toEqual(expected);
    world.remove(ids[node], BoneOverride);
    rig.frame();
    expect(handOf()).toEqual([1, 2, 0]);
  });

  test.each([
    [true, [1, 3, 4]],
    [false, [4, 4, 4]],
  ])('show a BoneOverride between its ticks only if it is smooth: %s', (smooth, expected) => {
    const { rig, world, handOf, n1 } = start(arm(), lifted(2));
    world.add(n1, BoneOverride({ position: { z: 0 }, smooth }));
    rig.frame();
    rig.tick(() => (world.write(n1, BoneOverride).position = { x: 0, y: 0, z: 4 }));
    const depthAt = (lag) => (rig.frame(lag), handOf()[2]);
    const during = [0.75, 0.25].map(depthAt);
    rig.tick();
    expect([...during, depthAt(0.5)]).toEqual(expected);
  });

  test('carry what hangs on a bone, be it another animated model', () => {
    const { rig, handOf, placeOf, n1 } = start(arm(), lifted(2), Transform3({ z: 5 }));
    const held = rig.spawn(arm(), lifted(3), childOf(n1));
    const ring = rig.world.spawn(Transform3({ x: 1 }), Mesh, childOf(held.n1));
    rig.frame();
    expect([placeOf(n1), handOf(held.n2), rig.positionOf(ring)]).toEqual([
      [1, 2, 5],
      [2, 5, 5],
      [3, 5, 5],
    ]);
  });

  test('let go of the nodes when the Animator goes', () => {
    const { rig, world, handOf, root } = start(arm(), lifted(2));
    world.remove(root, Animator);
    rig.frame();
    expect(handOf()).toEqual([1, 0, 0]);
  });

  test('move nothing while they are paused', () => {
    const { rig } = start(arm(), lifted(2));
    rig.tick();
    rig.frame(0.5);
    rig.tick();
    expect(rig.frame(0.25)).toEqual([]);
  });

  test("don't move the next owner of a node's slot", () => {
    const { rig, world, n1 } = start(arm(), Animator({ clip: 'lift', time: 2 }));
    world.despawn(n1);
    const heir = world.spawn(Transform3({ x: 7 }), Mesh);
    rig.frame();
    rig.tick();
    expect([slotOf(heir), rig.positionOf(heir), rig.frame().includes(slotOf(heir))]).toEqual([
      slotOf(n1),
      [7, 0, 0],
      false,
    ]);
  });
});

describe('a skin', () => {
  test('has one palette for all its meshes, which stays as it is while the model moves', () => {
    const { rig, places, handOf, root, n2, n3 } = start(arm(), lifted(2));
    const palette = places.deforms.floats.slice();
    const { layoutVersion } = places;
    rig.tick((world) => {
      world.write(root, Transform3).z = 1;
      world.write(n2, Transform3).z = 9;
      world.write(n2, Mesh).visible = false;
    });
    expect(rig.frame()).toEqual([n2, n3].map(slotOf));
    expect([handOf(n2), handOf(n3), places.deforms.count]).toEqual([[1, 2, 1], [1, 2, 1], 6]);
    expect([places.deforms.floats, places.layoutVersion]).toEqual([palette, layoutVersion]);
  });

  test('has bounds that follow it out of the bind pose', () => {
    const { places, n2 } = start(arm(), lifted(9));
    expect(rounded(places.deformedBounds.slice(slotOf(n2) * 4).slice(0, 4))).toEqual(
      rounded([0.5, 4.5, 0, Math.hypot(0.5, 4.5)]),
    );
  });

  test('has a box that follows it too', () => {
    const { places, n0, n2 } = start(arm(), lifted(9));
    expect(places.deformedBox(slotOf(n2), Box3.create())).toEqual({
      min: { x: 0, y: 0, z: 0 },
      max: { x: 1, y: 9, z: 0 },
    });
    expect(Box3.isEmpty(places.deformedBox(slotOf(n0), Box3.create()))).toBe(true);
  });

  test('follows joints that are any entities, however far off', () => {
    const { rig, world, handOf, n2 } = start(arm());
    const joints = [0, 1].map((y) => world.spawn(Transform3({ x: 1e7, y })));
    world.add(n2, Skin({ joints }));
    rig.origin = { x: 1e7, y: 0, z: 0 };
    rig.tick(() => (world.write(joints[1], Transform3).x += 0.002));
    rig.frame(0.5);
    expect(handOf()).toEqual([0.001, 1, 0]);
    rig.tick(() => (world.write(joints[0], Transform3).rotation = aboutY(1)));
    rig.frame();
    expect(handOf()).toEqual([0.002, 1, 0]);
  });

  test('keeps the vertices of a joint that has gone as they were modelled, and takes it back after a restore', () => {
    const { rig, world, places, handOf, n0, n1, n2 } = start(arm(), lifted(2));
    const whole = world.snapshot();
    world.despawn(n1);
    rig.frame();
    expect(handOf()).toEqual([0, 0, 0]);
    world.despawn(n0);
    rig.frame();
    expect([places.jointsAt[slotOf(n2)], rig.codes]).toEqual([-1, ['joint-missing']]);
    world.restore(whole);
    rig.frame();
    expect(handOf()).toEqual([1, 2, 0]);
  });

  test('stays finite when a joint is not', () => {
    const { rig, world, places, n1, n2 } = start(arm());
    world.write(n1, Transform3).y = NaN;
    rig.frame();
    expect([...places.deforms.floats, ...places.deformedBounds].every(Number.isFinite)).toBe(true);
    expect([places.stretch[slotOf(n2)], rig.codes]).toEqual([1, ['pose-not-finite']]);
  });

  test.each([
    ['that the model lacks', Skin({ skin: 3 }), ['skin-unfit']],
    ["on a Geometry of the game's own", Geometry, []],
  ])('%s is left out', (_, addition, codes) => {
    const { rig, world, places, n2 } = start(arm());
    world.add(n2, addition, Transform3({ x: 4 }));
    rig.frame();
    expect([places.jointsAt[slotOf(n2)], rig.positionOf(n2), rig.codes]).toEqual([-1, [4, 0, 0], codes]);
  });

  test('gives its range to the next, and 200 loads leave none taken', () => {
    const { rig, world, places, root, n2 } = start(arm(), lifted(1));
    const [figure, first] = [arm(), places.jointsAt[slotOf(n2)]];
    const staying = rig.spawn(figure);
    rig.frame();
    world.despawn(root);
    rig.frame();
    const starts = new Set();
    for (let load = 0; load < 200; load++) {
      const next = rig.spawn(figure, lifted(1));
      rig.frame();
      starts.add(places.jointsAt[slotOf(next.n2)]);
      world.despawn(next.root);
      rig.frame();
    }
    world.despawn(staying.root);
    rig.frame();
    expect([[...starts], places.deforms.count]).toEqual([[first], 0]);
  });
});

describe('morph weights', () => {
  const face = () =>
    modelOf({
      nodes: [{ drawn: true, MorphWeights: { weights: [0.5, 0.25] } }],
      vertices: [
        {
          x: 0,
          y: 0,
          z: 0,
          offsets: [
            { x: 2, y: 0, z: 0 },
            { x: 0, y: 4, z: 0 },
          ],
        },
      ],
      clips: { smile: [track(0, 'weights', [0, 2], [0, 0, 2, -2])] },
    });

  test('come from a clip in place of the component, and move the bounds', () => {
    const { rig, places, n0 } = start(face(), Animator({ clip: 'smile', time: 1 }));
    expect(rig.weightsOf(n0, 4)).toEqual([1, -1, 0, 0]);
    expect(rounded(places.deformedBounds.slice(slotOf(n0) * 4).slice(0, 4))).toEqual([2, -4, 0, 0]);
  });

  test.each([
    [[1], [1, 0, 0, 0], []],
    [[1, 2, 3], [1, 2, 0, 0], []],
    [[NaN, 1e300], [0, 0, 0, 0], ['weight-not-finite']],
  ])('of %o are drawn as %o', (weights, drawn, codes) => {
    const { rig, world, n0 } = start(face());
    world.add(n0, MorphWeights({ weights }));
    expect([rig.frame(), rig.weightsOf(n0, 4), rig.codes]).toEqual([[slotOf(n0)], drawn, codes]);
  });

  test("are an instance's parent's, for as long as it has them", () => {
    const { rig, world, places, n0 } = start(face());
    const copy = world.spawn(Transform3({ x: 3 }), Mesh({ model: face().handle }), MeshInstance, childOf(n0));
    rig.frame();
    expect([places.weightsAt[slotOf(copy)], rig.positionOf(copy)]).toEqual([
      places.weightsAt[slotOf(n0)],
      [3, 0, 0],
    ]);
    world.remove(n0, MorphWeights);
    rig.frame();
    expect([places.weightsAt[slotOf(copy)], places.deforms.count]).toEqual([-1, 0]);
  });
});

test("an instance has its parent's skin, and is placed by its own transform within the model", () => {
  const { rig, world, places, handOf, n2 } = start(arm(), lifted(2), Transform3({ x: 10 }));
  const copy = world.spawn(Transform3({ z: 3 }), Mesh({ model: arm().handle }), MeshInstance, childOf(n2));
  rig.frame();
  expect([handOf(copy), places.deforms.count]).toEqual([[11, 2, 3], 6]);
  rig.tick(() => (world.write(copy, Transform3).z = 4));
  rig.frame();
  expect(handOf(copy)).toEqual([11, 2, 4]);
});

describe('a model', () => {
  test.each(['models', 'data'])('is posed once it arrives, though its %s come first', (early) => {
    const rig = new Rig();
    const figure = arm();
    const { n1, n2 } = rig.spawn(figure, lifted(2));
    rig.frame();
    expect(rig.places.jointsAt[slotOf(n2)]).toBe(-1);
    for (const part of early === 'data' ? ['data', 'models'] : ['models', 'data']) {
      rig[part].set(figure.handle, part === 'data' ? figure.data : figure.model);
      if (part === 'models') rig.places.noteAsset(figure.handle);
      rig.world.number++;
      rig.frame();
    }
    expect([rig.skinning(n2, 1)[13], rig.places.matrixOf(n1)[13], rig.codes]).toEqual([2, 2, []]);
  });

  test('takes new clips on a hot reload, and frees its ranges when it is unloaded', () => {
    const { rig, world, places, handOf, placeOf, root, n1, n2 } = start(arm(), lifted(2));
    rig.load(arm({ clips: { lift: [track(0, 'translation', [0, 10], [0, 0, 0, 0, 0, 10])] } }));
    rig.frame();
    expect(handOf()).toEqual([1, 0, 2]);

    const { layoutVersion } = places;
    for (const part of [rig.models, rig.data]) part.clear();
    places.noteAsset(world.get(root, Model).model);
    rig.frame();
    expect([places.jointsAt[slotOf(n2)], places.deforms.count, placeOf(n1)]).toEqual([-1, 0, [1, 0, 0]]);
    expect(places.layoutVersion).toBeGreaterThan(layoutVersion);
  });
});
