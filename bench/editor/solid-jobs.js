// Work on a 3D scene of boxes. A job is one round, and leaves the project as it found it.
import { entityCount, selectedCount } from './page.js';
import { sceneText } from './town.js';

function cratesOf(count) {
  const side = Math.ceil(Math.sqrt(count));
  return Array.from({ length: count }, (_, i) => ({
    id: `crate${i}`,
    Transform3: { x: (i % side) * 2, z: Math.floor(i / side) * 2 },
    Mesh: {},
  }));
}

/** A third as large as the other scenes, since every frame is rasterised in software. */
export const files = (size) => ({ 'content/depot.scene.json': sceneText(cratesOf(size / 3)) });

export const jobs = {
  async solid(driver) {
    const { page } = driver;
    const count = driver.size / 3;
    await driver.time('open', () => driver.open('depot'));
    await driver.expect(entityCount, count);
    await driver.select(['crate0']);
    await driver.time('frame', () => driver.run('viewport.frame'));
    await driver.select([]);

    const { moveTo } = await driver.pointer();
    await moveTo(0, 0);
    await driver.time('pick', async () => {
      await page.mouse.down();
      await page.mouse.up();
      await driver.until(() => editor.selection.value.length === 1);
    });
    const move = {
      op: 'set',
      file: 'content/depot.scene.json',
      id: 'crate0',
      path: ['Transform3', 'y'],
      value: 3,
    };
    await driver.time('edit', () =>
      page.evaluate((one) => editor.apply({ name: 'Edit', operations: [one] }), move),
    );
    await driver.expect(() => editor.preview.value.componentsOf('crate0').Transform3.y, 3);
    await driver.undo();

    const fifth = Array.from({ length: count / 5 }, (_, i) => `crate${i}`);
    await driver.time('select', () => driver.select(fifth));
    await driver.expect(selectedCount, fifth.length);
    await driver.time('duplicate', () => driver.run('entity.duplicate'));
    await driver.expect(entityCount, count + fifth.length);
    await driver.undo();
    await driver.select([]);
  },
};
