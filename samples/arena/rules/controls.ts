import { actions, axis2, button, pointer } from 'tickwright';

export const Controls = actions({
  move: axis2({ keys: ['wasd', 'arrows'], pad: 'leftStick', touch: 'left' }),
  jump: button({ keys: ['Space'], pad: ['south', 'leftBumper'] }),
  fire: button({ mouse: 'left', pad: 'rightTrigger', touch: 'right' }),
  launch: button({ keys: ['KeyE'], mouse: 'right', pad: 'leftTrigger' }),
  /** The camera's yaw and pitch. The view turns it at once, and sets this. */
  look: pointer(),
});
