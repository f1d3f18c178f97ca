// 2D collision and tile maps.
import assert from 'node:assert/strict';
import {
  assetHandle,
  Body2,
  castRay2,
  Character2,
  collide,
  Collider2,
  ContactBegan,
  Gravity2,
  loadScene,
  moveAndSlide2,
  overlapPoint2,
  overlapShape2,
  Platformer,
  readTiles,
  TileCollider,
  TileLayer,
  Transform2,
  write,
  writeTiles,
} from '../../../dist/index.js';
import { inSquare, range, start } from '../game.js';

const DOWN = { x: 0, y: -1 };

/** Unit boxes in a square, with no gravity. */
async function field(size, gap, ...parts) {
  const game = await start({ systems: [collide], start: (tick) => void (tick.write(Gravity2).y = 0) });
  const all = game.act((tick) =>
    range(size, (at) => tick.spawn(Transform2(inSquare(at, size, gap)), Collider2, ...parts)),
  );
  return { game, all };
}

/** `size` is a tenth of its cells. */
async function mapOf(size) {
  const game = await start({ systems: [collide] });
  game.act((tick) => loadScene(tick, assetHandle('map', `map${size}`)));
  return { game, layer: game.world.one([TileLayer]) };
}

export default {
  'collide-sparse': {
    size: 1000,
    of: 'bodies that never meet, for 29 ticks',
    async run(size, time) {
      const { game, all } = await field(size, 4, Body2({ velocity: { x: 2 } }));
      await time(() => game.step(29));
      assert.equal(game.world.get(all[0], Transform2).x.toFixed(6), '1.000000');
    },
  },
  'collide-dense': {
    size: 100,
    of: 'bodies that start in each other, for 10 ticks',
    async run(size, time) {
      const { game, all } = await field(size, 0.8, Body2);
      await time(() => game.step(10));
      assert.ok(game.world.get(all[0], Transform2).x < 0);
    },
  },
  'collide-huge': {
    size: 300,
    of: 'bodies in one trigger, for 30 ticks',
    async run(size, time) {
      const { game } = await field(size, 4, Body2({ velocity: { x: 2 } }));
      const began = game.listen(ContactBegan);
      game.act((tick) => tick.spawn(Transform2, Collider2({ shape: 'circle', radius: 1e4, trigger: true })));
      await time(() => game.step(30));
      assert.equal(began.length, size);
    },
  },
  'collide-churn': {
    size: 1000,
    of: 'walls, with one replaced and one ray in each of 200 ticks',
    idle: true,
    async run(size, time) {
      const { game, all } = await field(size, 4);
      castRay2(game.world, { x: 0, y: 2 }, DOWN);
      const replace = (tick) => {
        tick.despawn(all.pop());
        tick.spawn(Transform2({ x: -2 * tick.number }), Collider2);
        return castRay2(tick, { x: 0, y: 2 }, DOWN);
      };
      assert.equal((await time(() => game.act(replace, 200))).entity, all[0]);
    },
  },
  'collide-spawn': {
    size: 500,
    of: 'colliders, each put where a query finds room',
    async run(size, time) {
      const { game } = await field(0);
      const place = (tick, at) =>
        overlapPoint2(tick, at).length === 0 && tick.spawn(Transform2(at), Collider2);
      await time(() => game.act((tick) => range(size, (at) => place(tick, inSquare(at, size, 2)))));
      assert.equal(game.world.entityCount, size);
    },
  },
  'collide-rays': {
    size: 1000,
    of: 'rays among as many walls',
    async run(size, time) {
      const { game, all } = await field(size, 4);
      const cast = (at) =>
        castRay2(game.world, { x: inSquare(at, size, 4).x, y: inSquare(at, size, 4).y + 2 }, DOWN).entity;
      assert.deepEqual(await time(() => range(size, cast)), all);
    },
  },
  'collide-overlaps': {
    size: 1000,
    of: 'circles among as many walls',
    async run(size, time) {
      const { game, all } = await field(size, 4);
      const near = (at) => overlapShape2(game.world, { shape: 'circle', radius: 2 }, inSquare(at, size, 4));
      assert.deepEqual((await time(() => range(size, near))).flat(), all);
    },
  },
  'collide-look-and-move': {
    size: 300,
    of: 'colliders that each cast a ray in a loop that moves them',
    async run(size, time) {
      const { game, all } = await field(size, 4);
      const walk = (tick) =>
        tick.each([write(Transform2)], (at, ignore) => {
          if (!castRay2(tick, at, DOWN, { distance: 1, ignore })) at.x++;
        });
      await time(() => game.act(walk));
      assert.equal(game.world.get(all[0], Transform2).x, 1);
    },
  },
  'collide-movers': {
    size: 500,
    of: 'calls of moveAndSlide2',
    async run(size, time) {
      const { game, all } = await field(size, 4);
      await time(() => game.act((tick) => all.forEach((one) => moveAndSlide2(tick, one, { x: 1, y: 0 }))));
      assert.equal(game.world.get(all[0], Transform2).x, 1);
    },
  },
  'collide-characters': {
    size: 30,
    of: 'platformers on one floor, for 30 ticks',
    async run(size, time) {
      const { game } = await field(0);
      const all = game.act((tick) => {
        tick.spawn(Transform2({ y: -1 }), Collider2({ width: size * 10 }));
        return range(size, (at) =>
          tick.spawn(Transform2({ x: at * 3 }), Collider2, Character2, Platformer({ move: 1 })),
        );
      });
      await time(() => game.step(30));
      assert.ok(all.every((one) => game.world.get(one, Character2).grounded));
    },
  },
  'tiles-fill': {
    size: 10_000,
    of: 'cells',
    async run(size, time) {
      const { game, layer } = await mapOf(1000);
      const area = { column: 0, row: 0, columns: 100, rows: size / 100 };
      await time(() => game.act((tick) => writeTiles(tick, layer).fill(area, { id: 3 })));
      assert.equal(readTiles(game.world, layer).tileAt(99, area.rows - 1).id, 3);
    },
  },
  'tiles-set-and-read': {
    size: 3000,
    of: 'cells, one by one',
    async run(size, time) {
      const { game, layer } = await mapOf(1000);
      const paint = (tick) => {
        const tiles = writeTiles(tick, layer);
        for (let at = 0; at < size; at++) tiles.setTile(at % 100, Math.floor(at / 100), { id: at % 16 });
        return range(size, (at) => tiles.tileAt(at % 100, Math.floor(at / 100)).id);
      };
      assert.ok((await time(() => game.act(paint))).every((id, at) => id === at % 16));
    },
  },
  'tiles-dig': {
    size: 1000,
    of: 'blocks of ten cells in a map that collides, with a cell dug out in each of 14 ticks',
    idle: true,
    async run(size, time) {
      const { game, layer } = await mapOf(size);
      game.act((tick) => tick.add(layer, TileCollider));
      let column = 0;
      const dig = (tick) => {
        writeTiles(tick, layer).setTile(column, 0, null);
        column += 7;
        return overlapPoint2(tick, { x: 8, y: -8 });
      };
      assert.equal(overlapPoint2(game.world, { x: 8, y: -8 }).length, 1);
      assert.deepEqual(await time(() => game.act(dig, 14)), []);
    },
  },
};
