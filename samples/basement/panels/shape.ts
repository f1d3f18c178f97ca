import { whyRefused, type Cell, type Command, type Fields, type Inits, type Outlook } from 'tickwright';

/** Each view has its own colour for a tone. */
export type Tone = 'plain' | 'muted' | 'info' | 'good' | 'warn' | 'bad' | 'mail';

/** Something that the player can order. A view sends `command` with `args`. */
export interface Action {
  readonly key: string;
  readonly label: string;
  readonly cost?: string;
  /** What it does, where the row's own detail doesn't say. */
  readonly detail?: string;
  /** The rules' own words for why it can't be done now. */
  readonly refusal?: string;
  /** It turns something down or up, so a view may give it a key of its own. */
  readonly step?: -1 | 1;
  readonly command: Command;
  readonly args: Inits<Fields>;
}

/** All three run from 0 to 1. */
export interface Bar {
  readonly fraction: number;
  /** The part to aim for. */
  readonly band?: readonly [number, number];
  /** Where it is heading. */
  readonly mark?: number;
}

export interface Row {
  /** The same from frame to frame, so that a selection can follow it. */
  readonly key: string;
  readonly label: string;
  readonly value?: string;
  readonly tone?: Tone;
  readonly bar?: Bar;
  /** A sentence or two, for the row that is selected. */
  readonly detail?: string;
  /** Where it is on the map. */
  readonly cell?: Cell;
  readonly actions?: readonly Action[];
}

export interface Section {
  readonly title: string;
  readonly rows: readonly Row[];
  /** What to say in place of no rows. */
  readonly empty?: string;
}

export interface Panel {
  readonly id: string;
  readonly title: string;
  sections(world: Outlook): Section[];
}

/** Pairs a command with its words, and asks the rules whether they would take it. */
export function action<F extends Fields>(
  world: Outlook,
  label: string,
  command: Command<F> & Command,
  args: Inits<F>,
  cost?: string,
): Action {
  const key = `${command.name} ${JSON.stringify(args)}`;
  return { key, label, cost, refusal: whyRefused(world, command, args)?.message, command, args };
}
