import { describe, expect, test } from 'vitest';
import {
  assetHandle,
  Environment,
  findInside,
  Geometry,
  Material,
  Mesh,
  MorphWeights,
  SpotLight,
  Transform3,
} from '../../../src/index.ts';
import { loadMeshShaders } from '../../../src/view/meshes/index.ts';
import { arm, TARGETS } from './models.ts';
import { at, recorded, slot, TRIANGLE } from './recorded.ts';

const ARM = await arm();

/** Two spots that look down −Z, at x = −10 and 10, each with a wall to light. */
function twoSpots() {
  const made = recorded();
  const { world, box, frame, viewpoint, renderer } = made;
  world.spawn(Environment({ intensity: 0 }));
  for (const x of [-10, 10]) {
    world.spawn(at(x, 0, 4), SpotLight({ castShadows: true, range: 8, outerAngle: 0.5 }));
    box(at(x, 0, -1), Mesh({ shape: 'quad' }));
  }
  const wide = viewpoint({ position: { z: 30 } });
  return Object.assign(made, {
    wide,
    redrawn() {
      frame(wide);
      return renderer.stats.shadowMapsDrawn;
    },
  });
}

describe('a shadow map is drawn again', () => {
  test.each([
    ['appears', 1, ({ box }) => box(at(10))],
    ['goes', 1, ({ world }, entity) => world.despawn(entity)],
    ['moves within it', 1, ({ world }, entity) => world.add(entity, at(-10.5))],
    ['leaves it', 1, ({ world }, entity) => world.add(entity, at(0))],
    ['jumps to another', 2, ({ world }, entity) => world.add(entity, at(10))],
    [
      'shrinks to nothing',
      1,
      ({ world }, entity) => world.add(entity, at(-10, 0, 0, { scale: { x: 0, y: 0, z: 0 } })),
    ],
    ['stops casting', 1, ({ world }, entity) => world.add(entity, Mesh({ castShadows: false }))],
    ['changes shape', 1, ({ world }, entity) => world.add(entity, Geometry({ positions: TRIANGLE }))],
    ['changes layers', 1, ({ world }, entity) => world.add(entity, Mesh({ layers: 2 }))],
    [
      'has another cutoff',
      1,
      ({ world }, entity) => world.add(entity, Material({ alphaMode: 'mask', alphaCutoff: 0.9 })),
    ],
    ['appears elsewhere', 0, ({ box }) => box(at(0))],
    ['appears and casts none', 0, ({ box }) => box(at(10), Mesh({ castShadows: false }))],
    ['is tinted', 0, ({ world }, entity) => world.add(entity, Mesh({ tint: '#f00' }))],
  ])('when a mesh %s: %i of two', (_, count, change) => {
    const made = twoSpots();
    const entity = made.box(at(-10), Material({ alphaMode: 'mask' }));
    expect([made.redrawn(), made.redrawn()]).toEqual([2, 0]);
    change(made, entity);
    expect([made.redrawn(), made.redrawn()]).toEqual([count, 0]);
  });

  test("in every frame, where a game's shader moves a caster with time", async () => {
    const { world, box, setAsset, redrawn } = twoSpots();
    const shader = assetHandle('material', 'waving');
    const { mesh } = await loadMeshShaders('null');
    setAsset(shader, { shader: mesh, params: [], texels: 0, displaces: true, readsTime: true });
    const entity = box(at(-10), Material({ shader }));
    expect([redrawn(), redrawn(), redrawn()]).toEqual([2, 1, 1]);
    world.despawn(entity);
    expect([redrawn(), redrawn()]).toEqual([1, 0]);
  });

  test('for a change that was first noticed between frames, or in a frame with no camera', () => {
    const { world, box, renderer, redrawn } = twoSpots();
    const entity = box(at(-10));
    redrawn();
    world.write(entity, Transform3).y = 0.2;
    renderer.bounds();
    renderer.beginFrame(0);
    renderer.endFrame();
    expect(redrawn()).toBe(1);
  });
});

describe('skins and morph targets', () => {
  test('characters of one model are one draw, each with joints and weights of its own', async () => {
    const { world, addModel, spawnModel, frame, instances } = recorded();
    const model = addModel(ARM);
    const roots = [0, 1, 2].map((x) => spawnModel(model, at(x)));
    frame();
    world.despawn(roots[0]);
    spawnModel(model);
    spawnModel(model);
    const found = await instances(frame());
    expect(new Set(found.map(({ draw }) => draw)).size).toBe(1);
    const places = found.flatMap(({ joints, weights }) => [joints, weights]);
    expect(new Set(places).size).toBe(8);
    expect(Math.min(...places)).toBeGreaterThanOrEqual(0);
  });

  test.each([
    ['a joint', (world, root) => (world.write(findInside(world, root, 'shoulder'), Transform3).x = 20)],
    [
      'a morph target',
      (world, root) => (world.write(findInside(world, root, 'skin'), MorphWeights).weights[TARGETS - 1] = 20),
    ],
  ])('bounds follow %s away from the bind pose, shadows included', async (_, pose) => {
    const { world, addModel, spawnModel, frame, instances, viewpoint, redrawn, tick, wide } = twoSpots();
    const root = spawnModel(addModel(ARM), at(-10));
    const skin = slot(findInside(world, root, 'skin'));
    const holds = async (drawn, pass) => (await instances(drawn, pass)).some((each) => each.slot === skin);
    const before = (x) => viewpoint({ position: { x, z: 4 } });
    expect([await holds(frame(before(-10))), await holds(frame(before(10)))]).toEqual([true, false]);
    redrawn();
    tick(() => pose(world, root));
    const drawn = frame(wide);
    const maps = (await instances(drawn, 'lamp')).filter((each) => each.slot === skin);
    expect(maps.map(({ draw }) => draw.uniform('seen').eye[0])).toContain(10);
    expect(await holds(frame(before(10)))).toBe(true);
  });

  test("the renderer's bounds are the box round the present pose", () => {
    const { world, box, addModel, spawnModel, renderer } = recorded();
    expect(renderer.bounds()).toBeUndefined();
    const root = spawnModel(addModel(ARM), at(1));
    for (const hidden of [{ visible: false }, { shadowOnly: true }, { firstPerson: true }])
      box(at(50), Mesh(hidden));
    world.write(findInside(world, root, 'elbow'), Transform3).y = 3;
    expect(renderer.bounds()).toEqual({ min: { x: 0.75, y: 0, z: 0 }, max: { x: 1.25, y: 4, z: 0 } });
  });

  test('targets that the device has no room for are refused with a warning', async () => {
    const { addModel, spawnModel, assets, slots, codes, box } = recorded();
    const model = addModel(ARM);
    const [primitive] = assets.get(model).cooked.meshes[0].primitives;
    primitive.morphs = { ...primitive.morphs, deltas: { length: 2 ** 26 } };
    box();
    spawnModel(model);
    expect(await slots()).toEqual([0]);
    expect(codes()).toEqual(['mesh-too-large']);
  });
});
