// What `tickwright check` and `fuzz` hold the rules to after every tick. A build leaves them out.

import { having, invariant, Transform2 } from 'tickwright';
import { Berry } from './props.ts';
import { Fox, Run } from './state.ts';

export const invariants = [
  invariant('there is one fox', (world) => world.count([Fox]) === 1),
  invariant('the fox is in the level', [having(Fox), Transform2], ({ x, y }) => x > 0 && y > -320),
  invariant('every berry is there or was picked', (world) => {
    const { berries, allBerries } = world.get(Run);
    return berries + world.count([Berry]) === allBerries;
  }),
];
