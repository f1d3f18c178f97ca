// Work on large maps, long animations and many files. A job is one round, and leaves the project as it found it.
import assert from 'node:assert/strict';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { newMapText } from '../../dist/tools/authoring/maps/json-map.js';
import { blockImage, sceneText } from './town.js';

const MAP = 'content/field.tmj';
const KEYS = 'content/dance.keyframes.json';
const FIELDS = ['x', 'y', 'rotation', 'scaleX', 'scaleY'];
const SHEET = { width: 16, height: 16, tileWidth: 16, tileHeight: 16, margin: 0, spacing: 0 };

/** A million cells at the larger size, which is about the most that a map may have. */
const sideOf = (size) => Math.round(Math.sqrt((size * 100) / 3));

/** Every cell has a tile. */
function mapText(side) {
  const empty = newMapText(MAP, side, side, { ...SHEET, name: 'block', image: 'content/block.png' });
  return empty.replace(/(?<="data": \[)[^\]]*/, (rows) => rows.replaceAll('0', '1'));
}

function keysText(count) {
  const keys = Array.from({ length: count / FIELDS.length }, (_, at) => ({ time: at / 10, value: 1 + at }));
  const tracks = FIELDS.map((field) => ({ component: 'Transform2', field, keys }));
  return JSON.stringify({ version: 1, tracks }, undefined, 2);
}

export const files = (size) => ({
  [MAP]: mapText(sideOf(size)),
  [KEYS]: keysText(size / 10),
  'content/meadow.scene.json': sceneText([
    { id: 'ground', Transform2: {}, TileLayer: { map: 'field', level: 'field', id: 'layer-1' } },
  ]),
  'content/stage.scene.json': sceneText([
    { id: 'dancer', Transform2: {}, Sprite: { image: 'block' }, KeyframePlayer: { keyframes: 'dance' } },
  ]),
  ...Object.fromEntries(
    Array.from({ length: size / 20 }, (_, i) => [`content/notes/note${i}.json`, `{ "page": ${i} }`]),
  ),
});

const emptyCells = (file) => editor.workspace.data(file).value.layers[0].data.filter((gid) => !gid).length;
const keysOf = (file) => editor.workspace.data(file).value.tracks.flatMap(({ keys }) => keys);
const hasAsset = ([name, wanted]) => name in editor.project.value.manifest.assets === wanted;
const showPanel = ({ page }, id) => page.evaluate((panel) => editor.showPanel(panel), id);

export const jobs = {
  async tiles(driver) {
    const { page, size } = driver;
    await driver.open('meadow');
    await driver.until(() => editor.commands.value.find(({ id }) => id === 'tiles.eraser').enabled());
    await driver.run('tiles.eraser');
    const { moveTo } = await driver.pointer();
    // A map is saved and cooked a moment after each change, which would be counted in the next row.
    const cooking = async (work) => {
      const project = await page.evaluateHandle(() => editor.project.value);
      await work();
      await driver.until((old) => editor.project.value !== old && !editor.workspace.unsaved.length, project);
    };
    await moveTo(0, -32);
    await page.mouse.down();
    await driver.time('brush', () => moveTo(0, 32));
    await cooking(() => driver.time('stroke', () => page.mouse.up()));
    await driver.expect(emptyCells, 5, MAP);

    await driver.run('tiles.fill');
    await moveTo(32, 0);
    await page.keyboard.down('Shift');
    await cooking(() =>
      driver.time('fill', async () => {
        await page.mouse.down();
        await page.mouse.up();
      }),
    );
    await page.keyboard.up('Shift');
    await driver.expect(emptyCells, sideOf(size) ** 2, MAP);
    await cooking(() => page.evaluate(() => [editor.workspace.undo(), editor.workspace.undo()]));
    await driver.run('viewport.tool.move');
  },

  /** A tenth as many keys as the scenes have entities. */
  async keys(driver) {
    const { page, size } = driver;
    await driver.open('stage');
    await showPanel(driver, 'keyframes');
    await driver.time('show', async () => {
      await driver.select(['dancer']);
      await driver.until(() => document.querySelector('.keys-key'));
    });
    await driver.focus('Playhead');
    await driver.press('ControlOrMeta+a');
    await driver.type('2');
    await driver.time('scrub', () => driver.press('Enter'));
    await driver.expect(() => editor.preview.value.componentsOf('dancer').Transform2.x, 21);
    await driver.time('all', () => driver.run('keyframes.all'));
    await driver.time('move', () => driver.run('keyframes.later'));
    const moved = (await page.evaluate(keysOf, KEYS)).filter(({ time }) => Math.round(time * 100) % 10 === 5);
    assert.equal(moved.length, size / 10);
    await driver.time('delete', () => driver.run('keyframes.delete'));
    await driver.expect(keysOf, [], KEYS);
    await driver.select([]);
    await page.evaluate(() => [editor.workspace.undo(), editor.workspace.undo()]);
  },

  /** A twentieth as many files as the open scene has entities. */
  async assets(driver) {
    const { page, root, size } = driver;
    const last = `note${size / 20 - 1}`;
    await driver.open('town');
    await showPanel(driver, 'assets');
    await driver.focus('Search assets');
    await driver.time('search', () => driver.type(last));
    await driver.expect(() => document.querySelector('.asset').ariaLabel, last);
    await page.getByLabel('Search assets').fill('');

    let uses;
    await driver.time('uses', async () => {
      const usesOf = async (path) => (await editor.server.call('assets.details', path)).uses.length;
      uses = await page.evaluate(usesOf, 'content/guard.prefab.json');
    });
    assert.equal(uses, size / 5 + 1);

    const [file, image] = [join(root, 'content/new.png'), await blockImage('#3264c8')];
    await driver.time('add', async () => {
      writeFileSync(file, image);
      await driver.until(hasAsset, ['new', true]);
    });
    await driver.time('remove', async () => {
      rmSync(file);
      await driver.until(hasAsset, ['new', false]);
    });
  },
};
