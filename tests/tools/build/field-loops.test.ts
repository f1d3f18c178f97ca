import { SourceMap } from 'node:module';
import { describe, expect, it } from 'vitest';
import * as engine from '../../../src/index.ts';
import { originOf, Simulation } from '../../../src/sim/simulation/index.ts';
import { compileFieldLoops } from '../../../src/tools/build/field-loops/compile.ts';

const { boolean, Collider2, component, float32, number, rules, tag, Transform2, vec2 } = engine;
const A = component('A', { x: number(), y: float32(), flag: boolean() });
const B = component('B', { v: vec2({ x: 0.1, y: 2 }) });
const T = tag('T');
const Rare = component('Rare', { n: number(1), more: vec2() });
const moduleOf = (
  terms,
  callback,
) => `import { maybe, overlapPoint2, system, Transform2, write } from 'tickwright';
const { A, B, Rare, T } = globalThis.fixtures;
export default system('test', ${terms}, ${callback});`;
globalThis.fixtures = { A, B, Rare, T, engine };

/** Runs a module's system for three ticks, and says whether its compiled loop was used. */
async function run(code) {
  const linked = code.replace(/import (\{.*?\}) from 'tickwright'/, 'const $1 = globalThis.fixtures.engine');
  const { default: system } = await import(
    /* @vite-ignore */ `data:text/javascript,${encodeURIComponent(linked)}`
  );
  const { loop } = system.run;
  let looped = false;
  system.run.loop = (...args) => ((looped = true), loop(...args));
  const game = rules({
    start(tick) {
      for (let x = 0; x < 200; x++)
        tick.spawn(A({ x, y: x / 3 }), ...(x % 5 ? [B] : []), ...(x % 2 ? [T] : []));
      for (const entity of tick.all([A]).slice(150, 153).reverse())
        tick.add(entity, Rare, Transform2({ x: tick.get(entity, A).x }), Collider2);
    },
    systems: [system],
  });
  const simulation = new Simulation(game, originOf(game));
  const isPacked = simulation.world.storage.store(Rare).rowBySlot !== null;
  const changes = simulation.world.track(A);
  changes.clear();
  const [start, failure] = [simulation.hash(), []];
  try {
    for (let i = 0; i < 3; i++) simulation.step();
  } catch (error) {
    failure.push(error.message);
  }
  return { looped, result: { hash: simulation.hash(), failure }, start, changes, isPacked };
}

async function compare(terms, callback) {
  const source = moduleOf(terms, callback);
  const [plain, compiled] = [
    await run(source),
    await run(compileFieldLoops(source, 'rules.js')?.code ?? source),
  ];
  expect(compiled.result).toEqual(plain.result);
  return compiled;
}

describe('a compiled loop gives what its callback gives', () => {
  it.each([
    ['plain and nested fields', '(tick, a, b) => { a.x += b.v.x * tick.dt; a.y -= b.v.y / 3; b.v.x++; }'],
    ['an expression body', '(_, a, b) => a.x = b.v.y = a.y'],
    [
      'returns',
      '(tick, a) => { for (;;) { if (a.x > 6) return; else break; } if (a.x < 2) return a.y *= 2; a.x = [1].map(() => { return a.y; })[0]; }',
    ],
    [
      'no semicolons',
      '(tick, a) => {\n const k = 2\n a.x += Math.min(k, a.y)\n a.y = Math.max(a.x, k) // done\n }',
    ],
    ['the entity', '(tick, a, b, e) => { if (a.x > 8) tick.despawn(e); a.x += 3; }'],
    [
      'entities that stop matching',
      '(tick, a) => { a.x += 1; const all = tick.all([B]); tick.remove(all.at(-1), B); }',
    ],
    [
      'a spawn that moves the columns under an assignment',
      '(tick, a) => { a.x += Array.from({ length: 3 }, () => tick.spawn(A)).length; a.y = a.x; }',
    ],
    [
      'a loop inside the loop',
      '(tick, a) => { tick.each([T, write(A)], (other) => { if (other.x === a.x) return; other.y += a.x; a.x -= 0.5; }); }',
    ],
    [
      'methods of numbers, and properties named like arguments',
      '(tick, a, b) => { a.x = Number(a.y.toFixed(1)) + { a: 1, b: 2 }.b + `${a.x}`.length; }',
    ],
    ['a value that is no number', '(tick, a) => { a.y++; a.x = a.x < 4 ? 1 : undefined; }'],
    ['an exception', '(tick, a) => { a.y++; if (a.x === 7) throw new Error("Seven"); }'],
  ])('with %s', async (_, callback) => {
    const { looped, result, start } = await compare('[write(A), write(B)]', callback);
    expect([looped, result.hash === start]).toEqual([true, false]);
  });

  it.each([
    ['alone', '(tick, a, rare) => { rare.n += a.x; a.y = rare.n++; }'],
    ['beside other code', '(tick, a, rare) => { rare.n += a.x + tick.count([T]); a.y = rare.n++; }'],
    [
      'whose rows move under it',
      '(tick, a, rare) => { rare.n += Array.from({ length: 40 }, () => tick.spawn(Rare)).length + a.x; rare.n++; }',
    ],
  ])('with a packed component %s', async (_, callback) => {
    const { looped, isPacked, result, start } = await compare('[write(A), write(Rare)]', callback);
    expect([looped, isPacked, result.hash === start]).toEqual([true, true, false]);
  });

  it('with queries that see each of its moves', async () => {
    const look = `if (!overlapPoint2(tick, { x: at.x, y: at.y }).includes(e)) throw new Error('Unseen');`;
    const callback = `(tick, at, e) => { ${look} at.y += 5; ${look} at.y++; ${look} }`;
    const { looped, result } = await compare('[write(Transform2)]', callback);
    expect([looped, result.failure]).toEqual([true, []]);
  });

  it('and tells observers which fields it may have written', async () => {
    const { changes } = await compare('[write(A)]', '(tick, a) => { a.x += a.y; }');
    expect([changes.written.has(7), changes.mayHaveWritten('x'), changes.mayHaveWritten('y')]).toEqual([
      true,
      true,
      false,
    ]);
  });

  it('with a tag among its terms', async () => {
    expect((await compare('[T, write(A)]', '(tick, a, e) => { a.x = e; }')).looped).toBe(true);
  });
});

describe('the callback itself runs', () => {
  it.each([
    [
      'an accessor is passed on',
      '[write(A), B]',
      '(tick, a, b) => { Object.assign(a, { x: a.x + b.v.x }); }',
    ],
    [
      'the last accessor is used whole',
      '[write(A), B]',
      '(tick, a, b) => { a.x = JSON.stringify(b).length; }',
    ],
    ['a struct is used whole', '[write(A), B]', '(tick, a, b) => { const { v } = { v: b.v }; a.x = v.y; }'],
    ['a field is no number', '[write(A)]', '(tick, a) => { a.flag = a.x > 3; }'],
    ['a write was not declared', '[A]', '(tick, a) => { a.x = 1; }'],
    ['a term is optional', '[write(A), maybe(B)]', '(tick, a, b) => { a.x = b.v.x; }'],
    ['an argument is shadowed', '[write(A)]', '(tick, a) => { a.x++; { const a = { x: 1 }; a.x++; } }'],
    ['a var would outlive its entity', '[write(A)]', '(tick, a) => { var n; n = (n ?? 0) + 1; a.x = n; }'],
    ['fields are destructured into', '[write(A)]', '(tick, a) => { [a.x, a.y] = [a.y, a.x]; }'],
    ['a closure may outlive the loop', '[write(A)]', '(tick, a) => { const later = () => a.x++; later(); }'],
  ])('where %s', async (_, terms, callback) => {
    expect((await compare(terms, callback)).looped).toBe(false);
  });
});

describe('a column loop over scattered slots gives what its callback gives', () => {
  const LOOP = 'for (let i = start; i < end; i++)';
  it.each([
    [true, `${LOOP} x[i] += b.v.y[i] * tick.dt;`],
    [true, `${LOOP} { if (x[i] > 90) continue; let n = i; n++; x[i] = x[i - 1] + n; }`],
    [false, `${LOOP} x[i] = i - start;`],
    [false, `${LOOP} x[i] = end;`],
    [false, `${LOOP} { x[i] = 1; break; }`],
    [false, `${LOOP} { x[i] = 1; return; }`],
    [false, `${LOOP} x[i++] = 1;`],
    [false, `${LOOP} { x[i] += 1; x = b.v.y; }`],
    [false, `${LOOP} { var n = (n ?? 0) + 1; x[i] = n; }`],
    [false, `${LOOP} if (i < 150) tick.remove(tick.entityAt(i + 1), B);`],
    [false, `x[0]++; ${LOOP} x[i] = 1;`],
    [false, 'for (let i = start; i <= end; i++) x[i] += 1;'],
    [false, 'for (let i = start; i < end; i += 2) x[i] += 1;'],
  ])('with a twin %s, for %s', async (hasTwin, body) => {
    const callback = `(tick) => tick.columns([write(A), write(B)], ({ x }, b, start, end) => { ${body} })`;
    const source = moduleOf('', callback).replace(', ,', ',');
    const code = compileFieldLoops(source, 'rules.js')?.code ?? source;
    globalThis.fixtures.lists = 0;
    const counted = code.replace('$count) => {', '$& globalThis.fixtures.lists++;');
    const [plain, compiled] = [await run(source), await run(counted)];
    expect(compiled.result).toEqual({ hash: plain.result.hash, failure: [] });
    expect([globalThis.fixtures.lists, plain.result.hash === plain.start]).toEqual([hasTwin ? 3 : 0, false]);
  });
});

it("both copies of a body map back to the author's line and column", () => {
  const source = moduleOf('[A]', '(tick, a) => {\n  const é = "😀" + a.x;\n  if (a.y) marker(é);\n}');
  const { code, map } = compileFieldLoops(source, 'rules.js');
  const decoded = new SourceMap(JSON.parse(map.toString()));
  const places = code
    .split('\n')
    .flatMap((line, at) => (line.includes('marker') ? [decoded.findEntry(at, line.indexOf('marker'))] : []));
  expect(places.map(({ originalLine, originalColumn }) => [originalLine, originalColumn])).toEqual([
    [4, 11],
    [4, 11],
  ]);
});
