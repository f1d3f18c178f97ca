import { describe, expect, test } from 'vitest';
import { button } from '../../../src/sim/input/index.ts';
import { reading, rig } from './rig.ts';

describe('contexts', () => {
  test('switching one on under a held key invents no press', () => {
    const { controls, down, up, tap, watch } = rig();
    down('Enter');
    controls.enable('menu');
    expect(watch('confirm', 1)).toEqual(['']);
    up('Enter');
    tap('Enter');
    expect(watch('confirm', 2)).toEqual(['down pressed released', '']);
  });

  test('switching one off releases its buttons and drops their presses', () => {
    const { controls, down, tap, tick, watch } = rig();
    controls.enable('menu');
    down('Enter');
    tick();
    tap('Enter');
    controls.disable('menu');
    expect(watch('confirm', 2)).toEqual(['released', '']);
  });

  test('can be on for one player, and a misspelling is named', () => {
    const { controls } = rig();
    controls.enable('menu', 1);
    controls.enable('chat');
    expect([
      controls.isEnabled('menu'),
      controls.isEnabled('menu', 1),
      controls.isEnabled('chat', 2),
    ]).toEqual([false, true, true]);
    expect(() => controls.enable('meun')).toThrow('Did you mean "menu"? [unknown-context]');
  });

  test('decide, with the view, what is claimed from the page', () => {
    const { devices, controls } = rig();
    const claimed = () =>
      ['Space', 'Enter', 'mouseRight', 'text'].filter((control) => devices.claims(control));
    expect(claimed()).toEqual(['Space']);
    controls.enable('menu');
    const unclaim = devices.claim('mouseRight');
    expect(claimed()).toEqual(['Space', 'Enter', 'mouseRight']);
    unclaim();
    controls.dispose();
    expect(claimed()).toEqual([]);
  });
});

describe('dropping what is queued', () => {
  test('forgets presses, motion and text', () => {
    const { devices, controls, down, tap, tick } = rig();
    const idle = tick();
    controls.enable('chat');
    tap('KeyD');
    down('Space');
    devices.mouse.feedWheel(0, 100);
    devices.keyboard.feedDown({ code: 'KeyX', key: 'x' });
    controls.dropQueued();
    expect(tick()).toEqual(idle);
  });

  test('keeps a hold that a tick has seen, and its release', () => {
    const { controls, down, up, watch } = rig();
    down('Space');
    watch('fire', 1);
    controls.dropQueued();
    expect(watch('fire', 1)).toEqual(['down']);
    up('Space');
    controls.dropQueued();
    controls.dropQueued();
    expect(watch('fire', 2)).toEqual(['released', '']);
  });
});

describe('values set by the view', () => {
  test('replace the devices until cleared, and reach a tick even if cleared first', () => {
    const { controls, down, tick } = rig();
    down('KeyE');
    controls.set('zoom', 5);
    expect([tick().zoom, tick().zoom]).toEqual([5, 5]);
    controls.set('zoom', 6);
    controls.clear('zoom');
    expect([tick().zoom, tick().zoom]).toEqual([6, 1]);
    expect(() => controls.set('aim', { x: NaN, y: 0 })).toThrow('[bad-action-value]');
  });

  test('press a button once, however often they are repeated', () => {
    const { controls, watch } = rig();
    for (const down of [true, true, false, false, true]) controls.set('fire', down);
    expect(watch('fire', 3)).toEqual(['down pressed released', 'down pressed', 'down']);
    controls.clear('fire');
    expect(watch('fire', 1)).toEqual(['']);
  });
});

describe('rebinding', () => {
  test('replaces the controls, lets go of the old ones, and can be reset', () => {
    const { controls, down, tick, watch } = rig();
    down('Space', 'KeyF');
    tick();
    controls.bind('fire', ['KeyF']);
    expect(watch('fire', 2)).toEqual(['released', '']);
    controls.bind('move.up', ['KeyF']);
    expect(tick().move.y).toBe(1);
    controls.resetBindings('fire');
    expect(controls.bindings('fire')).toEqual(['Space', 'south', 'mouseLeft', 'touch']);
    controls.resetBindings();
    expect(controls.bindings('move.up')).toEqual(['KeyW', 'ArrowUp', 'leftStickUp', 'dpadUp', 'leftDragUp']);
    expect(() => controls.bind('move.upp', [])).toThrow('Did you mean "move.up"?');
    expect(() => controls.bind('fire', ['W'])).toThrow('[unknown-control]');
  });

  test('the press that finishes it reaches nothing else', () => {
    const { devices, controls, down, up, tick, watch } = rig();
    const idle = tick();
    controls.listen((control) => controls.bind('fire', [control]));
    down('KeyW');
    devices.keyboard.feedDown({ code: 'KeyW', repeat: true });
    devices.beginFrame();
    expect([controls.bindings('fire'), devices.pressed('KeyW'), tick()]).toEqual([['KeyW'], false, idle]);
    up('KeyW');
    down('KeyW');
    expect(watch('fire', 1)).toEqual(['down pressed']);
  });

  test("listening hears only that player's devices, and can be given up", () => {
    const { devices, controls, poll, tap } = rig();
    const heard = [];
    controls.assign(1, [devices.pad(0)]);
    controls.listen((control) => heard.push(control), 1);
    tap('KeyA');
    poll(reading());
    poll(reading([], [0, -1]));
    controls.listen((control) => heard.push(control))();
    tap('KeyB');
    expect(heard).toEqual(['leftStickUp']);
  });

  test('finds conflicts in contexts that overlap, and with players who share the device', () => {
    const keys = ['KeyX'];
    const { devices, controls } = rig({
      always: button({ keys }),
      walk: button({ keys, context: 'foot' }),
      honk: button({ keys, context: 'car' }),
    });
    controls.assign(0, [devices.keyboard]);
    controls.assign(1, [devices.keyboard], { always: { keys: ['KeyY'] } });
    controls.assign(2, [devices.pad(0)]);
    expect(controls.conflicts('walk', 'KeyX')).toEqual([
      { player: 0, binding: 'always' },
      { player: 1, binding: 'walk' },
    ]);
  });

  test('changes alone are exported, and importing skips actions that have gone', () => {
    const before = rig().controls;
    before.bind('fire', ['KeyF', 'rightTrigger'], 1);
    before.bind('zoom.positive', []);
    const saved = JSON.parse(JSON.stringify(before.exportBindings()));
    expect(saved).toEqual({
      version: 1,
      players: { 0: { 'zoom.positive': [] }, 1: { fire: ['KeyF', 'rightTrigger'] } },
    });
    const after = rig({ fire: button({ keys: ['Space'] }) }).controls;
    after.bind('fire', ['KeyZ']);
    after.importBindings(saved);
    expect([after.bindings('fire'), after.bindings('fire', 1)]).toEqual([
      ['Space'],
      ['KeyF', 'rightTrigger'],
    ]);
  });

  test.each([
    [null, 'bad-bindings'],
    [{ players: {} }, 'bad-bindings'],
    [{ version: 2 }, 'bindings-too-new'],
    [{ version: 1, players: { first: {} } }, 'bad-bindings'],
    [{ version: 1, players: { 0: { fire: 'KeyA' } } }, 'bad-bindings'],
    [{ version: 1, players: { 0: { fire: ['KeyA'], confirm: ['Entre'] } } }, 'unknown-control'],
  ])('a bad import changes nothing (%#)', (saved, code) => {
    const { controls } = rig();
    controls.bind('fire', ['KeyF']);
    expect(() => controls.importBindings(saved)).toThrow(`[${code}]`);
    expect(controls.bindings('fire')).toEqual(['KeyF']);
  });
});

describe('local players', () => {
  test('share a keyboard with different bindings', () => {
    const { devices, controls, down, tick } = rig();
    controls.assign(0, [devices.keyboard], { move: { keys: 'wasd' } });
    controls.assign(1, [devices.keyboard, devices.mouse], {
      move: { keys: 'arrows' },
      fire: { keys: ['Enter'] },
    });
    down('KeyA', 'ArrowRight', 'Enter');
    devices.mouse.feedPosition(10, 0);
    expect(tick(0)).toMatchObject({ move: { x: -1 }, fire: { pressed: false }, aim: { x: 0 } });
    expect(tick(1)).toMatchObject({ move: { x: 1 }, fire: { pressed: true }, aim: { x: 101 } });
  });

  test('join by pressing a button on a free pad, which is not their first press', () => {
    const { devices, controls, poll, watch } = rig();
    controls.assign(0, [devices.keyboard]);
    poll(reading());
    expect(controls.joiningPads()).toEqual([]);
    poll(reading(['south']));
    expect(controls.joiningPads().map((pad) => pad.slot)).toEqual([0]);
    controls.assign(1, controls.joiningPads());
    expect([controls.joiningPads(), watch('fire', 1, 0), watch('fire', 1, 1)]).toEqual([[], [''], ['']]);
    poll(reading());
    poll(reading(['south']));
    expect([watch('fire', 1, 0), watch('fire', 1, 1)]).toEqual([[''], ['down pressed']]);
  });

  test('player 0 has whatever nobody else has, and lets go of what is taken', () => {
    const { devices, controls, down, tap, watch } = rig();
    down('Space');
    watch('fire', 1);
    controls.assign(1, [devices.keyboard]);
    expect(watch('fire', 1)).toEqual(['released']);
    controls.unassign(1);
    tap('Space');
    expect([watch('fire', 1, 0), watch('fire', 1, 1)]).toEqual([['down pressed released'], ['']]);
  });
});
