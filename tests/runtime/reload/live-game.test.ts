import { expect, test, vi } from 'vitest';
import {
  command,
  component,
  derived,
  integer,
  resource,
  rules,
  string,
  system,
  tuning,
} from '../../../src/index.ts';
import { LiveGame, playbackOf } from '../../../src/runtime/game/index.ts';
import { Declarations } from '../../../src/runtime/reload/index.ts';
import { projectOf } from '../../../src/tools/testing/simulate.ts';
import { assetHandle } from '../../../src/core/assets/index.ts';
import { kindsSoFar } from '../../../src/core/ecs/index.ts';

/** Each call declares everything anew, as running an edited module does. */
function version(fingerprint, { step = 1, failAt = -1, argument = integer() } = {}) {
  const Count = resource('Count', { total: integer() });
  const Add = command('Add', { n: argument }, (tick, { n }) => void (tick.write(Count).total += n));
  const count = system('count', (tick) => {
    tick.write(Count).total += step;
    if (tick.number === failAt) throw new Error('Planted');
  });
  const project = {
    id: 'live',
    name: 'Live',
    tickRate: 60,
    fingerprint,
    manifest: { assets: {} },
    files: {},
  };
  return { Count, Add, project: { ...project, rules: rules({ commands: [Add], systems: [count] }) } };
}

function verifies(project, replay) {
  const playback = playbackOf(project, JSON.parse(JSON.stringify(replay)));
  playback.seek(replay.ticks);
  return playback.verifying && !playback.divergence;
}

test('the run so far verifies, from the start and from an edit, with few hashes', () => {
  const [first, second] = [version('a'), version('b', { step: 2 })];
  const game = new LiveGame(first.project, { seed: 3 });
  game.step(700);
  expect(game.replay()).toMatchObject({ ticks: 700, start: { seed: '3' }, hashes: { length: 3 } });
  expect(verifies(first.project, game.replay())).toBe(true);
  game.adopt(second.project);
  game.step(10);
  expect([game.replay().ticks, game.world.get(second.Count).total]).toEqual([10, 720]);
  expect(verifies(second.project, game.replay())).toBe(true);
});

test('an edit undoes the half of a tick that threw, and keeps every tick and command before it', () => {
  const [broken, mended] = [version('a', { failAt: 131 }), version('b')];
  const game = new LiveGame(broken.project, {});
  game.step(125);
  game.send(broken.Add, { n: 1000 }, 0, () => {});
  expect(() => game.step(10)).toThrow('Planted');
  expect(game.replay()).toMatchObject({ ticks: 131, hash: null });
  game.adopt(mended.project);
  expect([game.tick, game.world.get(mended.Count).total]).toEqual([130, 1130]);
});

test('a command that no longer fits is refused, and no tick throws for it', () => {
  const [first, second] = [version('a'), version('b', { argument: string() })];
  const game = new LiveGame(first.project, {});
  const outcomes = [];
  game.send(first.Add, { n: 1 }, 0, (outcome) => outcomes.push(outcome));
  game.adopt(second.project);
  expect(outcomes).toMatchObject([{ ok: false, message: expect.stringContaining('Add.n') }]);
  expect(() => game.send(first.Add, { n: 1 }, 0, () => {})).toThrow('Add.n');
  game.step();
});

test('a derived value follows an edit to the tuning that it read, and a stand-in for it', () => {
  const handle = assetHandle('tuning', 'balance');
  const Balance = tuning(handle, { speed: integer() });
  const compute = vi.fn((world) => 2 * Balance.read(world).speed);
  const doubled = derived(compute);
  const seen = [];
  const looking = rules({ systems: [system('look', (tick) => void seen.push(doubled(tick)))] });
  const tuned = (speed) => projectOf(looking, [{ handle, data: { values: { speed } } }]);
  const game = new LiveGame(tuned(1), {});
  game.step(2);
  game.adopt(tuned(5));
  game.step(2);
  game.simulation.content.standIns.set('balance', { values: { speed: 7 } });
  game.step(2);
  expect([seen, compute.mock.calls.length]).toEqual([[2, 2, 10, 10, 14, 14], 3]);
});

test('a replay is played again under edited rules, up to the same tick', () => {
  const [first, second] = [version('a'), version('b', { step: 2 })];
  const played = new LiveGame(first.project, {});
  played.step(20);
  const game = new LiveGame(first.project, { playback: playbackOf(first.project, played.replay()) });
  game.step(5);
  game.adopt(second.project);
  expect([game.playback.position, game.world.get(second.Count).total]).toEqual([5, 10]);
});

test("a name finds what a game's modules declare now, and not what they once did or another game does", () => {
  const declarations = new Declarations();
  function run(file, ...names) {
    declarations.mark(file);
    const kinds = names.map((name) => component(name, {}));
    declarations.mark();
    return kinds;
  }
  const Unmarked = component('Unmarked', {});
  run('ours.ts', 'Kept', 'Removed');
  run('unused.ts', 'Orphan');
  const [Kept] = run('ours.ts', 'Kept');
  run('theirs.ts', 'Kept');
  const find = declarations.finderFor(['ours.ts'], kindsSoFar());
  expect(find('Kept')).toBe(Kept);
  expect(['Removed', 'Orphan', 'Unmarked'].map(find)).toEqual([undefined, undefined, Unmarked]);
});
