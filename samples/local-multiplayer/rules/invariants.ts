// What `tickwright check` and `fuzz` hold the rules to after every tick. A build leaves them out.

import { invariant, readTiles, Transform2 } from 'tickwright';
import { content } from '#content';
import { Cat } from './cats.ts';
import { MOST_CARRIED, Mouse, SEATS } from './state.ts';

export const invariants = [
  invariant('each seated player has a mouse', (world) => {
    return world.count([Mouse]) === world.players.filter((player) => player < SEATS).length;
  }),
  invariant('no mouse is overloaded', [Mouse], ({ carried }) => carried >= 0 && carried <= MOST_CARRIED),
  invariant('only mice fit the gaps, and nobody is in a shelf', (world) => {
    const shelves = readTiles(world, content.pantry, 'Shelves');
    return [...world.all([Mouse]), ...world.all([Cat])].every((creature) => {
      const { column, row } = shelves.cellAt(world.get(creature, Transform2));
      const tile = shelves.tileAt(column, row);
      return !tile || (tile.class === 'gap' && world.has(creature, Mouse));
    });
  }),
];
