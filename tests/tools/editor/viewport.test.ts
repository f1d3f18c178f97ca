import { Box3, Mat4, Quat, radians, Random, Rect, Vec2, Vec3 } from 'tickwright';
import { describe, expect, test } from 'vitest';
import * as cameras from '../../../src/tools/editor/page/viewport/camera.ts';
import { axesOf, changed, originOf, quatOf } from '../../../src/tools/editor/page/viewport/changes.ts';
import { CENTRE, followerOf, gripAt, gripsOf } from '../../../src/tools/editor/page/viewport/handles.ts';
import {
  DEFAULT_SETTINGS,
  settingsFrom,
  vantageFrom,
} from '../../../src/tools/editor/page/viewport/memory.ts';
import { Moving, standOf } from '../../../src/tools/editor/page/viewport/moving.ts';
import { nudgeAxes } from '../../../src/tools/editor/page/viewport/nudging.ts';
import { CanvasPen } from '../../../src/tools/editor/page/viewport/pen.ts';
import { isBoxed, levelFor, levelsOf } from '../../../src/tools/editor/page/viewport/selecting.ts';
import * as sights from '../../../src/tools/editor/page/viewport/sight.ts';
import { alphaAt, quadOf, texelAt } from '../../../src/tools/editor/page/viewport/sprites.ts';
import { layoutScreen } from '../../../src/view/cameras/index.ts';

const { WORLD_AXES } = sights;
const [X, Y, Z] = WORLD_AXES;
const v = Vec3.create;
const SCREEN = layoutScreen(undefined, { width: 800, height: 600 }, { width: 1200, height: 900 });
const HOME = cameras.SOLID_HOME;
const STEPS = { move: 0.5, rotate: 15, scale: 0.25 };
const solid = (camera = HOME) => sights.cameraSight(camera, SCREEN);
const flat = (camera = { x: 0, y: 0, scale: 2 }) =>
  sights.flatSight(sights.flatProjectionOf(camera, SCREEN, 1));
const near = (point, digits = 4) =>
  Object.fromEntries(Object.entries(point).map(([name, value]) => [name, expect.closeTo(value, digits)]));

describe('the camera', () => {
  test.each(['perspective', 'orthographic'])('zooms to the pointer and pans with it: %s', (projection) => {
    const camera = { ...HOME, projection };
    const pointer = { x: 610, y: 140 };
    const anchor = sights.meet(solid(camera).ray(pointer), camera.target, solid(camera).axes[2]);
    const zoomed = solid(cameras.zoomedSolid(camera, 2, anchor));
    expect(zoomed.toScreen(anchor)).toEqual(near(pointer));
    expect(zoomed.unitsPerPixel(anchor)).toBeCloseTo(solid(camera).unitsPerPixel(anchor) / 2, 9);
    const panned = solid(cameras.pannedSolid(camera, { x: -30, y: 20 }, zoomed));
    expect(panned.toScreen(anchor)).toEqual(near({ x: 580, y: 160 }));
  });

  test('does the same in 2D', () => {
    const camera = { x: 40, y: -7, scale: 2 };
    const anchor = flat(camera).toWorld({ x: 100, y: 500 });
    expect(flat(cameras.zoomedFlat(camera, 3, anchor)).toScreen(anchor)).toEqual(near({ x: 100, y: 500 }, 1));
    expect(flat(cameras.pannedFlat(camera, { x: 10, y: 10 })).toScreen(anchor)).toEqual(
      near({ x: 110, y: 510 }, 1),
    );
  });

  test('keeps its eye while it looks round or finds a new depth', () => {
    const eye = near(cameras.eyeOf(HOME));
    expect(cameras.eyeOf(cameras.turned(HOME, 1, -0.4))).toEqual(eye);
    const focused = cameras.focusedOn(HOME, Vec3.lerp(HOME.target, cameras.eyeOf(HOME), 0.7));
    expect([cameras.eyeOf(focused), focused.distance]).toEqual([eye, expect.closeTo(3)]);
  });

  test('frames a box whole, and only centres a point', () => {
    const box = Box3.create(v(90, 0, -3), v(130, 4, 3));
    for (const sight of [
      solid(cameras.framedSolid(HOME, box, solid())),
      flat(cameras.framedFlat(cameras.FLAT_HOME, box, flat(), 99)),
    ]) {
      const area = Rect.fromPoints([box.min, box.max].map((corner) => sight.toScreen(corner)));
      expect(Rect.containsRect(Rect.create(0, 0, 800, 600), area)).toBe(true);
      expect(area.width).toBeGreaterThan(400);
    }
    const point = Box3.create(v(5, 6, 7));
    expect(cameras.framedFlat({ x: 0, y: 0, scale: 3 }, point, flat(), 99)).toEqual({ x: 5, y: 6, scale: 3 });
    expect(cameras.framedSolid(HOME, point, solid())).toEqual({ ...HOME, target: v(5, 6, 7) });
  });

  test('is orthographic along an axis until it turns, and has the grid face it', () => {
    const camera = cameras.seenFrom(HOME, 'right');
    expect(solid(camera).toWorld(solid(camera).toScreen(v(9, 1, 2)))).toEqual(near(v(0, 1, 2)));
    expect(cameras.orbited(camera, 0.1, 0).projection).toBe('perspective');
  });

  test('puts what misses the ground as deep as its target', () => {
    const sight = solid({ ...HOME, yaw: 0, pitch: 0.05 });
    expect(Vec3.length(sight.toWorld({ x: 400, y: 10 }))).toBeLessThan(6);
  });

  test("takes over from a game's camera without a jump", () => {
    const seen = solid({ ...HOME, target: v(3, 1, -8), yaw: -2, pitch: -0.3, distance: 4 });
    expect(solid(sights.vantageOf(seen).solid).toScreen(v(4, 1, -7))).toEqual(
      near(seen.toScreen(v(4, 1, -7))),
    );
  });

  test('starts afresh from storage that holds nonsense', () => {
    expect(settingsFrom({ snap: true, solidStep: -1, grid: 'yes', hidden: 3 })).toEqual({
      ...DEFAULT_SETTINGS,
      snap: true,
    });
    expect(vantageFrom({ dimensions: '4d', flat: { x: null, y: 0, scale: 1 }, solid: HOME })).toEqual({
      solid: HOME,
    });
    expect([settingsFrom(null), vantageFrom(7)]).toEqual([DEFAULT_SETTINGS, {}]);
  });
});

describe('a gizmo', () => {
  const stand = { origin: v(1.2, 0.3, 0), axes: WORLD_AXES };
  const gripOf = (manner, sight, shape, axis, at = stand) =>
    gripsOf(manner, at, sight).find((grip) => grip.shape === shape && grip.axis === axis);
  /** From a point of the world to each of the others in turn. */
  function drag(manner, grip, sight, [from, ...path], steps, at = stand) {
    const follow = followerOf(manner, grip, at, sight, sight.toScreen(from));
    return path.map((to) => follow(sight.toScreen(to), steps)).at(-1);
  }
  const round = (degrees, first = Z, second = X) =>
    Vec3.addScaled(
      Vec3.addScaled(stand.origin, first, Math.cos(radians(degrees))),
      second,
      Math.sin(radians(degrees)),
    );

  test.each(['move', 'rotate', 'scale'])('has each of its grips found where it is drawn: %s', (manner) => {
    for (const sight of [solid(), flat()]) {
      const grips = gripsOf(manner, stand, sight);
      const middleOf = ({ shape, points }) =>
        shape === 'ring' ? points[points.length >> 1] : Vec3.lerp(points[0], points[points.length >> 1], 0.5);
      expect(grips.map((grip) => gripAt(grips, sight, sight.toScreen(middleOf(grip))))).toEqual([
        ...grips.keys(),
      ]);
      expect(gripAt(grips, sight, { x: 5, y: 5 })).toBe(-1);
    }
  });

  test('is as large from any distance, and lacks the grips that are seen end on', () => {
    const lengthAt = (distance) => {
      const sight = solid({ ...HOME, target: stand.origin, distance });
      return Vec2.distance(...gripOf('move', sight, 'axis', 0).points.map((point) => sight.toScreen(point)));
    };
    expect(lengthAt(900)).toBeCloseTo(lengthAt(2), 3);
    const shapes = gripsOf('move', stand, solid(cameras.seenFrom(HOME, 'top'))).map(
      ({ shape, axis }) => shape + axis,
    );
    expect(shapes).toEqual(['centre-1', 'plane1', 'axis0', 'axis2']);
    expect(gripsOf('move', { ...stand, origin: Vec3.scale(cameras.eyeOf(HOME), 2) }, solid())).toEqual([]);
  });

  test('moves along an axis or in a plane, and snaps onto the grid', () => {
    const sight = solid();
    const along = gripOf('move', sight, 'axis', 0);
    expect(drag('move', along, sight, [v(2, 0.3, 0), v(3.1, 0.3, 0)]).by).toEqual(v(1.1, 0, 0));
    expect(drag('move', along, sight, [v(2, 0.3, 0), v(3.1, 0.3, 0)], STEPS).by).toEqual(near(v(1.3, 0, 0)));
    const ground = gripOf('move', sight, 'plane', 1);
    expect(drag('move', ground, sight, [v(2, 0.3, 1), v(1, 0.3, -1.6)], STEPS).by).toEqual(
      near(v(-1.2, 0, -2.5)),
    );
    expect(drag('move', ground, sight, [v(2, 0.3, 1), v(-300, 60, -400)])).toBeUndefined();
    expect(drag('move', CENTRE, flat(), [v(0, 0), v(7.1, -3)], STEPS).by).toEqual(near(v(7.3, -2.8, 0)));
  });

  test('moves by whole steps along an axis that is turned', () => {
    const turn = Quat.fromAxisAngle(Y, 0.5);
    const turned = { ...stand, axes: WORLD_AXES.map((axis) => Vec3.rotate(axis, turn)) };
    const path = [1, 2.1].map((reach) => Vec3.addScaled(stand.origin, turned.axes[0], reach));
    const { by } = drag('move', gripOf('move', solid(), 'axis', 0, turned), solid(), path, STEPS, turned);
    expect(by).toEqual(near(turned.axes[0]));
  });

  test('counts whole turns, and snaps them', () => {
    const ring = gripOf('rotate', solid(), 'ring', 1);
    const path = [10, 100, 200, 300, 410].map((degrees) => round(degrees));
    expect(drag('rotate', ring, solid(), path)).toEqual({
      kind: 'rotate',
      axis: Y,
      angle: expect.closeTo(radians(400)),
    });
    expect(drag('rotate', ring, solid(), path, STEPS).angle).toBeCloseTo(radians(405));
  });

  test('turns the near side of a ring that is edge on toward the drag', () => {
    const sight = solid(cameras.seenFrom(HOME, 'front'));
    const { angle } = drag('rotate', gripOf('rotate', sight, 'ring', 1), sight, [round(0), round(30)]);
    expect(Vec3.rotate(Z, Quat.fromAxisAngle(Y, angle)).x).toBeGreaterThan(0.1);
  });

  test('scales by how far the grip is pulled, and never to nothing', () => {
    const grip = gripOf('scale', flat(), 'axis', 1);
    const up = (reach) => Vec3.addScaled(stand.origin, Y, reach);
    expect(drag('scale', grip, flat(), [up(40), up(62)], STEPS).factors).toEqual(v(1, 1.5, 1));
    expect(drag('scale', grip, flat(), [up(40), up(0)], STEPS).factors).toEqual(v(1, 0.25, 1));
    expect(drag('scale', CENTRE, flat(), [up(0), up(60)], STEPS).factors).toEqual(v(2, 2, 1));
  });

  test('nudges along the floor as it is seen', () => {
    expect(nudgeAxes(flat().axes).slice(0, 2)).toEqual([X, Y]);
    expect(nudgeAxes(solid({ ...HOME, yaw: 1.3 }).axes)).toEqual([v(0, 0, -1), v(-1, 0, 0), Y]);
  });

  test('draws a line only as far as the near plane', () => {
    const points = [];
    const add = (x, y) => points.push({ x, y });
    const context = { beginPath() {}, setLineDash() {}, stroke() {}, moveTo: add, lineTo: add };
    new CanvasPen({ context, sight: solid({ ...HOME, yaw: 0, pitch: 0 }) }).line(v(1, 0, 0), v(1, 0, 50));
    expect(points.map(({ x }) => Math.sign(x - 400))).toEqual([1, 1]);
  });
});

describe('a change', () => {
  const ONE = v(1, 1, 1);
  const matrixOf = ({ parent, pose }) =>
    Mat4.multiply(parent, Mat4.compose(pose.position, quatOf(pose), pose.scale));

  test.each([2, 3])(
    'does in the world what was asked, under any parent that keeps angles: %iD',
    (dimensions) => {
      const random = new Random(dimensions);
      const any = () => random.next() * 6 - 3;
      const vector = () => v(any(), any(), dimensions === 3 ? any() : 0);
      const axis = () => (dimensions === 3 ? Vec3.normalize(vector()) : Z);
      for (let round = 0; round < 100; round++) {
        const size = 0.5 + random.next();
        const parent = Mat4.compose(
          vector(),
          Quat.fromAxisAngle(axis(), any()),
          v(round % 2 ? -size : size, size, size),
        );
        const rotation = dimensions === 3 ? Quat.fromAxisAngle(axis(), any()) : any();
        const placed = { parent, pose: { position: vector(), rotation, scale: v(2, -0.5, 1) } };
        const [pivot, by, about, angle, probe] = [vector(), vector(), axis(), any(), vector()];
        const before = Mat4.transformPoint(matrixOf(placed), probe);
        const after = (change) =>
          Mat4.transformPoint(matrixOf({ parent, pose: changed(placed, change) }), probe);
        const arm = Vec3.subtract(before, pivot);
        expect(after({ kind: 'move', by })).toEqual(near(Vec3.add(before, by)));
        const turned = Vec3.add(pivot, Vec3.rotate(arm, Quat.fromAxisAngle(about, angle)));
        expect(after({ kind: 'rotate', axis: about, angle, pivot })).toEqual(near(turned));
        const axes = axesOf(placed);
        const stretched = Vec3.addScaled(before, axes[0], 2 * Vec3.dot(arm, axes[0]));
        expect(after({ kind: 'scale', axes, factors: v(3, 1, 1), pivot })).toEqual(near(stretched));
      }
    },
  );

  test('leaves an origin alone without a pivot, and anything under a flattened parent', () => {
    const placed = { parent: Mat4.create(), pose: { position: v(4, 5), rotation: 0, scale: ONE } };
    const pose = changed(placed, { kind: 'rotate', axis: Z, angle: 7 });
    expect([originOf({ ...placed, pose }), pose.rotation]).toEqual([v(4, 5), 7]);
    const parent = Mat4.compose(v(), Quat.create(), v(0, 1, 1));
    expect(changed({ ...placed, parent }, { kind: 'move', by: ONE })).toBe(placed.pose);
  });

  test('sets only the fields that it alters, and sets them back', () => {
    const subjects = [0.1, 3].map((x, nth) => ({
      path: `e${nth}`,
      parent: Mat4.create(),
      pose: { position: v(x, 1 / 3, 0), rotation: Quat.create(), scale: ONE },
    }));
    const moving = new Moving('a.scene.json', subjects, 'First', 'drag');
    const setsOf = (by) =>
      moving
        .batchFor({ kind: 'move', by })
        ?.operations.map(({ id, path, value }) => `${id} ${path} ${value}`);
    expect(standOf(subjects, false).origin.x).toBeCloseTo(1.55);
    expect(setsOf(v(0.2))).toEqual(['e0 Transform3,x 0.3', 'e1 Transform3,x 3.2']);
    expect([setsOf(v(0.2)), moving.isHome]).toEqual([undefined, false]);
    expect([setsOf(v()), moving.isHome]).toEqual([['e0 Transform3,x 0.1', 'e1 Transform3,x 3'], true]);
    expect(moving.batchFor({ kind: 'move', by: Z })).toMatchObject({
      name: 'Move 2 entities',
      merge: 'drag',
    });
  });
});

describe('picking', () => {
  test("takes an instance's root first, and goes inward with each click", () => {
    const levels = levelsOf('bob/torch/bulb', () => true);
    const next = (...selection) => levelFor(levels, selection);
    expect([next(), next('door'), next('bob', 'door')]).toEqual(['bob', 'bob', 'bob']);
    expect([next('bob'), next('bob/hat'), next('bob/torch')]).toEqual([
      'bob/torch',
      'bob/torch',
      'bob/torch/bulb',
    ]);
    expect([next('bob/torch/bulb'), levelFor(levels, ['bob'], true)]).toEqual(['bob/torch/bulb', 'bob']);
  });

  test('boxes what lies at least half inside', () => {
    const areas = [
      Rect.create(50, 50),
      Rect.create(70, 0, 50, 50),
      Rect.create(80, 0, 50, 50),
      Rect.create(-99, -99, 300, 300),
    ];
    expect(areas.map((area) => isBoxed(area, Rect.create(0, 0, 100, 100)))).toEqual([
      true,
      true,
      false,
      false,
    ]);
  });

  test("finds a sprite's pixel through flips, trimming and rotation", () => {
    // An upright picture 3 wide and 2 high, one pixel in from the top left of a frame of 8 by 4.
    const frame = {
      x: 10,
      y: 20,
      width: 2,
      height: 3,
      rotated: true,
      trim: { x: 1, y: 1, width: 8, height: 4 },
    };
    const at = (x, y, flipX = false) =>
      texelAt(quadOf({ pivot: { x: 0, y: 1 }, flipX }, frame, 2), frame, { x: x / 2, y: y / 2 });
    expect([at(1.5, -1.5), at(3.5, -2.5), at(-1.5, -1.5, true)]).toEqual([
      { x: 11, y: 20 },
      { x: 10, y: 22 },
      { x: 11, y: 20 },
    ]);
    expect([at(0.5, -1.5), at(4.5, -1.5), at(1.5, -3.5)]).toEqual([undefined, undefined, undefined]);
    const pixels = Uint8Array.from({ length: 16 }, (_, byte) => byte);
    expect(alphaAt({ entry: { width: 2 }, pixels }, { x: 0, y: 1 })).toBe(11);
  });
});
