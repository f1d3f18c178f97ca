import { describe, expect, it } from 'vitest';
import {
  actions,
  Animator,
  Camera2,
  Camera3,
  childOf,
  ClipEnded,
  Hud,
  Material,
  pointer,
  Quat,
  Ray3,
  Shape,
  Sky,
  Transform2,
  Transform3,
} from '../../../../src/index.ts';
import { view, view3 } from '../../../../src/view.ts';
import { createNullDevice } from '../../../../src/view/gpu/null/index.ts';
import { codeOf, thrownBy } from '../../../support/errors.ts';
import { ARM, box, near, open, withArm } from './support.ts';

const RIGHT_ANGLE = Math.PI / 2;
const camera = (world, fields = {}, at = { z: 10 }) => world.spawn(Transform3(at), Camera3(fields));
const DOWN = { y: 10, rotation: Quat.fromEuler(-RIGHT_ANGLE, 0, 0) };

/** The draws on the canvas, in order, each as its kind and the left of its viewport. */
function onCanvas(device) {
  const passes = device.frame.passes.filter(({ colors }) => colors[0]?.texture === device.canvasTexture());
  return passes.flatMap(({ label, draws }) =>
    draws.map(({ viewport }) => `${label ? '3d' : '2d'} ${viewport[0]}`),
  );
}

describe('settings', () => {
  it.each([
    [{ toneMap: 'agz' }, /agx/],
    [{ tonemap: 'agx' }, /toneMap/],
    [{ exposure: NaN }, /exposure is NaN/],
    [{ bloom: true }, /bloom is true/],
    [{ shadows: { cascades: 5 } }, /0 to 4/],
    [{ shadows: 'soft' }, /shadows is soft/],
    [{ passes: [3] }, /list of passes/],
    [{ pointerPlane: 'yz' }, /pointer plane/],
    [{ pixelsPerUnit: 0 }, /pixelsPerUnit/],
  ])('refuse %o', (definition, message) => {
    expect(thrownBy(() => view3(definition))).toMatchObject({
      code: 'view-invalid',
      message: expect.stringMatching(message),
    });
  });

  it('change in the frame that writes them, for that game alone, and refuse a bad write where it is made', async () => {
    const declared = view3({ shadows: false });
    const [one, other] = await Promise.all(
      [0, 1].map(() => open({}, { start: box, declare: () => declared })),
    );
    const state = ({ device: { frame } }) => ({
      samples: Math.max(...frame.passes.map(({ depth }) => depth?.texture.sampleCount ?? 1)),
      shadows: frame.passes.some(({ colors }) => colors.length === 0),
    });
    one.frame.graphics.msaa = false;
    one.frame.graphics.shadows.cascades = 1;
    one.frames(1);
    other.frames(1);
    expect([state(one), state(other)]).toEqual([
      { samples: 1, shadows: true },
      { samples: 4, shadows: false },
    ]);
    for (const write of [
      (g) => (g.exposure = -1),
      (g) => (g.shadows.size = 3),
      (g) => (g.anisotropicFiltering = 2),
      (g) => (g.fog = 1),
    ])
      expect(codeOf(() => write(one.frame.graphics))).toBe('view-invalid');
  });

  it("put a view's background in place of the default sky", async () => {
    const seen = [];
    const passes = [({ viewpoint: { sky, background } }) => void seen.push([sky, background.a])];
    await open({ passes, background: '#246' }, { start: box });
    const { world, frames } = await open({ passes, background: '#0000' }, { start: box });
    world.spawn(Sky);
    frames(1);
    expect(seen).toEqual([
      [true, 1],
      [false, 0],
      [true, 0],
    ]);
  });
});

it('a plain view says once that it draws no meshes', async () => {
  const { codes, tick } = await open({}, { declare: view });
  expect(codes()).toEqual([]);
  tick(box);
  tick();
  expect(codes()).toEqual(['view-not-3d']);
});

describe('with no camera', () => {
  it.each([1e-4, 1, 1e5])('a box of %d m fills the picture', async (size) => {
    const at = { x: size * 50, scale: { x: size, y: size, z: size } };
    const { frame, presenter } = await open({}, { start: (tick) => box(tick, at) });
    const corners = Array.from({ length: 8 }, (_, i) =>
      frame.worldToScreen3({
        x: at.x + size * ((i & 1) - 0.5),
        y: size * ((i & 2) / 2 - 0.5),
        z: size * ((i & 4) / 4 - 0.5),
      }),
    );
    expect(corners.every(({ isInSight }) => isInSight)).toBe(true);
    expect(Math.max(...corners.map(({ y }) => Math.abs(y - 50)))).toBeCloseTo(45, 1);
    expect(presenter.stats.meshes.triangles).toBeGreaterThanOrEqual(12);
  });

  it('a lone mesh is seen to move, and an empty scene draws no 3D', async () => {
    const { frame, world, tick, device } = await open();
    expect([frame.viewports(), frame.screenToRay({ x: 0, y: 0 }), onCanvas(device)]).toEqual([
      [],
      undefined,
      [],
    ]);
    const mover = box(world);
    tick();
    tick((t) => (t.write(mover, Transform3).x = 3));
    expect(frame.worldToScreen3({ x: 3, y: 0, z: 0 }).x).toBeGreaterThan(120);
    expect(frame.worldToScreen3({ x: 0, y: 0, z: 0 }).isInSight).toBe(true);
  });
});

describe('a Camera3', () => {
  it('converts both ways, in perspective and orthographic views and at any density', async () => {
    const { frame, presenter } = await open();
    const eye = camera(frame, { fieldOfView: RIGHT_ANGLE });
    expect(frame.worldToScreen3({ x: 10, y: 5, z: 0 })).toEqual({
      ...near({ x: 150, y: 25, depth: 10 }),
      isInSight: true,
    });
    expect(frame.worldToScreen3({ x: 1, y: 0, z: 20 })).toEqual({
      ...near({ x: 105, y: 50, depth: -10 }),
      isInSight: false,
    });
    presenter.resize(100, 50, 200, 100);
    Object.assign(frame.write(eye, Transform3), { x: 1e7, rotation: Quat.fromEuler(0.3, 1, 0.2) });
    for (const projection of ['perspective', 'orthographic']) {
      frame.write(eye, Camera3).projection = projection;
      expect(frame.worldToScreen3(Ray3.at(frame.screenToRay({ x: 13, y: 37 }), 7))).toMatchObject(
        near({ x: 13, y: 37 }),
      );
    }
  });

  it('follows the drawn place of an entity, and keeps its aspect between bars', async () => {
    const { frame, world, tick, presenter } = await open();
    const hero = box(world);
    const eye = camera(frame, { follow: hero, aspect: 1 });
    tick();
    presenter.beforeTick();
    world.write(hero, Transform3).x = 8;
    presenter.frame(0.25, 0);
    expect(frame.poseOf3(hero)).toMatchObject({ x: 2, scale: { x: 1 }, rotation: { w: 1 } });
    expect(frame.screenToRay({ x: 100, y: 50 }).origin).toEqual({ x: 2, y: 0, z: 10 });
    expect(frame.viewports()).toEqual([{ entity: eye, left: 50, top: 0, width: 100, height: 100 }]);
  });

  it('is worked out again only when it, its parent or its target changes', async () => {
    const seen = [];
    const { frame, world, tick, frames } = await open({
      passes: [({ viewpoint }) => void seen.push(viewpoint)],
    });
    const [hero, rig] = [box(world), frame.spawn(Transform3)];
    const eye = camera(frame, { follow: hero });
    frame.add(eye, childOf(rig));
    const after = (change) => (change(), frames(1), seen.at(-1));
    expect(after(() => {})).toBe(after(() => {}));
    expect(after(() => (frame.write(rig, Transform3).y = 2)).eye).toEqual({ x: 0, y: 2, z: 10 });
    expect(after(() => tick((rules) => (rules.write(hero, Transform3).x = 3))).eye.x).toBe(3);
    expect(after(() => (frame.write(eye, Camera3).near = 2)).near).toBe(2);
    expect(after(() => tick((rules) => (box(rules), rules.despawn(hero)))).eye.x).toBe(0);
  });

  it('clears the whole canvas in its own pass if it is the first, and draws over it if not', async () => {
    const { frame, device, frames } = await open({}, { start: box });
    for (const x of [0, 0.5]) camera(frame, { viewport: { x, width: 0.5 } });
    frames(1);
    const passes = device.frame.passes.filter(({ colors }) => colors[0]?.texture === device.canvasTexture());
    expect(passes.map(({ label, colors }) => [label, !!colors[0].clear])).toEqual([
      ['tone map', true],
      ['tone map', false],
    ]);
  });

  it('takes its turn among 2D cameras by order, under the HUD', async () => {
    const { frame, world, frames, device, presenter } = await open();
    const from = (x) => ({ viewport: { x, width: 0.5 } });
    box(world);
    world.spawn(Transform2, Shape({ width: 9, height: 9 }));
    frame.spawn(Hud, Transform2, Shape({ width: 9, height: 9 }));
    camera(world, { ...from(0.4), order: 5 });
    camera(frame, from(0.1));
    camera(frame, { active: false });
    frames(1);
    expect(onCanvas(device)).toEqual(['3d 20', '3d 80', '2d 0', '2d 0']);
    frame.spawn(Camera2({ ...from(0.05), order: -1 }));
    world.spawn(Camera2(from(0.15)));
    frames(1);
    expect(onCanvas(device)).toEqual(['2d 10', '3d 20', '2d 30', '3d 80', '2d 0']);
    expect(presenter.stats).toMatchObject({ shots: 5, quads: 3 });
  });

  it('draws its picture before the screen that shows it', async () => {
    const sizes = [];
    const passes = [({ viewpoint }) => void sizes.push(viewpoint.area.width)];
    const { codes } = await open(
      { passes },
      {
        start(tick) {
          camera(tick);
          tick.add(
            box(tick),
            Material({ picture: camera(tick, { picture: { width: 32, height: 16 }, order: 9 }) }),
          );
        },
      },
    );
    expect([sizes, codes()]).toEqual([[32, 200], []]);
  });

  it('never ruins the frame', async () => {
    const { frame, frames, codes } = await open({}, { start: box });
    camera(frame, { picture: { width: 1e6, height: 4 } });
    camera(frame, { viewport: { width: 0 } });
    camera(frame, { near: 0, far: 0, fieldOfView: 0 });
    camera(
      frame,
      { near: 5, far: 1, projection: 'orthographic', height: 0 },
      { scale: { x: 0, y: 0, z: 0 } },
    );
    frames(2);
    expect([frame.viewports().length, codes()]).toEqual([2, ['camera-picture-invalid']]);
  });
});

describe('a pointer action', () => {
  const Aim = actions({ aim: pointer() });
  async function aimed(definition, start, x, y) {
    const { devices, tick } = await open(definition, { actions: Aim, start });
    let aim;
    devices.mouse.feedPosition(x, y);
    tick((t) => (aim = { ...t.input(Aim).aim }));
    return aim;
  }

  it('lands on the ground, or on the plane that the view names', async () => {
    const lens = { fieldOfView: RIGHT_ANGLE };
    expect(await aimed({}, (tick) => camera(tick, lens, DOWN), 150, 25)).toEqual(near({ x: 10, y: -5 }, 2));
    expect(await aimed({ pointerPlane: 'xy' }, (tick) => camera(tick, lens), 150, 25)).toEqual(
      near({ x: 10, y: 5 }, 2),
    );
    expect((await aimed({}, (tick) => camera(tick, lens, { y: 1 }), 100, 10)).y).toBeLessThan(-1e5);
  });

  it("goes through the player's own half of a split screen", async () => {
    function split(tick) {
      camera(tick, { player: 1, viewport: { width: 0.5 } }, { ...DOWN, x: -70 });
      camera(tick, { player: 0, viewport: { x: 0.5, width: 0.5 } }, { ...DOWN, x: 70 });
    }
    expect(await aimed({}, split, 150, 50)).toEqual(near({ x: 70, y: 0 }, 2));
    expect((await aimed({}, split, 50, 50)).x).toBeGreaterThan(50);
  });
});

it("a host's viewpoint stands in for the cameras, and leaves the world alone", async () => {
  const { game, frame, presenter, frames, device, codes } = await open(
    {},
    { start: (tick) => [box(tick), camera(tick)] },
  );
  const hash = game.hash();
  presenter.viewpoint = [
    { position: { x: 4 }, lookAt: {}, viewport: { x: 0.5, width: 0.5 }, background: '#f00' },
    { position: { z: 3 }, viewport: { width: 0.5 }, order: -1 },
  ];
  frames(1);
  expect(onCanvas(device)).toEqual(['3d 0', '3d 100']);
  expect(frame.screenToRay({ x: 150, y: 50 })).toEqual({
    origin: { x: 4, y: 0, z: 0 },
    direction: near({ x: -1, y: 0, z: 0 }),
  });
  presenter.viewpoint = { position: { x: NaN } };
  frames(1);
  expect([onCanvas(device), codes()]).toEqual([[], ['camera-invalid']]);
  presenter.viewpoint = { fieldOfView: 60, viewport: { width: 320 } };
  frames(1);
  expect(codes().slice(1)).toEqual(['camera-angle', 'camera-viewport']);
  presenter.viewpoint = { fov: 1 };
  expect(thrownBy(() => frames(1)).message).toMatch('fov');
  presenter.viewpoint = undefined;
  expect([frame.screenToRay({ x: 0, y: 0 }).origin.z, game.hash()]).toEqual([10, hash]);
});

describe('the frame', () => {
  it('overrides how an entity is drawn, for one frame', async () => {
    const { frame, world, frames, presenter } = await open(
      { shadows: false },
      { start: (tick) => camera(tick) },
    );
    const [moved, hidden] = [box(world), box(frame)];
    frames(1);
    const both = presenter.stats.meshes.triangles;
    frame.override3(moved, { offset: { y: 2 } });
    frame.override3(hidden, { visible: false });
    expect([frame.poseOf3(moved).y, frame.bounds3().min.y]).toEqual([2, 1.5]);
    frames(1);
    expect([presenter.stats.meshes.triangles, frame.poseOf3(moved).y]).toEqual([both - 12, 0]);
    world.despawn(moved);
    expect([frame.poseOf3(moved), frame.poseOf3(null)]).toEqual([undefined, undefined]);
  });

  it('draws debug lines in one call for each camera, exactly even far from the origin', async () => {
    const { frame, frames, device } = await open();
    camera(frame, { fieldOfView: RIGHT_ANGLE }, { x: 1e9, z: 10 });
    const lines = () => device.frame.draws.filter(({ pipeline }) => pipeline.label === 'debug lines');
    frame.debug3.line({ x: 1e9 + 0.5, y: 1, z: 0 }, { x: 1e9, y: 0, z: 0 }, '#f00');
    frame.debug3.line({ x: NaN, y: 0, z: 0 }, { x: 0, y: 0, z: 0 });
    frame.debug3.box({ min: { x: 0, y: 0, z: 0 }, max: { x: 1, y: 1, z: 1 } });
    frame.debug3.sphere({ x: 0, y: 0, z: 0 }, 1);
    frame.debug3.axes({ x: 0, y: 0, z: 0 });
    frames(1);
    const [draw] = lines();
    expect([lines().length, draw.count / 2, draw.attribute('color')[0]]).toEqual([
      1,
      1 + 12 + 96 + 3,
      [1, 0, 0, 1],
    ]);
    expect(draw.attribute('position')[0]).toEqual([0.25, 1, expect.closeTo(0.1), 10]);
    frames(1);
    expect(lines()).toEqual([]);
  });

  it('spawns a model in its own world, plays its clips on frame time, and finds a bone', async () => {
    const { frame, frames } = await open({}, { project: await withArm() });
    const ended = [];
    const stop = frame.on(ClipEnded, ({ clip }) => ended.push(clip));
    const arm = frame.spawn(ARM, Transform3({ y: 3 }), Animator({ clip: 'reach', loop: false }));
    frames(2, 0.125);
    expect(frame.poseOf3(arm, 'hand')).toMatchObject(near({ x: 0.5, y: 3 }));
    expect(codeOf(() => frame.poseOf3(arm, 'foot'))).toBe('node-unknown');
    expect(thrownBy(() => frame.poseOf3(arm, 'hnad')).message).toContain('Did you mean "hand"?');
    frames(3, 0.5);
    stop();
    frame.emit(ClipEnded, { clip: 'unheard' });
    frames(1);
    expect([ended, frame.read(ARM).clips[0].name]).toEqual([['reach'], 'reach']);
  });
});

describe('loading', () => {
  it('makes every pipeline of a model before it is first spawned', async () => {
    const { tick, device, presenter, codes } = await open({}, { project: await withArm() });
    const { pipelines } = device.live;
    tick((t) => t.spawn(ARM));
    expect([presenter.stats.meshes.triangles > 0, device.live.pipelines, codes()]).toEqual([
      true,
      pipelines,
      [],
    ]);
  });

  it("does so when its bundle arrives, and frees the model's memory with the bundle", async () => {
    const { tick, game, device, codes } = await open(
      {},
      { project: await withArm('cave'), start: (t) => [box(t), camera(t)] },
    );
    function visit() {
      const before = device.live.pipelines;
      tick((t) => t.load('cave', t.number + 5));
      tick();
      const warmed = device.live.pipelines;
      let arm;
      game.step(5);
      tick((t) => (arm = t.spawn(ARM)));
      const played = device.live.pipelines;
      tick((t) => [t.despawn(arm), t.unload('cave')]);
      game.step(20);
      return { whileLoading: warmed - before, inPlay: played - warmed, live: { ...device.live } };
    }
    const [first, second] = [visit(), visit()];
    expect(first.whileLoading).toBeGreaterThan(0);
    expect([first.inPlay, second.inPlay, second.live, codes()]).toEqual([0, 0, first.live, []]);
  });

  it('draws the same on a new device, and leaves nothing on either', async () => {
    const update = (frame) => frame.debug3.axes({ x: 0, y: 0, z: 0 });
    const { presenter, device, frames, frame } = await open(
      { update },
      { project: await withArm(), start: (t) => t.spawn(ARM) },
    );
    const labels = (each) => each.frame.draws.map(({ pipeline }) => pipeline.label);
    const fresh = createNullDevice({ canvas: { width: 200, height: 100 } });
    presenter.setDevice(fresh);
    frames(1);
    expect(labels(fresh)).toEqual(labels(device));
    const picking = frame.pick3({ x: 100, y: 50 });
    presenter.dispose();
    expect([await picking, await frame.pick3({ x: 100, y: 50 })]).toEqual([undefined, undefined]);
    expect([...Object.values(device.live), ...Object.values(fresh.live)].filter(Boolean)).toEqual([]);
  });
});

it('a presenter that is disposed of twice destroys each object once', async () => {
  const { presenter, device } = await open(
    {},
    { declare: view, start: (tick) => tick.spawn(Transform2, Shape) },
  );
  const [{ pipeline }] = device.frame.draws;
  let destroyed = 0;
  pipeline.destroy = () => destroyed++;
  presenter.dispose();
  presenter.dispose();
  expect(destroyed).toBe(1);
});
