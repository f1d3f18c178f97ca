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
