import { actions, axis, axis2, button } from 'tickwright';

export const Controls = actions({
  move: axis2({ keys: ['wasd', 'arrows'], pad: 'leftStick', touch: 'left' }),
  jump: button({ keys: ['Space'], pad: 'south' }),
  throw: button({ keys: ['KeyF'], pad: 'west' }),
  dive: button({ keys: ['KeyE'], pad: 'east' }),
  restart: button({ keys: ['KeyR'], pad: 'north' }),
  /** The camera's yaw, which the view sets, so that "up" is away from the player. */
  bearing: axis({}),
});
