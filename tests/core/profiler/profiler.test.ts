import { expect, test } from 'vitest';
import { Profiler } from '../../../src/core/profiler/index.ts';

function setUp(options) {
  let time = 0;
  const profiler = new Profiler(() => time, options);
  const span = (name, milliseconds, inside) => {
    profiler.begin(name);
    inside?.();
    time += milliseconds;
    profiler.end();
  };
  return { profiler, span };
}

test('the summary tells the time of a span from that of the spans inside it', () => {
  const { profiler, span } = setUp();
  span('tick', 1, () => {
    span('move', 2);
    span('move', 4);
  });
  profiler.counter('draws', 10);
  profiler.counter('draws', 20);
  expect(profiler.summary()).toEqual([
    { kind: 'span', name: 'tick', count: 1, total: 7, self: 1, mean: 7, max: 7 },
    { kind: 'span', name: 'move', count: 2, total: 6, self: 6, mean: 3, max: 4 },
    { kind: 'counter', name: 'draws', count: 2, total: 30, self: 0, mean: 15, max: 20 },
  ]);
});

test('the ring keeps the latest events, and a span that outlasts it stays whole', () => {
  const { profiler, span } = setUp({ capacity: 3 });
  span('outer', 0, () => ['a', 'b', 'c', 'd'].forEach((name) => span(name, 1)));
  expect(profiler.events().map(({ name, duration }) => [name, duration])).toEqual([
    ['outer', 4],
    ['c', 1],
    ['d', 1],
  ]);
  expect(profiler.dropped).toBe(2);
  profiler.clear();
  expect(profiler.events()).toEqual([]);
});

test('the trace is in microseconds, with a parent before its children', () => {
  const { profiler, span } = setUp();
  span('tick', 1, () => span('move', 0.25));
  profiler.counter('draws', 3);
  profiler.mark('loaded');
  expect(profiler.toChromeTrace('Game').traceEvents).toMatchObject([
    { ph: 'M', name: 'thread_name', args: { name: 'Game' } },
    { ph: 'X', name: 'tick', ts: 0, dur: 1250, pid: 1, tid: 1 },
    { ph: 'X', name: 'move', ts: 0, dur: 250 },
    { ph: 'C', name: 'draws', ts: 1250, args: { value: 3 } },
    { ph: 'i', name: 'loaded', ts: 1250, s: 't' },
  ]);
});

test('spans left open can be unwound, and other imbalances are reported', () => {
  const { profiler } = setUp();
  for (const name of ['frame', 'tick', 'system']) profiler.begin(name);
  profiler.unwind(1);
  expect([profiler.depth, profiler.events().length]).toEqual([1, 2]);
  profiler.end();
  expect(() => profiler.end()).toThrow('profiler-unbalanced');
  expect(() => Array.from({ length: 1000 }, () => profiler.begin('leak'))).toThrow('profiler-unbalanced');
  expect(() => setUp({ capacity: 0 })).toThrow('profiler-capacity-invalid');
});
