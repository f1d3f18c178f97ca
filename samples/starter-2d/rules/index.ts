import {
  actions,
  axis2,
  button,
  Character2,
  collide,
  Platformer,
  rules,
  system,
  teleport,
  Transform2,
  write,
} from 'tickwright';

// The game starts with the scene that tickwright.json names. `npm run edit` opens it.

export const Controls = actions({
  move: axis2({ keys: ['wasd', 'arrows'], pad: 'leftStick', touch: true }),
  jump: button({ keys: ['Space'], pad: 'south', touch: true }),
});

/** What falls below this height is put back, in pixels. */
const ABYSS = -1000;

const steer = system('steer', [write(Platformer)], (tick, hero) => {
  const { move, jump } = tick.input(Controls);
  hero.move = move.x;
  hero.jump = jump.down;
});

const rescue = system('rescue', [Transform2, write(Character2)], (tick, at, character, hero) => {
  if (at.y > ABYSS) return;
  teleport(tick, hero, { x: 0, y: 0 });
  character.velocity = { x: 0, y: 0 };
});

export default rules({
  actions: Controls,
  systems: [steer, rescue, collide],
});
