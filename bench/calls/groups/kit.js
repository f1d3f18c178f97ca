// Timers, tweens, scripts, sequences, animation and dialogue.
import assert from 'node:assert/strict';
import {
  Animator,
  assetHandle,
  entity,
  event,
  integer,
  keyframes,
  number,
  play,
  script,
  sequence,
  Sprite,
  SpriteAnimator,
  stateMachine,
  timer,
  track,
  Transform2,
  tween,
} from '../../../dist/index.js';
import { dialogue } from '../../../dist/ink.js';
import { range, start } from '../game.js';

const TICKS = 30;
const sprite = Sprite({ image: assetHandle('image', 'sheet') });
const starfish = assetHandle('model', 'starfish');

const Nudge = timer('Nudge', {
  seconds: 0.25,
  loop: true,
  run: (tick, own) => tick.write(own, Transform2).x++,
});
const Poke = event('Poke', { target: entity() });
const Counter = script('Counter', { count: integer() }, { update: (_, self) => self.count++ }).on(
  Poke,
  (_tick, _poke, self) => self.count++,
);
const Sleeper = sequence('Sleeper', {}, ({ repeat, wait }) => repeat([wait(100)]));
const Stepper = sequence('Stepper', { count: integer() }, ({ repeat, wait, call }) =>
  repeat([wait(1 / 60), call((_, self) => self.count++)]),
);
const Lift = sequence('Lift', {}, ({ repeat, move }) => repeat([move({ by: { x: 1 }, seconds: 0.25 })]));
const Slide = keyframes('Slide', {
  tracks: [
    track(Transform2, 'x', [
      [0, 0],
      [1, 4],
    ]),
  ],
});
const Moves = stateMachine('Moves', {
  parameters: { pace: number() },
  states: { stand: { clip: { from: 0, to: 3 } }, run: { clip: { from: 4, to: 7 } } },
  transitions: [{ from: 'stand', to: 'run', when: ({ pace }) => pace > 0 }],
});
const STORIES = Object.fromEntries(
  [50, 500].map((knots) => [
    knots,
    dialogue(`Story${knots}`, assetHandle('ink', `story${knots}`), { speed: 0 }),
  ]),
);

/** Spawns entities in the first of `TICKS` ticks and times the rest, after which `read` must give `expected` of the last. */
function crowd({ size, of, systems, spawn, each, read, expected }) {
  return {
    size,
    of: `${of}, for ${TICKS - 1} ticks`,
    async run(count, time) {
      const game = await start({ systems });
      const all = game.act((tick) => range(count, () => spawn(tick)));
      await time(() => game.act((tick) => each && all.forEach((one) => each(tick, one)), TICKS - 1));
      const found = read(game.world, all.at(-1));
      assert.ok(Math.abs(found - expected) < 1e-6, `${of}: ${found} is not ${expected}`);
    },
  };
}

const xOf = (world, one) => world.get(one, Transform2).x;

function tweened(tick, options) {
  const made = tick.spawn(Transform2);
  tween(tick, made, Transform2, options);
  return made;
}

/** Times `work` on a story whose every variable has been changed. */
const story = (work) => async (size, time) => {
  const Story = STORIES[size];
  const game = await start({ systems: [Story] });
  game.act((tick) => Story.call(tick, 'touch'));
  game.act((tick) => Story.start(tick, 'k0'));
  await work(Story, game, time);
};

export default {
  timers: crowd({
    size: 1000,
    of: 'timers',
    spawn: (tick) => tick.spawn(Transform2, Nudge),
    read: xOf,
    expected: 2,
  }),
  tweens: crowd({
    size: 300,
    of: 'tweens',
    spawn: (tick) => tweened(tick, { to: { x: 4, y: 4 }, seconds: 1 }),
    read: xOf,
    expected: 2,
  }),
  'tweens-started': {
    size: 300,
    of: 'tweens, begun and ended',
    async run(size, time) {
      const game = await start();
      const all = await time(() =>
        game.act((tick) => range(size, () => tweened(tick, { to: { x: 4, y: 4 }, seconds: 0.01 }))),
      );
      assert.deepEqual([xOf(game.world, all.at(-1)), game.world.entityCount], [4, size]);
    },
  },
  'tweens-queued': {
    size: 50,
    of: 'delayed tweens of one entity, begun and ended',
    async run(size, time) {
      const game = await start();
      const target = game.act((tick) => tick.spawn(Transform2));
      await time(() => {
        game.act((tick) =>
          range(size, (at) =>
            tween(tick, target, Transform2, { by: { x: 1 }, seconds: 0.01, delay: at / size / 4 }),
          ),
        );
        game.step(TICKS);
      });
      assert.equal(Math.round(xOf(game.world, target)), size);
    },
  },
  scripts: crowd({
    size: 200,
    of: 'scripts that each hear an event',
    systems: [Counter],
    spawn: (tick) => tick.spawn(Counter),
    each: (tick, target) => tick.emit(Poke, { target }),
    read: (world, one) => world.get(one, Counter).count,
    expected: 2 * TICKS - 1,
  }),
  'sequences-waiting': crowd({
    size: 300,
    of: 'sequences in a long wait',
    systems: [Sleeper],
    spawn: (tick) => tick.spawn(Sleeper),
    read: (world, one) => world.get(one, Sleeper).last.clock,
    expected: 0.5,
  }),
  'sequences-stepping': crowd({
    size: 30,
    of: 'sequences that loop in each tick',
    systems: [Stepper],
    spawn: (tick) => tick.spawn(Stepper),
    read: (world, one) => world.get(one, Stepper).count,
    expected: TICKS,
  }),
  'sequences-moving': crowd({
    size: 100,
    of: 'sequences that move',
    systems: [Lift],
    spawn: (tick) => tick.spawn(Transform2, Lift),
    read: xOf,
    expected: 2,
  }),
  keyframes: crowd({
    size: 300,
    of: 'players',
    spawn: (tick) => tick.spawn(Transform2, Slide),
    read: xOf,
    expected: 2,
  }),
  'sprite-clips': crowd({
    size: 300,
    of: 'sprites',
    spawn: (tick) => tick.spawn(sprite, SpriteAnimator({ to: 7, rate: 9 })),
    read: (world, one) => world.get(one, Sprite).frame,
    expected: 4,
  }),
  'state-machines': crowd({
    size: 100,
    of: 'machines on sprites',
    spawn: (tick) => tick.spawn(sprite, Moves({ pace: 1 })),
    read: (world, one) => world.get(one, SpriteAnimator).from,
    expected: 4,
  }),
  'model-fades': crowd({
    size: 50,
    of: 'models that change clips every 10 ticks',
    spawn: (tick) => tick.spawn(starfish, Animator({ clip: 'move0' })),
    each: (tick, one) => play(tick, one, `move${Math.floor(tick.number / 10) % 2}`),
    read: (world, one) => Number(world.get(one, Animator).clip.at(-1)),
    expected: 1,
  }),
  'dialogue-lines': {
    size: 50,
    of: 'variables in use, with 30 lines told',
    run: story(async (Story, game, time) => {
      await time(() => game.act((tick) => Story.advance(tick), 30));
      assert.equal(game.get(Story).line.text, 'Line 30.');
    }),
  },
  'dialogue-variables': {
    size: 50,
    of: 'variables in use, with one set to the same and read in 60 ticks',
    idle: true,
    run: story(async (Story, game, time) => {
      const mirror = (tick) => {
        Story.set(tick, 'v7', 9);
        return Story.get(tick, 'v7');
      };
      assert.equal(await time(() => game.act(mirror, 60)), 9);
    }),
  },
};
