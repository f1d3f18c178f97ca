import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as schemas from '../../../src/core/schema/index.ts';
import { Line } from '../../../src/tools/authoring/line.ts';
import { fieldsOf } from '../../../src/tools/mcp/notation.ts';
import { abridged, pageOf } from '../../../src/tools/mcp/paging.ts';

test('pages are small whatever their items, and following them meets each item once', () => {
  const item = fc.oneof(
    fc.jsonValue(),
    fc.nat(20_000).map((length) => ({ a: Array(length).fill(1), b: 'x'.repeat(length) })),
  );
  fc.assert(
    fc.property(fc.array(item, { maxLength: 8 }), fc.integer({ min: 1, max: 5 }), (values, limit) => {
      const met = [];
      for (let offset = 0; offset !== undefined;) {
        const page = pageOf(values, { offset, limit }, (value, at) => ({ at, value }));
        expect(JSON.stringify(page).length).toBeLessThan(6100);
        met.push(...page.items.map(({ at }) => at));
        offset = page.next;
      }
      expect(met).toEqual([...values.keys()]);
    }),
    { seed: 1, numRuns: 30 },
  );
});

test('only what is too large is cut, and the cut is marked', () => {
  expect(abridged({ a: [1, 2, 3] }, 13)).toEqual({ a: [1, 2, 3] });
  expect(abridged({ a: Array(99).fill(0) }, 30)).toEqual({ a: [0, 0, 0, 0, '… 95 more'] });
});

test('a field is described in one line, with its type, limits and default', () => {
  const { struct, integer, list, map, string, optional, oneOf, union, vec2, recursive, boolean } = schemas;
  const fields = {
    lives: integer(3, { min: 1, about: 'At the start' }),
    route: list(vec2()),
    flags: map(string(), boolean()),
    mood: optional(oneOf(['calm', 'wild'])),
    shape: union({ dot: {}, bar: { size: integer() } }),
    tree: recursive((self) => struct({ branches: list(self) })),
  };
  expect(fieldsOf(struct(fields))).toEqual({
    lives: 'integer (1 or more) = 3 // At the start',
    route: 'list of {x, y} = []',
    flags: 'list of [string, boolean] = []',
    mood: '"calm"|"wild"|null = null',
    shape: '{kind: "dot"}|{kind: "bar", size: integer} = {"kind":"dot"}',
    tree: '{branches: list of the same again} = {"branches":[]}',
  });
});

test('a line carries bytes and errors, and fails the calls that wait when it closes', async () => {
  const answers = new Map([
    ['reverse', ({ name, bytes }) => ({ name, bytes: bytes.toReversed() })],
    ['throw', () => Promise.reject(new Error('Broke'))],
    ['wait', () => new Promise(() => {})],
  ]);
  const far = new Line({ send: (frame) => near.receive(frame), answers });
  const near = new Line({ send: (frame) => queueMicrotask(() => far.receive(frame)) });
  const answer = await near.call('reverse', { name: 'é\0', bytes: Uint8Array.of(0, 1, 2) });
  expect(answer).toEqual({ name: 'é\0', bytes: Uint8Array.of(2, 1, 0) });
  await expect(near.call('throw')).rejects.toMatchObject({ code: 'call-failed' });
  const waiting = near.call('wait');
  near.close();
  await expect(waiting).rejects.toMatchObject({ code: 'line-closed' });
});
