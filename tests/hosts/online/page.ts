import { mount } from '../../../src/hosts/browser/index.ts';
import { Pawn, pawns, Sign } from './pawns.ts';

export { listRooms } from '../../../src/hosts/browser/index.ts';

let game;

export function join(options) {
  const box = document.body.appendChild(document.createElement('div'));
  box.style.cssText = 'width:64px;height:32px';
  game = mount(box, pawns(), { join: options, backend: 'webgl2', onError() {} });
  const first = game.online.status;
  return game.ready.then(
    () => ({ first, player: game.online.player, pawns: game.world.count([Pawn]) }),
    ({ reason }) => ({ first, refusal: reason }),
  );
}

export function hurry() {
  try {
    game.speed = 2;
  } catch ({ code }) {
    return code;
  }
}

/** A hidden tab gets no frames. */
export async function signUnseen() {
  const request = requestAnimationFrame;
  window.requestAnimationFrame = () => 0;
  await new Promise((resolve) => request(resolve));
  return game.send(Sign);
}

export const dispose = () => game.dispose();
