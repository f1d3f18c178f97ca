import { format } from 'node:util';
import { expect, test } from 'vitest';
import { consoleSink, createLog, memorySink, printable } from '../../../src/core/log/index.ts';

function printed(write) {
  const lines = [];
  const print = (...args) => lines.push(format(...args));
  write(createLog({ sink: consoleSink({ debug: print, info: print, warn: print, error: print }) }));
  return lines.join('\n');
}

test.each([
  [undefined, ['info', 'warn', 'error']],
  ['debug', ['debug', 'info', 'warn', 'error']],
  ['error', ['error']],
  ['silent', []],
])('the level %s lets through %j', (level, expected) => {
  const sink = memorySink();
  const log = createLog({ level, sink });
  for (const name of ['debug', 'info', 'warn', 'error']) log[name](name);
  expect(sink.messages()).toEqual(expected);
});

test('an unknown level is refused', () => {
  expect(() => createLog({ level: 'warm', sink: memorySink() })).toThrow('Did you mean "warn"?');
});

test('a child adds its scope and fields', () => {
  const sink = memorySink();
  createLog({ sink }).child('net', { room: 1, peer: 0 }).child('wire').warn('Late', { peer: 2 });
  expect(sink.records).toEqual([
    { level: 'warn', scope: 'net.wire', message: 'Late', fields: { room: 1, peer: 2 } },
  ]);
});

test('a warning is given once for each scope, even by a child made anew', () => {
  const sink = memorySink();
  const log = createLog({ sink });
  for (const scope of ['a', 'a', 'b']) log.child(scope).warnOnce('Slow');
  expect(sink.records.map(({ scope }) => scope)).toEqual(['a', 'b']);
});

test('the console shows format specifiers and escapes as text', () => {
  expect(printed((log) => log.child('chat').info('%c%d%% \u001b[2J', { name: '\u009b1m', hp: 3 }))).toBe(
    '[chat] %c%d%% \\u001b[2J name="\\u009b1m" hp=3',
  );
});

test('a line break cannot forge a record', () => {
  expect(printed((log) => log.info('hi\r\n[server] bye'))).toBe('hi\\u000d\n  [server] bye');
});

test('any value can be a field', () => {
  const cycle = {};
  cycle.self = cycle;
  const text = printed((log) =>
    log.error('Failed', { cycle, big: 1n, none: undefined, cause: new Error('why') }),
  );
  expect(text).toContain('Failed cycle=(unprintable) big=1 none=undefined cause="Error: why"\n');
  expect(text).toContain('log.test.ts');
});

test('printable keeps ordinary text of any script, and spells out the rest', () => {
  expect(printable('naïve 日本語 👩‍🚀 C:\\a')).toBe('naïve 日本語 👩‍🚀 C:\\a');
  expect(printable('a\n\t\u0007\u007f\u202e')).toBe('a\\n\\t\\u0007\\u007f\\u202e');
});
