import { expect, test } from 'vitest';
import { useBrowser } from '../../support/browser.ts';
import { workerScript } from './bundle.ts';
import { ON_THREADS } from './scenarios.ts';

const browser = useBrowser();
const script = await workerScript('browser');
const open = () => browser.open('tests/platform/workers/in-page.ts');

test.each(ON_THREADS)('a pool in a browser %s', async (name, _scenario, result) => {
  const { call } = await open();
  expect(await call('playInPage', script, name)).toEqual(result);
});

test("a script that doesn't load fails its job", async () => {
  const { call } = await open();
  expect(await call('runBrokenScript')).toBe('worker-died');
});
