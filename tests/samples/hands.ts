// Three ways to use a page that runs on hand-clock.js. Each knows only what a screen reader is told.

import { expect } from 'vitest';

const PAD = { south: 0, east: 1, north: 3, start: 9, up: 12, down: 13, left: 14, right: 15 };
/** In sixtieths of a second: long enough for a screen to fade in, and for readers to be told of it. */
const PAUSE = 15;
const MOST_STEPS = 30;

export const run = (page, frames, sixtieths) =>
  page.evaluate((request) => handClock.run(...request), [frames, sixtieths]);

const find = (page, role, name) => page.getByRole(role, { name, exact: true });

/** Which way the target lies from what has the focus, or null if it has it. */
const wayTo = (target) =>
  target.evaluate((element) => {
    const focused = document.getElementById(tickwright.canvas.getAttribute('aria-activedescendant'));
    if (element === focused || element === document.activeElement) return null;
    const [from, to] = [focused, element].map((each) => each.getBoundingClientRect());
    const inLine = to.top < from.bottom && from.top < to.bottom;
    const around = element.closest('[role=tabpanel]') === focused.closest('[role=tabpanel]');
    if (inLine && around) return to.left < from.left ? 'left' : 'right';
    return focused.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_FOLLOWING ? 'down' : 'up';
  });

/** Steers the focus with four directions, and confirms. */
function steering(page, press, names) {
  return {
    press,
    async choose(role, name) {
      const target = find(page, role, name);
      let way = await wayTo(target);
      for (let steps = 0; way && steps < MOST_STEPS; steps++) {
        await press(names[way]);
        way = await wayTo(target);
      }
      expect(way, `the way to ${name}`).toBeNull();
      // A text field takes typing as soon as the keys lead to it.
      if (role !== 'textbox') await press(names.confirm);
    },
  };
}

export function byKeyboard(page) {
  const press = async (key) => {
    await page.keyboard.press(key);
    await run(page, 1, PAUSE);
  };
  const arrows = { up: 'ArrowUp', down: 'ArrowDown', left: 'ArrowLeft', right: 'ArrowRight' };
  return steering(page, press, { ...arrows, confirm: 'Enter' });
}

export async function byPad(page) {
  const hold = async (button, sixtieths) => {
    await page.evaluate((index) => handClock.holdPad(index), PAD[button]);
    await run(page, 1, sixtieths);
  };
  await hold(undefined, 1);
  const press = async (button) => {
    await hold(button, 2);
    await hold(undefined, PAUSE);
  };
  return steering(page, press, { up: 'up', down: 'down', left: 'left', right: 'right', confirm: 'south' });
}

export function byTouch(page) {
  async function choose(role, name) {
    const { x, y, width, height } = await find(page, role, name).boundingBox();
    await page.touchscreen.tap(x + width / 2, y + height / 2);
    await run(page, 1, PAUSE);
  }
  return { choose, press: (name) => choose('button', name) };
}
