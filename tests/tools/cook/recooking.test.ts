import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { cookProject, LatestCook } from '../../../src/tools/cook/index.ts';
import { plain, scratchProject, writeFiles } from '../../support/projects.ts';

const red = await plain(4, 4, 'red').png().toBuffer();
const blue = await plain(4, 4, 'blue').png().toBuffer();

test('a new asset cooks again only the files that name it', async () => {
  const root = scratchProject({
    'content/wall.png': red,
    'content/wall.png.json': { normals: 'bumps' },
    'content/bumps.png': red,
    'content/door.prefab.json': { version: 1, entities: [{ id: 'a', Sprite: { image: 'wall' } }] },
    'content/hall.scene.json': {
      version: 1,
      entities: [{ id: 'a', prefab: 'door', Sprite: { image: 'late' } }],
    },
  });
  await cookProject(root);
  writeFiles(root, {
    'content/other.png': blue,
    'content/lamp.prefab.json': { version: 1, entities: [{ id: 'a' }] },
  });
  expect((await cookProject(root)).cooked).toBe(2);

  writeFiles(root, { 'content/late.png': blue });
  expect((await cookProject(root)).manifest.assets.hall.needs).toEqual(['door', 'late']);
  rmSync(join(root, 'content/door.prefab.json'));
  expect((await cookProject(root)).problems).toMatchObject([{ code: 'prefab-unknown' }]);
});

test('the latest cook is given again until a file changes, comes or goes', async () => {
  const root = scratchProject({ 'content/art/a.png': red });
  // A file that has only just been written is not trusted to be at rest.
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 600_000 });
  onTestFinished(() => vi.useRealTimers());
  const latest = new LatestCook(root);
  let before = await latest.get();
  for (const change of [
    () => writeFiles(root, { 'content/art/a.png': blue }),
    () => writeFiles(root, { 'content/new/b.png': red }),
    () => writeFiles(root, { 'content/art/a.png.json': { filter: 'linear' } }),
    () => writeFiles(root, { 'view/index.ts': 'export default {};' }),
    () => rmSync(join(root, 'content/new/b.png')),
    () => rmSync(join(root, '.tickwright/cache'), { recursive: true }),
  ]) {
    expect(await latest.get()).toBe(before);
    change();
    const after = await latest.get();
    expect(after).not.toBe(before);
    before = after;
  }
});
