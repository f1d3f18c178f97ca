import { actions, axis, axis2, button } from 'tickwright';

export const Controls = actions({
  move: axis2({ keys: ['wasd', 'arrows'], pad: 'leftStick', touch: 'left' }),
  run: button({ keys: ['ShiftLeft', 'ShiftRight'], pad: 'east' }),
  wave: button({ keys: ['Space'], pad: 'south' }),
  clock: axis({ keys: ['KeyQ', 'KeyE'], pad: ['leftBumper', 'rightBumper'] }),
  /** The camera's yaw, which the view sets, so that "up" is away from the player. */
  bearing: axis({}),
});
