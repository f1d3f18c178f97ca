import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { runnerImport } from 'vite';
import { launchChromium } from '../../dist/tools/testing/chromium.js';
import { serveBuilt } from '../../scripts/pages/serve.js';
import { buildOurs } from '../support/builds.js';
import { frameTimer } from '../support/frames.js';
import { frameRow, row } from '../support/statistics.js';

const SAMPLE = join(import.meta.dirname, '../../samples/linesweeper');
const KEYS = { left: 'ArrowLeft', right: 'ArrowRight', turnRight: 'KeyX', turnLeft: 'KeyZ', drop: 'Space' };
/** The count before the first piece, and two seconds of play. */
const WARM_UP_FRAMES = 210;
const FRAMES = 500;

function readState() {
  const { world, project } = globalThis.tickwright;
  const get = (name) => world.get(project.rules.findKind(name));
  const { kind, x, y, turns } = get('Piece');
  const { level, fours } = get('Score');
  return {
    phase: get('Round').phase,
    grid: [...get('Well').grid],
    piece: { kind, x, y, turns },
    level,
    fours,
  };
}

/** The sample's bot plays the built game with real keys, from the title on, at a press for each frame. */
async function play(folder, frames) {
  const { nextPress } = (await runnerImport(join(SAMPLE, 'tests/bot.ts'))).module;
  const server = await serveBuilt(folder);
  const browser = await launchChromium();
  try {
    const page = await browser.newPage({ viewport: { width: 480, height: 360 } });
    const [problems, files] = [[], new Set()];
    page.on('pageerror', (error) => problems.push(error.message));
    page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
    page.on('request', (request) => files.add(new URL(request.url()).pathname.slice(1) || 'index.html'));
    await page.addInitScript({ path: join(import.meta.dirname, '../support/frame-driver.js') });
    await page.goto(`${server.url}?backend=webgl2&seed=1`);
    await page.evaluate(() => globalThis.tickwright.ready);
    const timeFrame = await frameTimer(page, await page.context().newCDPSession(page), false);
    await timeFrame();
    await page.keyboard.press('Enter');

    const [times, fours] = [[], []];
    for (let frame = 0; frame < WARM_UP_FRAMES + frames; frame++) {
      const state = await page.evaluate(readState);
      if (state.phase === 'falling')
        await page.keyboard.press(KEYS[nextPress(state.grid, state.piece, state.level)]);
      times.push(await timeFrame());
      fours.push(state.fours);
    }
    if (fours.at(-1) === fours[WARM_UP_FRAMES])
      problems.push('No sweep of four lines, with its particles, was timed');
    if (problems.length > 0) throw new Error(`${folder}: ${problems.join('\n')}`);
    const gzipped = (path) => gzipSync(readFileSync(join(folder, path)), { level: 9 }).length;
    return {
      times: times.slice(WARM_UP_FRAMES),
      bytes: [...files].reduce((sum, path) => sum + gzipped(path), 0),
    };
  } finally {
    await browser.close();
    await server.close();
  }
}

export async function* linesweeperRows({ scratch, wanted, frames = FRAMES }) {
  if (!wanted('linesweeper') && !wanted('linesweeper-download')) return;
  const folder = join(scratch, 'linesweeper');
  await buildOurs(SAMPLE, folder);
  const { times, bytes } = await play(folder, Math.max(frames, FRAMES));
  if (wanted('linesweeper')) yield frameRow('linesweeper', times);
  if (wanted('linesweeper-download')) yield row('linesweeper-download', 'kB', bytes / 1000);
}
