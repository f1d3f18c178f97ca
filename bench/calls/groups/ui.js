// Layout, lists and focus.
import assert from 'node:assert/strict';
import {
  box,
  button,
  driveUi,
  each,
  label,
  list,
  openUi,
  row,
  scroll,
  spacer,
  uiFeature,
} from '../../../dist/ui.js';
import { textFeature } from '../../../dist/view.js';
import { range, start } from '../game.js';

async function open() {
  const game = await start({}, { features: [textFeature, uiFeature] });
  return { game, ui: openUi(game.frame) };
}

async function shown(content, options) {
  const { game, ui } = await open();
  ui.show(content, options);
  return { game: game.step(), ui };
}

const line = (text) => row(label(text), spacer(), label('12 coins'));
const lines = (size) => range(size, (at) => line(`Item ${at}`));

export default {
  'ui-open': {
    size: 50,
    of: 'rows of three nodes, built, laid out and drawn',
    async run(size, time) {
      const { game, ui } = await open();
      const rows = await time(() => {
        const made = lines(size);
        ui.show(scroll(made));
        game.step();
        return made;
      });
      assert.equal(
        Math.round(rows.at(-1).bounds.y - rows[0].bounds.y),
        Math.round((size - 1) * (rows[1].y - rows[0].y)),
      );
    },
  },
  'ui-still': {
    size: 50,
    of: 'rows, unchanged for 100 frames',
    async run(size, time) {
      const { game, ui } = await shown(scroll(lines(size)));
      await time(() => game.step(100));
      assert.equal(ui.stats.uploadedBytes, 0);
    },
  },
  'ui-one-change': {
    size: 50,
    of: 'rows, of which one changes in each of 20 frames',
    async run(size, time) {
      let count = 0;
      const { game } = await shown(
        scroll(
          line(() => `Count ${count}`),
          lines(size),
        ),
      );
      await time(() => game.act(() => count++, 20));
      driveUi(game).find('text', 'Count 20');
    },
  },
  'ui-scroll': {
    size: 50,
    of: 'rows, scrolled for 20 frames',
    async run(size, time) {
      const rows = lines(size);
      const page = scroll(rows);
      const { game } = await shown(page);
      await time(() => game.act((tick) => page.scrollTo({ y: tick.number * 20 }), 20));
      assert.ok(rows[0].bounds.y < -100);
    },
  },
  'ui-each': {
    size: 50,
    of: 'items, whose order turns in each of 20 frames',
    async run(size, time) {
      const items = range(size, (at) => at);
      const grid = box(
        { flow: 'row', wrap: true },
        each(
          () => items,
          (item) => label(item, { width: 30 }),
        ),
      );
      const { game } = await shown(grid);
      const [first] = grid.children;
      await time(() => game.act(() => items.push(items.shift()), 20));
      assert.equal(grid.children.indexOf(first), size - 20);
    },
  },
  'ui-list': {
    size: 10_000,
    of: 'items in a list, scrolled for 20 frames',
    idle: true,
    async run(size, time) {
      const items = range(size, (at) => `Item ${at}`);
      const rows = list({ items, rowHeight: 20, height: 300 }, (item) => label(item));
      const { game } = await shown(rows);
      await time(() => game.act((tick) => rows.scrollTo({ y: tick.number * 100 }), 20));
      assert.equal(driveUi(game).query('text', 'Item 0'), undefined);
    },
  },
  'ui-focus': {
    size: 50,
    of: 'buttons, with 5 presses each of Tab and of an arrow',
    async run(size, time) {
      const buttons = range(size, (at) => button(`Item ${at}`, () => {}));
      const user = driveUi((await shown(scroll(buttons), { modal: true })).game);
      await time(() => range(10, (at) => user.press(at % 2 ? 'Tab' : 'ArrowDown')));
      assert.ok(buttons[10].focused);
    },
  },
  'ui-long-text': {
    size: 300,
    of: 'lines in a label that has to shrink',
    async run(size, time) {
      const { game, ui } = await open();
      const text = label('one two three\n'.repeat(size) + 'four '.repeat(200));
      ui.show(scroll(row(text, label('beside'))));
      await time(() => game.step());
      assert.ok(text.bounds.height > size * 10 && text.bounds.width < 640);
    },
  },
};
