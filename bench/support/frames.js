import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import sharp from 'sharp';
import { launchChromium } from '../../dist/tools/testing/chromium.js';
import { serveBuilt } from '../../scripts/pages/serve.js';
import { startProfile } from './profile.js';

const WARM_UP_FRAMES = 25;
const FRAMES = 51;
const LOADING_MS = 120_000;

/** Gives a function that plays one frame and times it. */
export async function frameTimer(page, session, whole) {
  if (whole) return () => page.evaluate(() => globalThis.driver.wholeFrame());
  // With thread ticks, script time leaves out waits for the GPU process and time lost to other processes.
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  const scriptMs = async () => {
    const { metrics } = await session.send('Performance.getMetrics');
    return 1000 * metrics.find(({ name }) => name === 'ScriptDuration').value;
  };
  return async () => {
    const before = await scriptMs();
    await page.evaluate(() => globalThis.driver.frame());
    const ms = (await scriptMs()) - before;
    await page.evaluate(() => globalThis.driver.drain());
    return ms;
  };
}

/** The milliseconds for which all of a browser's processes have run, the software GPU's among them. */
async function cpuMsOf(session) {
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  return 1000 * processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
}

/**
 * Plays a built page in a browser of its own. Gives each frame's time, the code that was loaded and its gzipped
 * size, the last picture and its mean colour, and what `inspect` returns in the page.
 * A time is the main thread's CPU time, or with `whole`, all that passes until the frame is rasterised.
 * `cpuMs` is the whole browser's for a frame, which a busy machine changes less.
 * Pages that play equally many `frames` end on the same tick.
 */
export async function measureFrames(folder, options) {
  const { backend, size, inspect, scene = '', frames = FRAMES, whole = false, profile = false } = options;
  const warmUp = Math.min(WARM_UP_FRAMES, frames);
  const server = await serveBuilt(folder);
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
    await page.goto(`${server.url}?backend=${backend}&scene=${scene}`);
    const ticks = () => page.evaluate(() => globalThis.driver.ticks());
    const deadline = Date.now() + LOADING_MS;
    while ((await ticks()) === 0) {
      if (Date.now() > deadline) problems.push('It never started');
      if (problems.length > 0) throw new Error(`${folder}: ${problems.join('\n')}`);
      await page.waitForTimeout(50);
      await page.evaluate(() => globalThis.driver.wholeFrame());
    }

    const session = await page.context().newCDPSession(page);
    const timeFrame = await frameTimer(page, session, whole);
    for (let frame = 0; frame < warmUp; frame++) await timeFrame();
    const endProfile = profile && (await startProfile(session, folder));
    const [times, firstTick] = [[], await ticks()];
    const browserSession = await browser.newBrowserCDPSession();
    const cpuBefore = await cpuMsOf(browserSession);
    for (let frame = 0; frame < frames; frame++) times.push(await timeFrame());
    const cpuMs = ((await cpuMsOf(browserSession)) - cpuBefore) / frames;
    if (endProfile) await endProfile(backend, frames);
    const played = (await ticks()) - firstTick;
    if (played !== frames) problems.push(`It ran ${played} ticks in ${frames} frames`);
    await page.evaluate((tick) => globalThis.driver.stopAt(tick), warmUp + frames + 2);

    const used = await page.evaluate(() => globalThis.driver.backend());
    if (used !== backend) problems.push(`It drew with ${used}`);
    if (problems.length > 0) throw new Error(`${folder}: ${problems.join('\n')}`);
    const picture = await page.screenshot();
    const { channels } = await sharp(picture).stats();
    return {
      times,
      cpuMs,
      picture,
      code: [...code],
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
