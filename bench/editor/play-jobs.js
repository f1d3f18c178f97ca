// Playing a large scene, and following edits on disk. A job is one round, and leaves the project as it found it.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { rulesText } from './town.js';

const TICKS = 300;

async function writeRules(driver, pace) {
  const rules = await driver.page.evaluateHandle(() => editor.project.value.rules);
  writeFileSync(join(driver.root, 'rules/index.ts'), rulesText(pace));
  await driver.until((old) => editor.project.value.rules !== old, rules);
}

/** Runs in the page. */
async function start(scene) {
  await editor.play.start({ scene });
  editor.play.pause();
}

/** Runs in the page, and draws none of the ticks. */
function playUpTo(ticks) {
  const { timeline } = editor.play;
  while (timeline.length < ticks) timeline.record({});
  editor.play.seek(ticks - 1);
}

const plotX = (entity) => editor.play.plot({ entity, component: 'Transform2', field: ['x'] });
const isPlotted = (ticks) => editor.play.plots.value[0].history.reached === ticks;

export const files = () => ({});

export const jobs = {
  async play(driver) {
    const { page } = driver;
    await driver.open('town');
    await driver.time('start', () => page.evaluate(start, 'content/town.scene.json'));
    await page.evaluate(playUpTo, TICKS);
    await driver.select(['g1']);
    await driver.time('step', () => driver.run('play.step'));
    await driver.expect(() => editor.play.timeline.position, TICKS);
    await driver.time('plot', async () => {
      await page.evaluate(plotX, 'g1');
      await driver.until(isPlotted, TICKS);
    });
    await driver.expect(() => editor.play.plots.value[0].history.values.length, TICKS + 1);
    await driver.time('rerun', async () => {
      await writeRules(driver, 2);
      await driver.until(() => editor.play.comparison.value && !editor.play.busy.value);
    });
    await driver.expect(() => editor.play.comparison.value.differing.length, 200);
    await driver.time('stop', () => driver.run('play.toggle'));
    await driver.time('rules', () => writeRules(driver, 1));
    await driver.select([]);
  },

  /** A run of as many ticks as the scenes have entities, with a plot of a field that changes in each. */
  async long(driver) {
    const { page, size } = driver;
    await driver.open('hall');
    await page.evaluate(start, 'content/hall.scene.json');
    await page.evaluate(plotX, 'g0');
    await page.evaluate(playUpTo, size);
    await driver.until(isPlotted, size);
    await driver.time('step', () => driver.run('play.step'));
    await driver.expect(() => editor.play.timeline.position, size);
    await driver.run('play.toggle');
  },

  /** Another program changes one name in the open scene. */
  async disk(driver) {
    const file = join(driver.root, 'content/town.scene.json');
    const text = readFileSync(file, 'utf8');
    async function rename(name) {
      const project = await driver.page.evaluateHandle(() => editor.project.value);
      writeFileSync(file, text.replace('"prop 0-0"', `"${name}"`));
      await driver.until((label) => editor.preview.value.labelOf('p0-0') === label, name);
      await driver.until((old) => editor.project.value !== old, project);
    }
    await driver.open('town');
    await driver.time('scene', () => rename('well'));
    await driver.time('scene', () => rename('prop 0-0'));
  },
};
