import { describe, expect, test } from 'vitest';
import { Box3, DirectionalLight, Mat4, Random, Vec3 } from '../../../src/index.ts';
import { aimed, boxAt, eye, pointSeen, randomDirection, rig, v, vectorOf } from './rig.ts';

const LEVEL = boxAt(v(0, 5, 0), v(200, 10, 200));
const walker = (x = 0, lens = {}, size) => eye(v(x, 1.7, 0), v(x, 1, -10), lens, size);
const sunlit = (options) => rig({ box: LEVEL, defaultSun: true, ...options });
const clipOf = ({ eye: from, view, projection }, point) =>
  Mat4.transformPoint(Mat4.multiply(projection, view), Vec3.subtract(point, from));

/** Does as `sunVisibility` does: where a point falls in the finest map that reaches it. */
function readerOf({ draw, viewpoint }) {
  const { across, downward, radial, forward, reaches, cascades, size } = draw.uniform('sunShadow');
  const axes = [across, downward, draw.uniform('lighting').toSun].map(vectorOf);
  return (point) => {
    const position = Vec3.subtract(point, viewpoint.eye);
    const away = Vec3.length(position) * radial + Vec3.dot(position, vectorOf(forward));
    const layer = reaches.filter((reach) => reach >= away).length - 1;
    if (layer < 0) return undefined;
    const { scale, offset, texel } = cascades[layer];
    const [x, y, depth] = axes.map((axis, nth) => Vec3.dot(position, axis) * scale[nth] + offset[nth]);
    return { layer, x, y, depth, texel, size };
  };
}

test.each([
  ['perspective', () => ({})],
  ['wide and narrow', (random) => ({ fieldOfView: random.range(0.1, 2.8), far: random.range(20, 400) })],
  ['orthographic', (random) => ({ projection: 'orthographic', height: 2 ** random.range(0, 8) })],
])('in %s views, a map holds every caster between a point in sight and the sun', (name, lensOf) => {
  const random = new Random(name);
  let checked = 0;
  for (let round = 0; round < 40; round++) {
    const side = () => 2 ** random.range(2, 9);
    const box = boxAt(v(), v(side(), side() / 4, side()));
    const shadows = { cascades: 1 + (round % 4), size: round % 3 ? 0 : 200, distance: round % 5 ? 0 : 90 };
    const { world, scene, frame } = rig({ box, shadows });
    scene.receivers = round % 2 ? box : boxAt(v(), v(900, 200, 900));
    const toSun = randomDirection(random);
    world.spawn(aimed(v(), Vec3.negate(toSun)), DirectionalLight);
    const position = Vec3.scale(randomDirection(random), random.range(1, 50));
    const viewpoint = eye(position, randomDirection(random), lensOf(random));
    const [shown] = frame(viewpoint);
    const read = readerOf(shown);
    const wrong = [];
    for (let sample = 0; sample < 100; sample++) {
      const point = pointSeen(viewpoint, random.range(-1, 1), random.range(-1, 1), 2 ** random.range(0, 7));
      const caster = Vec3.addScaled(point, toSun, 2 ** random.range(-2, 7));
      if (!Box3.contains(scene.receivers, point) || !Box3.contains(box, caster)) continue;
      if (Vec3.distance(point, position) > Math.min(90, viewpoint.far)) continue;
      const { layer, x, y, depth, size } = read(point);
      const clip = clipOf(shown.drawn[layer], caster);
      const off = Math.hypot(((1 + clip.x) / 2) * size - x, ((1 - clip.y) / 2) * size - y);
      const isInside = Math.min(x, y, size - x, size - y) > 3 && clip.z > Math.max(depth, 0) && clip.z <= 1;
      if (off > 0.01 || !isInside) wrong.push({ round, x, y, depth, clip });
      checked++;
    }
    expect(wrong).toEqual([]);
  }
  expect(checked).toBeGreaterThan(150);
});

test.each([0, 1e6])('%d m from the origin, moving and turning shift a map only by whole texels', (far) => {
  const home = v(far, 0, -far);
  const { scene, frame } = sunlit();
  const random = new Random(1);
  const mark = Vec3.add(home, v(0.3, 0, 0.4));
  const places = Array.from({ length: 30 }, () => {
    scene.box = boxAt(home, v(random.range(195, 200), 10, 200));
    const position = Vec3.addScaled(home, randomDirection(random), 3);
    return readerOf(frame(eye(position, Vec3.add(position, randomDirection(random))))[0])(mark);
  });
  const [first] = places;
  for (const { x, y, texel } of places) {
    expect(texel).toBe(first.texel);
    for (const shift of [x - first.x, y - first.y])
      expect(Math.abs(shift - Math.round(shift))).toBeLessThan(0.002);
  }
  expect(new Set(places.map(({ x }) => Math.round(x))).size).toBeGreaterThan(3);
});

describe('with no settings, a texel is no larger than a few pixels', () => {
  const orthographic = { projection: 'orthographic', height: 20 };
  test.each([
    ['on a 5 cm model', boxAt(v(), v(0.05, 0.05, 0.05)), v(0, 0.04, 0.1), v(), { near: 0.001 }, 1],
    ['on a 2 km model', boxAt(v(), v(2000, 500, 2000)), v(0, 2000, 3000), v(), {}, 1],
    ['underfoot in a 200 m level', LEVEL, v(0, 1.7, 0), v(0, 0, -3), {}, 4],
    ['in the distance of that level', LEVEL, v(0, 1.7, 90), v(0, 0, -50), {}, 4],
    ['over that level', LEVEL, v(0, 150, 200), v(), {}, 1],
    ['in an orthographic view of it', LEVEL, v(300, 300, 300), v(), orthographic, 1],
  ])('%s', (_, box, position, point, lens, maps) => {
    const viewpoint = eye(position, point, lens);
    const [shown] = sunlit({ box }).frame(viewpoint);
    const pixel =
      (2 * (viewpoint.isOrthographic ? 1 : Vec3.distance(position, point))) / viewpoint.projection[5] / 1080;
    expect(readerOf(shown)(point).texel / pixel).toBeLessThan(2.5);
    expect(shown.drawn).toHaveLength(maps);
  });
});

test('one cascade of 256 texels is one pass into a texture of that size', () => {
  const { frame, passes, lights } = sunlit({ shadows: { size: 256, cascades: 1 } });
  frame(walker());
  expect(passes().map(({ depth }) => depth.texture)).toMatchObject([{ width: 256, height: 256, layers: 1 }]);
  expect(lights.stats.shadowBytes).toBe(256 * 256 * 4);
});

test('a camera that looks down draws none of the wide cascades, and keeps the others as they were', () => {
  const { frame } = sunlit();
  const texelsOf = (lookAt) => {
    const [shown] = frame(eye(v(0, 9, 0), lookAt));
    return [shown.drawn.length, readerOf(shown)(v(0, 0, -6)).texel];
  };
  const [level, down] = [texelsOf(v(0, 4, -10)), texelsOf(v(0, 0, -1))];
  expect([level[0], down]).toEqual([4, [2, level[1]]]);
});

test('a near plane that suits a huge scene takes the shadows further', () => {
  const reachOf = (near) =>
    sunlit({ box: boxAt(v(), v(9000, 90, 9000)) })
      .frame(walker(0, { near }))[0]
      .draw.uniform('sunShadow').reaches[0];
  expect([reachOf(0.1), reachOf(5)]).toEqual([200, 600]);
});

test('shadows end at the distance that is set', () => {
  const read = readerOf(sunlit({ shadows: { distance: 30 } }).frame(walker())[0]);
  expect([read(v(0, 0, -29))?.layer, read(v(0, 0, -31))]).toEqual([0, undefined]);
});

describe('a map is kept', () => {
  const names = (passes) => passes().map(({ label }) => label);

  test('while nothing changes, and while the camera creeps', () => {
    const { frame, passes, lights } = sunlit();
    frame(walker());
    expect(passes()).toHaveLength(4);
    frame(walker());
    expect(passes()).toEqual([]);
    expect(lights.stats).toMatchObject({ shadowMapsDrawn: 0, shadowMapsKept: 4 });
    const drawn = Array.from({ length: 60 }, (_, step) => frame(walker(step / 60))[0].drawn).flat();
    expect(drawn.length).toBeLessThan(8);
  });

  test('unless a caster changes within it, as one far toward the sun is', () => {
    const { frame, passes, scene, lights } = sunlit({ box: boxAt(v(), v(200, 200, 200)) });
    frame(walker());
    scene.changes = [v(-90, 0, 90)];
    frame(walker());
    expect(names(passes)).toEqual(['sun shadow 0']);
    scene.changes = [Vec3.addScaled(v(0, 0, -4), lights.sun.direction, 100)];
    frame(walker());
    expect(passes()).toHaveLength(4);
  });

  test('unless the sun turns, the layers change, or the camera sat out a frame', () => {
    const { world, frame } = sunlit();
    const sun = world.spawn(aimed(v(), v(1, -2, 0)), DirectionalLight);
    frame(walker());
    world.add(sun, DirectionalLight({ color: '#f80' }));
    expect(frame(walker())[0].drawn).toEqual([]);
    world.add(sun, aimed(v(), v(1, -2.01, 0)));
    expect(frame(walker())[0].drawn).toHaveLength(4);
    expect(frame(walker(0, { layers: 6 }))[0].drawn.map(({ layers }) => layers)).toEqual([6, 6, 6, 6]);
    frame();
    expect(frame(walker(0, { layers: 6 }))[0].drawn).toHaveLength(4);
  });

  test('for each of several viewpoints, as others come and go', () => {
    const { frame, passes } = sunlit();
    const [left, right, mirror] = [walker(-60), walker(60), walker(0, { order: -1 }, [256, 256])];
    const counts = (...viewpoints) => frame(...viewpoints).map(({ drawn }) => drawn.length);
    expect(counts(left, right)).toEqual([4, 4]);
    expect(counts(mirror, left, right)).toEqual([4, 0, 0]);
    const textures = frame(left, right).map(({ draw }) => draw.bindings.sunMaps.resource);
    expect([passes(), new Set(textures).size]).toEqual([[], 2]);
  });
});

describe('shadow memory', () => {
  test('is taken only while a light and a mesh both cast', () => {
    const { world, scene, device, frame, passes } = rig({ box: LEVEL });
    const { textureBytes } = device.live;
    const taken = () => frame(walker()) && device.live.textureBytes - textureBytes;
    const sun = world.spawn(DirectionalLight({ castShadows: false }));
    expect([taken(), passes()]).toEqual([0, []]);
    world.add(sun, DirectionalLight);
    expect(taken()).toBe(4 * 2048 * 2048 * 4);
    scene.box = undefined;
    expect([taken(), passes()]).toEqual([0, []]);
    expect(readerOf(frame(walker())[0])(v())).toBeUndefined();
  });

  test('shrinks some time after fewer cascades will do, and goes with its camera', () => {
    const { scene, device, lights, frame, before } = sunlit({ shadows: { size: 256 } });
    const { textures } = device.live;
    frame(walker());
    scene.box = boxAt(v(0, 0, -9), v(1, 1, 1));
    frame(walker());
    expect(lights.stats.shadowBytes).toBe(4 * 256 * 256 * 4);
    const drawn = Array.from({ length: 130 }, () => frame(walker())[0].drawn).flat();
    expect([lights.stats.shadowBytes, drawn.length]).toEqual([256 * 256 * 4, 1]);
    for (let idle = 0; idle < 4; idle++) frame();
    expect(device.live.textures).toBe(textures);
    frame(walker());
    lights.destroy();
    expect(device.live).toEqual(before);
  });
});
