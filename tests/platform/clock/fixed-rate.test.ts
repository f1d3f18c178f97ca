import { expect, test } from 'vitest';
import { atFixedRate } from '../../../src/platform/clock/index.ts';
import { MemoryClock } from '../../../src/platform/clock/memory.ts';

test("a server's ticks don't drift under load, although every timer is late and every tick slow", () => {
  const clock = new MemoryClock();
  const late = { now: () => clock.now(), after: (ms, callback) => clock.after(ms + 3, callback) };
  const dues = [];
  atFixedRate(late, { rate: 60 }, (due) => clock.stall(dues.push(due) % 50 === 25 ? 100 : 9));
  clock.advance(600_010);
  expect(dues).toHaveLength(36_000);
  expect(dues.at(-1)).toBe(600_000);
});

test('after a long stall only the newest beats are caught up, and the rest are reported', () => {
  const clock = new MemoryClock();
  const heard = [];
  const onSkip = (count) => heard.push(`skipped ${count}`);
  atFixedRate(clock, { rate: 10, maxCatchUp: 2, onSkip }, (due) => heard.push(due));
  clock.advance(100);
  clock.stall(1050);
  clock.advance(50);
  expect(heard).toEqual([100, 'skipped 8', 1000, 1100, 1200]);
});

test('beats that are slower than their period still let other timers run', () => {
  const clock = new MemoryClock();
  let beats = 0;
  const stop = atFixedRate(clock, { rate: 10 }, () => clock.stall(++beats < 100 ? 150 : 0));
  clock.after(500, stop);
  clock.advance(60_000);
  expect(beats).toBe(4);
});

test('a beat that throws leaves the clock running, and one that stops it is the last', () => {
  const clock = new MemoryClock();
  let beats = 0;
  const stop = atFixedRate(clock, { rate: 100 }, () => {
    if (++beats === 1) throw new Error('first');
    if (beats === 3) stop();
  });
  expect(() => clock.advance(10)).toThrow('first');
  clock.stall(100);
  clock.advance(100);
  expect(beats).toBe(3);
});

test.each([{ rate: 0 }, { rate: NaN }, { rate: Infinity }, { rate: 60, maxCatchUp: 0 }])(
  '%o is refused',
  (options) => {
    expect(() => atFixedRate(new MemoryClock(), options, () => {})).toThrow('[clock-rate-invalid]');
  },
);
