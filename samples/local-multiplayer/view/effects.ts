import { findInside } from 'tickwright';
import { burst, openAudio, shakeCamera, type Frame } from 'tickwright/view';
import { content } from '#content';
import { Cat } from '../rules/cats.ts';
import { Dazed } from '../rules/mice.ts';
import { Happened, Mouse, Round, type Happening } from '../rules/state.ts';
import { COATS, FRAME, GOLD } from './look.ts';

const PUFFS: Partial<Record<Happening, number>> = {
  join: 1,
  dash: 0.4,
  take: 0.4,
  store: 1.5,
  bump: 1,
  catch: 2,
};
const SHAKES: Partial<Record<Happening, number>> = { bump: 0.015, catch: 0.03 };

export function openEffects(frame: Frame): void {
  const audio = openAudio(frame);
  audio.playMusic(content.tiptoe);

  frame.subscribe(Happened, ({ what, player, x, y }) => {
    // On one machine everyone shares the speakers, so no sound has a place. Online, the rivals' are softer.
    const isRival = !!frame.online && player !== frame.player;
    audio.play(content.sounds, what, { volume: isRival ? 0.4 : 1 });
    const tint = what === 'take' || what === 'store' ? GOLD : COATS[player]!.color;
    if (PUFFS[what]) burst(frame, content.puff, { x, y, tint, amount: PUFFS[what], layer: 3 });
    if (SHAKES[what] && !isRival)
      shakeCamera(frame, { strength: SHAKES[what], player: frame.online ? 0 : player });
  });
  frame.subscribe(
    (game) => game.get(Round),
    ({ phase, seconds }) => {
      if (phase === 'over') audio.play(content.sounds, 'store', { pitch: 0.5 });
      else if (phase !== 'waiting' && seconds <= 5) audio.play(content.sounds, 'count');
    },
  );

  frame.eachFrame(() => {
    frame.game.each([Mouse], ({ carried }, mouse) => {
      frame.override(findInside(frame.game, mouse, 'load')!, {
        visible: carried > 0,
        frame: FRAME.load + Math.max(0, carried - 1),
      });
      if (frame.game.has(mouse, Dazed)) frame.override(mouse, { turn: 0.25 * Math.sin(frame.time * 24) });
    });
    frame.game.each([Cat], ({ mood }, cat) =>
      frame.override(findInside(frame.game, cat, 'alarm')!, { visible: mood === 'chasing' }),
    );
  });
}
