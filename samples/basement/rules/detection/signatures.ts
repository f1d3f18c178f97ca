// What the player's doings leave lying about, until it fades, is scrubbed or is noticed.

import { component, number, oneOf, string, type Cell, type Tick } from 'tickwright';
import { roomAt } from '../site/index.ts';

export const CHANNELS = ['power', 'heat', 'traffic', 'physical', 'mail', 'work', 'report'] as const;
export type Channel = (typeof CHANNELS)[number];

export const Signature = component('Signature', {
  channel: oneOf(CHANNELS),
  size: number(),
  cause: string(),
  room: string(),
  author: string(),
});

export interface Trace {
  readonly channel: Channel;
  /** 1 is faint, 10 is plain and 30 is glaring. */
  readonly size: number;
  /** What an observer would call it, as in "a new machine". */
  readonly cause: string;
  /** Where it is, for those who notice only what is in the room with them. */
  readonly cell?: Cell;
  /** The id of the observer whose word it is, if it is a report. */
  readonly author?: string;
}

/** More of the same in the same room piles up, so a habit is easier to notice than a single act. */
export function leaveSignature(tick: Tick, { channel, size, cause, cell, author = '' }: Trace): void {
  if (size <= 0) return;
  const room = (cell && roomAt(tick, cell)?.id) ?? '';
  const pile = tick.all([Signature]).find((entity) => {
    const old = tick.get(entity, Signature);
    return old.channel === channel && old.cause === cause && old.room === room && old.author === author;
  });
  if (pile) tick.write(pile, Signature).size += size;
  else tick.spawn(Signature({ channel, size, cause, room, author }));
}
