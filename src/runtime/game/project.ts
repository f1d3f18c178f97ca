import type { Manifest } from '../../core/assets/index.ts';
import { Playback, type Replay } from '../../sim/replay/index.ts';
import type { Rules, SimulationOptions } from '../../sim/simulation/index.ts';

/** A game's folder, loaded. The cooker writes the module that `#project` names, which exports one. */
export interface Project<R extends Rules = Rules, View = unknown> {
  /** Durable: it scopes replays, and what players store. */
  readonly id: string;
  readonly name: string;
  readonly tickRate: number;
  /** Of all the code and content that can affect play. */
  readonly fingerprint: string;
  readonly rules: R;
  /** Loaded only by hosts that show the game. */
  readonly view?: () => Promise<View>;
  readonly manifest: Manifest;
  /** The text of each `data` file that is in no bundle, so that the rules can start at once. */
  readonly data?: Readonly<Record<string, string>>;
  /** The address of each of the manifest's files. */
  readonly files: Readonly<Record<string, string>>;
}

/** Opens a recording of this project, ready to play or to seek in. */
export function playbackOf(
  { rules, id, fingerprint }: Project,
  replay: Replay,
  options?: SimulationOptions,
): Playback {
  return new Playback(rules, replay, { project: id, fingerprint }, options);
}
