import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Limb } from '../../../src/physics3.ts';
import { Recorder } from '../../../src/sim/replay/index.ts';
import { Content, originOf, Simulation } from '../../../src/sim/simulation/index.ts';
import { useBrowser } from '../../support/browser.ts';
import { bundlePlayer, ENGINES } from '../../support/other-engines.ts';
import { scratchFolder } from '../../support/projects.ts';
import { sourceOf } from '../scene/staging.ts';
import { dataOf, DUMMY } from './models/studio.ts';
import { withRagdoll } from './yard.ts';

const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self' blob:";
const browser = useBrowser();

test('rigid bodies and a ragdoll give the same hashes on every engine, and in a page and a classic worker under the content policy', async () => {
  const source = sourceOf({ 'thing.model': await dataOf(DUMMY, { ragdoll: {} }) });
  const project = withRagdoll(source);
  const origin = originOf(project.rules, { seed: 2 });
  const simulation = new Simulation(project.rules, origin, { content: new Content(project) });
  const recorder = new Recorder(simulation, { project: 'yard', fingerprint: 'yard' }, origin);
  for (let tick = 0; tick < 80; tick++) recorder.step();
  expect(simulation.world.count([Limb])).toBe(11);
  for (let tick = 0; tick < 20; tick++) recorder.step();
  const expected = { verifying: true, divergence: null, hash: simulation.hash() };
  const folder = scratchFolder({
    'project.js': `import { withRagdoll } from ${JSON.stringify(join(import.meta.dirname, 'yard.ts'))};
export default withRagdoll(${JSON.stringify(source)});`,
  });
  const player = await bundlePlayer(join(folder, 'project.js'), recorder.replay());
  for (const { name, run } of ENGINES.slice(1).filter(({ installed }) => installed))
    expect(run(player), name).toEqual(expected);

  const page = await browser.visit('/');
  const headers = { 'content-security-policy': POLICY };
  await page.route('**/strict', (route) =>
    route.fulfill({ headers, contentType: 'text/html', body: '<title></title>' }),
  );
  await page.route('**/player.js', (route) =>
    route.fulfill({ headers, contentType: 'text/javascript', path: player }),
  );
  await page.route('**/worker.js', (route) =>
    route.fulfill({
      headers,
      contentType: 'text/javascript',
      body: "print = (text) => postMessage(text); importScripts('player.js');",
    }),
  );
  await page.goto(new URL('/strict', page.url()).href);
  const printed = await page.evaluate(async () => [
    await new Promise((resolve) => {
      globalThis.print = resolve;
      document.head.append(
        Object.assign(document.createElement('script'), { type: 'module', src: 'player.js' }),
      );
    }),
    await new Promise((resolve, reject) =>
      Object.assign(new Worker('worker.js'), { onmessage: ({ data }) => resolve(data), onerror: reject }),
    ),
  ]);
  expect(printed.map((text) => JSON.parse(text))).toEqual([expected, expected]);
});
