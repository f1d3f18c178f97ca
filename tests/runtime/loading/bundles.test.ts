import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test, vi } from 'vitest';
import { assetHandle, Random, rules, system, Transform2 } from '../../../src/index.ts';
import { Game, playbackOf } from '../../../src/runtime/game/index.ts';
import { AssetLibrary, BundleKeeper } from '../../../src/runtime/loading/index.ts';
import { simulate } from '../../../src/tools/testing/simulate.ts';
import { codeOf } from '../../support/errors.ts';
import { scratchFolder } from '../../support/projects.ts';
import { BELL, bundledGame, CAVE, Sum, WALL } from './bundled-game.ts';

function onDisk(files = { 'cave.json': { gold: 2 }, 'bell.wav': 'dong' }) {
  const folder = scratchFolder(files);
  return bundledGame((file) => pathToFileURL(join(folder, file)).href);
}

async function running(run, bundle) {
  const assets = [{ handle: CAVE, data: { rooms: [{ gold: 1 }] }, bundle }];
  return simulate(rules({ systems: [system('test', run)] }), { assets });
}

describe('the rules', () => {
  test('read the same frozen data every time', async () => {
    const seen = [];
    (await running((tick) => void seen.push(tick.read(CAVE)))).step(2);
    expect(seen[0]).toEqual({ rooms: [{ gold: 1 }] });
    expect(seen[1]).toBe(seen[0]);
    expect(Object.isFrozen(seen[0].rooms[0])).toBe(true);
  });

  test.each([
    ['asset-unknown', (tick) => tick.read(assetHandle('data', 'lost'))],
    ['asset-unknown', (tick) => tick.read(undefined)],
    ['bundle-not-loaded', (tick) => (tick.load('depths'), tick.read(CAVE))],
    ['bundle-unknown', (tick) => tick.load('depth')],
    ['option-invalid', (tick) => tick.load('depths', tick.number)],
  ])('get %s for a mistake', async (code, run) => {
    const game = await running(run, 'depths');
    expect(codeOf(() => game.step())).toBe(code);
  });

  test.each([
    [{ 1: ['load'] }, '-LLLL'],
    [{ 1: ['load', 4] }, '---LL'],
    [{ 1: ['load', 5], 2: ['load'] }, '--LLL'],
    [{ 1: ['load', 4], 2: ['unload'] }, '-----'],
    [{ 1: ['load'], 2: ['unload'], 3: ['load', 5] }, '-L--L'],
    [{ 1: ['load'], 3: ['load', 5] }, '-LLLL'],
  ])('see %j as %s', async (script, expected) => {
    let seen = '';
    const game = await running((tick) => {
      const [call, at] = script[tick.number] ?? [];
      tick[call]?.('depths', at);
      seen += tick.isLoaded('depths') ? 'L' : '-';
    }, 'depths');
    game.step(5);
    expect(seen).toBe(expected);
  });

  test("hand a prefab to the project's spawner", async () => {
    const bat = assetHandle('prefab', 'bat');
    const start = (tick) => tick.spawn(bat, Transform2({ x: 3 }));
    const spawnPrefab = (tick, prefab, ...additions) => prefab === bat && tick.spawn(...additions);
    const game = await simulate({ ...onDisk(), rules: rules({ start }), spawnPrefab });
    expect(game.one(Transform2).x).toBe(3);
  });
});

describe('under Node', () => {
  test('bundles are read for a run, a fork and a replay', async () => {
    const game = new Game(onDisk());
    const recorder = game.record();
    game.step(4);
    const fork = game.simulation.fork();
    for (let i = 0; i < 26; i++) fork.step();
    game.step(26);
    const playback = playbackOf(game.project, recorder.replay());
    playback.seek(30);
    expect(game.world.get(Sum).value).toBe(2 * (35 + 135));
    expect([fork.hash(), playback.simulation.hash()]).toEqual(Array(2).fill(game.simulation.hash()));
  });

  test('a view has the images of a bundle for just as long as it is loaded', async () => {
    const game = await simulate(onDisk(), { view: true });
    const { device } = game.display;
    const create = vi.spyOn(device, 'createTexture');
    game.step(5);
    const wall = create.mock.results.findLast(({ value }) => value.width === 8).value;
    const destroy = vi.spyOn(wall, 'destroy');
    game.step(4);
    expect([destroy.mock.calls.length, game.assets.get(BELL)]).toEqual([0, undefined]);
    game.step(2);
    expect([destroy.mock.calls.length, game.assets.get(WALL)]).toEqual([1, undefined]);
    game.display.presenter.world.assets.load([BELL]);
    expect(Buffer.from(game.assets.get(BELL)).toString()).toBe('dong');
  });

  test.each([false, true])('a missing file is named (view: %s)', async (view) => {
    const game = await simulate(onDisk({}), { view });
    expect(() => game.step(5)).toThrow(/"cave".*asset-unavailable/);
  });
});

test.each([1, 2, 3, 4])(
  'delays of seed %i hold ticks, and change no hash and cause no burst',
  async (seed) => {
    const project = onDisk();
    const prompt = new Game(project);
    const game = new Game(project);
    const random = new Random(seed);
    const arrivals = [];
    let [frame, held] = [0, 0];
    const read = ({ part }) =>
      new Promise((resolve) => {
        arrivals.push({
          at: frame + random.integer(4, 30),
          land: () => resolve(part === 'data' ? '{"gold":2}' : {}),
        });
      });
    const keeper = new BundleKeeper(
      game.simulation,
      new AssetLibrary(game.simulation.content, project.files, { read }),
    );
    game.mayStep = () => !keeper.missingAt(game.tick + 1);
    for (; game.tick < 50; frame++) {
      for (const { at, land } of arrivals) if (at === frame) land();
      await Promise.resolve();
      game.frame((frame * 1000) / 60);
      expect(game.tick - prompt.tick).toBeLessThanOrEqual(1);
      if (game.tick === prompt.tick) held++;
      prompt.step(game.tick - prompt.tick);
      expect(game.simulation.hash()).toBe(prompt.simulation.hash());
    }
    expect(held).toBeGreaterThan(3);
  },
);
