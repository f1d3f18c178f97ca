import { expect, test } from 'vitest';
import { Emitter, event, number, Transform2 } from '../../../src/index.ts';
import { burst, burstOn } from '../../../src/view.ts';
import { drawn, open } from './recorded.ts';
import { effect } from './rig.ts';

const Hit = event('Hit', { x: number(), y: number() });
const EFFECTS = {
  trail: [{ rate: 70, perUnit: 0.7, bursts: [{ count: 3, every: 0.13 }], speed: 9, inherit: 0.3, life: 0.6 }],
  pop: [{ bursts: [{ count: 4 }], rate: 50, duration: 0.3, speed: 20, life: 0.5 }],
};

/** One emitter circles, and others come and go. */
const RULES = {
  start: (tick) => tick.spawn(Transform2, Emitter({ effect: effect('trail') })),
  each(tick) {
    const [first, ...others] = tick.all([Emitter]);
    tick.add(
      first,
      Transform2({ x: 40 * Math.cos(tick.time * 3), y: 30 * Math.sin(tick.time * 2), rotation: tick.time }),
    );
    if (tick.number % 17 === 0)
      tick.spawn(
        Transform2({ x: tick.random.range(-50, 50) }),
        Emitter({ effect: effect(tick.number % 2 ? 'pop' : 'trail') }),
      );
    if (tick.number % 23 === 0 && others.length > 0) tick.despawn(others[0]);
    if (tick.number % 11 === 0) for (let i = 0; i < 2; i++) tick.emit(Hit, { x: tick.number % 50 });
  },
};
const triggered = { start: (frame) => burstOn(frame, Hit, effect('pop')) };
const heard = { start: (frame) => frame.subscribe(Hit, (at) => burst(frame, effect('pop'), at)) };
const play = (definition, options) => open(EFFECTS, { ...RULES, definition, ...options });

test.each([
  ['burstOn', triggered],
  ['a listener', heard],
])('with bursts from %s, a tick looks the same at any frame rate', async (_, definition) => {
  const smooth = drawn((await play(definition)).play(125));
  expect(smooth.length).toBeGreaterThan(200);
  expect(new Set(smooth.map(({ seed }) => seed)).size).toBe(smooth.length);
  for (const perFrame of [4, 125])
    expect(drawn((await play(definition)).play(125, perFrame))).toEqual(smooth);
});

test('a restore brings back the picture, and what followed it', async () => {
  const game = (await play(triggered)).play(100);
  const [snapshot, then] = [game.game.snapshot(), drawn(game)];
  const later = drawn(game.play(200, 5));
  game.game.restore(snapshot);
  game.game.draw(0.3);
  expect(drawn(game)).toEqual(then);
  expect(drawn(game.play(200, 5))).toEqual(later);
});

test('a seek in either direction gives the picture that playing does', async () => {
  const live = await play(triggered);
  const recorder = live.game.record();
  const pictures = Array.from({ length: 10 }, () => drawn(live.play(30, 10)));
  const watched = await play(triggered, { replay: recorder.replay() });
  for (const index of [8, 2, 3, 9, 0, 6]) {
    watched.game.seek(30 * (index + 1));
    watched.game.draw();
    expect(drawn(watched), `tick ${30 * (index + 1)}`).toEqual(pictures[index]);
  }
});

test('after seeks with no run-up, as in scrubbing, one with it gives the picture that playing does', async () => {
  const live = await play(triggered);
  const recorder = live.game.record();
  const pictures = Array.from({ length: 10 }, () => drawn(live.play(30, 10)));
  const watched = await play(triggered, { replay: recorder.replay() });
  const { game } = watched;
  for (const index of [8, 2, 3, 9, 0, 6]) {
    const position = 30 * (index + 1);
    for (const passed of [300 - position, position - 7, position]) {
      game.seek(passed, 0);
      game.draw();
    }
    game.playback.seek(Math.max(position - game.view.runUp, 0));
    game.seek(position);
    game.draw();
    expect(drawn(watched), `tick ${position}`).toEqual(pictures[index]);
  }
});

test('in a state that it has never seen, what is endless is under way and the rest is over', async () => {
  const start = (tick) =>
    ['trail', 'pop'].map((name) => tick.spawn(Transform2, Emitter({ effect: effect(name) })));
  const first = (await open(EFFECTS, { start })).play(500, 100);
  const second = await open(EFFECTS);
  second.game.restore(first.game.snapshot());
  second.game.draw();
  expect(drawn(first).length).toBeGreaterThan(40);
  expect(drawn(second)).toEqual(drawn(first));
});

test('between ticks they move with alpha, unless the game is held', async () => {
  const game = await open(EFFECTS, {
    start: (tick) => tick.spawn(Transform2, Emitter({ effect: effect('pop') })),
  });
  const ageAt = (alpha) => (game.game.draw(alpha), drawn(game)[0].age * 60);
  game.play(5);
  expect(ageAt(0.25)).toBeCloseTo(5.25, 2);
  game.game.stepAndDraw(1, () => {});
  expect(ageAt(0.25)).toBeCloseTo(7, 2);
});
