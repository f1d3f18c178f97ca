import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  actions,
  axis,
  blob,
  command,
  component,
  event,
  integer,
  number,
  parseReplay,
  playbackOf,
  resource,
  rules,
  system,
  Transform2,
  write,
} from '../../../src/index.ts';
import { Simulation } from '../../../src/sim/simulation/index.ts';
import { FieldHistory, replayOf, Timeline, Trails } from '../../../src/tools/authoring/timeline/index.ts';

const Controls = actions({ push: axis({ keys: ['KeyA', 'KeyD'] }) });
const Cart = component('Cart', { fuel: number(100) });
const Noise = resource('Noise', { sum: number(), grid: blob(Uint8Array, 20_000) });
const Bumped = event('Bumped', { at: integer() });

function projectOf({ speed = 1, breaksAt = Infinity, refuels = true } = {}) {
  const Refuel = command('refuel', {}, (tick) => void (tick.write(tick.one([Cart]), Cart).fuel = 100));
  const game = rules({
    actions: Controls,
    commands: refuels ? [Refuel] : [],
    start(tick) {
      tick.spawn(Cart, Transform2);
      tick.spawn(Transform2({ y: 5 }));
    },
    systems: [
      system('roll', [write(Transform2), Cart], (tick, at) => {
        at.x += tick.input(Controls).push * speed;
      }),
      system('burn', [write(Cart)], (tick, cart) => {
        if (tick.input(Controls).push !== 0) cart.fuel--;
      }),
      system('wall', [write(Transform2), Cart], (tick, at) => {
        if (at.x <= 10) return;
        at.x = 10;
        tick.emit(Bumped, { at: tick.number });
      }),
      system('noise', (tick) => {
        if (tick.number === breaksAt) throw new Error('Broken');
        const noise = tick.write(Noise);
        noise.sum += tick.random.next();
        noise.grid[tick.number % 20_000]++;
      }),
    ],
  });
  const fingerprint = `${speed}`;
  return {
    id: 'cart',
    name: '',
    tickRate: 60,
    fingerprint,
    rules: game,
    manifest: { assets: {} },
    files: {},
  };
}

const pushing = (push) => ({ actions: [[push]] });
const REFUEL = { commands: [{ name: 'refuel', player: 0, args: {} }] };

function play(timeline, push, ticks) {
  for (let left = ticks; left > 0; left--) timeline.record(pushing(push));
  return timeline;
}

const cartOf = (timeline) => timeline.simulation.world.one([Cart]);

test('any series of seeks and new play gives the state of a straight run, and so do its plots', () => {
  const project = projectOf();
  const move = fc.record({ to: fc.nat(400), push: fc.integer({ min: -1, max: 1 }), ticks: fc.nat(70) });
  const property = fc.property(fc.array(move, { minLength: 1, maxLength: 6 }), (moves) => {
    const timeline = new Timeline(project, { seed: 3, budget: 150_000 });
    const field = { entity: cartOf(timeline), component: 'Transform2', path: ['x'] };
    const history = new FieldHistory(timeline, field);
    const pushes = [];
    for (const { to, push, ticks } of moves) {
      timeline.seek(Math.min(to, timeline.length));
      if (ticks > 0) pushes.splice(timeline.position, Infinity, ...Array(ticks).fill(push));
      play(timeline, push, ticks);
      let steps = to;
      history.advance(() => steps-- > 0);
    }
    expect(history.advance()).toBe(true);
    const straight = new Simulation(project.rules, timeline.replay.start);
    const bumps = [];
    for (const [at, push] of pushes.entries()) {
      if (straight.step(pushing(push)).events.length > 0) bumps.push(at + 1);
      expect(history.valueAt(at + 1)).toBe(straight.world.get(field.entity, Transform2).x);
    }
    timeline.seek(pushes.length);
    expect([timeline.length, timeline.simulation.hash()]).toEqual([pushes.length, straight.hash()]);
    const edges = bumps.flatMap((at) => [-1, 1].flatMap((side) => (bumps.includes(at + side) ? [] : at)));
    expect(timeline.events.spans.get('Bumped') ?? []).toEqual(edges);
  });
  fc.assert(property, { seed: 8, numRuns: 25 });
});

test('snapshots keep to the budget, blobs included, and the start can still be reached', () => {
  const timeline = new Timeline(projectOf(), { budget: 500_000 });
  const start = timeline.simulation.hash();
  play(timeline, 1, 2000);
  const { bytes, interval } = timeline.keyframes;
  expect(bytes).toBeLessThanOrEqual(500_000);
  expect(bytes).toBeGreaterThan((2000 / interval) * 20_000);
  expect(interval).toBeLessThan(250);
  timeline.seek(0);
  expect(timeline.simulation.hash()).toBe(start);
});

test('the events of a past tick are given without moving the game', () => {
  const timeline = play(new Timeline(projectOf()), 1, 40);
  expect(timeline.eventsAt(10)).toEqual([]);
  expect(timeline.eventsAt(11)).toEqual([{ kind: Bumped, data: { at: 11 } }]);
  expect(timeline.simulation.tick).toBe(40);
});

describe('the last change to a field', () => {
  const timeline = play(play(new Timeline(projectOf()), 3, 4), 0, 30);
  timeline.record(REFUEL);
  const changeOf = (component, name, position) => {
    const history = new FieldHistory(timeline, { entity: cartOf(timeline), component, path: [name] });
    history.advance();
    return history.lastChange(position);
  };

  test('is put down to the last system that changed it, not one that only could have', () => {
    expect(changeOf('Transform2', 'x', 3)).toEqual({ position: 3, system: 'roll', from: 6, to: 9 });
    expect(changeOf('Transform2', 'x', 30)).toEqual({ position: 4, system: 'wall', from: 12, to: 10 });
  });

  test('may be a command, or the start', () => {
    expect(changeOf('Cart', 'fuel', 35)).toMatchObject({ system: 'refuel', from: 96, to: 100 });
    expect(changeOf('Transform2', 'y', 35)).toMatchObject({ position: 0, system: undefined, to: 0 });
  });
});

test('the same input runs under edited rules, and the trails say who went another way', () => {
  const before = play(new Timeline(projectOf()), -1, 20);
  before.record(REFUEL);
  const after = before.under(projectOf({ speed: 2, refuels: false }));
  after.seek(after.length);
  const cart = cartOf(after);
  expect(after.simulation.world.get(cart, Transform2).x).toBe(-40);
  const [old, edited, same] = [before, after, before.under(projectOf())].map((run) => new Trails(run));
  for (const trails of [old, edited, same]) trails.advance();
  expect([...edited.byEntity.keys()]).toEqual([cart]);
  expect([old, edited].map(({ byEntity }) => byEntity.get(cart).at(-1).x)).toEqual([-20, -40]);
  expect([edited.differingFrom(old), same.differingFrom(old)]).toEqual([[cart], []]);
});

test('the first 200 to move are followed to the end, or until they go', () => {
  const game = rules({
    start(tick) {
      for (let y = 0; y < 250; y++) tick.spawn(Transform2({ y }));
    },
    systems: [
      system('drift', [write(Transform2)], (_, at) => void at.x++),
      system('cull', (tick) => void (tick.number === 5 && tick.despawn(tick.first([Transform2])))),
    ],
  });
  const timeline = new Timeline({ ...projectOf(), rules: game });
  while (timeline.length < 8) timeline.record({});
  const trails = new Trails(timeline);
  trails.advance();
  const xs = Array.from(trails.byEntity.values(), (trail) => trail.map(({ x }) => x).join(' '));
  expect(xs).toEqual(['0 2 4', ...Array(199).fill('0 2 4 6 8')]);
});

test('a tick that throws can be looked back from, exported, and run again once it is mended', () => {
  const timeline = play(new Timeline(projectOf({ breaksAt: 21 })), 1, 20);
  expect(() => timeline.record(pushing(-1))).toThrow('Broken');
  const history = new FieldHistory(timeline, { entity: null, component: 'Noise', path: ['sum'] });
  expect([history.advance(), history.reached]).toEqual([true, 20]);
  expect(replayOf(timeline)).toMatchObject({ ticks: 21, hash: null });
  timeline.seek(20);
  expect(timeline.simulation.tick).toBe(20);
  const mended = timeline.under(projectOf());
  mended.seek(21);
  expect(mended.simulation.world.get(cartOf(mended), Transform2).x).toBe(9);
});

test('an exported run verifies, and opens as a timeline that can be played on', () => {
  const project = projectOf();
  const timeline = play(new Timeline(project, { seed: 'x' }), 1, 30);
  timeline.seek(5);
  play(timeline, -1, 10).record(REFUEL);
  const replay = parseReplay(JSON.stringify(replayOf(timeline)));
  const playback = playbackOf(project, replay);
  playback.seek(16);
  expect([playback.verifying, playback.divergence, replay.hash]).toEqual([
    true,
    undefined,
    timeline.simulation.hash(),
  ]);
  const opened = new Timeline(project, { replay });
  opened.seek(8);
  expect(opened.verifying).toBe(true);
  expect(play(opened, 1, 20)).toMatchObject({ length: 28, divergence: undefined });
});
