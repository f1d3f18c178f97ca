import { expect, onTestFinished, test } from 'vitest';
import { serveProject } from '../../../dist/vite.js';
import { launchLeanChromium } from '../../support/chromium.ts';
import { scratchProject, writeFiles } from '../../support/projects.ts';

const glow = (color) => ({ version: 1, layers: [{ rate: 5, warm: true, size: 40, softness: 0, color }] });
const VIEW = `import { Emitter } from 'tickwright';
import { view } from 'tickwright/view';
import { content } from '#content';
export default view({ start: (frame) => frame.spawn(Emitter({ effect: content.glow })) });`;

test('a running game gains its first effect, and follows an edit to it', async () => {
  const root = scratchProject({
    'index.html': `<link rel="icon" href="data:,"><div style="width: 32px; height: 32px"></div>
      <script type="module" src="/main.ts"></script>`,
    'main.ts': `import project from '#project';
      import { mount } from 'tickwright/browser';
      window.game = mount(document.querySelector('div'), project, { backend: 'webgl2', manual: true });`,
    'view/index.ts': "import { view } from 'tickwright/view';\nexport default view({ background: '#00f' });",
  });
  const [server, chromium] = await Promise.all([
    serveProject(root, { port: 0, onProblem() {} }),
    launchLeanChromium(),
  ]);
  onTestFinished(() => chromium.close().then(() => server.close()));
  const page = await chromium.newPage();
  await page.goto(server.url);
  const read = 'game.capture().then(({ pixels }) => [...pixels.slice(2112, 2115)].join())';
  const middle = () =>
    expect.poll(() => page.evaluate(read).catch(String), { timeout: 60_000, interval: 50 });
  await middle().toBe('0,0,255');
  await page.evaluate('game.step(7)');

  writeFiles(root, { 'content/glow.emitter.json': glow('#f00'), 'view/index.ts': VIEW });
  await middle().toBe('255,0,0');
  writeFiles(root, { 'content/glow.emitter.json': glow('#0f0') });
  await middle().toBe('0,255,0');
  expect(await page.evaluate('game.tick')).toBe(7);
});
