import { growthOf } from '../../support/work.ts';
import { expect, test } from 'vitest';
import { Text, Transform2 } from '../../../src/index.ts';
import { nullRig } from './support.ts';

const rig = await nullRig(['arabic']);

test.each([
  ['words', 'to be '],
  ['one word', 'm'],
  ['spaces', ' '],
  ['newlines', '\n'],
  ['soft hyphens', 'a\u00ad'],
  ['Arabic among Latin', 'سلام ab '],
  ['accents', '\u064e'],
  ['embeddings', '\u202ba\u202aب'],
])('laying out %s takes work in proportion to the length', async (_, unit) => {
  const layOut = (count) => () => rig.typesetter.layout(unit.repeat(count), {}, { width: 100 });
  expect(await growthOf(150, layOut)).toBeLessThan(4.6);
});

test('so do many spans', async () => {
  const layOut = (count) => () =>
    rig.typesetter.layout(Array.from({ length: count }, () => ({ text: 'a ' })));
  expect(await growthOf(100, layOut)).toBeLessThan(4.6);
});

test('a frame does no work for the glyphs of labels that are unchanged', async () => {
  const growth = await growthOf(50, async (length) => {
    const { game, world } = await nullRig();
    for (let i = 0; i < 20; i++) world.spawn(Transform2, Text({ text: 'a'.repeat(length) }));
    game.draw();
    return () => game.draw();
  });
  expect(growth).toBeLessThan(1.05);
});

test('a caret is found without a look at every line', async () => {
  const growth = await growthOf(100, (count) => {
    const layout = rig.typesetter.layout('ab\n'.repeat(count));
    return () => expect(layout.indexAt(0, layout.caretAt(3).y + 1)).toBe(3);
  });
  expect(growth).toBeLessThan(1.5);
});
