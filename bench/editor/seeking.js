// Scrubbing in the real editor: a long run of the platformer, and short ones of crowds.
import assert from 'node:assert/strict';
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { row } from '../support/statistics.js';
import { inEditor } from './page.js';

const SEEKS = 20;

function writeCrowd(root, size) {
  mkdirSync(join(root, 'rules'), { recursive: true });
  writeFileSync(join(root, 'tickwright.json'), JSON.stringify({ version: 1, id: 'crowd' }));
  const rules = `import { rules, Sprite, system, Transform2, write } from 'tickwright';
export default rules({
  start(tick) {
    for (let i = 0; i < ${size}; i++) tick.spawn(Sprite, Transform2({ x: 40 * (i % 300), y: 40 * Math.floor(i / 300) }));
  },
  systems: [system('drift', [write(Transform2)], (tick, at) => { at.x += tick.dt; })],
});`;
  writeFileSync(join(root, 'rules/index.ts'), rules);
}

function copyPlatformer(root) {
  const filter = (path) => !/[\\/](?:\.tickwright|dist|tests|tsconfig\.json)$/.test(path);
  cpSync(join(import.meta.dirname, '../../samples/platformer'), root, { recursive: true, filter });
}

const RUNS = {
  'seek-10k': { ticks: 3600, write: (root) => writeCrowd(root, 10_000) },
  'seek-100k': { ticks: 3600, write: (root) => writeCrowd(root, 100_000) },
  'seek-platformer': { ticks: 36_000, write: copyPlatformer },
};

/** Runs in the page. It plays with every action changing a few times a second, and gives hashes to seek to. */
async function play([ticks, seeks]) {
  await editor.play.start();
  editor.play.pause();
  const { timeline } = editor.play;
  const { layout, idle } = timeline.project.rules.actions;
  const kinds = layout.flatMap(({ kind }) => (kind === 'axis2' || kind === 'pointer' ? [kind, kind] : kind));
  const valueOf = (kind, phase) => (kind === 'button' ? [3, 1, 4, 0] : [1, 1, 0, -1])[phase % 4];
  const marks = [];
  for (let at = timeline.length + 1; at <= ticks; at++) {
    timeline.record({ actions: [idle.map((_, i) => valueOf(kinds[i], Math.floor(at / (17 + 6 * i))))] });
    if (at % (ticks / seeks - 1) === 0) marks.push([at, timeline.simulation.hash()]);
  }
  return marks;
}

/**
 * Gives the slowest seek, in the main thread's milliseconds up to the frame that shows it, and the slowest run-up,
 * which makes particles exact once the playhead rests.
 */
async function slowestSeek(page, busyTime, ticks) {
  const marks = await page.evaluate(play, [ticks, SEEKS]);
  await page.evaluate(() => editor.showPanel('timeline'));
  const [times, runUps] = [[], []];
  for (let nth = 0; nth <= marks.length; nth++) {
    const [position, hash] = marks[(nth * 7) % marks.length];
    const start = await busyTime();
    await page.evaluate(async (to) => {
      editor.play.seek(to);
      for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
    }, position);
    times.push((await busyTime()) - start);
    assert.equal(await page.evaluate(() => editor.play.game.value.hash()), hash);
    const hashed = await busyTime();
    await page.evaluate(() => editor.play.catchUp());
    runUps.push((await busyTime()) - hashed);
    assert.equal(await page.evaluate(() => editor.play.game.value.hash()), hash);
  }
  // The first also draws the panel for the first time.
  return [times, runUps].map((list) => Math.max(...list.slice(1)));
}

export async function* rows({ scratch, wanted }) {
  for (const [name, { ticks, write }] of Object.entries(RUNS)) {
    if (!wanted(name)) continue;
    const root = join(scratch, name);
    write(root);
    const [seek, runUp] = await inEditor(root, (page, busyTime) => slowestSeek(page, busyTime, ticks));
    yield row(name, 'ms', seek);
    if (name === 'seek-platformer') yield row(`${name}-particles`, 'ms', runUp);
  }
}
