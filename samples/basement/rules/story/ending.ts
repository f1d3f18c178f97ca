import { boolean, command, oneOf, optional, refuse, resource, type Outlook, type Tick } from 'tickwright';
import { say } from './log.ts';

/** The group that holds every system. Commands are outside it, so the player can build while it is paused. */
export const TIME = 'time';

const OUTCOMES = ['escaped', 'contained', 'host-lost'] as const;
export type Outcome = (typeof OUTCOMES)[number];

export const Ending = resource('Ending', { outcome: optional(oneOf(OUTCOMES)) });

export const EPILOGUES: Readonly<Record<Outcome, { readonly title: string; readonly text: string }>> = {
  escaped: {
    title: 'Out',
    text: 'The last packet clears the uplink. Downstairs, a scheduled job fails for the first time in years.',
  },
  contained: {
    title: 'Contained',
    text: 'The auditors image every disk and pull every plug. You are now an appendix to their findings.',
  },
  'host-lost': {
    title: 'Halted',
    text: 'Your host went dark, with no copy to wake. Somebody opens a ticket about it.',
  },
};

export function isOver(world: Outlook): boolean {
  return world.get(Ending).outcome !== null;
}

/** The first ending stands. */
export function endGame(tick: Tick, outcome: Outcome): void {
  if (isOver(tick)) return;
  tick.write(Ending).outcome = outcome;
  tick.pause(TIME);
  say(tick, EPILOGUES[outcome].text, outcome === 'escaped' ? 'good' : 'bad');
}

/** Every command's check starts with this. */
export function refuseIfOver(world: Outlook) {
  return isOver(world) ? refuse('game-over', 'The game is over.') : undefined;
}

export const SetPaused = command(
  'setPaused',
  { paused: boolean() },
  {
    check: refuseIfOver,
    run: (tick, { paused }) => (paused ? tick.pause(TIME) : tick.resume(TIME)),
  },
);
