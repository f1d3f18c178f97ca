import { growthOf } from '../../support/work.ts';
import { expect, test } from 'vitest';
import { edits, keyframes } from '../../../src/tools/authoring/index.ts';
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

test('pasting many of one name grows linearly', async () => {
  const growth = await growthOf(150, (size) => {
    const { preview } = previewOf([{ id: 'crate' }]);
    const text = JSON.stringify({
      version: 1,
      entities: Array.from({ length: size }, (_, at) => ({ id: `b${at}`, name: 'Box' })),
    });
    return () => expect(edits.paste(preview, text).operations.at(-1).entity.name).toBe(`Box ${size}`);
  });
  expect(growth).toBeLessThan(4.2);
});

test('an asset that nothing names comes and goes at no cost to the scene', async () => {
  const growth = await growthOf(100, (size) => {
    const { preview, project } = previewOf(town(size));
    const assets = { ...project.manifest.assets, fresh: { kind: 'image', file: 'fresh.png' } };
    return () => {
      preview.setProject({ ...project, manifest: { assets } });
      preview.setProject(project);
    };
  });
  expect(growth).toBeLessThan(1.1);
});

test('moving, changing and deleting all keys grows as sorting does', async () => {
  const growth = await growthOf(100, (size) => {
    const keys = Array.from({ length: size }, (_, time) => ({ time, value: 0 }));
    const data = { tracks: [{ component: 'Transform2', field: 'x', keys }] };
    const spots = keys.map((_, index) => ({ lane: 0, index }));
    return () => {
      expect(keyframes.withMoved(data, spots, 1).spots).toEqual(spots);
      expect(keyframes.withChanged(data, spots, (value) => ({ value })).tracks[0].keys[7].value).toBe(7);
      expect(keyframes.withoutItems(data, spots).tracks[0].keys).toEqual([]);
    };
  });
  expect(growth).toBeLessThan(5);
});
