import { expect, test, vi } from 'vitest';
import { rules } from '../../../src/index.ts';
import { Workspace } from '../../../src/tools/authoring/index.ts';
import { Draft } from '../../../src/tools/mcp/draft.ts';
import { perform, SCENE_EDIT } from '../../../src/tools/mcp/scene-edits.ts';

const SCENE = 'content/a.scene.json';

function draftOf(count) {
  const entities = Array.from({ length: count }, (_, i) => ({ id: `e${i}`, name: `thing ${i}` }));
  const workspace = new Workspace({
    [SCENE]: JSON.stringify({ version: 1, entities }),
    'content/box.prefab.json': JSON.stringify({
      version: 1,
      entities: [{ id: 'root' }, { id: 'top', parent: 'root', name: 'lid' }],
    }),
  });
  const draft = new Draft(
    workspace,
    { rules: rules({}), tickRate: 60, manifest: { assets: {} }, data: {} },
    0,
  );
  draft.turnTo(SCENE);
  return { draft, edit: (edit) => perform(draft, SCENE_EDIT.parse(edit)) };
}

test('names follow the edits before them', () => {
  const { draft, edit } = draftOf(3);
  edit({ op: 'set', entity: 'thing 0', name: 'door' });
  expect(draft.pathOf('door')).toBe('e0');
  expect(() => draft.pathOf('thing 0')).toThrow('entity-unknown');
  edit({ op: 'add', id: 'crate', prefab: 'box' });
  expect(draft.pathOf('lid')).toBe('crate/top');
  edit({ op: 'add', name: 'door' });
  expect(() => draft.pathOf('door')).toThrow('entity-ambiguous');
  edit({ op: 'remove', entities: ['e0', 'crate'] });
  expect(draft.pathOf('door')).not.toBe('e0');
  expect(() => draft.pathOf('lid')).toThrow('entity-unknown');
});

test('a batch that names many entities looks through the scene once', () => {
  const { draft, edit } = draftOf(600);
  const looks = ['labelOf', 'describe'].map((method) => vi.spyOn(draft.preview, method));
  for (let i = 0; i < 50; i++) edit({ op: 'set', entity: `thing ${i}`, active: false });
  expect(looks.flatMap(({ mock }) => mock.calls).length).toBeLessThan(1200);
});
