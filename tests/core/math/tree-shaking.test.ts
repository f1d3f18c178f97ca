import { fileURLToPath } from 'node:url';
import { build } from 'vite';
import { expect, test } from 'vitest';

const core = (path) => fileURLToPath(new URL(`../../../src/core/${path}`, import.meta.url));

/** The names of the top-level declarations that reach a shipping bundle of `body`. */
async function shipped(body) {
  const source = `
    import { DEVELOPMENT } from '#mode';
    import { ease, Vec2 } from ${JSON.stringify(core('math/index.ts'))};
    import { Rect } from ${JSON.stringify(core('spatial/index.ts'))};
    import { Profiler } from ${JSON.stringify(core('profiler/index.ts'))};
    ${body}`;
  const { output } = await build({
    configFile: false,
    logLevel: 'silent',
    resolve: { alias: { '#mode': core('errors/mode-shipping.ts') } },
    plugins: [
      {
        name: 'entry',
        resolveId: (id) => (id === 'entry' ? '\0entry' : null),
        load: (id) => (id === '\0entry' ? source : null),
      },
    ],
    build: { write: false, minify: false, rolldownOptions: { input: 'entry' } },
  });
  return [...output[0].code.matchAll(/^(?:function|class|var|const|let) (\w+)/gm)].map((match) => match[1]);
}

test('a bundle holds only the members that it calls', async () => {
  const names = await shipped('console.log(Vec2.add, Rect.overlaps, ease.outCubic);');
  expect(names.sort()).toEqual([
    'add',
    'create',
    'cubic',
    'easeIn',
    'easeOut',
    'outCubic',
    'overlaps',
    'set',
  ]);
}, 30_000);

test('a guarded profiler leaves nothing in a shipping bundle', async () => {
  expect(await shipped('if (DEVELOPMENT) console.log(new Profiler(Date.now)); console.log(1);')).toEqual([]);
  expect(await shipped('console.log(new Profiler(Date.now));')).toContain('Profiler');
}, 30_000);
