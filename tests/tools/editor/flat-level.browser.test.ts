/** @module-tag long */
import { readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, onTestFinished, test } from 'vitest';
import { serveSite } from '../../../src/tools/cli/site-server.ts';
import { useEditor } from '../../support/editor.ts';
import { cli, REPOSITORY, scratchFolder, writeFiles } from '../../support/projects.ts';

const editors = useEditor();
const PATIENT = { timeout: 90_000, interval: 200 };
const PLAYED = { width: 320, height: 180 };
const HUES = {
  '#20242c': 'sky',
  '#3d8bfd': 'hero',
  '#00c000': 'grass',
  '#804000': 'brick',
  '#ff00ff': 'gem',
};

/** A row of 16-pixel squares in these colours. */
async function imageFile(name, ...colors) {
  const squares = colors.map((color, i) => `<rect x="${16 * i}" width="16" height="16" fill="${color}"/>`);
  const drawing = `<svg width="${16 * colors.length}" height="16">${squares.join('')}</svg>`;
  return { name, mimeType: 'image/png', buffer: await sharp(Buffer.from(drawing)).png().toBuffer() };
}

/** What is seen at each point of the world, by a camera at `eye`. */
async function huesIn(page, eye, points) {
  const { data, info } = await sharp(await page.screenshot())
    .raw()
    .toBuffer({ resolveWithObject: true });
  const hueAt = ([x, y]) => {
    const at = ((info.height / 2 - y + eye.y) * info.width + info.width / 2 + x - eye.x) * info.channels;
    const color = `#${data.toString('hex', at, at + 3)}`;
    return HUES[color] ?? color;
  };
  return Object.fromEntries(Object.entries(points).map(([name, point]) => [name, hueAt(point)]));
}

test('a tiled level is built in a new project, played and scrubbed, and the built game shows it', async () => {
  const folder = scratchFolder();
  expect(await cli(folder, 'new', 'caves', '--template', 'platformer')).toMatchObject({ code: 0 });
  // One ledge in place of the template's level, which leaves room to build.
  const root = writeFiles(join(folder, 'caves'), {
    'content/level.scene.json': readFileSync(join(REPOSITORY, 'tests/fixtures/ledge.scene.json')),
  });
  const { page, panel, menu, show, save, server } = await editors.open(root, { width: 1000, height: 680 });
  page.setDefaultTimeout(PATIENT.timeout);
  const { mouse, keyboard } = page;
  const scene = page.getByRole('application', { name: 'Scene' });
  const row = (name) => panel('hierarchy').getByRole('treeitem', { name, exact: true });
  const asset = (name) =>
    panel('assets')
      .getByRole('option', { name: new RegExp(`^${name}`) })
      .and(page.locator(':not([aria-busy=true])'));
  const onDisk = (file) => readFileSync(join(root, 'content', file), 'utf8');
  const textOf = (file) => page.evaluate((path) => editor.workspace.get(path).text, `content/${file}`);
  const texts = () => Promise.all(['level.scene.json', 'map.tmj'].map(textOf));
  const poses = () =>
    page.evaluate(() =>
      editor.selection.value.map((path) => editor.source.value.componentsOf(path)?.Transform2),
    );
  const posesBecome = (...wanted) => expect.poll(poses, PATIENT).toMatchObject(wanted);
  const inViewport = ([x, y]) => page.evaluate((point) => editor.viewport.sight.toScreen(point), { x, y });
  /** A point of the world, and then so many of the screen's pixels right and up. */
  const onPage = async (point, right = 0, up = 0) => {
    const [box, { x, y }] = await Promise.all([scene.boundingBox(), inViewport(point)]);
    return [box.x + x + right, box.y + y - up];
  };
  const drag = async (from, to) => {
    await mouse.move(...(await from));
    await mouse.down();
    await mouse.move(...(await to), { steps: 2 });
    await mouse.up();
  };
  const idle = (state) =>
    page.waitForFunction((wanted) => editor.play.state.value === wanted && !editor.play.busy.value, state);
  await page.waitForFunction(() => editor.viewport.extents && !editor.viewport.isUnseen);

  const choosing = page.waitForEvent('filechooser');
  await panel('assets').getByRole('button', { name: 'Import…' }).click();
  const files = [await imageFile('sheet.png', '#00c000', '#804000'), await imageFile('gem.png', '#ff00ff')];
  await (await choosing).setFiles(files);
  await asset('sheet').click();
  await menu('Entity', 'New tile map…');
  await page.getByLabel('Columns').fill('16');
  await page.getByLabel('Rows').fill('10');
  await keyboard.press('Enter');
  const palette = page.getByRole('application', { name: 'Tiles of sheet' });
  await palette.waitFor();
  await scene.focus();
  await keyboard.press('0');
  const untouched = await texts();
  const stepCount = () => page.evaluate(() => editor.workspace.history.done.length);
  const firstStep = await stepCount();

  // The floor's top is at −32, and a wall stands on it.
  await drag(onPage([-104, -40]), onPage([104, -40]));
  await palette.click({ position: { x: 40, y: 9 } });
  await keyboard.press('u');
  await drag(onPage([72, -24]), onPage([88, 8]));
  await page.getByLabel('Ground is solid').check();
  await scene.focus();
  await keyboard.press('q');
  await mouse.click(...(await onPage([-30, -12])));
  await posesBecome({ y: -12 });
  await keyboard.press('Delete');
  await row('Ledge').waitFor({ state: 'detached' });

  await page.getByRole('button', { name: 'Snap', exact: true }).click();
  await show('Assets');
  await asset('gem').dragTo(scene, { targetPosition: await inViewport([-96, 32]) });
  await posesBecome({ x: -96, y: 32 });
  await menu('Entity', 'Create a prefab…');
  await page.getByRole('dialog').getByLabel('Name').fill('prize');
  await keyboard.press('Enter');
  await asset('prize').dragTo(scene, { targetPosition: await inViewport([-48, 32]) });
  await posesBecome({ x: -48, y: 32 });
  await scene.focus();
  await keyboard.press('r');
  await drag(onPage([-48, 32], 0, 40), onPage([-48, 32], 0, 120));
  await posesBecome({ scaleX: 1, scaleY: expect.closeTo(3, 0) });
  await asset('gem').dragTo(scene, { targetPosition: await inViewport([32, 32]) });
  await posesBecome({ x: 32, y: 32 });
  await scene.focus();
  await keyboard.press('e');
  await drag(onPage([32, 32], 77, 0), onPage([32, 32], 55, 55));
  await posesBecome({ rotation: expect.closeTo(Math.PI / 4, 1) });

  const finished = await texts();
  const steps = (await stepCount()) - firstStep;
  for (let i = 0; i < steps; i++) await keyboard.press('ControlOrMeta+z');
  await expect.poll(texts, PATIENT).toEqual(untouched);
  for (let i = 0; i < steps; i++) await keyboard.press('ControlOrMeta+Shift+z');
  await expect.poll(texts, PATIENT).toEqual(finished);

  for (const [from, to] of Object.entries({ sheet: 'rocks', map: 'cave', prize: 'loot' })) {
    await asset(from).click();
    await keyboard.press('F2');
    await panel('assets').getByRole('textbox').fill(to);
    await keyboard.press('Enter');
    await asset(to).waitFor();
  }
  expect(onDisk('level.scene.json')).toContain('"level": "cave", "map": "cave"');
  // A cook that arrived during play would start the run again.
  await page.waitForFunction(() => editor.project.value.manifest.assets.loot);

  await scene.focus();
  await keyboard.press('w');
  await drag(onPage([-120, 64]), onPage([-30, 4]));
  await expect.poll(poses, PATIENT).toHaveLength(2);
  await drag(onPage([-72, 32], 0, 60), onPage([-72, 48], 0, 60));
  await posesBecome({ y: 48 }, { y: 48 });
  const authored = await textOf('level.scene.json');
  expect(onDisk('level.scene.json')).not.toBe(authored);

  // The hero drops to the floor, and runs into the wall.
  const hero = () => page.evaluate(() => editor.source.value.componentsOf('hero').Transform2);
  await keyboard.press('F5');
  await idle('playing');
  await keyboard.down('d');
  await expect.poll(hero, PATIENT).toMatchObject({ x: expect.closeTo(58), y: expect.closeTo(-24) });
  await keyboard.up('d');
  await keyboard.press('F7');
  await idle('paused');
  await show('Timeline');
  const ruler = await panel('timeline').getByRole('slider', { name: 'Tick' }).boundingBox();
  await drag([ruler.x + 40, ruler.y + 8], [ruler.x - 10, ruler.y + 8]);
  await expect.poll(hero, PATIENT).toMatchObject({ x: 0, y: 0 });
  await keyboard.press('F5');
  await idle('stopped');
  expect(await textOf('level.scene.json')).toBe(authored);

  await save();
  expect(onDisk('level.scene.json')).toBe(authored);
  expect(authored.match(/"prefab": "loot"/g)).toHaveLength(2);
  expect(server.problems).toEqual([]);
  expect(await cli(root, 'build')).toMatchObject({ code: 0 });

  const warning = page.getByRole('alert').getByText('no 2D collision');
  expect(await warning.count()).toBe(0);
  const rules = readFileSync(join(root, 'rules/index.ts'), 'utf8');
  writeFiles(root, { 'rules/index.ts': rules.replace('steer, collide,', 'steer,') });
  await warning.waitFor();
  await page.close();
  await server.close();

  const site = await serveSite((path) => readFile(join(root, 'dist', path)).catch(() => undefined));
  onTestFinished(site.close);
  const game = await editors.visit(`${site.origin}/?backend=webgl2`, { viewport: PLAYED });
  onTestFinished(() => game.context().close());
  const sights = {
    hero: [[0, -24], 'hero'],
    floor: [[-100, -40], 'grass'],
    pastFloor: [[-120, -40], 'sky'],
    wall: [[90, 10], 'brick'],
    aboveWall: [[90, 22], 'sky'],
    deletedLedge: [[-30, -12], 'sky'],
    movedPrize: [[-96, 48], 'gem'],
    wherePrizeWas: [[-96, 32], 'sky'],
    stretchedPrize: [[-48, 66], 'gem'],
    turnedCorner: [[41, 32], 'gem'],
    unturnedCorner: [[39, 39], 'sky'],
  };
  const column = (i) => Object.fromEntries(Object.entries(sights).map(([name, pair]) => [name, pair[i]]));
  // The camera follows the hero, so it is here only if the floor holds.
  await expect.poll(() => huesIn(game, { x: 0, y: 0 }, column(0)), PATIENT).toEqual(column(1));
}, 480_000);
