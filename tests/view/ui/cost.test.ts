import { workOf } from '../../support/work.ts';
import { expect, test } from 'vitest';
import {
  box,
  button,
  image,
  label,
  list,
  panel,
  row,
  slider,
  tabs,
  textField,
  toggle,
} from '../../../src/ui.ts';
import { addImage } from '../screens/rig.ts';
import { open } from './null-rig.ts';

const nothing = () => {};
const rows = (length) =>
  list({ items: { length }, height: 300, onSelect: nothing }, (_, index) => `Row ${index}`);

test('an unchanged UI does no layout and uploads nothing, and a change of looks does no layout', async () => {
  const { show, step, ui, user } = await open();
  const state = { score: 1, color: '#fff' };
  const score = label(() => ['Score ', { text: `${state.score}` }], {
    color: () => state.color,
    padding: () => [1, 2],
  });
  const content = () => [slider('Music', 0.5), toggle('Mono', true), textField('Name', 'Ada'), rows(1000)];
  const layer = show(panel(score, button('Go', nothing), tabs({}, { title: 'A', content })), { modal: true });
  user.hover('button');
  const after = (change) => {
    const { version } = ui.semantics;
    change();
    step();
    return [ui.stats.layouts, ui.stats.uploadedBytes > 0, ui.semantics.version > version, ui.stats.draws];
  };
  expect(after(nothing)).toEqual([0, false, false, 1]);
  expect(after(() => (state.color = '#f00'))).toEqual([0, true, true, 1]);
  expect(after(() => Object.assign(layer, { opacity: 0.5, offsetX: 9 }))).toEqual([0, true, true, 1]);
  expect(after(() => state.score++)).toEqual([1, true, true, 1]);
  step();
  expect(after(nothing)).toEqual([0, false, false, 1]);
  expect(after(() => layer.close())).toEqual([0, false, true, 0]);
});

test('a list of 100,000 rows costs what one of 100 does', async () => {
  const work = [];
  // The first run draws the glyphs.
  for (const length of [100, 100, 100_000]) {
    const { show, user, step } = await open();
    show(label('Row 0123456789'));
    work.push(
      await workOf(() => {
        const node = rows(length);
        show(node, { modal: true });
        for (const key of ['PageDown', 'PageDown', 'ArrowDown']) user.press(key);
        node.scrollTo({ y: 2000 });
        step(5);
      }),
    );
  }
  expect(work[2] / work[1]).toBeLessThan(1.05);
});

test('layout grows in step with the depth of nesting', async () => {
  const { show } = await open();
  const nest = (depth) =>
    depth
      ? (depth % 2 ? row : box)({ padding: 1, shrink: 1 }, nest(depth - 1), box({ width: 1 }))
      : label('Deep');
  show(nest(1)).close();
  const [small, large] = [
    await workOf(() => show(nest(10)).close()),
    await workOf(() => show(nest(40)).close()),
  ];
  expect(large / small).toBeLessThan(6);
});

test('a ninth image takes a second draw, and a new size of an image is followed', async () => {
  const assets = new Map();
  const { show, ui, presenter, step } = await open({ assets });
  const add = (name, size) => addImage(assets, `ui-${name}`, size, size, () => [255, 0, 0, 255]);
  const nodes = Array.from({ length: 9 }, (_, i) => image(add(i, 4)));
  show(row(nodes));
  presenter.noteAsset(add(0, 10));
  step();
  expect([ui.stats.draws, ui.stats.quads, nodes[0].width]).toEqual([2, 9, 10]);
});
