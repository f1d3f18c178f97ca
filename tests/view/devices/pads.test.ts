import { describe, expect, test } from 'vitest';
import { axis, axis2 } from '../../../src/sim/input/index.ts';
import { reading, rig } from './rig.ts';

const pad = (id, index, held = []) => reading(held, [], { id, index });
const slots = (devices) => devices.pads.map(({ connected, id }) => (connected ? id : '-')).join('');

describe('plugging in', () => {
  test('with a button held invents neither a press nor a release', () => {
    const { devices, poll, watch } = rig();
    for (const held of [['south'], ['south'], []]) {
      poll(reading(held));
      expect([devices.pressed('south'), devices.released('south'), ...watch('fire', 1)]).toEqual([
        false,
        false,
        '',
      ]);
    }
    poll(reading(['south']));
    expect(watch('fire', 1)).toEqual(['down pressed']);
  });

  test('a pad is idle while another game has the focus, and invents no press on its return', () => {
    const { devices, poll, tick } = rig();
    poll(reading());
    devices.feedPads([reading(['south'], [1, 0])], false);
    expect(tick()).toMatchObject({ fire: { down: false }, move: { x: 0 } });
    poll(reading(['south'], [1, 0]));
    expect(tick()).toMatchObject({ fire: { pressed: false }, move: { x: 1 } });
  });

  test('unplugging releases what was held', () => {
    const { poll, tick } = rig();
    poll(reading());
    poll(reading(['south'], [1, 0]));
    tick();
    poll(null);
    expect(tick()).toMatchObject({ fire: { down: false, released: true }, move: { x: 0 } });
  });

  test('pads keep their slots when others leave, and when they return in another order', () => {
    const { devices, poll } = rig();
    poll(pad('A', 0), pad('B', 1));
    poll(null, pad('B', 1));
    expect(slots(devices)).toBe('-B');
    poll();
    poll(pad('B', 0));
    expect(slots(devices)).toBe('-B');
    poll(pad('B', 0), pad('C', 1), pad('A', 2));
    expect(slots(devices)).toBe('ABC');
  });

  test('a pad swapped between two polls takes over the slot, without a press', () => {
    const { devices, poll, watch } = rig();
    poll(pad('A', 0), pad('B', 1));
    poll(pad('C', 0, ['south']), pad('B', 1));
    expect([slots(devices), ...watch('fire', 1)]).toEqual(['CB', '']);
  });

  test('pads of one model are told apart', () => {
    const { devices, poll } = rig();
    poll(pad('A', 0), pad('A', 1));
    poll();
    poll(null, pad('A', 1, ['east']));
    expect([slots(devices), devices.pad(1).down('east')]).toEqual(['-A', true]);
  });

  test('an unusual pad reads as idle where it has nothing known', () => {
    const { devices, poll } = rig();
    poll({ id: 'Wheel', index: 3, mapping: '', buttons: [], axes: [NaN, 0, -1, -1] });
    expect(['south', 'leftStickLeft', 'rightStickUp'].map((name) => devices.value(name))).toEqual([0, 0, 0]);
  });
});

describe('sticks', () => {
  test('have a radial deadzone, rescaled, with Y up', () => {
    const { poll, tick } = rig();
    const move = (...axes) => (poll(reading([], axes)), tick().move);
    expect(move(0.14, 0.14)).toEqual({ x: 0, y: 0 });
    expect(move(0.18, 0.18).x).toBeGreaterThan(0);
    expect(move(0.36, -0.48)).toEqual({ x: expect.closeTo(0.3), y: expect.closeTo(0.4) });
    expect(Math.hypot(...Object.values(move(1, 1)))).toBeCloseTo(1);
  });

  test('do not bend the keys with their drift', () => {
    const { poll, down, tick } = rig();
    poll(reading([], [0.1, 0]));
    down('KeyW');
    expect(tick().move).toEqual({ x: 0, y: 1 });
  });

  test('feed an axis, as triggers do', () => {
    const { poll, tick } = rig({
      x: axis({ pad: 'rightStickX', deadzone: 0 }),
      y: axis({ pad: 'rightStickY', deadzone: 0 }),
      pedals: axis({ pad: ['leftTrigger', 'rightTrigger'], deadzone: 0 }),
    });
    poll(reading());
    poll(reading({ leftTrigger: 0.75, rightTrigger: 0.25 }, [0, 0, -0.6, -0.3]));
    expect(tick()).toEqual({ x: expect.closeTo(-0.6), y: expect.closeTo(0.3), pedals: -0.5 });
  });

  test('press once as they tremble at the threshold', () => {
    const { devices, poll } = rig();
    const presses = [0, 0.52, 0.48, 0.52, 0.1, 0.52].map((x) => {
      poll(reading([], [x, 0]));
      return +devices.pressed('leftStickRight');
    });
    expect(presses).toEqual([0, 1, 0, 0, 0, 1]);
  });

  test.each([
    [4, [40, 50, 60, 40, 30, 178, -178], [0, 0, 90, 90, 0, 180, 180]],
    [8, [20, 26, 32, 20, 10, -130], [0, 0, 45, 45, 0, -135]],
  ])('snap to %d directions, and stay in one near its border', (directions, angles, snapped) => {
    const { poll, tick } = rig({ step: axis2({ pad: 'leftStick', directions }) });
    const seen = angles.map((angle) => {
      poll(reading([], [0.9 * Math.cos((angle * Math.PI) / 180), -0.9 * Math.sin((angle * Math.PI) / 180)]));
      const { x, y } = tick().step;
      expect(Math.hypot(x, y)).toBeCloseTo(1, 12);
      return (Math.atan2(y, x) * 180) / Math.PI;
    });
    expect(seen).toEqual(snapped);
  });

  test('with four directions, the latest key wins', () => {
    const { down, up, tick } = rig({
      step: axis2({ keys: { up: 'KeyI', down: 'KeyK', left: 'KeyJ', right: 'KeyL' }, directions: 4 }),
    });
    down('KeyI');
    tick();
    down('KeyL');
    expect([tick().step, tick().step]).toEqual([
      { x: 1, y: 0 },
      { x: 1, y: 0 },
    ]);
    up('KeyL');
    expect(tick().step).toEqual({ x: 0, y: 1 });
  });
});
