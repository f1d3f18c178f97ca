import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  assetHandle,
  Camera3,
  childOf,
  Geometry,
  Material,
  Mesh,
  MeshGroup,
  Model,
  Parent,
  Transform3,
} from '../../../src/index.ts';
import { flag } from './models.ts';
import { at, meshDraws, passOf, recorded, slot, TRIANGLE } from './recorded.ts';

const FLAG = await flag();

describe('culling', () => {
  test('leaves out what lies beyond any plane, and keeps what only reaches in', async () => {
    const { box, slots, viewpoint } = recorded();
    const kept = [box(), box(at(3.2)), box(at(20, 0, 0, { scale: { x: 40 } }))];
    for (const place of [at(9), at(-9), at(0, 9), at(0, -9), at(0, 0, 9), at(0, 0, -30)]) box(place);
    kept.push(box(at(50), Geometry({ positions: [-50, 0, 0, -49, 0, 0, -50, 1, 0] })));
    expect(await slots('meshes', viewpoint(undefined, { far: 20 }))).toEqual(kept.map(slot));
  });

  test('follows a mesh out of sight and back, and the eye as it turns', async () => {
    const { world, box, slots, viewpoint } = recorded();
    const entity = box();
    expect(await slots()).toEqual([0]);
    world.write(entity, Transform3).x = 30;
    expect(await slots()).toEqual([]);
    expect(await slots('meshes', viewpoint({ position: { z: 5 }, lookAt: { x: 30 } }))).toEqual([0]);
    expect(await slots()).toEqual([]);
    world.write(entity, Transform3).x = 0;
    expect(await slots()).toEqual([0]);
  });

  test('a mesh out of sight still casts its shadow into it', async () => {
    const { box, frame, instances, viewpoint } = recorded();
    box(Mesh({ shape: 'plane' }), at(0, 0, 0, { scale: { x: 4, z: 4 } }));
    const above = box(at(5.18, 7.67, 3.79));
    const drawn = frame(viewpoint({ position: { y: 2, z: 2 }, lookAt: {} }));
    expect((await instances(drawn)).map((each) => each.slot)).toEqual([0]);
    expect((await instances(drawn, 'sun shadow')).map((each) => each.slot)).toContain(slot(above));
  });

  test('a camera sees, and has shadows from, the layers that it shares', async () => {
    const { box, frame, instances, viewpoint } = recorded();
    for (const layers of [1, 2, 3, 1 << 31, 0]) box(Mesh({ layers }));
    for (const [layers, wanted] of [
      [-1, [0, 1, 2, 3]],
      [2, [1, 2]],
      [1 << 31, [3]],
    ]) {
      const drawn = frame(viewpoint(undefined, { layers }));
      for (const pass of ['meshes', 'sun shadow 0'])
        expect((await instances(drawn, pass)).map((each) => each.slot)).toEqual(wanted);
    }
  });

  test('a pose that is not finite, or has no size, hides that mesh alone until it is mended', async () => {
    const { world, box, slots, renderer } = recorded();
    const [broken] = [box(), box(at(0, 0, 0, { scale: { x: 0, y: 0, z: 0 } })), box(at(1))];
    world.columnsOf(Transform3).x[slot(broken)] = NaN;
    expect(await slots()).toEqual([2]);
    expect(renderer.bounds()).toEqual({ min: { x: 0.5, y: -0.5, z: -0.5 }, max: { x: 1.5, y: 0.5, z: 0.5 } });
    world.write(broken, Transform3).x = 0;
    expect(await slots()).toEqual([0, 2]);
  });
});

describe('roles', () => {
  test('hidden, shadow-only, shadowless and inactive meshes are each in their own passes', async () => {
    const { world, box, frame, instances } = recorded();
    for (const mesh of [
      {},
      { visible: false },
      { shadowOnly: true },
      { castShadows: false, receiveShadows: false },
    ])
      box(Mesh(mesh));
    world.setActive(box(), false);
    const drawn = frame();
    expect((await instances(drawn)).map((each) => [each.slot, each.receives])).toEqual([
      [0, true],
      [3, false],
    ]);
    expect((await instances(drawn, 'sun shadow 0')).map((each) => each.slot)).toEqual([0, 2]);
  });

  test('first-person meshes have a pass, a depth and a lens of their own, only while there are any', async () => {
    const { world, box, frame, instances, viewpoint } = recorded();
    box();
    const weapon = box(at(0, 0, 4), Mesh({ firstPerson: true }));
    const lens = viewpoint(undefined, {
      fieldOfView: Math.PI / 2,
      firstPersonFieldOfView: 2 * Math.atan(0.5),
    });
    const drawn = frame(lens);
    const [inWorld, inHand] = [...(await instances(drawn)), ...(await instances(drawn, 'first person'))];
    expect([inWorld.slot, inHand.slot]).toEqual([0, 1]);
    expect([inWorld, inHand].map(({ draw }) => draw.uniform('seen').toClip[5])).toEqual([1, 2]);
    expect(passOf(drawn, 'first person').depth.clear).toBe(0);
    expect(['meshes', 'first person'].map((name) => !!passOf(drawn, name).colors[0].resolve)).toEqual([
      false,
      true,
    ]);
    world.despawn(weapon);
    expect(passOf(frame(lens), 'first person')).toBeUndefined();
  });
});

describe('groups', () => {
  test('their tints multiply in linear light, and their other fields reach every mesh below', async () => {
    const { world, child, frame, instances, viewpoint } = recorded();
    const top = world.spawn(MeshGroup({ tint: '#bcbcff', receiveShadows: false, layers: 4 }));
    const middle = world.spawn(childOf(top), MeshGroup({ tint: '#bcffff' }));
    child(world.spawn(childOf(middle)), Mesh({ tint: '#ffff00' }));
    const seen = (layers = -1) => instances(frame(viewpoint(undefined, { layers })));
    expect(await seen()).toMatchObject([{ tint: [0.25, 0.5, 0, 1], receives: false }]);
    expect([await seen(1), await seen(4)].map(({ length }) => length)).toEqual([0, 1]);
    world.write(top, MeshGroup).visible = false;
    expect(await seen()).toEqual([]);
    world.remove(middle, Parent);
    expect(await seen()).toMatchObject([{ tint: [0.5, 1, 0, 1], receives: true }]);
  });

  test("a group's Material serves the meshes that have none, and one with no group serves only its own", async () => {
    const { world, box, child, frame, instances } = recorded();
    const top = box(Material({ unlit: true }));
    child(top);
    child(top, Material);
    const unlit = async () =>
      (await instances(frame())).flatMap((each) =>
        each.draw.pipeline.descriptor.constants.UNLIT ? each.slot : [],
      );
    expect(await unlit()).toEqual([0]);
    world.add(top, MeshGroup);
    expect(await unlit()).toEqual([0, 1]);
    world.write(top, Material).unlit = false;
    expect(await unlit()).toEqual([]);
  });

  test("the view's overrides stand in for an entity's own fields, reach its descendants, and end", async () => {
    const { box, child, frame, instances, stage } = recorded();
    const top = box(Mesh({ tint: '#f00', visible: false }));
    child(top, Mesh({ tint: '#ff0' }));
    const tints = async () => (await instances(frame())).map((each) => [each.slot, ...each.tint]).sort();
    stage.override(top, { tint: '#0ff' });
    stage.override(top, { visible: true });
    expect(await tints()).toEqual([
      [0, 0, 1, 1, 1],
      [1, 0, 1, 0, 1],
    ]);
    stage.override(top, { visible: false });
    expect(await tints()).toEqual([]);
    stage.clearOverrides();
    expect(await tints()).toEqual([[1, 1, 1, 0, 1]]);
  });
});

describe('models', () => {
  test("each primitive has its own material, or its variant's, or the entity's", async () => {
    const { world, addModel, spawnModel, frame, instances, codes } = recorded();
    const root = spawnModel(addModel(FLAG));
    const records = async () => (await instances(frame())).map(({ record }) => record);
    const [red, green] = await records();
    expect(red).not.toBe(green);
    world.write(root, Model).variant = 'night';
    const night = await records();
    expect(night).toContain(green);
    expect(night).not.toContain(red);
    world.add(root, MeshGroup, Material);
    expect(new Set(await records()).size).toBe(1);
    expect(codes()).toEqual([]);
    world.write(root, Model).variant = 'dusk';
    expect(await records()).toHaveLength(2);
    expect(codes()).toEqual(['variant-unknown']);
  });

  test('one that is missing is skipped with one warning, shows when it arrives, and goes when it is unloaded', async () => {
    const { box, addModel, setAsset, slots, codes, warnings } = recorded();
    const model = assetHandle('model', 'flag');
    box();
    for (let i = 0; i < 2; i++) box(Mesh({ model }));
    expect(await slots()).toEqual([0]);
    addModel(FLAG);
    expect((await slots()).sort()).toEqual([0, 1, 1, 2, 2]);
    setAsset(model, undefined);
    expect(await slots()).toEqual([0]);
    expect(codes()).toEqual(['model-not-loaded']);
    expect(warnings()[0]).toContain('"flag"');
  });

  test('a mesh that the model lacks is skipped with a warning', async () => {
    const { box, addModel, slots, codes } = recorded();
    box(Mesh({ model: addModel(FLAG), mesh: 7 }));
    expect(await slots()).toEqual([]);
    expect(codes()).toEqual(['mesh-missing']);
  });
});

describe('geometry made in code', () => {
  const widths = (frame) =>
    meshDraws(frame).map((draw) => [draw.attribute('position')[1][0], draw.instanceCount]);

  test('is shared by the meshes that name it, even while its entity is inactive, and follows writes', () => {
    const { world, box, frame } = recorded();
    const geometry = world.spawn(Geometry({ positions: TRIANGLE }));
    world.setActive(geometry, false);
    for (let i = 0; i < 3; i++) box(Mesh({ geometry }));
    expect(widths(frame())).toEqual([[1, 3]]);
    world.write(geometry, Geometry).positions[3] = 2;
    expect(widths(frame())).toEqual([[2, 3]]);
  });

  test("that has gone is not mistaken for its slot's next owner's", () => {
    const { world, box, frame, codes } = recorded();
    const geometry = world.spawn(Geometry({ positions: TRIANGLE }));
    box(Mesh({ geometry }));
    frame();
    world.despawn(geometry);
    box(Geometry({ positions: TRIANGLE.map((value) => value * 3) }));
    expect(widths(frame())).toEqual([[3, 1]]);
    expect(codes()).toEqual(['geometry-missing']);
  });

  test('that is faulty warns once and spares the rest, until it is mended', async () => {
    const { world, box, slots, codes } = recorded();
    const faulty = box(Geometry({ positions: TRIANGLE, indices: [0, 1, 9] }));
    box();
    box(Geometry);
    expect([await slots(), await slots()]).toEqual([[1], [1]]);
    expect(codes()).toEqual(['geometry-index']);
    world.write(faulty, Geometry).indices[2] = 2;
    expect((await slots()).sort()).toEqual([0, 1]);
  });
});

describe('viewpoints', () => {
  test('each draws into its own area, with its own list', async () => {
    const { box, frame, instances, viewpoint } = recorded();
    box(at(-20));
    box(at(20));
    const half = (x, left) =>
      viewpoint({ position: { x, z: 5 } }, {}, { left, top: 0, width: 32, height: 64 });
    const drawn = frame(
      half(-20, 0),
      half(20, 32),
      viewpoint({}, {}, { left: 0, top: 0, width: 0, height: 0 }),
    );
    expect((await instances(drawn)).map((each) => each.slot)).toEqual([0, 1]);
    const shown = drawn.passes
      .filter(({ label }) => label === 'tone map')
      .map(({ draws }) => draws[0].viewport);
    expect(shown).toEqual([
      [0, 0, 32, 64],
      [32, 0, 32, 64],
    ]);
  });

  test("a camera's picture is drawn without the screen that shows it", async () => {
    const { world, box, frame, instances, viewpoint } = recorded();
    const camera = world.spawn(Camera3({ picture: { width: 16, height: 8 } }));
    const [screen, other] = [box(Material({ picture: camera })), box(at(1))];
    const area = { left: 0, top: 0, width: 16, height: 8 };
    const drawn = frame(
      { ...viewpoint(undefined, {}, area), pictureOf: { world, entity: camera } },
      viewpoint(),
    );
    const found = await instances(drawn);
    expect(found.map((each) => each.slot)).toEqual([other, screen, other].map(slot));
    expect(found[1].draw.bindings.map0.resource).toBe(passOf(drawn, 'picture').colors[0].texture);
    expect(drawn.passes.filter(({ label }) => label === 'tone map')).toHaveLength(1);
  });

  test("a screen is left out of its own picture's depth too", async () => {
    const { world, box, frame, instances, viewpoint, settings } = recorded();
    settings.msaa = true;
    settings.passes = [
      ({ graph, color, depth }) =>
        graph.addPass({ name: 'haze', reads: [depth()], colors: [{ target: color }], draw() {} }),
    ];
    const camera = world.spawn(Camera3({ picture: { width: 16, height: 8 } }));
    const [, other] = [box(Material({ picture: camera })), box(at(1))];
    const area = { left: 0, top: 0, width: 16, height: 8 };
    const drawn = frame({ ...viewpoint(undefined, {}, area), pictureOf: { world, entity: camera } });
    expect((await instances(drawn, 'depth')).map((each) => each.slot)).toEqual([slot(other)]);
  });

  test("a Material on a model's root dresses its meshes, for as long as it is there", async () => {
    const { world, box, frame, instances } = recorded();
    const root = world.spawn(Transform3, Model);
    box(childOf(root));
    const isUnlit = async () =>
      Boolean((await instances(frame()))[0].draw.pipeline.descriptor.constants.UNLIT);
    expect(await isUnlit()).toBe(false);
    world.add(root, Material({ unlit: true }));
    expect(await isUnlit()).toBe(true);
    world.remove(root, Material);
    expect(await isUnlit()).toBe(false);
  });

  test('two that are far apart, and far from the origin, each get exact positions', async () => {
    const { box, frame, viewpoint, device } = recorded();
    const places = [1e9, -3e7];
    for (const x of places) box(at(x + 0.001));
    const sent = [];
    const { writeTexture } = device;
    device.writeTexture = (texture, data, region) => {
      if (texture.label === 'matrices') sent.push(new Float32Array(data.buffer).slice(0, 24));
      writeTexture.call(device, texture, data, region);
    };
    const drawn = frame(...places.map((x) => viewpoint({ position: { x, z: 5 } })));
    drawn.passes
      .filter(({ label }) => label === 'meshes')
      .forEach(({ draws }, nth) =>
        expect(sent[nth][nth * 12 + 3] - draws[0].uniform('seen').eye[0]).toBeCloseTo(0.001, 6),
      );
    expect(sent).toHaveLength(2);
  });

  test("multisampling can be switched off, and a game's pass gets a plain depth either way", () => {
    const depths = [];
    const pass = ({ graph, color, depth }) => {
      depths.push(depth().sampleCount);
      graph.addPass({ name: 'outline', reads: [depth()], colors: [{ target: color }], draw() {} });
    };
    const { box, frame, settings } = recorded({ settings: { passes: [pass] } });
    box();
    box(Mesh({ tint: '#fff8' }));
    const sampled = frame();
    expect(passOf(sampled).colors[0].texture.sampleCount).toBe(4);
    expect(meshDraws(sampled, 'depth').map((draw) => draw.instanceCount)).toEqual([1]);
    settings.msaa = false;
    const plain = frame();
    expect(passOf(plain).colors[0].texture.sampleCount).toBe(1);
    expect(passOf(plain, 'depth')).toBeUndefined();
    expect(depths).toEqual([1, 1]);
  });
});

test('after any run of changes, a frame is that of a renderer made afresh', async () => {
  const pick = (list, nth) => list[nth % list.length];
  const CHANGES = [
    ({ box }, _, n) => box(at(n % 9), Mesh({ shape: pick(['box', 'quad'], n) })),
    ({ spawnModel, model }) => spawnModel(model),
    ({ child }, entity) => child(entity),
    ({ world }, entity) => world.despawn(entity),
    ({ world }, entity, n) => world.setActive(entity, n % 3 > 0),
    ({ world }, entity, n) => world.add(entity, at(n % 12, 0, n / 50, { scale: { y: pick([1, -1, 2], n) } })),
    ({ world, model }, entity, n) =>
      world.add(
        entity,
        Mesh(pick([{ model }, { tint: '#f008' }, { visible: false }, { shadowOnly: true }], n)),
      ),
    ({ world }, entity, n, other) => world.add(entity, Mesh({ geometry: other })),
    ({ world }, entity, n) =>
      world.add(entity, MeshGroup(pick([{ tint: '#8f8' }, { castShadows: false }], n))),
    ({ world }, entity, n) => world.add(entity, Material(pick([{ unlit: true }, { alphaMode: 'mask' }], n))),
    ({ world }, entity, n) =>
      world.add(entity, Geometry({ positions: TRIANGLE.map((value) => value + (n % 3)) })),
    ({ world }, entity, n) => world.remove(entity, pick([Mesh, MeshGroup, Material, Geometry, Parent], n)),
    ({ world }, entity, n, other) =>
      world.parentOf(other) === null && other !== entity && world.add(entity, childOf(other)),
    ({ stage }, entity, n) => (n % 2 ? stage.override(entity, { tint: '#00f' }) : stage.clearOverrides()),
    ({ frame }) => frame(),
    ({ frame }) => frame(),
  ];
  async function summaryOf({ frame, instances }) {
    const rows = (await instances(frame())).map(({ draw, slot: place, tint, position }) => {
      const { label, constants, cull } = draw.pipeline.descriptor;
      const corners = draw.attribute('position').slice(0, 3);
      return JSON.stringify([place, tint, position, corners, label, constants, cull]);
    });
    return rows.sort();
  }
  const steps = fc.array(fc.tuple(fc.nat(CHANGES.length - 1), fc.nat(99), fc.nat(99)), {
    minLength: 50,
    maxLength: 80,
  });
  await fc.assert(
    fc.asyncProperty(steps, async (list) => {
      const made = recorded({ size: [4, 4], settings: { shadows: { cascades: 0 } } });
      made.model = made.addModel(FLAG);
      const entities = [];
      for (const [change, which, n] of list) {
        const living = [...new Set([...entities, ...made.world.all([])])].filter((one) =>
          made.world.isAlive(one),
        );
        entities.splice(0, Infinity, ...(living.length > 0 ? living : [made.box()]));
        CHANGES[change](made, pick(entities, which), n, pick(entities, n));
      }
      const incremental = await summaryOf(made);
      made.renderer.rebuild(made.device);
      expect(incremental).toEqual(await summaryOf(made));
    }),
    { seed: 1, numRuns: Number(process.env.RUNS ?? 15) },
  );
});
