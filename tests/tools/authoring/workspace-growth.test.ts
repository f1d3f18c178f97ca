import { growthOf } from '../../support/work.ts';
import { expect, test } from 'vitest';
import { rules } from 'tickwright';
import { canonicalText, Master, Replica, Workspace } from '../../../src/tools/authoring/index.ts';

const file = 'content/town.scene.json';
const move = (x) => ({
  name: 'Move',
  operations: [{ op: 'set', file, id: 'e10', path: ['Transform2', 'x'], value: x }],
});

const town = (size) =>
  canonicalText('scene', {
    entities: Array.from({ length: size }, (_, at) => ({
      id: `e${at}`,
      parent: at % 2 === 1 ? `e${at - 1}` : undefined,
      Transform2: { x: at },
    })),
  });

test('opening and writing a scene grow linearly', async () => {
  const growth = await growthOf(200, (size) => {
    const text = town(size);
    return () => {
      const workspace = new Workspace({ [file]: text });
      workspace.apply(move(-1));
      expect(workspace.get(file).text).not.toBe(text);
    };
  });
  expect(growth).toBeLessThan(4.2);
});

test("editing, undoing and following another's edit do not grow with the scene", async () => {
  const growth = await growthOf(500, async (size) => {
    const master = new Master({ read: () => town(size) });
    const waiting = [];
    const replica = new Replica((message) => waiting.push(message));
    const link = master.connect((message) => replica.receive(message));
    const deliver = () => waiting.splice(0).forEach(link.receive);
    await master.open(file);
    void replica.connect();
    deliver();
    replica.schemas = { findKind: rules({}).findKind };
    replica.listen(() => replica.unsaved);
    return () => {
      replica.apply(move(-1));
      replica.apply({
        name: 'Add',
        operations: [{ op: 'insert', file, entity: { id: 'new' }, before: 'e20' }],
      });
      replica.apply({ name: 'Reparent', operations: [{ op: 'move', file, id: 'e2', parent: 'e30' }] });
      master.apply({ name: 'Delete', operations: [{ op: 'remove', file, id: 'e40' }] });
      deliver();
      while (replica.undo()) deliver();
      expect([replica.history.undone.length, master.unsaved]).toEqual([4, []]);
    };
  });
  expect(growth).toBeLessThan(1.15);
});

test('a batch that fills one place grows about linearly, and a long drag is undone like a short one', async () => {
  const filling = await growthOf(200, (size) => {
    const workspace = new Workspace({ [file]: town(20) });
    const operations = Array.from({ length: size }, (_, at) => ({
      op: 'insert',
      file,
      entity: { id: `n${at}` },
      after: 'e3',
    }));
    return () => workspace.apply({ name: 'Paste', operations });
  });
  const undoing = await growthOf(20, (size) => {
    const workspace = new Workspace({ [file]: town(20) });
    for (let x = 0; x < size; x++) workspace.apply({ ...move(x), merge: 'drag' });
    return () => workspace.undo();
  });
  expect(filling).toBeLessThan(4.8);
  expect(undoing).toBeLessThan(1.05);
});
