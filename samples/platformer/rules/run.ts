// One attempt at a level: its start, its clock, and the trail from which the view makes a ghost.

import {
  Collider2,
  command,
  inScene,
  integer,
  readLevel,
  Sprite,
  switchScene,
  system,
  Transform2,
  type Tick,
} from 'tickwright';
import { LEVELS } from './levels.ts';
import { Berry } from './props.ts';
import { Began, Fox, Run, Trail, TRAIL } from './state.ts';

export const LEVEL = integer(0, { min: 0, max: LEVELS.length - 1 });
/** The walls at a level's ends reach this far above and below it. */
const MARGIN = 256;

export const Play = command('play', { level: LEVEL }, (tick, { level }) => begin(tick, level));

export function begin(tick: Tick, level: number): void {
  const map = LEVELS[level]!;
  switchScene(tick, map);
  tick.reset(Run);
  Object.assign(tick.write(Run), { level, allBerries: tick.count([Berry]) });

  const fox = tick.one([Fox]);
  const { x, y } = tick.get(fox, Transform2);
  tick.write(fox, Fox).checkpoint = { x, y };

  const { width, height } = readLevel(tick, map);
  const wall = Collider2({ width: 16, height: height + 2 * MARGIN });
  for (const x of [-8, width + 8]) tick.spawn(Transform2({ x, y: -height / 2 }), wall, inScene(tick, map));
  tick.emit(Began);
}

export const clock = system('clock', [Fox, Transform2, Sprite], (tick, _, { x, y }, { frame, flipX }) => {
  if (tick.get(Run).phase !== 'running') return;
  const step = tick.write(Run).ticks++ / TRAIL.every;
  if (Number.isInteger(step) && step < TRAIL.steps)
    tick.write(Trail).steps.set([Math.round(x), Math.round(y), flipX ? ~frame : frame], step * TRAIL.stride);
});
