import { describe, expect, test } from 'vitest';
import { button, Grid, List, TextField } from '../../../src/view/cells/index.ts';

/** Draws until the input has all been offered, and gives the truthy results of those frames. */
function driver(width, height, draw) {
  const grid = new Grid(width, height);
  const run = () => {
    const results = [];
    do results.push(draw(grid.begin()));
    while (grid.input.pending);
    results.push(draw(grid.begin()));
    return results.filter(Boolean);
  };
  run();
  return {
    grid,
    run,
    lines: () => grid.toText().split('\n'),
    keys(...keys) {
      for (const key of keys) grid.input.key(typeof key === 'string' ? { key } : key);
      return run();
    },
    click(x, y) {
      grid.input.press(x, y);
      grid.input.release(x, y);
      return run();
    },
  };
}

describe('input', () => {
  test('a key is taken once, by its full name', () => {
    const names = ['A', 'Ctrl+s', 'Shift+Tab', 'Space', '+'];
    const user = driver(1, 1, (screen) => [...names, ...names].filter((name) => screen.pressed(name)).join());
    const strokes = [
      { key: 'A', shift: true },
      { key: 's', ctrl: true },
      { key: 'Tab', shift: true },
      ' ',
      '+',
    ];
    expect(user.keys('a', 's', 'Tab', ...strokes)).toEqual(names);
  });

  test('a modal region has all the input, and what is typed as it closes is not lost', () => {
    let isOpen = true;
    const user = driver(10, 3, (screen) => {
      const beneath = screen.pressed('x') || screen.clicked() !== undefined;
      if (isOpen && screen.center(4, 1).modal().pressed('Escape')) isOpen = false;
      return beneath;
    });
    expect([user.keys('x'), user.click(0, 0)]).toEqual([[], []]);
    expect(user.keys('Escape', 'x')).toEqual([true]);
  });

  test('what is typed ahead reaches the modal region that the key before it opens', () => {
    let isOpen = false;
    const user = driver(10, 3, (screen) => {
      if (screen.pressed('x')) return 'beneath';
      if (isOpen) return screen.modal().pressed('x') && 'modal';
      isOpen = screen.pressed('o');
    });
    expect(user.keys('o', 'x')).toEqual(['modal']);
  });

  test('clicks and drags are in the cells of the region', () => {
    const user = driver(10, 5, (screen) => screen.region(2, 1, 3, 3).dragged());
    user.grid.input.press(3, 2);
    expect(user.run().at(-1)).toEqual({ x: 1, y: 1 });
    user.grid.input.move(9, 0);
    expect(user.run().at(-1)).toEqual({ x: 7, y: -1 });
    user.grid.input.release(8, 0);
    expect(user.run()).toEqual([{ x: 6, y: -1 }]);
    expect(user.run()).toEqual([]);
  });

  test('two clicks that arrive together are no drag from one to the other', () => {
    const user = driver(10, 5, (screen) => screen.region(0, 0, 3, 3).dragged());
    for (const x of [1, 8]) {
      user.grid.input.press(x, 1);
      user.grid.input.release(x, 1);
    }
    expect(new Set(user.run().map(({ x }) => x))).toEqual(new Set([1]));
  });

  test('a button answers its keys and the mouse, unless it is disabled', () => {
    const options = { keys: ['y'], disabled: false };
    const user = driver(10, 1, (screen) => button(screen.region(0, 0, 5), 'Yes', options));
    expect([user.keys('y'), user.click(7, 0), user.click(4, 0)]).toEqual([[true], [], [true]]);
    expect(user.grid.cellAt(1, 0)).toEqual({ text: 'Y', inverse: true });
    options.disabled = true;
    expect([user.keys('y'), user.click(4, 0)]).toEqual([[], []]);
  });
});

describe('a list', () => {
  function listed(items, options) {
    const list = new List();
    return { list, user: driver(6, 3, (screen) => list.draw(screen, items, String, options)) };
  }

  test('scrolls to the selection, wraps round, and gives what is chosen', () => {
    const { user } = listed([...'abcdef']);
    expect(user.lines()).toEqual(['› a  ┃', '  b  │', '  c  │']);
    expect(user.keys('ArrowUp', 'Enter', 'PageUp', 'Enter')).toEqual(['f', 'c']);
    expect(user.lines()).toEqual(['› c  │', '  d  ┃', '  e  │']);
    expect(user.click(2, 2)).toEqual(['e']);
  });

  test('the wheel and the scroll bar move it without choosing', () => {
    const { list, user } = listed([...'abcdef']);
    user.grid.input.wheel(0, 0, 2);
    expect([user.run(), list.scroll, list.selected]).toEqual([[], 2, 0]);
    expect([user.click(5, 2), list.scroll]).toEqual([[], 3]);
  });

  test('follows items that go, and leaves keys alone without the focus', () => {
    const items = [...'abc'];
    const options = { empty: 'None', focused: true };
    const { user } = listed(items, options);
    user.keys('End');
    items.pop();
    expect(user.keys('Enter')).toEqual(['b']);
    options.focused = false;
    expect(user.keys('Enter')).toEqual([]);
    items.length = 0;
    user.run();
    expect(user.lines()[0]).toBe('None');
  });
});

describe('a text field', () => {
  function edited(value, options) {
    const field = new TextField(value);
    return { field, user: driver(6, 1, (screen) => field.draw(screen, options)) };
  }

  test('edits whole characters, and keeps the cursor in view', () => {
    const { field, user } = edited('a👩‍👩‍👧');
    user.keys('Backspace', ...'日本語 x', 'ArrowLeft', 'y');
    expect([field.value, user.lines()[0], user.grid.cursor]).toEqual([
      'a日本語 yx',
      ' 語 yx',
      { x: 5, y: 0 },
    ]);
    user.keys({ key: 'w', ctrl: true }, 'Home', 'Delete');
    user.click(2, 0);
    expect(user.keys('!', 'Enter')).toEqual([true]);
    expect([field.value, user.grid.input.typing]).toEqual(['日!本語 x', true]);
  });

  test('joins an accent or an emoji that is typed in parts', () => {
    const { field, user } = edited('');
    user.keys(...'e\u0301👩‍👩‍👧🇫🇷');
    expect(field.value).toBe('é👩‍👩‍👧🇫🇷');
    user.keys('Backspace', 'Backspace');
    expect(field.value).toBe('é');
  });

  test('a paste is one harmless line, within the limit', () => {
    const { field, user } = edited('', { maxLength: 5 });
    user.grid.input.paste(`a\n\u001b[${'x'.repeat(1e6)}`);
    expect([user.run(), field.value]).toEqual([[], 'a �[x']);
  });
});
