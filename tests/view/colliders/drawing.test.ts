import { describe, expect, test, vi } from 'vitest';
import * as tw from 'tickwright';
import { Body2, Box3, childOf, Collider2, Quat, rules, Transform2, Transform3, Vec3 } from 'tickwright';
import { Joint2, physics2, RigidBody2 } from '../../../src/physics2.ts';
import { Collider3, Joint3, physics3, RigidBody3 } from '../../../src/physics3.ts';
import { drawColliders2, drawColliders3, drawNavigation, view, view3 } from '../../../src/view.ts';
import { COLORS } from '../../../src/view/colliders/sketch.ts';
import { baked, MESH, ROOMS, sourceOf } from '../../sim/navigation/course.ts';
import { BLOCK, contentOf, layerOf, mapOf } from '../../sim/tilemap/kit.ts';
import { open } from '../screens/solid/support.ts';

/** `drawn(options)` gives the points of each colour's lines, by its name. */
async function scene(system, start, content) {
  const isFlat = system !== physics3 && system !== tw.navigate;
  const project = { rules: rules({ layers: ['ghost'], start, systems: [system] }), ...content };
  const { game, frame } = await open({}, { project, declare: isFlat ? view : view3 });
  return {
    game,
    drawn(options, draw = isFlat ? drawColliders2 : drawColliders3) {
      const points = {};
      const note = (color, ...ends) => {
        const name = Object.keys(COLORS).find((key) => COLORS[key] === color);
        (points[name] ??= []).push(...ends.map(({ x, y, z }) => Vec3.create(x, y, z)));
      };
      const pen = isFlat ? frame.debug : frame.debug3;
      vi.spyOn(pen, 'line').mockImplementation((from, to, color) => note(color, from, to));
      if (isFlat) {
        vi.spyOn(pen, 'polygon').mockImplementation((corners, color) => note(color, ...corners));
        vi.spyOn(pen, 'circle').mockImplementation(({ x, y }, radius, color) =>
          note(color, { x: x - radius, y: y - radius }, { x: x + radius, y: y + radius }),
        );
      }
      draw(frame, options);
      return points;
    },
  };
}

const namesOf = (drawn) => Object.keys(drawn).toSorted();
const boundsOf = (points) => {
  const { min, max } = Box3.fromPoints(points);
  return [min.x, min.y, min.z, max.x, max.y, max.z].map((value) => Math.round(value * 10) / 10 + 0);
};

describe.each([
  ['collide', tw.collide, Body2],
  ['physics2', physics2, RigidBody2],
])('in 2D, under %s', (_, system, Body) => {
  test('colliders are drawn by their kind and where they are, with their contacts', async () => {
    const { game, drawn } = await scene(system, (tick) => {
      const parent = tick.spawn(Transform2({ y: -0.5, scaleX: 10 }));
      tick.spawn(childOf(parent), Transform2, Collider2);
      tick.spawn(Transform2({ x: 2, y: 0.5 }), Collider2({ shape: 'circle' }), Body);
      tick.spawn(
        Transform2({ x: 9, rotation: Math.PI / 2 }),
        Collider2({ shape: 'capsule', height: 4, trigger: true }),
      );
    });
    game.step(3);
    const all = drawn();
    expect([all.static, all.dynamic, all.trigger].map(boundsOf)).toEqual([
      [-5, -1, 0, 5, 0, 0],
      [1.5, 0, 0, 2.5, 1, 0],
      [7, -0.5, 0, 11, 0.5, 0],
    ]);
    expect(all.contact.some((point) => Vec3.distance(point, { x: 2, y: 0, z: 0 }) < 0.05)).toBe(true);
    expect(namesOf(drawn({ triggers: false, contacts: false }))).toEqual(['dynamic', 'static']);
  });
});

test('a 2D joint is drawn from anchor to anchor', async () => {
  const { game, drawn } = await scene(physics2, (tick) =>
    tick.spawn(Transform2, Collider2, RigidBody2, Joint2({ type: 'rope', otherAnchor: { y: 1 } })),
  );
  game.step();
  expect(drawn().joint).toContainEqual({ x: 0, y: 1, z: 0 });
});

test("of a map's outlines, only those near the camera are drawn", async () => {
  const map = mapOf({ columns: 200, rows: 1 }, (column) => (column % 150 < 2 ? [BLOCK] : undefined));
  const { drawn } = await scene(
    tw.collide,
    (tick) => tick.spawn(Transform2({ x: 5 }), layerOf(), tw.TileCollider),
    contentOf(map),
  );
  expect(boundsOf(drawn().static)).toEqual([5, -16, 0, 37, 0, 0]);
});

test("a navigation mesh is drawn with its agents' paths", async () => {
  const agent = tw.NavAgent({ mesh: MESH, destination: { x: 8, z: -4 } });
  const { game, drawn } = await scene(
    tw.navigate,
    (tick) => tick.spawn(Transform3({ x: -8, z: -4 }), agent),
    sourceOf(baked(ROOMS)),
  );
  game.step();
  const { kinematic: mesh, character: path } = drawn(MESH, drawNavigation);
  expect(boundsOf(mesh)[3]).toBeCloseTo(9.5, 0);
  expect([0, 3, 5].map((nth) => Math.round(boundsOf(path)[nth] / 2))).toEqual([-4, 4, 1]);
});

describe('in 3D', () => {
  test.each([
    [{ width: 2, depth: 3 }, [-1, -0.5, -1.5, 1, 0.5, 1.5]],
    [{ shape: 'sphere', offset: { y: 1 } }, [-0.5, 0.5, -0.5, 0.5, 1.5, 0.5]],
    [
      { shape: 'capsule', height: 4, rotation: Quat.fromEuler(0, 0, Math.PI / 2) },
      [-2, -0.5, -0.5, 2, 0.5, 0.5],
    ],
    [{ shape: 'cone', height: 2 }, [-0.5, -1, -0.5, 0.5, 1, 0.5]],
    [{ shape: 'hull', points: [0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0, 3] }, [0, 0, 0, 1, 2, 3]],
    [{ shape: 'mesh', points: [0, 0, 0, 1, 0, 0, 0, 2, 0] }, [0, 0, 0, 1, 2, 0]],
    [{ shape: 'heightfield', heights: [0, 1, 2, 3], width: 2 }, [-1, 0, -0.5, 1, 3, 0.5]],
  ])('%o is drawn at its size, which follows its scale and its edits', async (fields, bounds) => {
    const { game, drawn } = await scene(physics3, (tick) =>
      tick.spawn(Transform3({ scale: { y: 2 } }), Collider3(fields)),
    );
    expect(boundsOf(drawn().static)).toEqual(bounds.map((value, nth) => (nth % 3 === 1 ? 2 * value : value)));
    game.world.write(game.world.one([Collider3]), Collider3).offset.x = 7;
    expect(boundsOf(drawn().static)[3]).toBe(bounds[3] + 7);
  });

  test('sleep, contacts and joints show, filters apply, and the game goes on as if unseen', async () => {
    const start = (tick) => {
      tick.spawn(Transform3({ y: -0.5 }), Collider3({ width: 20, depth: 20 }));
      tick.spawn(Transform3({ y: 0.5 }), Collider3, RigidBody3);
      const joint = Joint3({ type: 'hinge', motor: { mode: 'speed', speed: 1 } });
      tick.spawn(Transform3({ y: 5 }), Collider3({ layer: 'ghost' }), RigidBody3, joint);
    };
    const [{ game, drawn }, unseen] = [await scene(physics3, start), await scene(physics3, start)];
    expect(namesOf(drawn())).toEqual(['dynamic', 'joint', 'static']);
    for (let tick = 0; tick < 150; tick++) drawn(void game.step());
    expect(namesOf(drawn())).toEqual(['asleep', 'contact', 'dynamic', 'joint', 'static']);
    expect(namesOf(drawn({ mask: 'ghost' }))).toEqual(['dynamic', 'joint']);
    expect(game.world.hash()).toBe(unseen.game.step(150).world.hash());
  });
});
