// What `tickwright check` and `fuzz` hold the rules to after every tick. A build leaves them out.

import { invariant } from 'tickwright';
import { LOCK_DELAY, MAX_RESETS } from './falling.ts';
import { PREVIEWS } from './queue.ts';
import { isUnderWay, Piece, Queue, Round, Score, Well } from './state.ts';
import { fits, fullRows, WIDTH } from './well.ts';

export const invariants = [
  invariant('the falling piece overlaps nothing', (world) => {
    return world.get(Round).phase !== 'falling' || fits(world.get(Well).grid, world.get(Piece));
  }),
  invariant('every cell is in the well or was swept', (world) => {
    const { grid, pieces } = world.get(Well);
    const swept = world.get(Score).lines - fullRows(grid).length;
    return grid.filter((mark) => mark !== 0).length + swept * WIDTH === pieces * 4;
  }),
  invariant('no row stays full', (world) => {
    return world.get(Round).phase === 'sweeping' || fullRows(world.get(Well).grid).length === 0;
  }),
  invariant('a piece cannot rest for ever', (world) => {
    const { rested, resets } = world.get(Piece);
    return rested <= LOCK_DELAY && resets <= MAX_RESETS;
  }),
  invariant('the preview is full', (world) => {
    return !isUnderWay(world.get(Round)) || world.get(Queue).next.length >= PREVIEWS;
  }),
];
