import { burstOn, shakeCamera, type Frame3 } from 'tickwright/view';
import { content } from '#content';
import { Struck } from '../rules/hero.ts';
import { FINISH, Passed, Splashed } from '../rules/race.ts';

export function showEffects(frame: Frame3) {
  burstOn(frame, Splashed, content.splash, ({ point }) => point);
  burstOn(frame, Passed, content.confetti, ({ number, point }) => ({
    ...point,
    y: point.y + 3.2,
    amount: number === FINISH ? 10 : 1.5,
  }));
  frame.subscribe(Struck, () => shakeCamera(frame, { strength: 0.02, seconds: 0.3 }));
}
