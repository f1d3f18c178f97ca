import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { expect, it, onTestFinished } from 'vitest';
import { useBrowser } from '../support/browser.ts';
import { BIN, cli, execute, REPOSITORY, scratchFolder } from '../support/projects.ts';

const SAMPLE = join(REPOSITORY, 'samples/arena');
const SMALL = { viewport: { width: 96, height: 64 } };
const PATIENTLY = { timeout: 90_000, interval: 100 };
const BOTS = 2;
const BOTS_SCRIPT = join(import.meta.dirname, 'arena-bots.js');
const browser = useBrowser();

async function serve(recordings) {
  const flags = ['--port', '0', '--recordings', recordings, '--log-level', 'error', '--json'];
  const child = spawn(process.execPath, [BIN, 'serve', SAMPLE, ...flags], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const ended = once(child, 'exit');
  onTestFinished(() => void child.kill('SIGKILL'));
  const [line] = await Promise.race([once(createInterface(child.stdout), 'line'), ended]);
  const { url } = JSON.parse(line);
  async function metric(name) {
    const lines = (await (await fetch(new URL('metrics', url))).text()).split('\n');
    return Number(lines.find((one) => one.startsWith(`tickwright_${name} `)).split(' ')[1]);
  }
  return { url, metric, stop: () => child.kill('SIGINT') && ended };
}

async function playing(page, link) {
  await page.evaluate(async () => {
    await tickwright.ready;
    // Drawing in software would take the time that the match needs.
    tickwright.viewpoint = { position: { y: 100 }, layers: 0, sky: false };
  });
  const state = () => page.evaluate(() => [tickwright.online.status, tickwright.online.stats?.link]);
  await expect.poll(state, PATIENTLY).toEqual(['playing', link]);
  return page.evaluate(() => tickwright.online.player);
}

/** A stall can send a link to its socket for a moment, so only the ticks that ran over the right kind count. */
function runTicks(link) {
  let [left, last] = [60, tickwright.tick];
  return new Promise((resolve) => {
    const count = () => {
      if (tickwright.online.stats.link === link) left -= Math.min(tickwright.tick - last, 5);
      last = tickwright.tick;
      if (left > 0) requestAnimationFrame(count);
      else resolve();
    };
    count();
  });
}

function loseDatagrams() {
  RTCDataChannel.prototype.send = RTCDataChannel.prototype.close;
}

/** The pages hold a key while bots play, and at the end each must hold what the server does. */
async function play(server, pages, key, link) {
  const seats = await Promise.all(pages.map((page) => playing(page, link)));
  await expect.poll(() => server.metric(`links{kind="${link}"}`), PATIENTLY).toBe(pages.length);
  for (const page of pages) await page.keyboard.down(key);
  const [bots] = await Promise.all([
    execute(process.execPath, [BOTS_SCRIPT, SAMPLE, pages[0].url(), link, `${BOTS}`], { timeout: 200_000 }),
    ...pages.map((page) => page.evaluate(runTicks, link)),
  ]);
  expect(bots).toMatchObject({ code: 0, stderr: '' });
  for (const page of pages) await page.keyboard.up(key);
  const audits = await Promise.all(pages.map((page) => page.evaluate(() => tickwright.online.audit())));
  expect([...audits, ...JSON.parse(bots.stdout)]).toEqual(
    Array.from({ length: pages.length + BOTS }, () => ({ converged: true, differences: [] })),
  );
  return seats;
}

it(
  'is played by two pages and by bots over datagrams, then over WebSockets, and the recording verifies',
  { tags: ['long'], timeout: 300_000 },
  async () => {
    const recordings = scratchFolder();
    const server = await serve(recordings);
    const host = await browser.visit(`${server.url}?backend=webgl2`, SMALL);
    await playing(host, 'datagram');
    // The first page's address is the invitation.
    const pages = [host, await browser.visit(host.url(), SMALL)];
    expect(await play(server, pages, 'KeyW', 'datagram')).toEqual([0, 1]);

    // The pages lose UDP in mid-match, and the new bots never have it.
    for (const page of pages) await page.evaluate(loseDatagrams);
    expect(await play(server, pages, 'KeyD', 'socket'), 'the seats that they kept').toEqual([0, 1]);
    await Promise.all(pages.map((page) => page.close()));
    await server.stop();

    const files = readdirSync(recordings).map((name) => join(recordings, name));
    expect(files).toHaveLength(1);
    expect((await cli(SAMPLE, 'replay', files[0], '--json')).json).toMatchObject({ verified: true });
    const { inputs } = JSON.parse(readFileSync(files[0], 'utf8'));
    const movesOf = (seat) => inputs.flatMap(({ actions }) => actions?.[seat]?.slice(0, 2).join() ?? []);
    for (const seat of [0, 1]) expect(movesOf(seat)).toEqual(expect.arrayContaining(['0,1', '1,0']));
    expect(inputs.flatMap(({ joins }) => joins ?? [])).toHaveLength(pages.length + 2 * BOTS);
  },
);
