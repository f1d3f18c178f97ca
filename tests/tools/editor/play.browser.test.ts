import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { useEditor } from '../../support/editor.ts';
import { cli, scratchFolder, writeFiles } from '../../support/projects.ts';

const editors = useEditor();

const rulesWith = (
  speed,
  extra = '',
) => `import { actions, axis, event, rules, Shape, system, Transform2, write } from 'tickwright';
export const Controls = actions({ push: axis({ keys: ['KeyA', 'KeyD'] }) });
export const Moved = event('Moved', {});
export default rules({
  actions: Controls,
  systems: [
    system('roll', [write(Transform2), Shape], (tick, at) => {
      ${extra}
      at.x += tick.input(Controls).push * ${speed};
      if (tick.input(Controls).push) tick.emit(Moved);
    }),
  ],
});`;

test('a run is scrubbed, plotted, run again under an edited rule, exported, and stopped', async () => {
  const root = scratchFolder({
    'tickwright.json': { version: 1, id: 'cart', scene: 'yard' },
    'rules/index.ts': rulesWith(1),
    'content/yard.scene.json': {
      version: 1,
      entities: [{ id: 'cart', name: 'cart', Transform2: {}, Shape: {} }],
    },
  });
  const { page, panel, menu, show } = await editors.open(root, { width: 1000, height: 700 });
  const cartX = () => page.evaluate(() => editor.source.value.componentsOf('cart').Transform2.x);
  const idle = (state) =>
    page.waitForFunction((wanted) => editor.play.state.value === wanted && !editor.play.busy.value, state);

  await page.keyboard.press('F5');
  await idle('playing');
  await page.keyboard.down('KeyD');
  await page.waitForFunction(() => editor.source.value.componentsOf('cart').Transform2.x >= 12);
  await page.keyboard.up('KeyD');
  await page.keyboard.press('F7');
  await idle('paused');
  const far = await cartX();

  await panel('hierarchy').getByRole('treeitem', { name: 'cart' }).click();
  await panel('inspector').getByText('Position', { exact: true }).click({ button: 'right' });
  await page.getByRole('menu').getByRole('menuitem').first().click();
  await page.getByRole('menuitem', { name: 'Plot' }).click();
  await panel('timeline').getByText('Last changed by roll').waitFor();
  await panel('timeline').getByRole('group', { name: 'push, input' }).waitFor();
  await panel('timeline')
    .getByRole('button', { name: /^tick \d+$/ })
    .click();
  await panel('timeline').getByRole('region', { name: 'This tick' }).getByText('Moved').waitFor();
  const ruler = panel('timeline').getByRole('slider', { name: 'Tick' });
  await ruler.press('ArrowLeft');
  expect(await cartX()).toBe(far - 1);
  await ruler.click({ position: { x: 0, y: 8 } });
  expect(await cartX()).toBe(0);
  await ruler.press('End');

  writeFiles(root, { 'rules/index.ts': rulesWith(3) });
  await panel('timeline').getByText('The edit changes one path').waitFor();
  await idle('paused');
  expect(await cartX()).toBe(3 * far);

  await menu('Play', 'Export the run as a test…');
  await page.getByRole('dialog').getByLabel('Name').fill('The cart rolls');
  await page.keyboard.press('Enter');
  await page.getByText('Wrote tests/the-cart-rolls.test.ts').first().waitFor();
  const { json } = await cli(root, 'replay', 'tests/the-cart-rolls.replay', '--json');
  expect(json).toMatchObject({
    verified: true,
    hash: await page.evaluate(() => editor.play.game.value.hash()),
  });
  expect(readFileSync(join(root, 'tests/the-cart-rolls.test.ts'), 'utf8')).toContain(json.hash);

  writeFiles(root, {
    'rules/index.ts': rulesWith(1, "if (at.x === 5) throw new Error('A wheel came off');"),
  });
  await page.getByText('A wheel came off').first().waitFor();
  await idle('paused');
  expect(await cartX()).toBe(5);

  await show('Timeline');
  await page.keyboard.press('F5');
  await idle('stopped');
  expect(await cartX()).toBe(0);
});
