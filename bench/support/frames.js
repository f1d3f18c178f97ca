import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import sharp from 'sharp';
import { preview } from 'vite';
import { launchChromium } from '../../dist/tools/testing/chromium.js';

const WARM_UP_FRAMES = 25;
const FRAMES = 51;

/**
 * Plays a built page in a browser of its own. Gives each frame's main-thread CPU time, the gzipped size of
 * the code that was loaded, the mean colour of the last picture, and what `inspect` returns in the page.
 */
export async function measureFrames(folder, { backend, size, inspect }) {
  const server = await preview({
    configFile: false,
    logLevel: 'error',
    build: { outDir: folder },
    preview: { host: '127.0.0.1', port: 0 },
  });
  const browser = await launchChromium();
  try {
    const page = await browser.newPage({ viewport: { width: size, height: size } });
    const [problems, code] = [[], new Set()];
    page.on('pageerror', (error) => problems.push(error.message));
    page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
    page.on(
      'request',
      (request) => /^http.*\.(js|wasm)$/.test(request.url()) && code.add(new URL(request.url()).pathname),
    );
    await page.addInitScript({ path: join(import.meta.dirname, 'frame-driver.js') });
    await page.goto(`${server.resolvedUrls.local[0]}?backend=${backend}`, { waitUntil: 'networkidle' });

    // With thread ticks, script time leaves out waits for the GPU process and time lost to other processes.
    const session = await page.context().newCDPSession(page);
    await session.send('Performance.enable', { timeDomain: 'threadTicks' });
    const scriptMs = async () => {
      const { metrics } = await session.send('Performance.getMetrics');
      return 1000 * metrics.find(({ name }) => name === 'ScriptDuration').value;
    };
    const times = [];
    for (let frame = 0; frame < WARM_UP_FRAMES + FRAMES; frame++) {
      const before = await scriptMs();
      await page.evaluate(() => globalThis.driver.frame());
      times.push((await scriptMs()) - before);
      await page.evaluate(() => globalThis.driver.drain());
    }

    const used = await page.evaluate(() => globalThis.driver.backend());
    if (used !== backend) problems.push(`It drew with ${used}`);
    if (problems.length > 0) throw new Error(`${folder}: ${problems.join('\n')}`);
    const { channels } = await sharp(await page.screenshot()).stats();
    return {
      times: times.slice(WARM_UP_FRAMES),
      gzipBytes: gzipSync(Buffer.concat([...code].map((path) => readFileSync(join(folder, path)))), {
        level: 9,
      }).length,
      color: channels.slice(0, 3).map(({ mean }) => mean),
      found: await page.evaluate(inspect),
    };
  } finally {
    await browser.close();
    await server.close();
  }
}
