import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { command, resource, rules, system } from '../../../src/index.ts';
import { LiveGame, playbackOf } from '../../../src/runtime/game/index.ts';
import { memoryStorage, openSaves } from '../../../src/saves.ts';
import { projectOf, simulate } from '../../../src/tools/testing/simulate.ts';
import { hoardingProject, Odd } from '../../sim/save/hoarding-game.ts';
import { scratchFolder } from '../../support/projects.ts';

async function play(storage, project = hoardingProject) {
  const game = await simulate(project);
  return {
    game,
    saves: await openSaves(game, { storage, summary: (world) => ({ odd: world.count([Odd]) }) }),
  };
}
const saveAt = async ({ game, saves }, ...ticks) => {
  for (const tick of ticks) await (game.step(tick - game.tick), saves.save('a'));
};
const historyOf = async (saves, slot = 'a') =>
  (await saves.history(slot)).map((entry) => entry.problem?.code ?? entry.tick);
const refusal = (promise) =>
  promise.then(
    () => 'nothing',
    (error) => error.code,
  );

test('slots are saved, listed, loaded and removed, in memory unless asked otherwise', async () => {
  const { game, saves } = await play();
  const hash = game.step(5).hash();
  const saving = saves.save('a');
  game.step(20);
  expect(await saves.load('a')).toEqual({ ...(await saving), adjustments: [] });
  expect([game.tick, game.hash(), saves.status.persistent]).toEqual([5, hash, false]);
  expect(await saves.list()).toMatchObject([
    { slot: 'a', tick: 5, time: expect.any(Number), summary: { odd: 2 } },
  ]);
  await saves.remove('a');
  expect([await saves.list(), await refusal(saves.load('a'))]).toEqual([[], 'save-missing']);
});

test('a command that is waiting when a save is loaded is refused, and never runs', async () => {
  const run = vi.fn();
  const Poke = command('poke', {}, run);
  const game = new LiveGame(projectOf(rules({ commands: [Poke] })), {});
  const saves = await openSaves(game, { storage: memoryStorage() });
  await saves.save('a');
  const outcomes = [];
  game.send(Poke, {}, 0, (outcome) => outcomes.push(outcome));
  await saves.load('a');
  game.step();
  expect(outcomes).toMatchObject([{ ok: false, reason: 'game-stopped' }]);
  expect(run).not.toHaveBeenCalled();
});

test('under Node, the device is the data folder', async () => {
  const home = scratchFolder();
  onTestFinished(() => vi.unstubAllEnvs());
  for (const name of ['XDG_DATA_HOME', 'HOME', 'APPDATA']) vi.stubEnv(name, home);
  await saveAt(await play('device'), 3);
  expect(await (await play('device')).saves.load('a')).toMatchObject({ tick: 3 });
  expect(readdirSync(home)).toHaveLength(1);
});

test('writes that overlap keep their order, and the last two are kept', async () => {
  const { game, saves } = await play({ folder: scratchFolder() });
  await Promise.all([1, 2, 3, 4, 5].map(() => (game.step(), saves.save('a'))));
  expect(await historyOf(saves)).toEqual([5, 4]);
});

test('an export goes into another game, and a bad import changes nothing', async () => {
  const [from, to] = [await play(), await play()];
  from.game.step(9);
  const file = await from.saves.export();
  await to.saves.import('a', file.buffer);
  expect(await refusal(to.saves.import('a', file.subarray(0, -1)))).toBe('save-damaged');
  expect([await to.saves.export('a'), await historyOf(to.saves), to.game.tick]).toEqual([file, [9], 0]);
  await to.saves.load('a');
  expect(to.game.hash()).toBe(from.game.hash());
});

test('the frozen save loads, and goes on as it did', async () => {
  const { game, saves } = await play();
  await saves.import('a', readFileSync(new URL('../../fixtures/saves-1/hoarding.save', import.meta.url)));
  expect(await saves.load('a')).toMatchObject({ tick: 10, summary: { odd: 2 }, adjustments: [] });
  expect([game.hash(), game.step(30).hash()]).toEqual(['7d8ad314f400d279', '43304d5307f7aa58']);
});

describe('a player never loses a save', () => {
  test('to damage: it is shown and kept aside, and the one before is recovered', async () => {
    const storage = memoryStorage();
    const session = await play(storage);
    const { game, saves } = session;
    await saveAt(session, 1, 2);
    await storage.append('save a', (await saves.export('a')).subarray(0, 99));
    game.step();
    expect([await refusal(saves.load('a')), game.tick]).toEqual(['save-damaged', 3]);
    expect(await saves.list()).toMatchObject([{ slot: 'a', problem: { code: 'save-damaged' } }]);
    expect(await saves.recover('a')).toMatchObject({ tick: 2 });
    await saveAt(session, 4, 5, 6);
    expect(await historyOf(saves)).toEqual([6, 5, 'save-damaged']);
  });

  test('to a revision that the disk will not give', async () => {
    const storage = memoryStorage();
    await saveAt(await play(storage), 1, 2);
    const read = (key, id) => (id === '2' ? Promise.reject(new Error('EIO')) : storage.read(key, id));
    expect(await (await play({ ...storage, read })).saves.recover('a')).toMatchObject({ tick: 1 });
  });

  test('to an update that forgot a migration, however often it saves', async () => {
    const storage = memoryStorage();
    const old = await play(storage);
    old.game.world.get(resource('Forgotten', {}));
    await saveAt(old, 1);
    const findKind = (name) => (name === 'Forgotten' ? undefined : hoardingProject.rules.findKind(name));
    const updated = await play(storage, {
      ...hoardingProject,
      rules: { ...hoardingProject.rules, findKind },
    });
    await saveAt(updated, 2, 3, 4);
    expect(await historyOf(updated.saves)).toEqual([4, 3, 'kind-unknown']);
    expect(await historyOf(old.saves)).toEqual([4, 3, 1]);
  });

  test('to a failed write, which shows in the status until one succeeds', async () => {
    const storage = memoryStorage();
    const session = await play(storage);
    const heard = [];
    session.saves.onStatus(({ problem }) => heard.push(problem?.code));
    await saveAt(session, 1);
    vi.spyOn(storage, 'append').mockRejectedValueOnce(new Error('Quota exceeded'));
    expect(await refusal(saveAt(session, 2))).toBe('storage-failed');
    await saveAt(session, 3);
    expect([await historyOf(session.saves), heard]).toEqual([
      [3, 1],
      [undefined, 'storage-failed', undefined],
    ]);
  });
});

describe('autosave', () => {
  const useTimers = () => (vi.useFakeTimers(), onTestFinished(() => vi.useRealTimers()));

  test('saves at its interval while the game moves on, and tries again after a failure', async () => {
    useTimers();
    const storage = memoryStorage();
    const { game, saves } = await play(storage);
    const autosave = saves.autosave({ seconds: 10, when: () => game.tick !== 1 });
    const after = async (ticks, seconds) => {
      game.step(ticks);
      await vi.advanceTimersByTimeAsync(seconds * 1000);
      return historyOf(saves, 'auto');
    };
    expect([
      await after(0, 60),
      await after(1, 60),
      await after(1, 9),
      await after(1, 1),
      await after(0, 60),
    ]).toEqual([[], [], [], [3], [3]]);
    vi.spyOn(storage, 'append').mockRejectedValueOnce(new Error('Quota exceeded'));
    expect([await after(1, 10), saves.status.problem.code, await after(0, 10)]).toEqual([
      [3],
      'storage-failed',
      [4, 3],
    ]);
    autosave.stop();
    expect(await after(1, 60)).toEqual([4, 3]);
  });

  test("never keeps a replay's world", async () => {
    const played = await simulate(hoardingProject);
    played.record();
    const playback = playbackOf(hoardingProject, played.step(5).recording());
    const game = new LiveGame(hoardingProject, { playback });
    const saves = await openSaves(game, { storage: memoryStorage() });
    const autosave = saves.autosave();
    game.step(3);
    await autosave.flush();
    expect([game.tick, await saves.list()]).toEqual([3, []]);
  });

  test('never keeps the half of a tick that threw', async () => {
    const failing = rules({ systems: [system('fault', (tick) => tick.number === 3 && tick.despawn(99))] });
    const { game, saves } = await play(undefined, failing);
    const autosave = saves.autosave();
    await (game.step(), autosave.flush());
    expect(() => game.step().step()).toThrow('fault');
    await autosave.flush();
    expect(await historyOf(saves, 'auto')).toEqual([1]);
  });
});
