// The real editor in Chromium, on scenes of two sizes.
import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import sharp from 'sharp';
import { canonicalText } from '../../dist/tools/scene-files/canonical.js';
import { median, row } from '../support/statistics.js';
import { inEditor } from './page.js';

const SIZES = { '10k': 10_000, '100k': 100_000 };
const ACTIONS = ['open', 'select', 'edit', 'undo', 'save'];
const ROUNDS = 15;
/** Each opens a file that nothing has read yet. */
const OPENINGS = 3;

const RULES = `import { component, entity, integer, rules } from 'tickwright';
export const Guard = component('Guard', { health: integer(3), watches: entity() });
export default rules({});
`;

const GUARD = [
  { id: 'body', Transform2: {}, Sprite: { image: 'block' }, Guard: { health: 5 } },
  { id: 'lamp', parent: 'body', Transform2: { y: 1 }, Sprite: { image: 'block', tint: '#ffcc88' } },
];

/** Each five entities are three props and a guard of two, who watches the first. */
function townOf(size) {
  const side = Math.ceil(Math.sqrt(size / 5));
  return Array.from({ length: size / 5 }, (_, i) => {
    const at = (step) => ({ x: (i % side) * 8 + step * 2, y: Math.floor(i / side) * 8 });
    return [
      ...[0, 1, 2].map((n) => ({
        id: `p${i}-${n}`,
        name: `prop ${i}-${n}`,
        Transform2: at(n),
        Sprite: { image: 'block' },
      })),
      { id: `g${i}`, prefab: 'guard', Transform2: at(3), Guard: { watches: `p${i}-0` } },
    ];
  }).flat();
}

async function writeGame(root, towns, text) {
  const block = sharp({ create: { width: 16, height: 16, channels: 3, background: '#c86432' } });
  const files = {
    'tickwright.json': JSON.stringify({ version: 1, id: 'town', scene: 'hall' }),
    'rules/index.ts': RULES,
    'content/block.png': await block.png().toBuffer(),
    'content/guard.prefab.json': canonicalText('prefab', { entities: GUARD }),
    'content/hall.scene.json': canonicalText('scene', { entities: townOf(5) }),
    ...Object.fromEntries(towns.map((path) => [path, text])),
  };
  for (const [path, data] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), data);
  }
}

/** Runs in the page. The second frame begins only when the first, which shows the change, has been handed on. */
async function untilShown() {
  await editor.workspace.settled();
  for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
}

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
    await writeGame(root, towns, canonicalText('scene', { entities: townOf(size) }));
    const times = await inEditor(root, (page, busyTime) => measure(page, busyTime, root, towns, size));
    for (const action of actions) yield row(`${action}-${label}`, 'ms', median(times[action]));
  }
}
