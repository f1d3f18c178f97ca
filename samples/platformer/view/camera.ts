import { readLevel } from 'tickwright';
import { followCamera2, type Frame } from 'tickwright/view';
import { LEVELS } from '../rules/levels.ts';
import { Began, Fox, Run } from '../rules/state.ts';

export function openCamera(frame: Frame): void {
  const camera = followCamera2(frame, () => frame.game.first([Fox]), {
    // High enough that an ordinary jump leaves the horizon still.
    deadZone: { width: 16, height: 44 },
    lookAhead: { x: 0.55 },
    offset: { y: 12 },
    lag: 0.18,
  });
  const enterLevel = (): void => {
    const { width, height } = readLevel(frame, LEVELS[frame.game.get(Run).level]!);
    camera.bounds = { x: 0, y: -height, width, height };
    camera.snap();
  };
  enterLevel();
  frame.subscribe(Began, enterLevel);
}
