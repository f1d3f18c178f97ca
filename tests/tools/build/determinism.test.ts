import { describe, expect, test } from 'vitest';
import * as exact from '../../../src/core/math/index.ts';
import * as portable from '../../../src/portable.ts';
import { running } from '../../../src/sim/simulation/in-tick.ts';
import { rewriteForRules } from '../../../src/tools/build/determinism/rewrite.ts';
import { reviewCode } from '../../../src/tools/build/determinism/review.ts';
import { compileFieldLoops } from '../../../src/tools/build/field-loops/compile.ts';
import { contentModule } from '../../../src/tools/cook/modules.ts';
import { INEXACT_MATH } from '../../../lint/hazards.js';
import { join } from 'node:path';
import { SourceMap } from 'node:module';
import { runInThisContext } from 'node:vm';
import { scratchFolder } from '../../support/projects.ts';

/** Runs statements that end by setting `result`, rewritten or not. */
function run(source, options) {
  const code = (options && rewriteForRules(source, 'a.js', options)?.code) ?? source;
  const body = code.replace(
    /import (\{.*?\}) from 'tickwright\/portable'/,
    (_, names) => `const ${names.replaceAll(' as ', ':')} = portable`,
  );
  return runInThisContext(`(portable) => { 'use strict'; let result; ${body}\n; return result; }`)(portable);
}

/** Inputs on which this engine and the portable functions disagree, so that a missed rewrite shows. */
const differing = (a, b) => Array.from({ length: 5000 }, (_, i) => 1 + i / 7).find((x) => a(x) !== b(x));
const X = differing(Math.sin, exact.sin);
const B = differing(
  (x) => x ** 1.7,
  (x) => exact.pow(x, 1.7),
);

describe('rewriting', () => {
  test.each([
    'result = Math.sin(X)',
    "result = Math['sin'](X)",
    'result = Math?.sin?.(X)',
    'result = (Math).sin(X)',
    "const name = 'sin'; result = Math[name](X)",
    'const { sin } = Math; result = sin(X)',
    'const { floor, ...rest } = Math; result = Math.sin.call(rest, X)',
    'let sin; ({ sin } = Math); result = sin(X)',
    'const M = Math; result = M.sin(X)',
    'result = (({ sin }) => sin(X))(Math)',
    'result = ({ Math }).Math.sin(X)',
    'result = [X].map(Math.sin)[0]',
    'result = globalThis.Math.sin(X)',
    "result = globalThis['Math'].sin(X)",
    'const { Math: M } = globalThis; result = M.sin(X)',
    'const { Math: { sin } } = globalThis; result = sin(X)',
    'const root = globalThis; const M = root.Math; result = M.sin(X)',
    'const root = globalThis; result = root?.Math.sin(X)',
    "result = Math.sin('X')",
    'result = (function (a = Math.sin(X)) { var Math; return a; })()',
    '{ const Math = 1; } result = Math.sin(X)',
    'const $portable_sin = 0; result = (()=>{return Math.sin(X)})()',
  ])('%s takes the portable sine', (source) => {
    expect(run(source.replaceAll('X', X), {})).toBe(exact.sin(X));
  });

  test.each([
    'result = B ** 1.7',
    'result = Math.pow(B, 1.7)',
    'result = (()=>{return(B)/* ** */**(0,1.7)})()',
    'result = B; result **= 1.7',
    "result = 'B' ** { valueOf: () => 1.7 }",
    'const a = [{ b: B }]; a[0].b **= 1.7; result = a[0].b',
    'const a = [B]\n;(a[0, 0]) **= 1.7; result = a[0]',
    'result = new (class { #a = B; go() { return this.#a **= 1.7; } })().go()',
    'result = ({ __proto__: { a: B }, go() { return super.a **= 1.7; } }).go()',
    "result = ({ __proto__: { a: B }, go() { return super['a'] **= 1.7; } }).go()",
  ])('%s takes the portable power', (source) => {
    expect(run(source.replaceAll('B', B), {})).toBe(exact.pow(B, 1.7));
  });

  test.each([
    'result = ((Math) => Math.sin(1))({ sin: () => 7 })',
    'function f() { return Math.sin(1); function Math() {} } try { f(); } catch (e) { result = e.name; }',
    'try { throw { sin: 3 }; } catch (Math) { result = Math.sin; }',
    'for (const { a: [Math] } of [{ a: [{ sin: 4 }] }]) result = Math.sin',
    'const a = { Math: { sin: 5 } }, none = null; result = [a.Math.sin, none?.Math.sin, a?.Math.sin]',
    'result = [2n ** 100n, 2 ** 3 ** 2, (-2) ** 3, (-0) ** 3, 2 ** -1074, 2 ** 1023, 10 ** 15, 3 ** 20, 1 ** NaN]',
    'let a = 3n; a **= 3n; result = a; try { a ** 2; } catch (e) { result += e.name; }',
    'const log = [], a = [2, 3]; let i = 0; (log.push(1), a)[(log.push(2), i++)] **= (log.push(3), 2); result = [log, a, i]',
    'const a = [2, 1], b = { c: 3 }; a[(a[1] **= 2) - 1] **= b.c **= 2; result = [a, b]',
    'let a = { b: 2 }; const first = a; a.b **= (a = { b: 5 }, 3); result = [first, a]',
    'function* f(a) { a.b **= yield; } const a = { b: 2 }, b = { b: 3 }, [g, h] = [f(a), f(b)]; g.next(); h.next(); g.next(2); h.next(3); result = [a, b]',
    'result = [Math.hypot(), Math.hypot(-3), Math.hypot(1, 1, 1, 1, 0, 0), Math.hypot(3, undefined), Math.log(null)]',
    'const M = Math; result = [M.PI, M.max(1, 2), String(M), typeof Math]',
    'if (!Math.hypot) Math.hypot = () => 0; result = 1',
  ])('%s means what it did', (source) => {
    expect(run(source, {})).toEqual(run(source));
  });

  test('every function that the table lists has a portable twin', () => {
    for (const name of INEXACT_MATH)
      expect([portable[name], portable.portableMath[name]]).toEqual([expect.any(Function), portable[name]]);
  });

  test('exact maths is left as it is', () => {
    expect(rewriteForRules('const { floor } = Math; Math.sqrt(Math.PI); /** a */', 'a.js')).toBeUndefined();
  });

  test('the source map leads back to the line and column', () => {
    const { code, map } = rewriteForRules('let a = 1;\na **= Math.sin(a) ** boom();', 'a.js');
    const entry = new SourceMap(JSON.parse(map.toString())).findEntry(1, code.split('\n')[1].indexOf('boom'));
    expect([entry.originalLine, entry.originalColumn]).toEqual([1, 21]);
  });

  test('a compiled loop gets the portable power and no check for spawns', () => {
    const loops = compileFieldLoops('world.each([A], (a) => { a.x = a.y ** 3; });', 'a.js').code;
    const { code } = rewriteForRules(loops, 'a.js');
    expect(code).toMatch(/\$portable_power\(\$loop0_1\[\$loop0_row0\], 3\)/);
    expect(code).not.toMatch(/\*\*|matches/);
  });

  test('a shipped game has no invariants', () => {
    const source =
      "import { invariant as i } from 'tickwright'; export default [i('secret', () => 2 ** 2), ((i) => i('kept'))(f)];";
    expect(rewriteForRules(source, 'a.js', { shipping: true }).code).toMatch(/default \[ undefined, .*kept/);
    expect(rewriteForRules(source, 'a.js').code).toContain('secret');
  });
});

describe("a package's code", () => {
  function inTick(source) {
    const call = run(`const kept = Math.random, M = Math; result = () => ${source}`, {
      guardedAs: 'dice/index.js',
    });
    call();
    running.count++;
    try {
      return call();
    } finally {
      running.count--;
    }
  }

  test.each([
    'Math.random()',
    'kept()',
    'Date.now()',
    'new Date',
    'globalThis.performance.now()',
    'crypto.randomUUID()',
    'new Intl.Collator()',
    "'a'.localeCompare('b')",
    'clearTimeout(setTimeout(() => {}))',
  ])('fails at %s in a tick, and not outside one', (source) =>
    expect(() => inTick(source)).toThrow(/^dice\/index.js:1:\d+ .*\[rules-\w+\]/),
  );

  test('fails at random numbers from an alias of Math', () => {
    expect(() => inTick('M.random()')).toThrow('[rules-random]');
  });

  test.each([
    '({}) instanceof Date',
    "typeof window !== 'undefined'",
    'new Date(0).getTime()',
    'Date.UTC(1970)',
  ])('may ask %s', (source) => {
    expect(inTick(source)).toBeFalsy();
  });
});

describe("a game's own rules", () => {
  function review(source, name = 'rules/a.ts') {
    const sources = ['hero', 'enemies/bat'].map((name) => ({ name, importer: { kind: 'image' } }));
    const root = scratchFolder({
      [name]: source,
      '.tickwright/content.ts': contentModule(sources, ['cave']),
    });
    return reviewCode(root, [join(root, name)]);
  }

  test.each([
    ['Date.now()', 'clock'],
    ['globalThis.performance.now()', 'clock'],
    ['setTimeout(() => {})', 'timer'],
    ['(Math as any).random()', 'random'],
    ['const { random } = globalThis.Math', 'random'],
    ['const M = Math; M.random()', 'random'],
    ['const a = { crypto }', 'random'],
    ['(1).toLocaleString()', 'locale'],
    ['document.title', 'dom'],
    ["fetch('a')", 'io'],
    ["import 'node:fs'", 'io'],
    ["export * from 'tickwright/view'", 'view'],
    ["import('../view/hud.ts')", 'view'],
    ['process.env.A', 'outside'],
    ['globalThis.count = 1', 'outside'],
  ])('may not use %s', (source, sort) => {
    expect(review(`\uFEFF// é😀\r\n${source}`)).toMatchObject([
      { file: 'rules/a.ts', code: `rules-${sort}`, problem: expect.stringMatching(/^rules\/a.ts:2:\d+ /) },
    ]);
  });

  test('may use types, their own names and portable maths', () => {
    const source = `import type { View } from 'tickwright/view';
      import * as all from './b.ts';
      export { type Hud } from './c.ts';
      export * as more from './d.ts';
      export declare const BUILD: string;
      interface A extends HTMLElement { when: Date }
      type B<T extends Window = Window> = typeof performance | [name: T];
      enum Side { Left, Right = Left + 1 }
      namespace Space { export const top = 1; }
      function over(first: Date): void;
      function over(this: Window, ...rest: unknown[]) { return arguments; }
      export abstract class C<T> implements A { [key: string]: unknown; abstract go(to: T): void; name = 1; static { var v = 1; v; } m(a: 1): void; m(b?: 1) { return new.target; } }
      const f = <T,>({ window, a: [screen = 1] }: { window: T; a: Date[] }, is: (x: T) => x is T) => [window, screen, is] as const satisfies ArrayLike<unknown>;
      outer: for (const location of [all.Date, Side.Left, Space.top, BUILD, { document: 1 }, import.meta.url]) { if (location) continue outer; }
      export default new Map<string, Date>([[f, globalThis.Math.sin(1) ** 2]] as Iterable<Node>);`;
    expect(review(source)).toEqual([]);
    expect(review(`${source}\nDate.now()`)).toHaveLength(1);
    expect(review("module.exports = require('./b.cjs');", 'rules/a.cjs')).toEqual([]);
  });

  test('hear of each misspelt name of content', () => {
    const problems = review(`import { bundles, content as c } from '#content';
c.heor; c.hero.name; c.enemies.bat; c[name()]; ((c) => c.other)();
const { enemies } = c, foes = c.enemies; foes.bta; bundles.caev; function name() {}`);
    expect(problems.map(({ problem, remedy }) => `${problem} ${remedy}`)).toEqual([
      'rules/a.ts:2:3 content has no "heor". Did you mean "hero"?',
      'rules/a.ts:3:47 content.enemies has no "bta". Did you mean "bat"?',
      'rules/a.ts:3:60 bundles has no "caev". Did you mean "cave"?',
    ]);
  });
});
