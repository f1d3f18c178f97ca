import { fail, suggest } from '../../core/errors/index.ts';
import type { Log } from '../../core/log/index.ts';
import type { Fields } from '../../core/schema/index.ts';
import type { Playback } from '../../sim/replay/index.ts';
import type { StartOptions } from '../../sim/simulation/index.ts';
import type { AssetGroup, JoinOptions } from '../../view/screens/index.ts';
import type { LinkOptions } from '../online/index.ts';

export const BACKENDS = ['webgpu', 'webgl2'] as const;
export type BrowserBackend = (typeof BACKENDS)[number];

/** How `mount` starts a game, and what it shows it with. */
export interface MountOptions<Setup extends Fields = Fields> extends StartOptions<Setup>, LinkOptions {
  /** By default it differs every time. A recording keeps it. */
  readonly seed?: number | string;
  /** Plays in a room on a server. A `page` that a server gave joins by itself, unless this is false. */
  readonly join?: JoinOptions<Setup> | false;
  /** The server that `join` and the game's own menu use where they name none. */
  readonly server?: string;
  /** With false, nothing is shown over the canvas about connecting, a refusal or a lost connection. */
  readonly notices?: boolean;
  /** By default WebGPU where it works, and WebGL2 otherwise. */
  readonly backend?: BrowserBackend;
  /** Lets the page show through a background that isn't opaque. */
  readonly translucent?: boolean;
  /** Starts with no ticks running. Frames are still drawn. */
  readonly paused?: boolean;
  /** Nothing runs or is drawn except by `step`, so every picture can be had again. */
  readonly manual?: boolean;
  /** Records from the first tick, for `recording()`. */
  readonly record?: boolean;
  /** Plays this, from `playbackOf`, in place of the player's input. */
  readonly playback?: Playback;
  /** Keeps a `profiler`. A shipping build has none. */
  readonly profile?: boolean;
  /** Puts columns in shared memory, where the page is isolated enough to have any. Column jobs make it the default. */
  readonly shared?: boolean;
  /** Threads for the game's jobs. The default is one fewer than the cores, from 1 to 4. */
  readonly workers?: number;
  /** Milliseconds of a frame that may go to decoding a bundle's files, unless the game waits for them. The default is 2. */
  readonly decodeBudget?: number;
  /** Takes the engine's warnings, which by default go to the console. */
  readonly log?: Log;
  /** Hears how the first load is going, for a loading bar. */
  readonly onProgress?: (progress: AssetGroup) => void;
  /** Hears what stopped the game, or holds it. By default it is reported as an uncaught exception. */
  readonly onError?: (error: unknown) => void;
  /**
   * The game is the whole page. It takes the focus, shows errors, becomes `window.tickwright`, and reads
   * `backend`, `seed`, `record` and `profile` from the address, and online `room`, `spectate`, `websocket` and `network`.
   */
  readonly page?: boolean;
}

export function withAddress(options: MountOptions): MountOptions {
  const query = new URLSearchParams(location.search);
  const backend = (query.get('backend') ?? options.backend) as BrowserBackend | undefined;
  return {
    ...options,
    backend,
    seed: query.get('seed') ?? options.seed,
    record: query.has('record') || options.record,
    profile: query.has('profile') || options.profile,
  };
}

export function checkBackend(backend: string): void {
  if (!(BACKENDS as readonly string[]).includes(backend)) {
    fail('backend-unknown', `There is no back end "${backend}".`, suggest(backend, BACKENDS));
  }
}
