// Coyote time, the jump buffer and the variable jump are `Platformer`'s. Its numbers are in content/prefabs/fox.prefab.json.

import {
  actions,
  axis,
  button,
  Character2,
  ContactBegan,
  having,
  hitStop,
  onContact,
  onlyInactive,
  Platformer,
  play,
  readLevel,
  sequence,
  Sprite,
  system,
  teleport,
  Transform2,
  without,
  write,
  type Entity,
  type Tick,
} from 'tickwright';
import { LEVELS } from './levels.ts';
import { Foe, Fox, Helpless, Run } from './state.ts';
import { tell } from './tell.ts';

export const Controls = actions({
  move: axis({
    keys: [
      ['ArrowLeft', 'ArrowRight'],
      ['KeyA', 'KeyD'],
    ],
    pad: [
      ['leftStickLeft', 'leftStickRight'],
      ['dpadLeft', 'dpadRight'],
    ],
  }),
  jump: button({ keys: ['Space', 'ArrowUp', 'KeyW', 'KeyZ'], pad: 'south' }),
  drop: button({ keys: ['ArrowDown', 'KeyS'], pad: ['dpadDown', 'leftStickDown'] }),
});

export const steer = system('steer', [having(Fox), write(Platformer)], (tick, legs, fox) => {
  const { move, jump, drop } = tick.input(Controls);
  const able = !tick.has(fox, Helpless);
  legs.move = able ? move : 0;
  legs.jump = able && jump.down;
  legs.drop = able && drop.down;
  if (tick.get(Run).phase === 'ready' && (move !== 0 || jump.down)) tick.write(Run).phase = 'running';
});

/** Throws the fox up to that height. If the flight is `cut`, it is lower unless jump is held, as a jump is. */
export function launch(tick: Tick, fox: Entity, height: number, { cut }: { cut: boolean }): void {
  const legs = tick.write(fox, Platformer);
  tick.write(fox, Character2).velocity.y = (2 * Math.sqrt(legs.jumpHeight * height)) / legs.riseTime;
  legs.jumping = cut;
}

export function hurt(tick: Tick, fox: Entity): void {
  if (tick.has(fox, Helpless)) return;
  tick.add(fox, Helpless, Falling);
  tick.write(Run).falls++;
  tell(tick, 'hurt', fox, 8);
  hitStop(tick, 0.15);
}

const HANGING = { velocity: { x: 0, y: 0 }, gravityScale: 0 };

const Falling = sequence('Falling', {}, ({ call, tween, wait }) => [
  call((tick, _, fox) => Object.assign(tick.write(fox, Character2), HANGING)),
  tween(Sprite, { to: { tint: { a: 0 } }, seconds: 0.25 }),
  wait(0.2),
  call((tick, _, fox) => {
    teleport(tick, fox, tick.get(fox, Fox).checkpoint);
    tick.write(fox, Character2).gravityScale = 1;
    // Some gaps can only be crossed by bouncing on a wasp.
    for (const foe of tick.all([Foe, onlyInactive])) tick.setActive(foe, true);
    tell(tick, 'return', fox, 8);
  }),
  tween(Sprite, { to: { tint: { a: 1 } }, seconds: 0.15 }),
  call((tick, _, fox) => tick.remove(fox, Helpless)),
]);

export const mortality = [
  // Thorns and water have this tag from their layer in the map, and crushers from their prefab.
  onContact('touchDeadly', ContactBegan, Fox, 'deadly', hurt),
  system('loseFox', [having(Fox), Character2, Transform2, without(Helpless)], (tick, body, at, fox) => {
    if (body.crushed || at.y < -readLevel(tick, LEVELS[tick.get(Run).level]!).height) hurt(tick, fox);
  }),
  Falling,
];

export const pose = system(
  'pose',
  [having(Fox), Character2, Platformer],
  (tick, { grounded, velocity }, { move }, fox) => {
    if (move !== 0) tick.write(fox, Sprite).flipX = move < 0;
    if (tick.has(fox, Falling)) play(tick, fox, 'hurt');
    else if (!grounded) play(tick, fox, velocity.y > 0 ? 'rise' : 'fall');
    else if (tick.get(Run).phase === 'finished') play(tick, fox, 'cheer');
    else play(tick, fox, Math.abs(velocity.x) > 10 ? 'run' : 'idle');
  },
);
