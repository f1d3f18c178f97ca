import { describe, expect, test } from 'vitest';
import { DEVELOPMENT } from '#mode';
import {
  blob,
  columnJob,
  component,
  group,
  integer,
  job,
  list,
  number,
  resource,
  rules,
  system,
  tag,
  without,
  write,
} from '../../../src/index.ts';
import { SaveFile, writeSave } from '../../../src/sim/save/index.ts';
import { simulate } from '../../../src/tools/testing/index.ts';
import { codeOf, thrownBy } from '../../support/errors.ts';

const Heard = resource('Heard', { entries: list(list(number())) });
const squares = job('squares', {
  input: { count: integer() },
  result: { values: blob(Int32Array) },
  run(input) {
    if (input.count < 0) throw new Error('Too few');
    const values = Int32Array.from({ length: input.count }, (_, n) => n * n);
    input.count = 99;
    return { values };
  },
});
const hear = squares.onResult((tick, { values }, { count }, owner) => {
  tick.write(Heard).entries.push([tick.number, count, values.at(-1), owner ?? 0]);
});
const play = (start, systems = [hear]) => simulate(rules({ start, systems }));
const heard = (game) => game.world.get(Heard).entries;

describe('a job of the rules', () => {
  test('gives its result at the tick that was named, with the input as it was given', async () => {
    const game = await play((tick) => {
      squares.start(tick, { count: 4 }, { after: 3 });
      squares.start(tick, { count: 3 }, { at: 2, priority: -7 });
      squares.start(tick, { count: 2 });
    });
    expect(heard(game.step(5))).toEqual([
      [1, 2, 1, 0],
      [2, 3, 4, 0],
      [3, 4, 9, 0],
    ]);
    expect(game.world.entityCount).toBe(0);
  });

  test('is cancelled by despawning its request or its owner, and waits for an inactive owner', async () => {
    let sleeper;
    const game = await play((tick) => {
      const gone = tick.spawn();
      sleeper = tick.spawn();
      squares.start(tick, { count: 3 }, { owner: gone });
      squares.start(tick, { count: 4 }, { owner: sleeper });
      tick.despawn(squares.start(tick, { count: 2 }));
      tick.despawn(gone);
      tick.setActive(sleeper, false);
    });
    game.step(4).world.setActive(sleeper, true);
    expect(heard(game.step())).toEqual([[5, 4, 9, sleeper]]);
  });

  test('waits while its group is paused', async () => {
    const start = (tick) => (squares.start(tick, { count: 2 }), tick.pause('work'));
    const resume = system('resume', (tick) => void (tick.number === 3 && tick.resume('work')));
    expect(heard((await play(start, [resume, group('work', [hear])])).step(4))).toEqual([[3, 2, 1, 0]]);
  });

  test('is in a snapshot while it waits', async () => {
    const game = await play((tick) => void squares.start(tick, { count: 5 }, { after: 4 }));
    const waiting = game.step(2).snapshot();
    const hash = game.step(3).hash();
    game.restore(waiting);
    expect(heard(game)).toEqual([]);
    expect(game.step(3).hash()).toBe(hash);
  });

  test('is in a save while it waits, with its owner', async () => {
    const game = await play(
      (tick) => void squares.start(tick, { count: 5 }, { after: 4, owner: tick.spawn() }),
    );
    const bytes = writeSave(game.step(2).world, game.project, { tick: 2, time: 0, summary: null });
    const loaded = await play();
    loaded.restore(new SaveFile(bytes, game.project, 'save').revive().snapshot);
    expect(heard(loaded.step(2))).toEqual(heard(game.step(2)));
    expect(heard(loaded)).toHaveLength(1);
  });

  test('that throws stops the game at its due tick', async () => {
    const game = await play((tick) => void squares.start(tick, { count: -1 }, { after: 2 }));
    game.step();
    expect(thrownBy(() => game.step())).toMatchObject({ tick: 2, system: 'squares.onResult' });
  });

  test.each([{ after: 0 }, { after: 1.5 }, { at: -1 }, { priority: NaN }, { afterTicks: 5 }])(
    'refuses %o',
    async (options) => {
      const { world } = await play();
      expect(codeOf(() => squares.start(world, {}, options))).toBe('option-invalid');
    },
  );

  test.runIf(DEVELOPMENT)('says so if no system takes its results', async () => {
    const game = await play((tick) => void squares.start(tick, {}), []);
    expect(thrownBy(() => game.step()).message).toContain('Add squares.onResult');
  });

  test('refuses what is no job, and a result of the wrong shape', () => {
    expect(codeOf(() => job('', () => 1))).toBe('job-invalid');
    expect(codeOf(() => job('a', { run() {} }))).toBe('job-invalid');
    expect(codeOf(() => job('b', async () => 1).run())).toBe('job-async');
    const wrong = job('c', { input: {}, result: { n: integer() }, run: () => ({ n: 'one' }) });
    expect(thrownBy(() => wrong.run({})).problem).toContain('The job "c": result.n');
  });
});

describe('a column job', () => {
  const Cell = component('Cell', { value: number() });
  const Step = component('Step', { by: number() });
  const Fixed = tag('Fixed');
  const start = (tick) => {
    for (let n = 0; n < 40; n++) tick.spawn(Cell({ value: n }), Step({ by: n }), ...(n % 7 ? [] : [Fixed]));
  };
  const looping = (loop) => play(start, [system('loop', (tick) => loop.run(tick, 10))]);

  test('visits each match once, in slices of its grain, and marks what it wrote', async () => {
    const sizes = [];
    const add = (cell, step, from, to, scale) => {
      sizes.push(to - from);
      for (let i = from; i < to; i++) cell.value[i] += step.by[i] * scale;
    };
    const game = await looping(columnJob('add', [write(Cell), without(Fixed), Step], add, { grain: 4 }));
    game.step(2);
    const values = game.world.all([Cell]).map((entity) => game.world.get(entity, Cell).value);
    expect(values).toEqual(values.map((_, n) => (n % 7 ? n * 21 : n)));
    expect(Math.max(...sizes)).toBe(4);
  });

  test.runIf(DEVELOPMENT).each([
    ['reads', (cell, from, to) => cell.value.fill(cell.value[to], from, to)],
    ['writes', (cell, _from, to) => (cell.value[to] = 5)],
  ])('is refused if it %s a neighbour in what it writes', async (_, loop) => {
    const game = await looping(columnJob('reach', [write(Cell)], loop, { grain: 8 }));
    expect(thrownBy(() => game.step()).message).toContain('column-job-overlaps');
  });
});
