import { describe, expect, it } from 'vitest';
import {
  childOf,
  Geometry,
  Material,
  Mesh,
  MeshGroup,
  Ray3,
  shapeGeometry,
  Transform3,
} from '../../../src/index.ts';
import { meshRays, raysFeature, view } from '../../../src/view.ts';
import { codeOf } from '../../support/errors.ts';
import { box, near, open } from '../screens/solid/support.ts';

const ahead = (x = 0, y = 0) => Ray3.create({ x, y, z: 5 }, { x: 0, y: 0, z: -1 });

async function opened(start) {
  const made = await open({ features: [raysFeature] }, { start });
  const cast = (...given) => meshRays(made.frame).cast(...given);
  const change = (run) => {
    made.tick(run);
    made.frames(1);
  };
  return { ...made, cast, change };
}

describe('meshRays', () => {
  it('tells where a ray lands, in either world', async () => {
    const { frame, world, cast } = await opened((tick) =>
      tick.spawn(Transform3({ z: 1 }), Mesh({ shape: 'quad' })),
    );
    const own = box(frame, { x: 3 });
    expect(cast(ahead(0.25, 0.4))).toEqual({
      entity: world.one([Mesh]),
      world: 'game',
      distance: 4,
      point: { x: 0.25, y: 0.4, z: 1 },
      normal: near({ x: 0, y: 0, z: 1 }),
      isBack: false,
      triangle: expect.any(Number),
      uv: near({ x: 0.75, y: 0.1 }),
    });
    const long = { origin: { x: 3, y: 0, z: 0 }, direction: { x: 7, y: 0, z: 0 } };
    expect(cast(long)).toMatchObject({
      entity: own,
      world: 'view',
      distance: 0.5,
      isBack: true,
      normal: near({ x: -1 }),
    });
    expect([cast(ahead(), { distance: 3 }), cast(ahead(9))]).toEqual([undefined, undefined]);
  });

  it('leaves out other layers and what a filter refuses', async () => {
    const { frame, cast } = await opened();
    const [first, second] = [box(frame, { z: 2 }), box(frame)];
    const third = frame.spawn(Transform3({ z: -2 }), Mesh({ layers: 2 }));
    expect(cast(ahead(), { where: (entity) => entity !== first }).entity).toBe(second);
    expect([cast(ahead(), { layers: 2 }).entity, cast(ahead()).entity]).toEqual([third, first]);
  });

  it('says whether two points see each other, though they lie on surfaces', async () => {
    const { frame } = await opened((tick) => [0, 3, 6].forEach((x) => box(tick, { x })));
    const between = (from, to) => meshRays(frame).blocked({ x: from, y: 0, z: 0 }, { x: to, y: 0, z: 0 });
    expect([between(0.5, 2.5), between(0.5, 5.5), between(1, 1)]).toEqual([false, true, false]);
  });

  it('follows moves, parents, new geometry, hiding and despawning', async () => {
    let [parent, child] = [];
    const { frame, cast, change } = await opened((tick) => {
      parent = tick.spawn(Transform3, MeshGroup);
      child = tick.spawn(Transform3, Mesh, Geometry(shapeGeometry('quad')), childOf(parent));
    });
    const after = (run) => {
      change(run);
      return cast(ahead())?.distance;
    };
    const before = meshRays(frame);
    expect(meshRays(frame)).toBe(before);
    expect(after((tick) => (tick.write(parent, Transform3).z = 1))).toBe(4);
    expect(after((tick) => tick.add(child, Geometry(shapeGeometry('box'))))).toBe(3.5);
    expect(after((tick) => (tick.write(parent, MeshGroup).visible = false))).toBe(undefined);
    expect(after((tick) => (tick.write(parent, MeshGroup).visible = true))).toBe(3.5);
    expect(after((tick) => tick.add(parent, Material({ color: '#fff0', alphaMode: 'mask' })))).toBe(
      undefined,
    );
    expect(after((tick) => tick.remove(parent, Material))).toBe(3.5);
    expect(after((tick) => tick.setActive(parent, false))).toBe(undefined);
    expect(after((tick) => tick.setActive(parent, true))).toBe(3.5);
    expect(after((tick) => tick.despawn(child))).toBe(undefined);
    expect(before.cast(ahead())).toMatchObject({ entity: child, distance: 5 });
  });

  it('refuses a broken ray, and a 2D view', async () => {
    const { frame, cast } = await opened();
    const still = { origin: ahead().origin, direction: { x: 0, y: 0, z: 0 } };
    const calls = [
      () => cast(ahead(NaN)),
      () => cast(still),
      () => cast(ahead(), { distance: NaN }),
      () => meshRays(frame).blocked(ahead(Infinity).origin, still.origin),
    ];
    expect(calls.map(codeOf)).toEqual(Array(4).fill('ray-invalid'));
    const flat = await open({ features: [raysFeature] }, { declare: view });
    expect(codeOf(() => meshRays(flat.frame))).toBe('rays-flat');
  });
});
