import { attachDevices } from '../../../src/view/devices/browser/index.ts';
import { edges, reading, rig } from './rig.ts';

const games = [];
const prevented = [];

/** Two canvases of 200 × 100 pixels side by side, and a text field below them. */
export function mount(options) {
  document.body.innerHTML = '<canvas width=200 height=100></canvas>'.repeat(2) + '<br><input>';
  document.querySelectorAll('canvas').forEach((canvas, index) => {
    const game = rig();
    games.push({ ...game, attached: attachDevices(canvas, game.devices, index ? {} : options) });
  });
  for (const type of ['keydown', 'wheel', 'contextmenu']) {
    addEventListener(type, (event) => event.defaultPrevented && prevented.push(event.code ?? type));
  }
}

/** Runs a frame with one tick in each game. */
export async function frame() {
  await new Promise(requestAnimationFrame);
  return games.map(({ attached, tick, devices }) => {
    attached.beginFrame();
    const input = tick();
    const { mouse, touch, keyboard } = devices;
    const buttons = ['mouseLeft', 'mouseRight'].filter(
      (button) => mouse.down(button) || mouse.pressed(button),
    );
    return {
      ...input,
      fire: edges(input.fire),
      buttons,
      fingers: touch.fingers.length,
      typed: keyboard.text,
    };
  });
}

export const takePrevented = () => prevented.splice(0);
export function holdOnPad(held) {
  const isNew = !navigator.getGamepads().some(Boolean);
  navigator.getGamepads = () => [reading(held)];
  if (isNew) dispatchEvent(new Event('gamepadconnected'));
}
export const requestLock = () => games[0].devices.mouse.requestLock();
export const lock = () => games[0].devices.mouse.lock;
export const dispose = () => games.forEach(({ attached }) => attached.dispose());
