import { describe, expect, test } from 'vitest';
import { DEVELOPMENT } from '#mode';
import { Random } from '../../../src/core/math/index.ts';
import {
  actions,
  axis,
  axis2,
  button,
  pointer,
  RandomActions,
  ScriptedActions,
  text,
} from '../../../src/sim/input/index.ts';

const Controls = actions({ move: axis2(), fire: button(), zoom: axis(), aim: pointer(), chat: text() });
const edges = ({ down, pressed, released }) =>
  [down && 'down', pressed && 'pressed', released && 'released'].filter(Boolean).join(' ');
const play = (script, ticks) => Array.from({ length: ticks }, () => Controls.read(script.sample()));

describe('declared actions', () => {
  test('are read by name, and cannot be changed', () => {
    const input = Controls.read([1, -1, 3, 0.5, 7, 8, 'hi']);
    expect(input).toEqual({
      move: { x: 1, y: -1 },
      fire: { down: true, pressed: true, released: false },
      zoom: 0.5,
      aim: { x: 7, y: 8 },
      chat: 'hi',
    });
    for (const object of [input, input.move, input.fire, Controls.idle])
      expect(Object.isFrozen(object)).toBe(true);
  });

  test('convert by name after actions were added, removed, reordered or changed in kind', () => {
    const Old = actions({ chat: text(), gone: axis2(), zoom: button(), move: axis2() });
    const layout = JSON.parse(JSON.stringify(Old.layout));
    expect(Controls.convert(['hi', 5, 6, 3, 1, -1], layout)).toEqual([1, -1, 0, 0, 0, 0, 'hi']);
    expect(() => Controls.convert(['hi'], layout)).toThrow('[bad-action-values]');
    expect(() => Controls.convert([0], [{ name: 'a', kind: 'dial' }])).toThrow('[unknown-action-kind]');
  });

  test.each([
    [0, NaN, 'move'],
    [1, '1', 'move'],
    [2, 8, 'fire'],
    [2, 1.5, 'fire'],
    [3, Infinity, 'zoom'],
    [4, null, 'aim'],
    [6, 0, 'chat'],
    [6, 'x'.repeat(257), 'chat'],
  ])('refuse a wrong value from outside, naming the action (%#)', (at, value, name) => {
    expect(() => Controls.check(Controls.idle.with(at, value))).toThrow(
      new RegExp(`"${name}".*bad-action-value`),
    );
  });

  test('refuse a wrong shape, and turn −0 into 0', () => {
    for (const values of [null, {}, [], [...Controls.idle, 0]]) {
      expect(() => Controls.check(values)).toThrow('[bad-action-values]');
    }
    expect(Controls.check(Controls.idle.with(0, -0))).toEqual(Controls.idle);
  });

  test.runIf(DEVELOPMENT)('refuse a deadzone that leaves no travel', () => {
    expect(() => actions({ move: axis2({ deadzone: 1 }) })).toThrow('[bad-action-option]');
  });
});

describe('scripted actions', () => {
  const fire = (script, ticks) => play(script, ticks).map((input) => edges(input.fire));

  test('a hold has one press and one release', () => {
    const script = new ScriptedActions(Controls);
    expect(fire(script.hold('fire'), 2)).toEqual(['down pressed', 'down']);
    expect(fire(script.hold('fire'), 1)).toEqual(['down']);
    expect(fire(script.release('fire'), 2)).toEqual(['released', '']);
  });

  test('a press lasts one tick, and presses in neighbouring ticks each count', () => {
    const script = new ScriptedActions(Controls);
    expect(fire(script.press('fire'), 1)).toEqual(['down pressed']);
    expect(fire(script.press('fire'), 3)).toEqual(['down pressed released', 'released', '']);
  });

  test('a set value lasts one tick, then the held one returns', () => {
    const script = new ScriptedActions(Controls).hold('zoom', 1).set('zoom', 2).set('chat', 'a');
    expect(play(script, 2)).toMatchObject([
      { zoom: 2, chat: 'a' },
      { zoom: 1, chat: '' },
    ]);
  });

  test('mistakes are named', () => {
    const script = new ScriptedActions(Controls);
    expect(() => script.hold('fier')).toThrow('Did you mean "fire"? [unknown-action]');
    expect(() => script.release('toString')).toThrow('[unknown-action]');
    expect(() => script.press('move')).toThrow('[not-a-button]');
    expect(() => script.hold('move')).toThrow('[bad-action-value]');
    expect(() => script.set('fire', 1)).toThrow('[bad-action-value]');
  });
});

describe('random actions', () => {
  const run = (seed) => play(new RandomActions(Controls, new Random(seed)), 2000);

  test('repeat for a seed', () => {
    expect(run(1)).toEqual(run(1));
    expect(run(1)).not.toEqual(run(2));
  });

  test('use every action, hold things for a while, and have edges that agree', () => {
    const inputs = run(3);
    const count = (has) => inputs.filter(has).length;
    expect(count((input) => input.fire.pressed)).toBeGreaterThan(10);
    expect(count((input) => input.fire.down)).toBeGreaterThan(10 * count((input) => input.fire.pressed));
    for (const used of [
      (i) => i.move.x < 0,
      (i) => i.move.y > 0,
      (i) => i.zoom,
      (i) => i.aim.x,
      (i) => i.chat,
    ]) {
      expect(count(used)).toBeGreaterThan(10);
    }
    inputs.forEach(({ fire, move }, tick) => {
      const before = inputs[tick - 1]?.fire.down ?? false;
      expect([fire.pressed, fire.released]).toEqual([fire.down && !before, before && !fire.down]);
      expect(Math.hypot(move.x, move.y)).toBeLessThan(1 + 1e-12);
    });
  });
});
