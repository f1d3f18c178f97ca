import { launchChromium } from '../../dist/tools/testing/index.js';
import { serveEditor } from '../../dist/vite.js';

/** Opens the editor on a project for `work`, which also gets a clock of the page's main thread, in milliseconds. */
export async function inEditor(root, work, viewport = { width: 1280, height: 800 }) {
  const server = await serveEditor(root, { port: 0 });
  const chromium = await launchChromium();
  try {
    const page = await chromium.newPage({ viewport });
    page.setDefaultTimeout(300_000);
    await page.goto(`${server.url}?backend=webgl2`);
    await page.waitForFunction(() => globalThis.editor?.project.value);
    const session = await page.context().newCDPSession(page);
    await session.send('Performance.enable', { timeDomain: 'threadTicks' });
    const busyTime = async () => {
      const { metrics } = await session.send('Performance.getMetrics');
      return 1000 * metrics.find(({ name }) => name === 'TaskDuration').value;
    };
    return await work(page, busyTime, session);
  } finally {
    await chromium.close();
    await server.close();
  }
}

// These run in the page.
export const entityCount = () => editor.preview.value.world.entityCount;
export const selectedCount = () => editor.selection.value.length;

/** Runs in the page. The second frame begins only when the first, which shows the change, has been handed on. */
export async function untilShown() {
  await editor.workspace.settled();
  for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
}
