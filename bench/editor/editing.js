// The real editor in Chromium, on scenes of two sizes.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { median, row } from '../support/statistics.js';
import { inEditor, untilShown } from './page.js';
import { sceneText, townOf, writeGame } from './town.js';

const SIZES = { '10k': 10_000, '100k': 100_000 };
const ACTIONS = ['open', 'select', 'edit', 'undo', 'save'];
const ROUNDS = 15;
/** Each opens a file that nothing has read yet. */
const OPENINGS = 3;

/** Gives each action's milliseconds, round by round. */
async function measure(page, busyTime, root, towns, size) {
  await page.waitForFunction(() => editor.preview.value);
  const wallTime = () => performance.now();
  const times = Object.fromEntries(ACTIONS.map((action) => [action, []]));
  async function time(action, clock, work, argument) {
    const start = await clock();
    await page.evaluate(work, argument);
    await page.evaluate(untilShown);
    times[action].push((await clock()) - start);
  }

  for (const path of towns) await time('open', wallTime, (file) => editor.open(file), path);
  assert.ok(await page.evaluate((id) => editor.preview.value.entityOf(id), `g${size / 5 - 1}/lamp`));
  const file = towns.at(-1);
  const move = ([path, id]) =>
    editor.apply({
      name: 'Move',
      operations: [{ op: 'set', file: path, id, path: ['Transform2', 'x'], value: -7.25 }],
    });
  const xField = page.locator('[data-panel="inspector"]').getByLabel(/\bx$/i).first();
  for (let round = 0; round < ROUNDS; round++) {
    const id = `p${Math.floor((size / 5) * (round / ROUNDS))}-1`;
    await time('select', busyTime, (path) => editor.select([path]), id);
    const before = await xField.inputValue();
    await time('edit', busyTime, move, [file, id]);
    assert.equal(await xField.inputValue(), '-7.25');
    await time('undo', busyTime, () => editor.workspace.undo());
    assert.equal(await xField.inputValue(), before);
  }
  await page.evaluate(move, [file, 'p0-0']);
  await page.evaluate(untilShown);
  await time('save', wallTime, () => editor.workspace.save());
  assert.equal(readFileSync(join(root, file), 'utf8').split('-7.25').length, 2);
  return times;
}

export async function* rows({ scratch, wanted }) {
  for (const [label, size] of Object.entries(SIZES)) {
    const actions = ACTIONS.filter((action) => wanted(`${action}-${label}`));
    if (actions.length === 0) continue;
    const root = join(scratch, label);
    const towns = Array.from({ length: OPENINGS }, (_, at) => `content/town${at}.scene.json`);
    const text = sceneText(townOf(size));
    await writeGame(root, Object.fromEntries(towns.map((path) => [path, text])));
    const times = await inEditor(root, (page, busyTime) => measure(page, busyTime, root, towns, size));
    for (const action of actions) yield row(`${action}-${label}`, 'ms', median(times[action]));
  }
}
