// Prefabs, scenes, bundles, streaming and terrain.
import assert from 'node:assert/strict';
import {
  assetHandle,
  component,
  despawnGroup,
  findEntity,
  findInside,
  groundOf,
  integer,
  loadScene,
  spawnGroup,
  streaming,
  Transform2,
  Transform3,
  unloadScene,
  Viewer,
} from '../../../dist/index.js';
import { inSquare, range, start } from '../game.js';

const Loot = component('Loot', { coins: integer() });
const level = assetHandle('scene', 'level');
const guard = assetHandle('prefab', 'guard');
const hills = assetHandle('model', 'hills');

const GUARD = [
  { id: 'body', Transform2: {} },
  ...range(4, (at) => ({ id: `limb${at}`, parent: 'body', Transform2: { x: at }, Loot: {} })),
];
const props = (size, more) => range(size, (x) => ({ id: `prop${x}`, Transform2: { x }, ...more?.(x) }));

async function loaded(entities) {
  const game = await start({}, { assets: [{ handle: level, data: { entities } }] });
  game.act((tick) => loadScene(tick, level));
  return game;
}

/** A viewer, with about that many cells of eight entities in reach. */
async function meadow(cells) {
  const field = streaming('field', {
    size: 10,
    distance: 10 * Math.sqrt(cells / Math.PI),
    generate: (cell) =>
      void range(8, () => cell.spawn(Transform3({ x: cell.corner.x + 5, z: cell.corner.z + 5 }), Loot)),
  });
  const game = await start({ systems: [field] });
  const viewer = game.act((tick) => tick.spawn(Transform3, Viewer));
  return { field, game, viewer };
}

export default {
  prefabs: {
    size: 300,
    of: 'prefabs of five, spawned, searched and despawned',
    async run(size, time) {
      const game = await start({}, { assets: [{ handle: guard, data: { entities: GUARD } }] });
      const all = await time(() =>
        game.act((tick) => range(size, (x) => tick.spawn(guard, Transform2({ x })))),
      );
      const limbs = await time(() => all.map((one) => findInside(game.world, one, 'limb3')));
      assert.equal(game.world.get(limbs.at(-1), Transform2).x, 3);
      await time(() => game.act((tick) => all.forEach((one) => tick.despawn(one))));
    },
  },
  'find-and-despawn': {
    size: 200,
    of: "of a scene's entities, each found by its id and despawned",
    async run(size, time) {
      const game = await loaded(props(size));
      await time(() => game.act((tick) => range(size, (at) => tick.despawn(findEntity(tick, `prop${at}`)))));
      assert.equal(game.world.entityCount, 0);
    },
  },
  'spawn-groups': {
    size: 500,
    of: 'entities in a scene, with a group of five coming and going 30 times',
    idle: true,
    async run(size, time) {
      const game = await loaded(props(size, (at) => at < 5 && { group: 'wave' }));
      findEntity(game.world, 'prop9');
      const wave = (tick) => {
        despawnGroup(tick, level, 'wave');
        return spawnGroup(tick, level, 'wave');
      };
      assert.equal((await time(() => game.act(wave, 30))).length, 5);
    },
  },
  'scenes-many': {
    size: 20,
    of: 'scenes of 20, loaded and unloaded',
    async run(size, time) {
      const rooms = range(size, (at) => assetHandle('scene', `room${at}`));
      const game = await start(
        {},
        { assets: rooms.map((handle) => ({ handle, data: { entities: props(20) } })) },
      );
      await time(() => game.act((tick) => rooms.forEach((room) => loadScene(tick, room))));
      assert.equal(game.world.entityCount, size * 20);
      await time(() => game.act((tick) => rooms.forEach((room) => unloadScene(tick, room))));
      assert.equal(game.world.entityCount, 0);
    },
  },
  bundles: {
    size: 30,
    of: 'bundles loaded, with 3,000 reads of one',
    idle: true,
    async run(size, time) {
      const assets = range(size, (at) => ({
        handle: assetHandle('data', `page${at}`),
        data: at,
        bundle: `book${at}`,
      }));
      const game = await start({}, { assets });
      game.act((tick) => assets.forEach(({ bundle }) => tick.load(bundle)));
      const read = (tick) => range(100, () => tick.read(assets.at(-1).handle))[0];
      assert.equal(await time(() => game.act(read, 30)), size - 1);
    },
  },
  'streaming-fill': {
    size: 50,
    of: 'cells of eight',
    async run(size, time) {
      const { field, game } = await meadow(size);
      await time(() => game.act((tick) => field.fill(tick)));
      assert.ok(field.stats(game.world).ready >= size);
    },
  },
  'streaming-walk': {
    size: 50,
    of: 'cells in reach of a viewer who crosses four in 120 ticks',
    async run(size, time) {
      const { field, game, viewer } = await meadow(size);
      game.act((tick) => field.fill(tick));
      await time(() => game.act((tick) => (tick.write(viewer, Transform3).x += 1 / 3), 120));
      assert.ok(field.isReady(game.world, { x: 40, y: 0, z: 0 }));
    },
  },
  'terrain-queries': {
    size: 2000,
    of: 'heights and rays',
    async run(size, time) {
      const game = await start({ start: (tick) => void tick.spawn(hills) });
      const ground = groundOf(game.world);
      const errors = await time(() =>
        range(size, (at) => {
          const { x, y: z } = inSquare(at, size, 20 / Math.sqrt(size));
          const { point } = ground.castRay({ x, y: 60, z }, { x: -0.3, y: -1, z: -0.2 });
          return Math.abs(ground.heightAt(point.x, point.z) - point.y);
        }),
      );
      assert.ok(errors.every((error) => error < 1e-6));
    },
  },
  'terrain-many': {
    size: 10,
    of: 'terrains, with 1,000 heights asked in each of 30 ticks',
    idle: true,
    async run(size, time) {
      const game = await start({
        start: (tick) => void range(size, (at) => tick.spawn(hills, Transform3({ x: at * 64 }))),
      });
      const ask = (tick) => {
        const ground = groundOf(tick);
        return range(1000, (at) => ground.heightAt(at / 2, 0));
      };
      assert.ok((await time(() => game.act(ask, 30))).every((height) => height > 0));
    },
  },
};
