// Hashes, forks, saves and replays.
import assert from 'node:assert/strict';
import {
  actions,
  assetHandle,
  axis,
  component,
  integer,
  list,
  parseReplay,
  playbackOf,
  resource,
  Sprite,
  string,
  system,
  Transform2,
} from '../../../dist/index.js';
import { openSaves } from '../../../dist/saves.js';
import { range, start } from '../game.js';

const Unit = component('Unit', { name: string(), health: integer(), items: list(integer()) });
const Way = resource('Way', { steps: integer() });
const Controls = actions({ move: axis() });

async function army(size) {
  const game = await start();
  const image = assetHandle('image', 'sheet');
  game.act((tick) =>
    range(size, (x) =>
      tick.spawn(Transform2({ x }), Sprite({ image }), Unit({ name: `unit ${x}`, items: [x, 1] })),
    ),
  );
  return game;
}

/** A recording whose input changes in every tick. */
async function walk(ticks, time = (work) => work()) {
  const walking = system(
    'walk',
    (tick) => void (tick.write(Way).steps += Math.sign(tick.input(Controls).move)),
  );
  const game = await start({ actions: Controls, systems: [walking] });
  const text = await time(() => {
    game.record();
    for (let at = 0; at < ticks; at++) game.set('move', at % 2 ? 1 : 0.5).step();
    return JSON.stringify(game.recording());
  });
  assert.equal(game.get(Way).steps, ticks);
  return { game, text };
}

export default {
  hash: {
    size: 1000,
    of: 'entities, hashed 10 times',
    async run(size, time) {
      const game = await army(size);
      assert.equal(new Set(await time(() => range(10, () => game.hash()))).size, 1);
    },
  },
  fork: {
    size: 1000,
    of: 'entities, forked 10 times',
    async run(size, time) {
      const { world } = await army(size);
      const forks = await time(() => range(10, () => world.fork()));
      assert.equal(forks[9].hash(), world.hash());
    },
  },
  diff: {
    size: 500,
    of: 'entities, of which the last differs',
    async run(size, time) {
      const { world } = await army(size);
      const fork = world.fork();
      fork.write(fork.all([Unit]).at(-1), Unit).health++;
      assert.equal((await time(() => world.diff(fork))).field, 'Unit.health');
    },
  },
  'save-and-load': {
    size: 1000,
    of: 'entities',
    async run(size, time) {
      const game = await army(size);
      const saves = await openSaves(game);
      const hash = game.hash();
      await time(() => saves.save('slot'));
      game.act((tick) => tick.despawnAll([Unit]));
      await time(() => saves.load('slot'));
      assert.equal(game.hash(), hash);
    },
  },
  'save-slots': {
    size: 10,
    of: 'slots, written and listed',
    async run(size, time) {
      const saves = await openSaves(await army(10));
      const listed = await time(async () => {
        for (let at = 0; at < size; at++) await saves.save(`slot ${at}`);
        return saves.list();
      });
      assert.equal(listed.length, size);
    },
  },
  'replay-record': { size: 500, of: 'ticks, recorded and encoded', run: walk },
  'replay-verify': {
    size: 500,
    of: 'ticks, parsed and verified',
    async run(size, time) {
      const { game, text } = await walk(size);
      const playback = await time(() => playbackOf(game.project, parseReplay(text)));
      await time(() => playback.seek(size));
      assert.deepEqual([playback.verifying, playback.divergence, playback.done], [true, undefined, true]);
    },
  },
  'replay-seek': {
    size: 500,
    of: 'ticks, with 100 seeks among them',
    idle: true,
    async run(size, time) {
      const { game, text } = await walk(size);
      const playback = playbackOf(game.project, parseReplay(text));
      playback.seek(size);
      await time(() => range(100, (at) => playback.seek((at * 7919) % size)));
      assert.equal(playback.simulation.world.get(Way).steps, (99 * 7919) % size);
    },
  },
  'replay-mid-game': {
    size: 300,
    of: 'entities in its first state, encoded and opened',
    async run(size, time) {
      const game = await army(size);
      const playback = await time(() => {
        game.record();
        return playbackOf(game.project, parseReplay(JSON.stringify(game.recording())));
      });
      assert.equal(playback.simulation.world.hash(), game.hash());
    },
  },
};
