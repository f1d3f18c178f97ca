import { expect, test } from 'vitest';
import { clamp, DirectionalLight, PointLight, Random, SpotLight, Vec3 } from '../../../src/index.ts';
import { aimed, at, eye, pointSeen, randomDirection, rig, v, vectorOf } from './rig.ts';

/** Does as `lightsAt` and `nextLight` do. Each test's lamps are told apart by their intensity. */
function readerOf({ draw, viewpoint }) {
  const [lighting, lamps, masks] = ['lighting', 'lamps', 'lampMasks'].map((name) => draw.uniform(name));
  return (point) => {
    const position = Vec3.subtract(point, viewpoint.eye);
    const along = (axis) => Math.fround(Vec3.dot(position, vectorOf(lighting[axis])));
    const depth = along('forward');
    const tile = (axis) => (along(axis) / (lighting.parallel ? 1 : Math.max(depth, 1e-12)) + 1) * 32;
    const slice = Math.log2(1 + Math.max(depth - lighting.sliceStart, 0) * lighting.sliceDensity);
    const cluster = [tile('across'), tile('upward'), slice * lighting.sliceScale];
    const found = [];
    for (let word = 0; word < lighting.words; word++) {
      const [x, y, z] = cluster.map((cell, axis) => masks[word * 64 + Math.floor(clamp(cell, 0, 63))][axis]);
      for (let bit = 0; bit < 32; bit++)
        if (x & y & z & (1 << bit)) found.push(lamps[word * 32 + bit].color[0]);
    }
    return found;
  };
}

function isLit({ position, forward, range, outerAngle }, point) {
  const offset = Vec3.subtract(point, position);
  const distance = Math.sqrt(Vec3.lengthSquared(offset));
  return (range === 0 || distance < range) && Vec3.dot(offset, forward) >= Math.cos(outerAngle) * distance;
}

const offCentre = (viewpoint) => {
  viewpoint.projection[viewpoint.isOrthographic ? 12 : 8] = 0.6;
  return viewpoint;
};

test.each([
  ['a perspective view with no far plane', {}],
  ['a wide view that ends', { fieldOfView: 2.6, far: 25 }],
  ['a narrow view', { fieldOfView: 0.15, near: 2 }],
  ['an orthographic view', { projection: 'orthographic', height: 20, near: 0 }],
  ['a view that is off centre', {}, offCentre],
  ['an orthographic view that is off centre', { projection: 'orthographic' }, offCentre],
  [
    'a wider first-person view',
    { fieldOfView: 0.5, firstPersonFieldOfView: 1.5 },
    (viewpoint) => ({ ...viewpoint, seenWith: viewpoint.firstPersonProjection }),
  ],
])('no lit point misses a lamp in %s', (name, lens, adjust = (viewpoint) => viewpoint) => {
  const random = new Random(name);
  for (const [home, scale] of [
    [v(), 1],
    [v(1e6, 500, -1e6), 0.05],
  ]) {
    const { world, frame } = rig();
    const viewpoint = adjust(eye(home, Vec3.add(home, randomDirection(random)), lens));
    const seen = { ...viewpoint, projection: viewpoint.seenWith ?? viewpoint.projection };
    const lamps = Array.from({ length: 256 }, (_, nth) => {
      const around = (most) => random.range(-most, most);
      const centre = pointSeen(seen, around(1.4), around(1.4), random.range(-3, 40) * scale);
      const [position, forward] = [
        Vec3.addScaled(centre, randomDirection(random), scale),
        randomDirection(random),
      ];
      const range = nth % 50 === 0 ? 0 : scale * 2 ** random.range(-3, 4);
      const outerAngle = nth % 2 ? random.range(0.01, Math.PI / 2) : Math.PI;
      const fields = { intensity: nth + 1, range };
      world.spawn(
        aimed(position, forward),
        nth % 2 ? SpotLight({ ...fields, outerAngle }) : PointLight(fields),
      );
      return { position, forward, range, outerAngle };
    });
    const lampsAt = readerOf(frame(viewpoint)[0]);
    const missed = [];
    let lit = 0;
    for (let sample = 0; sample < 400; sample++) {
      // A fifth of them lie on the view's edge.
      const side = () => clamp(random.range(-1.12, 1.12), -1, 1);
      const point = pointSeen(seen, side(), side(), clamp(random.range(0, 45) * scale, seen.near, seen.far));
      const found = new Set(lampsAt(point));
      lamps.forEach(
        (lamp, nth) => isLit(lamp, point) && ++lit && !found.has(nth + 1) && missed.push([nth, point]),
      );
    }
    expect(missed).toEqual([]);
    expect(lit).toBeGreaterThan(1000);
  }
});

test('among 256 lamps over a floor, a point meets about twice as many as light it', () => {
  const { world, frame } = rig();
  const lamps = Array.from({ length: 256 }, (_, nth) => v((nth % 16) * 2 - 15, 0.5, (nth >> 4) * 2 - 15));
  for (const { x, y, z } of lamps) world.spawn(at(x, y, z), PointLight({ range: 2 }));
  const [shown] = frame(eye(v(0, 14, 30), v()));
  const lampsAt = readerOf(shown);
  const random = new Random(1);
  const points = Array.from({ length: 300 }, () => v(random.range(-14, 14), 0, random.range(-14, 14)));
  const lighting = points.flatMap((point) => lamps.filter((lamp) => Vec3.distance(lamp, point) < 2));
  expect(points.flatMap(lampsAt).length / lighting.length).toBeLessThan(2.3);
  expect(lampsAt(v(0, 0, -100))).toEqual([]);
});

test('past 256 lamps in sight, the nearest and brightest shine, with one warning', () => {
  const { world, frame, codes } = rig();
  world.spawn(DirectionalLight({ intensity: 9000 }));
  world.spawn(DirectionalLight({ intensity: 2000 }));
  world.spawn(at(0, 0, -2000), PointLight({ intensity: 1e6 }));
  for (let nth = 300; nth > 0; nth--) world.spawn(at(0, 0, -nth), PointLight({ intensity: 1 + nth / 1024 }));
  for (let nth = 0; nth < 300; nth++) world.spawn(at(0, 0, 5), PointLight({ range: 1, intensity: 500 }));
  const camera = eye(v(), v(0, 0, -1));
  frame(camera);
  const nearest = Array.from({ length: 255 }, (_, nth) => 1 + (nth + 1) / 1024);
  const found = readerOf(frame(camera)[0])(v(0, 0, -5));
  expect(found.toSorted((a, b) => a - b)).toEqual([...nearest, 2000, 1e6]);
  expect(codes()).toEqual(['lights-lamp-limit']);
});

test('lamps out of sight upload nothing, and nor does a frame that repeats the last', () => {
  const { world, device, frame } = rig();
  const camera = eye(v(), v(0, 0, -1));
  const uploaded = () => frame(camera) && device.frame.uploads.map(({ buffer }) => buffer.label);
  world.spawn(at(0, 0, 5), PointLight({ range: 4 }));
  world.spawn(aimed(v(0, 0, 1), v(0, 0, 1)), SpotLight({ range: 40, outerAngle: 0.5 }));
  expect(uploaded()).toEqual(['sunShadow', 'lighting']);
  expect(uploaded()).toEqual([]);
  world.spawn(at(0, 0, -5), PointLight({ range: 4 }));
  expect(uploaded()).toEqual(['lamps', 'lampMasks', 'lighting']);
});
