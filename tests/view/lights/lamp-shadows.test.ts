import { expect, test } from 'vitest';
import { Mat4, PointLight, Random, SpotLight, Vec3 } from '../../../src/index.ts';
import { aimed, at, eye, randomDirection, rig, v } from './rig.ts';

const camera = eye(v(0, 6, 20), v());
const DOWN = v(0, -1, 0);
const spot = (fields) => SpotLight({ range: 6, outerAngle: 0.6, castShadows: true, ...fields });
const bulb = (fields) => PointLight({ range: 6, castShadows: true, ...fields });

/** The tile of each map that a draw's lamps use, in texels, with the matrix that leads into it. */
function tilesOf(draw, count) {
  const maps = draw.uniform('lampShadows');
  return draw
    .uniform('lamps')
    .slice(0, count)
    .map(({ shadow }) =>
      maps
        .slice(Math.abs(shadow) - 1, Math.abs(shadow) - 1 + (shadow < 0 ? 6 : Math.sign(shadow)))
        .map(({ matrix, texel }) => {
          const forward = v(matrix[3], matrix[7], matrix[11]);
          const { x, y } = Mat4.transformPoint(matrix, forward);
          return { matrix, texel, forward, x: Math.round(x), y: Math.round(y) };
        }),
    );
}

/** Tiles lie on a grid of their own size, which is a power of two. */
const halfOf = ({ x, y }) => Math.min(x & -x, y & -y);

test("a point light's faces cover every direction, with room for the filter past each seam", () => {
  const { world, frame } = rig();
  world.spawn(bulb());
  const [{ draw, drawn }] = frame(camera);
  const [faces] = tilesOf(draw, 1);
  const random = new Random(1);
  const directions = [v(1, 1, 1), v(-1, 1, 0), ...Array.from({ length: 100 }, () => randomDirection(random))];
  for (const direction of directions) {
    const parts = [direction.x, -direction.x, direction.y, -direction.y, direction.z, -direction.z];
    const index = parts.indexOf(Math.max(...parts));
    const face = faces[index];
    const { x, y, z } = Mat4.transformPoint(face.matrix, direction);
    const clip = Mat4.transformPoint(Mat4.multiply(drawn[index].projection, drawn[index].view), direction);
    expect(Math.max(Math.abs(x - face.x), Math.abs(y - face.y))).toBeLessThan(halfOf(face) - 4.9);
    const expected = [face.x + clip.x * halfOf(face), face.y - clip.y * halfOf(face), clip.z];
    expect(Vec3.distance(v(x, y, z), v(...expected))).toBeLessThan(1e-3);
  }
});

test('a spot takes one map, or six if it is very wide, and a lamp that looks larger gets a larger tile', () => {
  const { world, frame } = rig();
  world.spawn(aimed(v(0, 4, 12), DOWN), spot());
  world.spawn(aimed(v(0, 4, -80), DOWN), spot());
  world.spawn(aimed(v(0, 4, 0), DOWN), spot({ outerAngle: 1.5 }));
  world.spawn(aimed(v(0, 4, 0), DOWN), spot({ castShadows: false }));
  const tiles = tilesOf(frame(camera)[0].draw, 4);
  expect(tiles.map(({ length }) => length)).toEqual([1, 1, 6, 0]);
  expect([2 * halfOf(tiles[0][0]), 2 * halfOf(tiles[1][0])]).toEqual([1024, 128]);
});

test('only the maps that a change can reach are drawn again, and the others are not cleared', () => {
  const { world, scene, frame, passes } = rig();
  const moved = world.spawn(aimed(v(-8, 4, 0), DOWN), spot());
  world.spawn(at(8, 2, 0), bulb());
  expect(frame(camera)[0].drawn).toHaveLength(7);
  expect(passes()).toMatchObject([{ depth: { clear: 0 }, draws: [] }]);
  frame(camera);
  expect(passes()).toEqual([]);

  world.add(moved, aimed(v(-8, 4.1, 0), DOWN));
  const [{ draw, drawn }] = frame(camera);
  const [, [tile]] = tilesOf(draw, 2);
  const half = halfOf(tile);
  expect(drawn).toMatchObject([{ eye: { y: 4.1 } }]);
  expect(passes()[0].depth.clear).toBeUndefined();
  expect(passes()[0].draws.map(({ viewport }) => viewport)).toEqual([
    [tile.x - half, tile.y - half, 2 * half, 2 * half],
  ]);

  scene.changes = [v(13, 2, 0)];
  expect(frame(camera)[0].drawn).toMatchObject([{ eye: { x: 8 } }]);
  world.add(moved, spot({ intensity: 40, color: '#f00' }));
  expect(frame(camera)[0].drawn).toEqual([]);
});

test('a face out of sight waits until it is seen, and is then up to date', () => {
  const { world, scene, frame } = rig();
  world.spawn(bulb({ range: 10 }));
  const [away, toward] = [eye(v(0, 0, -4), v(0, 0, -9)), eye(v(0, 0, -4), v())];
  expect(frame(away)[0].drawn).toHaveLength(5);
  expect(frame(toward)[0].drawn).toHaveLength(1);
  scene.changes = [v(0, 0, 9)];
  expect(frame(away)[0].drawn).toEqual([]);
  expect(frame(toward)[0].drawn).toHaveLength(1);
});

test('each viewpoint keeps its maps', () => {
  const { world, frame } = rig();
  world.spawn(aimed(v(0, 4, 0), DOWN), spot());
  const counts = () => frame(camera, eye(v(50, 6, 0), v())).map(({ drawn }) => drawn.length);
  expect([counts(), counts()].flat()).toEqual([1, 1, 0, 0]);
});

test('past 16 lamps, the least important shine without shadows, with one warning', () => {
  const { world, frame, codes, settings, lights } = rig();
  for (let nth = 20; nth > 0; nth--) world.spawn(at(0, 6, 19 - nth), bulb({ range: 0 }));
  const shadowed = () => tilesOf(frame(camera)[0].draw, 20).map(({ length }) => length > 0);
  expect(shadowed().indexOf(true)).toBe(4);
  expect(lights.stats).toMatchObject({ lamps: 20, shadowMapsDrawn: 96, shadowBytes: 4096 * 4096 * 4 });
  settings.lamps = 2;
  expect(shadowed().indexOf(true)).toBe(18);
  expect(codes()).toEqual(['lights-shadow-limit']);
});

test('as lamps come, go and move, tiles never overlap, and each holds its own lamp', () => {
  const { world, lights, frame } = rig({ shadows: { size: 512 } });
  const random = new Random(2);
  const live = [];
  const owners = new Map();
  const pose = () => aimed(v(random.range(-2, 2), 0, 5 - 2 ** random.range(1, 9)), DOWN);
  let kept = 0;
  for (let round = 0; round < 120; round++) {
    const choice = random.integer(0, 3);
    if (live.length === 16 || (choice === 0 && live.length > 1)) world.despawn(live.shift());
    else if (choice === 1 && live.length > 0) world.add(random.pick(live), pose());
    else live.push(world.spawn(pose(), random.chance(0.5) ? spot() : bulb()));
    const [{ draw, drawn }] = frame(camera);
    const { width, height } = draw.bindings.lampMaps.resource;
    const lamps = draw.uniform('lamps');
    const used = new Set();
    const wrong = [];
    tilesOf(draw, live.length).forEach((tiles, nth) => {
      for (const tile of tiles) {
        const [half, z] = [halfOf(tile), lamps[nth].position[2] + camera.eye.z];
        const owner = `${lamps[nth].position} ${tile.matrix}`;
        const isFresh = drawn.some((sight) => Math.abs(sight.eye.z - z) < 1e-4);
        for (let x = tile.x - half; x < tile.x + half; x += 32) {
          for (let y = tile.y - half; y < tile.y + half; y += 32) {
            const cell = y * 1024 + x;
            if (isFresh) owners.set(cell, owner);
            if (used.has(cell) || x >= width || y >= height || owners.get(cell) !== owner)
              wrong.push([round, x, y]);
            used.add(cell);
          }
        }
      }
    });
    expect(wrong).toEqual([]);
    kept += lights.stats.shadowMapsKept - lights.stats.shadowMapsDrawn;
  }
  expect(kept).toBeGreaterThan(1000);
});

test('the atlas is as large as its tiles need, outlasts a glance away, and goes with the last lamp', () => {
  const { world, device, lights, frame } = rig();
  const { textureBytes } = device.live;
  const taken = (viewpoint) => frame(viewpoint) && device.live.textureBytes - textureBytes;
  const lamp = world.spawn(aimed(v(0, 4, 0), DOWN), spot());
  const away = eye(v(0, 6, 20), v(0, 6, 30));
  expect([taken(away), taken(camera), taken(away)]).toEqual([0, 512 * 512 * 4, 512 * 512 * 4]);
  for (let wait = 0; wait < 120; wait++) frame(away);
  expect(lights.stats.shadowBytes).toBe(0);
  frame(camera);
  world.despawn(lamp);
  expect(taken(camera)).toBe(0);
});
