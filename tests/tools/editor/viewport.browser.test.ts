import sharp from 'sharp';
import { expect, test } from 'vitest';
import { useEditor } from '../../support/editor.ts';
import { scratchProject } from '../../support/projects.ts';

const editors = useEditor();
const sceneOf = (...entities) => ({ version: 1, entities });

test('the viewport picks, outlines and moves things, in 2D and 3D, and rests between', async () => {
  // Only its left half is opaque.
  const raw = { width: 2, height: 1, channels: 4 };
  const half = sharp(Buffer.from([255, 255, 255, 255, 0, 0, 0, 0]), { raw });
  const root = scratchProject({
    'content/half.png': await half.png().toBuffer(),
    'content/flat.scene.json': sceneOf(
      { id: 'back', Transform2: {}, Shape: { width: 200, height: 100, fill: '#345' } },
      { id: 'half', Transform2: { scaleX: 60, scaleY: 60 }, Sprite: { image: 'half' } },
    ),
    'content/crate.prefab.json': sceneOf(
      { id: 'root', Transform3: {} },
      { id: 'lid', parent: 'root', Transform3: {}, Mesh: {} },
    ),
    'content/solid.scene.json': sceneOf({ id: 'crate', prefab: 'crate' }),
  });
  const { page } = await editors.open(root, { width: 900, height: 600 });
  const { mouse, keyboard } = page;
  const scene = page.getByRole('application', { name: 'Scene' });
  const open = async (name) => {
    await page.evaluate((path) => editor.open(path), `content/${name}.scene.json`);
    await page.waitForFunction(() => editor.viewport.extents && !editor.viewport.isUnseen);
    await frames();
  };
  const frames = () =>
    page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  const at = async (point) => {
    const [box, { x, y }] = [
      await scene.boundingBox(),
      await page.evaluate((p) => editor.viewport.sight.toScreen(p), point),
    ];
    return [box.x + x, box.y + y];
  };
  const selects = async (point, path) => {
    await mouse.click(...(await at(point)));
    await expect.poll(() => page.evaluate(() => editor.selection.value), { timeout: 30_000 }).toEqual([path]);
    await frames();
  };
  const stateOf = (path, component) =>
    page.evaluate(
      ([id, name]) => ({ ...editor.preview.value.componentsOf(id)[name], ...editor.workspace.history }),
      [path, component],
    );
  const orangePixels = () =>
    page.evaluate(async () => {
      const { device } = editor.viewport.graphics();
      const pixels = new Uint32Array(await device.readPixels(device.canvasTexture()));
      // The grid's X axis is as red, but has no more green than blue.
      const overBlue = (pixel, shift) => ((pixel >> shift) & 255) - ((pixel >> 16) & 255);
      return pixels.filter((pixel) => overBlue(pixel, 0) > 120 && overBlue(pixel, 8) > 60).length;
    });

  await open('flat');
  await selects({ x: -40, y: -20 }, 'half');
  await selects({ x: 40, y: -20 }, 'back');
  for (const ending of ['release', 'Escape']) {
    await mouse.move(...(await at({ x: -40, y: -20 })));
    await mouse.down();
    await keyboard.down('Control');
    await mouse.move(...(await at({ x: -40, y: ending === 'release' ? -35 : 30 })), { steps: 3 });
    await keyboard.up('Control');
    if (ending === 'Escape') await keyboard.press(ending);
    else await keyboard.down('Control');
    await mouse.up();
    await keyboard.up('Control');
    expect(await stateOf('half', 'Transform2')).toMatchObject({
      x: 0,
      y: -16,
      done: ['Move half'],
      undone: [],
    });
  }

  await open('solid');
  expect(await orangePixels()).toBe(0);
  await keyboard.press('q');
  await selects({ x: 0.2, y: -0.3, z: 0.5 }, 'crate');
  expect(await orangePixels()).toBeGreaterThan(200);
  await selects({ x: 0.2, y: -0.3, z: 0.5 }, 'crate/lid');
  await keyboard.press('PageUp');
  expect(await stateOf('crate/lid', 'Transform3')).toMatchObject({ x: 0, y: 0.1, z: 0 });

  await frames();
  await page.evaluate(() => (editor.viewport.graphics().device.present = () => (globalThis.drew = true)));
  await mouse.move(...(await at({ x: 0, y: 0, z: 0 })), { steps: 4 });
  await frames();
  expect(await page.evaluate(() => globalThis.drew)).toBeUndefined();
  await mouse.wheel(0, 100);
  await page.waitForFunction(() => globalThis.drew);
});
