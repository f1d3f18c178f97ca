import type { Manifest } from '../../core/assets/index.ts';

/** A line of the author's code. */
export interface Place {
  /** As `file:line:column`, within the game's folder. */
  readonly at: string;
  /** The lines around it, numbered. */
  readonly excerpt: string;
}

/** Why an edit can't be played. */
export interface Trouble extends Partial<Place> {
  readonly message: string;
}

/** What the development server tells its pages after each change to a game. */
export interface Edit {
  /** The game's folder, which tells the games of one app apart. */
  readonly root: string;
  /** Rises with each edit. */
  readonly time: number;
  readonly troubles: readonly Trouble[];
  /** Absent while there are troubles. */
  readonly cooked?: {
    readonly fingerprint: string;
    readonly manifest: Manifest;
    /** The modules that the rules are made of. */
    readonly ruleFiles: readonly string[];
  };
}
