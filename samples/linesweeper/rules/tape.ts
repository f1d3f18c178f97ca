import { system } from 'tickwright';
import { Moves } from './controls.ts';
import { Round, Tape } from './state.ts';

/** A change is one integer: the round's age, above the bits of the moves from then on. */
const MOVE_BITS = 7;
const movesOf = (change = 0): number => change & ((1 << MOVE_BITS) - 1);

/** Notes the player's moves, or, while a round is watched, puts the noted ones in their place. */
export const runTape = system('runTape', (tick) => {
  const { age, watching } = tick.get(Round);
  const { changes, position } = tick.get(Tape);
  const moves = tick.write(Moves);
  if (watching) {
    const due = position < changes.length && changes[position]! >> MOVE_BITS === age;
    moves.bits = movesOf(changes[due ? tick.write(Tape).position++ : position - 1]);
  } else if (moves.bits !== movesOf(changes.at(-1))) {
    tick.write(Tape).changes.push((age << MOVE_BITS) | moves.bits);
  }
});
