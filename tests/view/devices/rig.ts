import { actions, axis, axis2, button, PAD_BUTTONS, pointer, text } from '../../../src/sim/input/index.ts';
import { ActionMap, Devices } from '../../../src/view/devices/index.ts';

export const SPEC = {
  move: axis2({ keys: ['wasd', 'arrows'], pad: ['leftStick', 'dpad'], touch: 'left' }),
  look: axis2({ mouse: true, sensitivity: 0.5 }),
  fire: button({ keys: ['Space'], pad: 'south', mouse: 'left', touch: true }),
  zoom: axis({ wheel: true, keys: ['KeyQ', 'KeyE'], pad: 'rightTrigger' }),
  aim: pointer(),
  chat: text({ context: 'chat' }),
  confirm: button({ keys: ['Enter'], context: 'menu' }),
};

export const edges = (input) => ['down', 'pressed', 'released'].filter((edge) => input[edge]).join(' ');

/** What `getGamepads` would report for a pad with these buttons held. `held` may also give their values. */
export function reading(held = [], axes = [], { id = 'Acme', index = 0, mapping = 'standard' } = {}) {
  const valueOf = (name) => (Array.isArray(held) ? +held.includes(name) : (held[name] ?? 0));
  return { id, index, mapping, axes, buttons: PAD_BUTTONS.map((name) => ({ value: valueOf(name) })) };
}

/** Headless devices and an action map whose world is in tenths of a pixel, with Y up. */
export function rig(spec = SPEC) {
  const declared = actions(spec);
  const devices = new Devices();
  const controls = new ActionMap(declared, devices, (x, y, player, out) => {
    out.x = x / 10 + player * 100;
    out.y = -y / 10;
  });
  const down = (...codes) => codes.forEach((code) => devices.keyboard.feedDown({ code }));
  const up = (...codes) => codes.forEach((code) => devices.keyboard.feedUp(code));
  const tick = (player) => declared.read(controls.sample(player));
  return {
    devices,
    controls,
    down,
    up,
    tick,
    tap: (code) => [down(code), up(code)],
    /** The edges of one button over the next ticks. */
    watch: (name, ticks, player = 0) => Array.from({ length: ticks }, () => edges(tick(player)[name])),
    poll(...readings) {
      devices.feedPads(readings);
      devices.beginFrame();
    },
  };
}
