// The autopilot of samples/metropolis flies 10 km in its shipping build, with a tick and a picture in every frame.
import { join } from 'node:path';
import { loadProject } from '../../dist/tools/build/load/load-project.js';
import { launchChromium } from '../../dist/tools/testing/chromium.js';
import { serveBuilt } from '../../scripts/pages/serve.js';
import { buildOurs } from '../support/builds.js';
import { startProfile } from '../support/profile.js';
import { mean, median, quantile, rounded, row } from '../support/statistics.js';

const SAMPLE = join(import.meta.dirname, '../../samples/metropolis');
const MIB = 2 ** 20;
/** Memory is weighed after each leg. Another comes first, untimed, in which the code warms up. */
const [LEGS, LEG_METRES] = [20, 500];
const HEAP_BUDGET = 256 * MIB;
/** How far the peak of the second half may be above that of the first. */
const MOST_GROWTH = 1.05;
const MOST_SPREAD = 2;

/** A software GPU would take hours over these frames, so their commands are encoded and sent, and then not run. */
function dropSubmissions() {
  GPUQueue.prototype.submit = () => {};
}

async function openCity(browser, url, problems) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
  await page.addInitScript({ path: join(import.meta.dirname, '../support/frame-driver.js') });
  await page.addInitScript(dropSubmissions);
  await page.goto(`${url}?backend=webgpu&seed=1`);
  await page.waitForFunction(() => globalThis.tickwright, null, { polling: 50 });
  // Compositing it in software would slow the run, and is no part of the main thread's work.
  await page.evaluate(() => (globalThis.tickwright.canvas.style.opacity = '0'));
  for (const deadline = Date.now() + 120_000; (await page.evaluate(() => globalThis.driver.ticks())) === 0;) {
    if (problems.length > 0 || Date.now() > deadline)
      throw new Error(`The city never started. ${problems.join('\n')}`);
    await page.evaluate(() => globalThis.driver.frame());
  }
  return page;
}

async function fly(page, ends, profiled) {
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  const scriptMs = async () =>
    1000 *
    (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'ScriptDuration')
      .value;
  const frame = { expression: 'driver.quickFrame()', awaitPromise: true };

  const legs = [];
  let [tick, endProfile] = [0, undefined];
  for (const end of ends) {
    const times = [];
    for (let before = await scriptMs(); tick < end;) {
      tick = (await session.send('Runtime.evaluate', frame)).result.value;
      const after = await scriptMs();
      times.push(after - before);
      before = after;
      // Lets the GPU's process catch up, or the commands that wait for it would pile up.
      if (times.length % 30 === 0) await page.evaluate(() => globalThis.driver.drain());
    }
    await session.send('HeapProfiler.collectGarbage');
    const { usedSize, backingStorageSize } = await session.send('Runtime.getHeapUsage');
    const { memory, meshes } = await page.evaluate(() => globalThis.tickwright.stats.meshes);
    legs.push({
      times,
      heap: usedSize + backingStorageSize,
      gpu: memory.bytes,
      budget: memory.budget,
      meshes,
    });
    if (profiled) endProfile ??= await startProfile(session, profiled);
  }
  await endProfile?.('webgpu', ends.at(-1) - ends[0]);
  return legs.slice(1);
}

function memoryRow(name, bytes, budget) {
  const half = Math.ceil(bytes.length / 2);
  const [early, peak] = [Math.max(...bytes.slice(0, half)), Math.max(...bytes)];
  const growth = peak / early;
  const byLeg = bytes.map((one) => rounded(one / MIB));
  return row(name, 'MiB', peak / MIB, undefined, undefined, {
    budget: budget / MIB,
    byLeg,
    summary: `${name.padEnd(20)} at most ${rounded(peak / MIB)} MiB of ${budget / MIB}; by leg ${byLeg.join(' ')}`,
    failures: [peak > budget && 'over budget', growth > MOST_GROWTH && `grew ${rounded(growth)}×`].filter(
      Boolean,
    ),
  });
}

function timeRow(legs, problems) {
  const times = legs.flatMap((leg) => leg.times);
  const [middle, p99] = [median(times), quantile(times, 0.99)];
  const spread = rounded(p99 / middle);
  const failures = [
    ...problems,
    spread > MOST_SPREAD && `the 99th percentile is ${spread}× the median`,
    legs.some(({ meshes }) => meshes === 0) && 'a leg ended with nothing drawn',
  ].filter(Boolean);
  const figures = `median ${rounded(middle)} ms, 99th percentile ${rounded(p99)} (${spread}×), worst ${rounded(Math.max(...times))}`;
  return row('flight', 'ms', middle, undefined, undefined, {
    oursMean: rounded(mean(times)),
    oursP99: rounded(p99),
    spread,
    byLeg: legs.map((leg) => [median(leg.times), quantile(leg.times, 0.99)].map(rounded)),
    failures,
    summary: `${'flight'.padEnd(20)} ${[`${legs.length * LEG_METRES} m in ${times.length} frames: ${figures}`, ...failures].join('; ')}`,
  });
}

/** With `frames`, it flies only the legs that take about so many. */
export async function* rows({ scratch, profile, frames = Infinity }) {
  const project = await loadProject(SAMPLE, { companion: '../../bench/worlds/flight-plan.js' });
  const distances = Array.from({ length: LEGS + 1 }, (_, leg) => (leg + 1) * LEG_METRES);
  const all = await project.companion.ticksAt(project, distances);
  const ends = all.filter((end, leg) => leg < 2 || end - all[0] <= frames);

  const folder = join(scratch, 'flight');
  await buildOurs(SAMPLE, folder, { readable: profile });
  const server = await serveBuilt(folder);
  const browser = await launchChromium();
  try {
    const problems = [];
    const page = await openCity(browser, server.url, problems);
    const legs = await fly(page, ends, profile && folder);
    yield timeRow(legs, problems);
    yield memoryRow(
      'flight-heap',
      legs.map(({ heap }) => heap),
      HEAP_BUDGET,
    );
    yield memoryRow(
      'flight-gpu',
      legs.map(({ gpu }) => gpu),
      legs[0].budget,
    );
  } finally {
    await browser.close();
    await server.close();
  }
}
