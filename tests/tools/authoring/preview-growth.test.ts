import { growthOf } from '../../support/work.ts';
import { expect, test } from 'vitest';
import { edits } from '../../../src/tools/authoring/index.ts';
import { TreeRows } from '../../../src/tools/editor/page/hierarchy/rows.ts';
import { previewOf, SCENE } from './previewing.ts';

/** Half lie under one parent, and each refers to the one before. */
const town = (size) => [
  { id: 'street', Transform2: {} },
  ...Array.from({ length: size }, (_, at) => ({
    id: `e${at}`,
    ...(at % 2 === 0 && { parent: 'street' }),
    ...(at % 5 === 0 && { prefab: 'lamp' }),
    Transform2: { x: at },
    Wire: { to: at > 0 ? `e${at - 1}` : null },
  })),
];

test('making a preview grows linearly', async () => {
  expect(await growthOf(100, (size) => () => previewOf(town(size)))).toBeLessThan(4.2);
});

test('editing, undoing and listing a screen of rows do not grow with the scene', async () => {
  const growth = await growthOf(1100, (size) => {
    const { preview, workspace, apply, run } = previewOf(town(size));
    return () => {
      run({ op: 'set', file: SCENE, id: 'e10/bulb', path: ['Paint', 'coats'], value: 4 });
      apply(edits.duplicate(preview, ['e10']));
      apply(edits.reparent(preview, ['e21'], { parent: 'street', before: 'e4' }));
      apply(edits.reorder(preview, ['e6'], 1));
      apply(edits.unpack(preview, ['e20']));
      apply(edits.remove(preview, ['e30']));
      while (workspace.undo());
      const rows = new TreeRows(preview, ['street', 'e10']);
      for (let at = 0; at < 40; at++) preview.describe(rows.at(rows.indexOf('e101') + at).path);
    };
  });
  expect(growth).toBeLessThan(1.1);
});
