// Work on many of a scene's entities. A job is one round, and leaves the project as it found it.
import { entityCount, selectedCount } from './page.js';
import { sceneText, townOf } from './town.js';

const TOWN = 'content/town.scene.json';
const PREFAB = 'content/guard.prefab.json';

const fifthOf = (size, idOf) => Array.from({ length: size / 5 }, (_, i) => idOf(i));
const xOf = (path) => editor.preview.value.componentsOf(path).Transform2.x;

/** Each link is the child of the one before. */
function chainOf(depth) {
  return Array.from({ length: depth }, (_, i) => ({
    id: `link${i}`,
    ...(i > 0 && { parent: `link${i - 1}` }),
    Transform2: { x: 1 },
    Sprite: { image: 'block' },
  }));
}

export const files = (size) => ({
  [TOWN]: sceneText(townOf(size)),
  'content/chain.scene.json': sceneText(chainOf(size / 10)),
});

export const jobs = {
  /** On a fifth of the scene. */
  async many(driver) {
    const { page, size } = driver;
    const props = fifthOf(size, (i) => `p${i}-0`);
    await driver.open('town');
    const count = await page.evaluate(entityCount);
    const { moveTo } = await driver.pointer();
    await driver.time('select', () => driver.select(props));
    await driver.expect(selectedCount, props.length);
    await driver.time('hover', () => moveTo(-60, -60));
    await driver.focus('Scene');
    await driver.time('move', () => driver.press('ArrowRight'));
    await driver.expect(xOf, 1, 'p0-0');
    await driver.undo();

    await driver.time('duplicate', () => driver.run('entity.duplicate'));
    await driver.expect(entityCount, count + props.length);
    await driver.undo();
    await driver.select(props);
    await driver.time('reparent', () => driver.run('entity.wrap'));
    await driver.expect(
      () => editor.preview.value.childrenOf(editor.selection.value[0]).length,
      props.length,
    );
    await driver.undo();
    await driver.select(props);
    await driver.time('delete', () => driver.run('entity.delete'));
    await driver.expect(entityCount, count - props.length);
    await driver.time('undelete', () => driver.undo());
    await driver.expect(entityCount, count);

    await driver.time('copy', () => driver.run('entity.copy'));
    await driver.select(['g0']);
    await driver.time('paste', async () => {
      await driver.run('entity.pasteInto');
      await driver.until(() => editor.selection.value.length > 1);
    });
    await driver.expect(entityCount, count + props.length);
    await driver.undo();
  },

  /** A box drawn round the whole scene. */
  async box(driver) {
    const { page, size } = driver;
    await driver.open('town');
    await driver.time('frame', () => driver.run('viewport.frameAll'));
    const { moveTo, width, height } = await driver.pointer();
    await moveTo(2 - width / 2, 2 - height / 2);
    await page.mouse.down();
    await moveTo(width / 2 - 2, height / 2 - 2);
    await driver.time('select', () => page.mouse.up());
    await driver.expect(selectedCount, size * 0.8);
    await driver.select([]);
  },

  async tree(driver) {
    const { size } = driver;
    await driver.open('town');
    await driver.focus('Search entities');
    await driver.time('search', () => driver.type('has:guard'));
    await driver.focus('Entities');
    await driver.time('all', () => driver.press('ControlOrMeta+a'));
    await driver.expect(selectedCount, size / 5);
    await driver.page.getByLabel('Search entities').fill('');

    await driver.run('entity.wrap');
    await driver.focus('Entities');
    await driver.time('expand', () => driver.press('Alt+ArrowRight'));
    await driver.press('ArrowDown');
    await driver.press('ArrowDown');
    await driver.expect(() => editor.selection.value, ['g0/lamp']);
    await driver.time('add', () => driver.run('entity.add.empty'));
    await driver.expect(() => editor.workspace.undo(), 'Add Entity');
    await driver.undo();

    await driver.time('palette', async () => {
      await driver.run('palette.all');
      await driver.type(`@prop ${size / 5 - 1}-2`);
    });
    await driver.press('Enter');
    await driver.expect(() => editor.selection.value, [`p${size / 5 - 1}-2`]);

    await driver.select(['g0']);
    await driver.page
      .getByRole('button', { name: /watches/i })
      .first()
      .focus();
    await driver.time('picker', () => driver.press('Enter'));
    await driver.expect(() => document.querySelectorAll('.form-picker [role=option]').length > 10, true);
    await driver.press('Escape');
    await driver.select([]);
  },

  /** A fifth of the scene's entities are its instances. */
  async prefab(driver) {
    const { page, size } = driver;
    const apply = (operation) =>
      page.evaluate((one) => editor.apply({ name: 'Edit', operations: [one] }), {
        file: PREFAB,
        ...operation,
      });
    await driver.open('town');
    await page.evaluate((file) => editor.load(file), PREFAB);
    const count = await page.evaluate(entityCount);
    await driver.time('edit', () => apply({ op: 'set', id: 'lamp', path: ['Transform2', 'x'], value: 3 }));
    await driver.expect(xOf, 3, `g${size / 5 - 1}/lamp`);
    await driver.undo();
    await driver.time('grow', () => apply({ op: 'insert', entity: { id: 'hat', parent: 'body' } }));
    await driver.expect(entityCount, count + size / 5);
    await driver.undo();
    await driver.select(fifthOf(size, (i) => `g${i}`));
    await driver.time('unpack', () => driver.run('prefab.unpack'));
    await driver.expect(() => editor.preview.value.document.size, size);
    await driver.undo();
    await driver.select([]);
  },

  /** A chain, a tenth as long as the other scenes are large. */
  async deep(driver) {
    const depth = driver.size / 10;
    await driver.open('chain');
    await driver.time('reveal', () => driver.select([`link${depth - 1}`]));
    await driver.focus('Entities');
    await driver.time('all', () => driver.press('ControlOrMeta+a'));
    await driver.expect(selectedCount, depth);
    await driver.focus('Scene');
    await driver.time('move', () => driver.press('ArrowRight'));
    await driver.expect(xOf, 2, 'link0');
    await driver.undo();
    await driver.time('frame', () => driver.run('viewport.frame'));
    await driver.time('delete', () => driver.run('entity.delete'));
    await driver.expect(() => editor.preview.value.document.size, 0);
    await driver.undo();
    await driver.select([]);
  },
};
