import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { createLog, memorySink } from '../../../src/core/log/index.ts';
import { startServer } from '../../../src/hosts/server/index.ts';
import { Match } from '../../../src/hosts/server/match.ts';
import { settingsOf } from '../../../src/hosts/server/settings.ts';
import * as T from '../../../src/index.ts';
import { memoryWorkers } from '../../../src/platform/workers/memory.ts';
import { Game } from '../../../src/runtime/game/index.ts';
import { ColumnCrew, helpWith } from '../../../src/runtime/jobs/column-crew.ts';
import { Crew, GameJobs, jobTasks } from '../../../src/runtime/jobs/index.ts';
import { helpersOf } from '../../../src/sim/jobs/index.ts';
import { projectOf, simulate } from '../../../src/tools/testing/simulate.ts';
import { runJob } from '../../../src/view.ts';
import { codeOf } from '../../support/errors.ts';

const [STONE, WOOD] = ['stone', 'wood'].map((name) => T.assetHandle('image', name));
const Total = T.resource('Total', { sum: T.number(), look: T.asset('image') });
const grow = T.job('grow', {
  input: { seed: T.integer(), look: T.asset('image') },
  result: { cells: T.blob(Uint8Array), look: T.asset('image') },
  run({ seed, look }) {
    if (seed === -1) throw new Error('Barren');
    return { cells: Uint8Array.of(seed, seed * 3), look: look === STONE ? WOOD : null };
  },
});
const TABLE = Uint8Array.of(1, 2, 3);
const order = [];
const reverse = T.job('reverse', ({ bytes, label }) => {
  order.push(label);
  return { bytes: bytes?.reverse(), table: TABLE };
});
const Cell = T.component('Cell', { value: T.number(), at: T.vec2() });
const stir = T.columnJob(
  'stir',
  [T.write(Cell)],
  (cell, start, end, { by }) => {
    for (let i = start; i < end; i++) cell.at.y[i] += cell.value[i] = cell.value[i] * by + i;
  },
  { grain: 40 },
);
const tasks = jobTasks();

const reap = grow.onResult((tick, { cells, look }) => {
  const total = tick.write(Total);
  total.sum = (total.sum * 31 + cells[1] * tick.number) % 1e9;
  total.look = look;
});
const sow = T.system('sow', (tick) => {
  const { random } = tick;
  const options = { after: random.integer(1, 6), priority: random.integer(0, 3) };
  grow.start(tick, { seed: random.integer(0, 80), look: STONE }, options);
  if (random.integer(0, 5) === 0) tick.despawn(tick.first([grow.request]));
});
const JOBS = { loops: false, worker: async () => ({ default: 'memory' }) };
const projectWith = (definition) => ({ ...projectOf(T.rules(definition)), jobs: JOBS });
const farm = projectWith({ systems: [reap, sow] });
const turn = () => new Promise((resolve) => setImmediate(resolve));

/** Workers whose every job the test finishes, or kills, by hand. */
function handWorkers() {
  const running = [];
  const backEnd = () => (onReply, onDeath) => {
    const link = memoryWorkers(tasks)(onReply, onDeath);
    const post = (request, transfer) => {
      if (request.task === 'names') return link.post(request, transfer);
      const finish = () => link.post(request, transfer);
      running.push({ input: request.input[1], finish, die: () => onDeath('killed') });
    };
    return { post, stop: link.stop };
  };
  return { running, backEnd };
}

async function open(project, count, backEnd = () => memoryWorkers(tasks)) {
  const game = new Game(project, { seed: 5 });
  const sink = memorySink();
  game.jobs = new GameJobs(game, { count, backEnd, log: createLog({ sink }) });
  onTestFinished(() => game.dispose());
  await game.jobs.started;
  const ending = new AbortController();
  return { game, sink, ending, frame: { host: game, signal: ending.signal } };
}

describe("the rules' jobs", () => {
  test('give one hash, however many workers there are, and whenever they finish or die', async () => {
    const plain = await simulate(farm, { seed: 5 });
    const hashes = Array.from({ length: 41 }, (_, tick) => plain.step(tick && 1).hash());
    expect(plain.world.get(Total).look).toBe(WOOD);
    const moves = fc.array(
      fc.tuple(fc.constantFrom('finish', 'finish', 'die', 'wait', 'step', 'rewind'), fc.nat()),
      {
        minLength: 40,
        maxLength: 40,
      },
    );
    let given = 0;
    const property = fc.asyncProperty(fc.constantFrom(0, 1, 4), moves, async (count, script) => {
      const { running, backEnd } = handWorkers();
      const { game } = await open(farm, count, backEnd);
      const first = game.snapshot();
      for (const [move, nth] of script) {
        if (move === 'rewind' && nth % 3 === 0) game.restore(first);
        if (move === 'finish' || move === 'die') running.splice(nth % running.length, 1)[0]?.[move]();
        await turn();
        game.step(1, move !== 'step');
        expect(game.simulation.hash()).toBe(hashes[game.tick]);
      }
      given += game.jobs.stats.given;
    });
    await fc.assert(property, { seed: 11, numRuns: 25 });
    expect(given).toBeGreaterThan(20);
  });

  test('hold a frame’s tick until the result is there, and the one that is needed goes first', async () => {
    const { running, backEnd } = handWorkers();
    const start = (tick) => {
      for (const seed of [1, 2]) grow.start(tick, { seed }, { after: 50, priority: 9 });
      grow.start(tick, { seed: 3 }, { after: 2 });
    };
    const { game } = await open(projectWith({ start, systems: [reap] }), 1, backEnd);
    for (const time of [0, 17, 34, 51]) game.frame(time);
    expect(game.tick).toBe(1);
    running.shift().finish();
    await turn();
    expect(running[0].input.seed).toBe(3);
    running.shift().finish();
    await turn();
    game.frame(68);
    expect(game.world.get(Total).sum).toBe(18);
    expect(game.jobs.stats).toMatchObject({ workers: 1, given: 1, inPlace: 0, held: 2 });
  });

  test('never take a result that was made for another state’s request', async () => {
    const project = projectWith({
      setup: { seed: T.integer() },
      start: (tick, input) => void grow.start(tick, input),
      systems: [reap],
    });
    const { game } = await open(project, 1);
    await game.jobs.missing();
    game.startOver({ setup: { seed: 7 } });
    game.step();
    expect(game.world.get(Total).sum).toBe(21);
  });

  test('throw on a worker as they do in place', async () => {
    const project = projectWith({ start: (tick) => void grow.start(tick, { seed: -1 }), systems: [reap] });
    const { game } = await open(project, 2);
    await game.jobs.missing();
    expect(() => game.step(1, true)).toThrow(/"grow.onResult".*Barren/s);
  });

  test('run in place, with one warning, where workers are refused', async () => {
    const { game, sink } = await open(farm, 2, () => (_, onDeath) => ({
      post: () => queueMicrotask(() => onDeath('refused')),
      stop() {},
    }));
    expect(game.step(20, true)).toBe(0);
    expect(game.jobs.stats.workers).toBe(0);
    expect(sink.records.map(({ message }) => message)).toEqual([expect.stringContaining("can't start")]);
  });

  test('hold a room for a second at most', async () => {
    const { running, backEnd } = handWorkers();
    const start = (tick) => [1, 2].forEach((after) => grow.start(tick, { seed: 1 }, { after }));
    const project = projectWith({ start, systems: [reap], online: T.online({ seats: 2, replicate: [] }) });
    const settings = settingsOf(project, { log: createLog({ sink: memorySink() }) });
    const crew = new Crew(JOBS, { count: 1, backEnd, log: settings.log });
    onTestFinished(() => crew.close());
    await crew.started;
    const match = new Match(project, { code: 'A', order: {} }, settings, undefined, crew, 0);
    const tickAt = (ms) => (match.tick(ms), match.room.simulation.tick);
    expect(tickAt(0)).toBe(0);
    running.shift().finish();
    await turn();
    expect([16, 32, 1000, 1040].map(tickAt)).toEqual([1, 1, 1, 2]);
    await expect(startServer(project, { port: 0, datagrams: false, workers: -1 })).rejects.toThrow(
      'option-invalid',
    );
  });
});

describe.each([0, 1])("the view's jobs, with %i workers,", (count) => {
  test('move or copy their input at once, and leave the job its tables', async () => {
    const { frame } = await open(farm, count);
    const [moved, kept] = [Uint8Array.of(1, 2), Uint8Array.of(3, 4)];
    const jobs = [
      runJob(frame, reverse, { bytes: moved }, { transfer: [moved.buffer] }),
      runJob(frame, reverse, { bytes: kept }),
    ];
    kept[0] = 9;
    expect(moved).toHaveLength(0);
    const results = await Promise.all(jobs);
    expect(results.map(({ bytes, table }) => [...bytes, ...table])).toEqual([
      [2, 1, 1, 2, 3],
      [4, 3, 1, 2, 3],
    ]);
    expect([...kept]).toEqual([9, 4]);
    expect((await runJob(frame, grow, { look: STONE })).look).toBe(WOOD);
  });

  test('go by priority, and can be cancelled', async () => {
    const { frame, game } = await open(farm, count);
    const controller = new AbortController();
    order.length = 0;
    const jobs = [{}, { priority: 1 }, { priority: 9, signal: controller.signal }, { priority: 5 }].map(
      (options, label) => runJob(frame, reverse, { label }, options),
    );
    controller.abort('no more');
    expect(game.jobs.stats.pending).toBe(4);
    await expect(jobs[2]).rejects.toBe('no more');
    await game.jobs.pending();
    expect([order, game.jobs.pending()]).toEqual([[0, 3, 1], undefined]);
  });

  test('reject with what the job threw, and refuse what cannot cross', async () => {
    const { frame } = await open(farm, count);
    await expect(runJob(frame, grow, { seed: -1 })).rejects.toThrow('Barren');
    expect(codeOf(() => runJob(frame, reverse, { label() {} }))).toBe('job-input-invalid');
    expect(codeOf(() => runJob(frame, stir, {}))).toBe('job-invalid');
    expect(codeOf(() => runJob(frame, reverse, {}, { priorty: 1 }))).toBe('option-invalid');
  });

  test('fall silent when their view ends', async () => {
    const { frame, ending, game } = await open(farm, count);
    const heard = [];
    runJob(frame, reverse, {}).then(
      () => heard.push('result'),
      () => heard.push('error'),
    );
    ending.abort();
    await turn();
    expect([heard, game.jobs.stats.pending]).toEqual([[], 0]);
  });
});

test("a worker that dies fails the view's job that it had, and no other", async () => {
  const { running, backEnd } = handWorkers();
  const { frame } = await open(farm, 1, backEnd);
  const jobs = [1, 2].map((seed) => runJob(frame, grow, { seed }));
  running.shift().die();
  await expect(jobs[0]).rejects.toMatchObject({
    code: 'worker-died',
    problem: expect.stringContaining('"grow"'),
  });
  running.shift().finish();
  expect([...(await jobs[1]).cells]).toEqual([2, 6]);
});

describe('a column job', () => {
  const pond = (values) =>
    T.rules({
      start(tick) {
        for (let n = 0; n < 300; n++) tick.spawn(...(n % 50 === 3 ? [] : [Cell({ value: n })]));
      },
      systems: [T.system('stir', (tick) => stir.run(tick, values))],
    });
  /** Each of two threads helps at once, and stops for good in the middle of a slice after so many ranges. */
  async function helped(lives, values = { by: 0.5 }) {
    const backEnd = () => {
      let left = lives;
      const dying = (...args) => {
        stir.kernel(...args);
        if (left-- <= 0) throw new Error('Dead');
      };
      const post = ({ input }) => {
        try {
          helpWith(structuredClone(input), dying);
        } catch {
          left = 0;
        }
      };
      return { post, stop() {} };
    };
    const crew = new ColumnCrew(backEnd, 2, () => {});
    const game = await simulate(pond(values), { shared: true });
    helpersOf.set(game.world, crew);
    return { hash: game.step(4).hash(), slices: crew.helped };
  }

  test.each([0, 3, 11, Infinity])(
    'gives the same state if its threads die after %d ranges',
    async (lives) => {
      const { hash, slices } = await helped(lives);
      expect(hash).toBe((await simulate(pond({ by: 0.5 }))).step(4).hash());
      expect(slices > 0).toBe(lives > 0);
    },
  );

  test('stays on one thread with values that would not survive the crossing', async () => {
    class Factor {
      get by() {
        return 0.5;
      }
    }
    expect(await helped(Infinity, new Factor())).toEqual(await helped(0));
  });
});
