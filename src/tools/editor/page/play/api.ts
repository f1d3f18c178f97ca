import { signal, type Signal } from '@preact/signals';
import type { MountedGame } from '../../../../hosts/browser/index.ts';
import type { EntitySource } from '../../../authoring/index.ts';

export interface Play {
  readonly state: Signal<'stopped' | 'playing' | 'paused'>;
  /** The running game's entities. */
  readonly source: Signal<EntitySource | undefined>;
  /** The running game, mounted with `profile`. */
  readonly game: Signal<MountedGame | undefined>;
}

export function createPlay(): Play {
  return { state: signal('stopped'), source: signal(undefined), game: signal(undefined) };
}
