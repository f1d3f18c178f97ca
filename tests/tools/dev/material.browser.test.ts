/** @module-tag long */
import { expect, onTestFinished, test } from 'vitest';
import { serveProject } from '../../../dist/vite.js';
import { launchLeanChromium } from '../../support/chromium.ts';
import { scratchProject, writeFiles } from '../../support/projects.ts';

const paint = (members, color) => `import tickwright::{Fragment, Surface};
struct Params { ${members} }
fn surface(given: Surface, fragment: Fragment, params: Params) -> Surface {
  var out = given;
  out.color = vec4f(${color}, 1);
  return out;
}`;
const RULES = `import * as T from 'tickwright';
import { content } from '#content';
export default T.rules({ start(tick) {
  tick.spawn(T.Environment({ intensity: 0 }));
  tick.spawn(T.Transform3({ z: 1 }), T.Camera3);
  tick.spawn(T.Transform3, T.Mesh({ shape: 'quad' }), T.Material({ unlit: true, shader: content.paint, params: { level: 1 } }));
} });`;

test('an edit to a custom material shows in the running game, which outlasts a mistake', async () => {
  const root = scratchProject({
    'index.html': `<link rel="icon" href="data:,"><div style="width: 32px; height: 32px"></div>
      <script type="module" src="/main.ts"></script>`,
    'main.ts': `import project from '#project';
      import { mount } from 'tickwright/browser';
      window.game = mount(document.querySelector('div'), project, { backend: 'webgl2', manual: true });`,
    'rules/index.ts': RULES,
    'view/index.ts': `import { view3 } from 'tickwright/view';
      export default view3({ toneMap: 'none', bloom: 0, msaa: false });`,
    'content/paint.material.wesl': paint('level: f32', 'params.level, 0, 0'),
  });
  const [server, chromium] = await Promise.all([
    serveProject(root, { port: 0, onProblem() {} }),
    launchLeanChromium(),
  ]);
  onTestFinished(() => chromium.close().then(() => server.close()));
  const page = await chromium.newPage();
  await page.goto(server.url);
  const until = (code) =>
    expect.poll(() => page.evaluate(code).catch(String), { timeout: 60_000, interval: 50 });
  const middle = () => until('game.capture().then(({ pixels }) => [...pixels.slice(2112, 2115)].join())');
  await middle().toBe('255,0,0');
  await page.evaluate('game.step(7)');

  writeFiles(root, { 'content/paint.material.wesl': paint('level: f32', 'params.levle, 0, 0') });
  await until("document.querySelector('tickwright-overlay')?.textContent ?? ''").toContain(
    'paint.material.wesl:5:',
  );
  await middle().toBe('255,0,0');
  const members = '@initial(1) green: f32, level: f32';
  writeFiles(root, { 'content/paint.material.wesl': paint(members, '0, params.green, params.level') });
  await middle().toBe('0,255,255');
  expect(await page.evaluate('game.tick')).toBe(7);
});
