// Entities, events and commands.
import assert from 'node:assert/strict';
import {
  childOf,
  command,
  component,
  derived,
  eachWorldMatrix2,
  entity,
  event,
  group,
  integer,
  job,
  list,
  on,
  reparent,
  resource,
  struct,
  string,
  Transform2,
  worldPosition2,
} from '../../../dist/index.js';
import { range, start } from '../game.js';

const Score = resource('Score', { points: integer() });
const Health = component('Health', { points: integer(1) });
const Hunter = component('Hunter', { prey: entity({ cleared: true }) });
const Squad = component('Squad', { members: list(entity({ cleared: true })) });
const Journal = resource('Journal', { entries: list(struct({ text: string(), day: integer() })) });
const Hit = event('Hit', { target: entity(), damage: integer(1) });
const Pay = command(
  'pay',
  { points: integer() },
  (tick, { points }) => void (tick.write(Score).points += points),
);
const double = job('double', {
  input: { value: integer() },
  result: { value: integer() },
  run: ({ value }) => ({ value: value * 2 }),
});

const scoring = (name) => on(name, Hit, (tick, { damage }) => void (tick.write(Score).points += damage));

/** Each entity is a unit to the right of its parent, which `parentOf` picks from those before it. */
const tree = (parentOf) => async (size, time) => {
  const game = await start();
  let last;
  await time(() => {
    const root = game.act((tick) => {
      const made = [tick.spawn(Transform2)];
      for (let at = 1; at < size; at++)
        made.push(tick.spawn(Transform2({ x: 1 }), childOf(made[parentOf(at)])));
      return made[0];
    });
    game.act((tick) => eachWorldMatrix2(tick, ({ tx }) => (last = tx)));
    for (const active of [false, true]) game.act((tick) => tick.setActive(root, active));
    game.act((tick) => tick.despawn(root));
  });
  assert.equal(last, parentOf(size - 1) + 1);
  assert.equal(game.world.entityCount, 0);
};

export default {
  'tree-wide': { size: 2000, of: 'children, built, posed, hidden and despawned', run: tree(() => 0) },
  'tree-deep': { size: 2000, of: 'generations, likewise', run: tree((at) => at - 1) },
  reparent: {
    size: 2000,
    of: 'children moved to another parent',
    async run(size, time) {
      const game = await start();
      const [from, to] = game.act((tick) => [1, 5].map((x) => tick.spawn(Transform2({ x }))));
      const children = game.act((tick) => range(size, () => tick.spawn(Transform2, childOf(from))));
      await time(() => game.act((tick) => children.forEach((child) => reparent(tick, child, to))));
      assert.equal(game.world.childrenOf(to).length, size);
      assert.equal(worldPosition2(game.world, children[0]).x, 1);
    },
  },
  'spawn-and-count': {
    size: 2000,
    of: 'spawns, each after a count',
    async run(size, time) {
      const game = await start();
      await time(() =>
        game.act((tick) => {
          while (tick.count([Health]) < size) tick.spawn(Health);
        }),
      );
      assert.equal(game.world.entityCount, size);
    },
  },
  'cleared-references': {
    size: 1000,
    of: 'holders, with a despawn in each of 60 ticks',
    async run(size, time) {
      const game = await start();
      const prey = game.act((tick) => range(size, () => tick.spawn(Health)));
      const squad = game.act((tick) => tick.spawn(Squad({ members: prey })));
      const hunters = game.act((tick) => prey.map((one) => tick.spawn(Hunter({ prey: one }))));
      await time(() => game.act((tick) => tick.despawn(prey.pop()), 60));
      assert.equal(game.world.get(squad, Squad).members.length, size - 60);
      assert.equal(game.world.get(hunters.at(-1), Hunter).prey, null);
    },
  },
  'list-push': {
    size: 200,
    of: 'structs in a list that gains one in each of 60 ticks',
    async run(size, time) {
      const game = await start();
      game.act((tick) => (tick.write(Journal).entries = range(size, (day) => ({ text: 'rain', day }))));
      await time(() => game.act((tick) => tick.write(Journal).entries.push({ text: 'sun', day: 0 }), 60));
      assert.equal(game.get(Journal).entries.length, size + 60);
    },
  },
  derived: {
    size: 2000,
    of: 'entities behind a value that is asked for in 1,000 ticks',
    idle: true,
    async run(size, time) {
      const game = await start();
      const total = derived((world) => world.all([Health]).length);
      game.act((tick) => range(size, () => tick.spawn(Health)));
      game.act(total);
      assert.equal(await time(() => game.act(total, 1000)), size);
    },
  },
  events: {
    size: 2000,
    of: 'events, with two systems and a subscriber',
    async run(size, time) {
      const game = await start({ systems: [scoring('first'), scoring('second')] });
      const heard = game.listen(Hit);
      const targets = game.act((tick) => range(size, () => tick.spawn()));
      await time(() => game.act((tick) => targets.forEach((target) => tick.emit(Hit, { target }))));
      assert.deepEqual([game.get(Score).points, heard.length], [size * 2, size]);
    },
  },
  'events-paused': {
    size: 200,
    of: 'ticks that each send one to a paused system',
    async run(size, time) {
      const game = await start({ systems: [group('play', [scoring('score')])] });
      game.act((tick) => tick.pause('play'));
      await time(() => game.act((tick) => tick.emit(Hit), size));
      game.act((tick) => tick.resume('play'));
      assert.equal(game.get(Score).points, size);
    },
  },
  commands: {
    size: 1000,
    of: 'commands, a tick each',
    async run(size, time) {
      const game = await start({ commands: [Pay] });
      await time(() => range(size, () => game.send(Pay, { points: 2 })));
      assert.equal(game.get(Score).points, size * 2);
    },
  },
  'random-streams': {
    size: 100,
    of: 'named streams, of which one is drawn from in 60 ticks',
    idle: true,
    async run(size, time) {
      const game = await start();
      const first = game.act((tick) => range(size, (at) => tick.stream(`room ${at}`).next())[0]);
      assert.notEqual(await time(() => game.act((tick) => tick.stream('room 0').next(), 60)), first);
    },
  },
  jobs: {
    size: 300,
    of: 'requests that fall due over 60 ticks',
    async run(size, time) {
      const game = await start({
        systems: [double.onResult((tick, { value }) => void (tick.write(Score).points += value))],
      });
      await time(() => {
        game.act((tick) => range(size, (at) => double.start(tick, { value: 1 }, { after: 1 + (at % 60) })));
        game.step(60);
      });
      assert.equal(game.get(Score).points, size * 2);
    },
  },
};
