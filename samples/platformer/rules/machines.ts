// Things that move in steps. The maps name them and set their fields, as in `Shuttle.by.x`.

import { Character2, Collider2, number, sequence, Sprite, Transform2, Vec2, vec2 } from 'tickwright';
import { Fox, Opened } from './state.ts';
import { tell } from './tell.ts';

/** Goes there and back, with a rest at each end. It carries lifts and wasps alike. */
export const Shuttle = sequence(
  'Shuttle',
  {
    by: vec2({ x: 64 }),
    speed: number(40, { min: 1, unit: 'px/s' }),
    rest: number(0.6, { min: 0, unit: 's' }),
  },
  ({ repeat, wait, move, call }) =>
    repeat([
      wait((_, { rest }) => rest),
      call((tick, { by }, entity) => (tick.write(entity, Sprite).flipX = by.x <= 0)),
      move((_, { by, speed }) => ({ by, speed, easing: 'inOutSine' })),
      call((_, self) => (self.by = Vec2.scale(self.by, -1))),
    ]),
);

/** Gives way under the fox, and grows back. */
export const Crumble = sequence(
  'Crumble',
  { holds: number(0.45, { min: 0, unit: 's' }) },
  ({ repeat, until, call, race, wait, tween, together, move }) =>
    repeat([
      until((tick, _, ledge) => tick.get(tick.one([Fox]), Character2).ground === ledge),
      call((tick, _, ledge) => tell(tick, 'crumble', ledge)),
      race(
        wait((_, { holds }) => holds),
        repeat([0.44, 0.56].map((x) => tween(Sprite, { to: { pivot: { x } }, seconds: 0.04 }))),
      ),
      call((tick, _, ledge) => (tick.write(ledge, Collider2).trigger = true)),
      together(
        move({ by: { y: -24 }, seconds: 0.3, easing: 'inQuad' }),
        tween(Sprite, { to: { tint: { a: 0 }, pivot: { x: 0.5 } }, seconds: 0.3 }),
      ),
      move({ by: { y: 24 }, seconds: 1.2 }),
      tween(Sprite, { to: { tint: { a: 1 } }, seconds: 0.2 }),
      call((tick, _, ledge) => (tick.write(ledge, Collider2).trigger = false)),
    ]),
);

/** It draws back before it strikes, as a warning. */
export const Crusher = sequence(
  'Crusher',
  { drop: number(32, { min: 0, unit: 'px' }), delay: number(0, { min: 0, unit: 's' }) },
  ({ wait, repeat, move, call }) => [
    wait((_, { delay }) => delay),
    repeat([
      wait(0.7),
      move({ by: { y: 4 }, seconds: 0.25, easing: 'outQuad' }),
      move((_, { drop }) => ({ by: { y: -drop - 4 }, seconds: 0.2, easing: 'inQuad' })),
      call((tick, _, crusher) => tell(tick, 'slam', crusher, -16)),
      wait(0.35),
      move((_, { drop }) => ({ by: { y: drop }, seconds: 0.7, easing: 'inOutSine' })),
    ]),
  ],
);

const GATE_HEIGHT = 48;
const BEAT = 0.5;

/** Opens for a while, and counts that aloud. Pressing its button again starts the count afresh. */
export const Gate = sequence(
  'Gate',
  { seconds: number(5, { min: 0, unit: 's' }), left: number(), shut: number() },
  ({ call, together, repeat, on, until, move, wait }) => [
    call((tick, self, gate) => (self.shut = tick.get(gate, Transform2).y)),
    together(
      repeat([on(Opened, (_, __, self) => void (self.left = self.seconds))]),
      repeat([
        until((_, { left }) => left > 0),
        move((_, { shut }) => ({ to: { y: shut + GATE_HEIGHT }, seconds: 0.3, easing: 'outQuad' })),
        repeat(
          (_, { left }) => left > 0,
          [
            call((tick, _, gate) => tell(tick, 'tick', gate)),
            wait(BEAT),
            call((_, self) => (self.left -= BEAT)),
          ],
        ),
        move((_, { shut }) => ({ to: { y: shut }, seconds: 0.5, easing: 'inQuad' })),
        call((tick, _, gate) => tell(tick, 'slam', gate, -GATE_HEIGHT / 2)),
      ]),
    ),
  ],
);
