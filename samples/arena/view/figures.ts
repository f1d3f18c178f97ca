// Colour and idle motion, which change no play, and so cost the network nothing.
import { findInside, Quat } from 'tickwright';
import type { Frame3 } from 'tickwright/view';
import { Fighter } from '../rules/fighters.ts';
import { Pickup, Restocking } from '../rules/pickups.ts';
import { coatOf, type Me } from './look.ts';

export function dressFigures(frame: Frame3, me: Me): void {
  const { game } = frame;
  frame.eachFrame(() => {
    game.each([Fighter], ({ contender, pitch }, fighter) => {
      const hover = { y: 0.04 * Math.sin(frame.time * 3 + fighter) };
      frame.override3(fighter, {
        visible: fighter !== me.fighter,
        tint: coatOf(frame, contender),
        offset: hover,
      });
      frame.override3(findInside(game, fighter, 'head')!, { rotation: Quat.fromEuler(0.7 * pitch, 0, 0) });
    });
    game.each([Pickup], ({ gives }, pickup) =>
      frame.override3(findInside(game, pickup, 'gift')!, {
        visible: !game.has(pickup, Restocking),
        offset: { y: 0.1 * Math.sin(frame.time * 2) },
        rotation: Quat.fromEuler(gives === 'rockets' ? 1 : 0, frame.time * 1.6, 0),
      }),
    );
  });
}
