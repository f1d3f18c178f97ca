// What panels and plug-ins know of the running game.

import type { ReadonlySignal, Signal } from '@preact/signals';
import type { MountedGame } from '../../../../hosts/browser/index.ts';
import type { Replay } from '../../../../sim/replay/index.ts';
import type { EntitySource } from '../../../authoring/index.ts';

/** A field of the running game. */
export interface PlottedField {
  /** Its path in `source`, or null for a resource. */
  readonly entity: string | null;
  readonly component: string;
  readonly field: readonly (string | number)[];
}

export interface PlayOptions {
  /** The project path of a scene to play, in place of those that the game starts with. */
  readonly scene?: string;
  /** Opens it, paused at its start. */
  readonly replay?: Replay;
}

export interface Play {
  /** `playing` takes the player's input, and `replaying` runs on what was recorded. */
  readonly state: ReadonlySignal<'stopped' | 'playing' | 'replaying' | 'paused'>;
  /** The running game's entities. */
  readonly source: ReadonlySignal<EntitySource | undefined>;
  /** The running game, mounted with `profile`. */
  readonly game: ReadonlySignal<MountedGame | undefined>;
  /** Whether the viewport's camera looks at the game, in place of its own. */
  readonly free: Signal<boolean>;

  /** Starts from the documents as they are, saved or not. */
  start(options?: PlayOptions): Promise<void>;
  stop(): void;
  pause(): void;
  /** Plays on from this tick, and forgets any later ones. */
  resume(): void;
  /** Runs on with the recorded input, and pauses at its end. */
  replay(): void;
  /** Pauses, and goes a tick on: a recorded one if there is any. */
  step(): void;
  /** Pauses, and goes to the state after that many of the run's ticks. */
  seek(position: number): void;
  /** Gives the field a lane in the timeline. */
  plot(field: PlottedField): void;
}
