// Buttons become moves here. Nothing else reads the input, so a round is its seed and its moves.

import { actions, button, command, integer, resource, system, type Tick } from 'tickwright';
import { Round } from './state.ts';

export const Controls = actions({
  left: button({ keys: ['ArrowLeft', 'KeyA'], pad: ['dpadLeft', 'leftStickLeft'] }),
  right: button({ keys: ['ArrowRight', 'KeyD'], pad: ['dpadRight', 'leftStickRight'] }),
  lower: button({ keys: ['ArrowDown', 'KeyS'], pad: ['dpadDown', 'leftStickDown'] }),
  drop: button({ keys: ['Space'], pad: 'dpadUp' }),
  turnRight: button({ keys: ['ArrowUp', 'KeyX'], pad: 'south' }),
  turnLeft: button({ keys: ['KeyZ'], pad: 'east' }),
  hold: button({ keys: ['KeyC', 'ShiftLeft'], pad: ['leftBumper', 'rightBumper'] }),
});

export const MOVE = { left: 1, right: 2, lower: 4, drop: 8, turnRight: 16, turnLeft: 32, hold: 64 };
/** Pressed while there is no piece, these wait for the next one. */
const PATIENT = MOVE.turnRight | MOVE.turnLeft | MOVE.hold;

/** What the piece is to do in this tick, as bits of `MOVE`. */
export const Moves = resource('Moves', { bits: integer(), waiting: integer() });

/** In ticks: how long a direction is held before it repeats, and the time between repeats. */
export const USUAL_HANDLING = { delay: 10, repeat: 2 };
export const HANDLING_LIMITS = { delay: { min: 4, max: 20 }, repeat: { min: 1, max: 6 } };
export const HANDLING = {
  delay: integer(USUAL_HANDLING.delay, HANDLING_LIMITS.delay),
  repeat: integer(USUAL_HANDLING.repeat, HANDLING_LIMITS.repeat),
};
const Handling = resource('Handling', HANDLING);
const AutoShift = resource('AutoShift', { way: integer(), held: integer() });

/** A setting that changes play has to enter as input, or a replay would miss it. */
export const SetHandling = command('setHandling', HANDLING, (tick, { delay, repeat }) => {
  Object.assign(tick.write(Handling), { delay, repeat });
});

export const wants = (tick: Tick, move: keyof typeof MOVE): boolean =>
  (tick.get(Moves).bits & MOVE[move]) !== 0;

export const readControls = system('readControls', (tick) => {
  const input = tick.input(Controls);
  const moves = tick.write(Moves);
  let bits = moves.waiting | autoShift(tick) | (input.lower.down ? MOVE.lower : 0);
  for (const name of ['drop', 'turnRight', 'turnLeft', 'hold'] as const)
    if (input[name].pressed) bits |= MOVE[name];
  const { phase } = tick.get(Round);
  moves.bits = phase === 'falling' ? bits : 0;
  moves.waiting = phase === 'sweeping' ? bits & PATIENT : 0;
});

/** One step at a press, and more after the delay. Of two directions that are held, the later wins. */
function autoShift(tick: Tick): number {
  const { left, right } = tick.input(Controls);
  const { delay, repeat } = tick.get(Handling);
  const shift = tick.write(AutoShift);
  const down = (left.down ? MOVE.left : 0) | (right.down ? MOVE.right : 0);
  if (left.pressed || right.pressed) {
    shift.way = left.pressed ? MOVE.left : MOVE.right;
    shift.held = 0;
    return shift.way;
  }
  if ((down & shift.way) === 0) {
    shift.way = left.down ? MOVE.left : down;
    shift.held = 0;
    return 0;
  }
  shift.held++;
  return shift.held >= delay && (shift.held - delay) % repeat === 0 ? shift.way : 0;
}
