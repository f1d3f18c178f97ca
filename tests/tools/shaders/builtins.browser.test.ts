import { expect, test } from 'vitest';
import { compileShader } from '../../../src/tools/shaders/index.ts';
import { useBrowser } from '../../support/browser.ts';
import { EXPRESSIONS, shaderUsing } from './builtins.ts';

const browser = useBrowser();

test(
  'every built-in function is either refused or compiles on both back ends',
  { timeout: 120_000 },
  async () => {
    const accepted = [];
    for (const expression of EXPRESSIONS) {
      const refusal = await compileShader(shaderUsing([expression])).then(
        () => undefined,
        (error) => error,
      );
      if (refusal) expect.soft(refusal.code, refusal.message).toBe('shader-unsupported');
      else accepted.push(expression);
    }
    expect(accepted.length).toBeGreaterThan(EXPRESSIONS.length * 0.8);
    const { call } = await browser.open('tests/tools/shaders/page.ts');
    const shader = await compileShader(shaderUsing(accepted));
    for (const backend of ['webgl2', 'webgpu']) await call('warm', backend, shader);
  },
);

test('shrinking keeps the order of effects, the meaning of names and the grouping of operators', async () => {
  const { call } = await browser.open('tests/tools/shaders/page.ts');
  const shader = await compileShader({ root: 'tests/tools/shaders/awkward.wesl' });
  const order = 1000 + 100 + (2 + 3) * 10 + 3;
  const pointers = 1000 + (1 + 2 + 2 + 0) * 100 + 20 + 1;
  const names = 3000 + 500 + 70 + 1;
  const grouping = 3 * (9 - 1 - 1 + 2 + 1 + 2);
  for (const backend of ['webgl2', 'webgpu'])
    expect(await call('evaluate', backend, shader)).toEqual([order, pointers, names, grouping]);
});
