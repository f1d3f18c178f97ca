import { describe, expect, test } from 'vitest';
import { Random } from '../../../src/core/math/index.ts';
import { rig } from './rig.ts';

describe('presses', () => {
  test('a press and a release within one frame are both reported, to the view and to the tick', () => {
    const { devices, tap, watch } = rig();
    tap('Space');
    devices.beginFrame();
    expect([devices.pressed('Space'), devices.released('Space'), devices.down('Space')]).toEqual([
      true,
      true,
      false,
    ]);
    devices.beginFrame();
    expect([devices.pressed('Space'), devices.released('Space')]).toEqual([false, false]);
    expect(watch('fire', 2)).toEqual(['down pressed released', '']);
  });

  test('two quick taps between ticks stay two', () => {
    const { tap, watch } = rig();
    tap('Space');
    tap('Space');
    expect(watch('fire', 3)).toEqual(['down pressed released', 'down pressed released', '']);
  });

  test('each press reaches exactly one tick, whether a frame runs none or several', () => {
    const { devices, down, up, tick } = rig();
    const random = new Random(8);
    const inputs = [];
    let changes = 0;
    for (let frame = 0; frame < 500; frame++) {
      for (let n = random.integer(0, 2); n > 0; n--) (changes++ % 2 ? up : down)('Space');
      devices.beginFrame();
      for (let n = random.pick([0, 0, 1, 5]); n > 0; n--) inputs.push(tick().fire);
    }
    up('Space');
    for (let n = 0; n < 20; n++) inputs.push(tick().fire);
    expect(inputs.filter((fire) => fire.pressed)).toHaveLength(Math.ceil(changes / 2));
    expect(inputs.filter((fire) => fire.released)).toHaveLength(Math.ceil(changes / 2));
  });

  test('a button stays down until the last of its controls comes up', () => {
    const { devices, down, up, watch } = rig();
    down('Space');
    devices.mouse.feedButton('mouseLeft', true);
    up('Space');
    expect(watch('fire', 2)).toEqual(['down pressed', 'down']);
    devices.mouse.feedButton('mouseLeft', false);
    expect(watch('fire', 1)).toEqual(['released']);
  });

  test('key repeat is no press', () => {
    const { devices, down, watch } = rig();
    down('Space');
    devices.keyboard.feedDown({ code: 'Space', repeat: true });
    expect(watch('fire', 2)).toEqual(['down pressed', 'down']);
  });

  test('losing focus releases everything, and regaining it invents no press', () => {
    const { devices, down, up, tick, watch } = rig();
    down('Space', 'KeyW');
    tick();
    devices.releaseAll();
    expect(tick()).toMatchObject({ fire: { down: false, released: true }, move: { y: 0 } });
    for (const code of ['Space', 'KeyW']) devices.keyboard.feedDown({ code, repeat: true });
    expect(tick()).toMatchObject({ fire: { down: false, pressed: false }, move: { y: 1 } });
    up('Space');
    expect(watch('fire', 1)).toEqual(['']);
  });

  test('keys whose release Meta hides come up with it, and count again when struck again', () => {
    const { devices, down, up, watch } = rig();
    down('ShiftLeft', 'MetaLeft', 'Space', 'Space');
    up('MetaLeft');
    expect(watch('fire', 3)).toEqual(['down pressed released', 'down pressed released', '']);
    expect(devices.down('ShiftLeft')).toBe(true);
  });
});

describe('directions', () => {
  test('follow the position of a key, not its letter', () => {
    const { devices, tick } = rig();
    devices.keyboard.feedDown({ code: 'KeyW', key: 'z' });
    expect(tick().move).toEqual({ x: 0, y: 1 });
  });

  test('are no faster on a diagonal or with two sets of keys, and opposites cancel', () => {
    const { down, tick } = rig();
    down('KeyA', 'ArrowLeft');
    expect(tick().move).toEqual({ x: -1, y: 0 });
    down('KeyS');
    expect(tick().move).toEqual({ x: expect.closeTo(-Math.SQRT1_2), y: expect.closeTo(-Math.SQRT1_2) });
    down('KeyD');
    expect(tick().move).toEqual({ x: 0, y: -1 });
  });

  test('a tap between ticks moves for one tick', () => {
    const { tap, tick } = rig();
    tap('KeyQ');
    expect([tick().zoom, tick().zoom]).toEqual([-1, 0]);
  });
});

describe('typed text', () => {
  test.each([
    ['a capital', { key: 'A' }, 'A'],
    ['a repeat', { key: 'a', repeat: true }, 'a'],
    ['an astral character', { key: '𐐀' }, '𐐀'],
    ['a key that types two letters', { key: 'لا' }, 'لا'],
    ['AltGr', { key: '@', altGraph: true }, '@'],
    ['AltGr reported as Ctrl with Alt', { key: '€', ctrlKey: true, altKey: true }, '€'],
    ['Option', { key: 'ß', altKey: true }, 'ß'],
    ['a dead key', { key: 'Dead' }, ''],
    ['a named key', { key: 'F1' }, ''],
    ['composition', { key: 'k', isComposing: true }, ''],
    ['a Ctrl shortcut', { key: 'c', ctrlKey: true }, ''],
    ['a Meta shortcut', { key: 'c', metaKey: true }, ''],
    ['an Alt shortcut', { key: 'd', altKey: true }, ''],
  ])('%s', (_, stroke, typed) => {
    const { devices, controls, tick } = rig();
    controls.enable('chat');
    devices.keyboard.feedDown({ code: 'KeyK', ...stroke });
    devices.beginFrame();
    expect([devices.keyboard.text, tick().chat, tick().chat]).toEqual([typed, typed, '']);
  });

  test('that is too long for a tick carries over, with no character cut in half', () => {
    const { controls, tick } = rig();
    controls.enable('chat');
    controls.set('chat', 'x'.repeat(255));
    controls.set('chat', '😀!');
    expect([tick().chat, tick().chat]).toEqual(['x'.repeat(255), '😀!']);
  });
});
