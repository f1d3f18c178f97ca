import { assetHandle, type Manifest, type SoundEntry } from '../../core/assets/index.ts';
import { messageOf, TickwrightError } from '../../core/errors/index.ts';
import type { AssetGroup, Assets } from '../features/index.ts';
import type { AudioBackend, Samples } from './output.ts';

/** A sound that nothing holds is kept for this many seconds, in case it is played again. */
const LINGER_SECONDS = 30;
/** A download that failed is tried again when the sound is next wanted, but no sooner than this. */
const RETRY_SECONDS = 10;
/** The silence at an MP3's start: the encoder's 576 frames and the decoder's 529. Not every decoder drops it. */
const MP3_DELAY = 1105;

/** One sound, decoded or on its way. Times are in seconds. */
export class Clip {
  readonly name: string;
  readonly entry: SoundEntry;
  samples: Samples | undefined;
  failure: TickwrightError | undefined;
  /** The length of what the decoder put before the sound. */
  lead = 0;
  /** As the manifest has it, unless the decoder gave less. */
  seconds: number;
  holds = 0;
  idle = 0;
  /** As `performance.now` counts. */
  retryAt = 0;
  download: AssetGroup | undefined;
  settled: Promise<void> = Promise.resolve();

  constructor(name: string, entry: SoundEntry) {
    this.name = name;
    this.entry = entry;
    this.seconds = entry.frames / entry.sampleRate;
  }

  accept(samples: Samples): void {
    const { format, frames, sampleRate } = this.entry;
    const extra = Math.round(samples.duration * sampleRate) - frames;
    this.lead = format === 'mp3' && extra >= MP3_DELAY ? MP3_DELAY / sampleRate : 0;
    this.seconds = Math.min(this.seconds, samples.duration);
    this.samples = samples;
  }
}

export function soundIn({ assets }: Manifest, name: string): SoundEntry | undefined {
  const entry = assets[name];
  return entry?.kind === 'sound' ? entry : undefined;
}

export function isSameSound(a: SoundEntry, b: SoundEntry | undefined): boolean {
  return a === b || JSON.stringify(a) === JSON.stringify(b);
}

/** Decodes each sound once. It belongs to the host, so a view that restarts decodes nothing again. */
export class Clips {
  /** Those that have failed since the view last looked. */
  readonly failures: TickwrightError[] = [];
  readonly #backend: AudioBackend;
  readonly #assets: Assets;
  readonly #clips = new Map<string, Clip>();
  /** Those that nothing holds. */
  readonly #idle = new Set<Clip>();

  constructor(backend: AudioBackend, assets: Assets) {
    this.#backend = backend;
    this.#assets = assets;
  }

  get decodedSeconds(): number {
    return [...this.#clips.values()].reduce((sum, { samples }) => sum + (samples?.duration ?? 0), 0);
  }

  hold(name: string, entry: SoundEntry): Clip {
    let clip = this.#clips.get(name);
    if (!clip || !isSameSound(clip.entry, entry)) {
      clip?.download?.release();
      this.#clips.set(name, (clip = new Clip(name, entry)));
      clip.settled = this.#fill(clip);
    } else if (clip.failure?.code === 'asset-unavailable' && performance.now() > clip.retryAt) {
      clip.failure = undefined;
      clip.settled = this.#fill(clip);
    }
    clip.holds++;
    this.#idle.delete(clip);
    return clip;
  }

  /** Unless it `lingers`, the last release frees it in the next frame. */
  release(clip: Clip, lingers: boolean): void {
    if (--clip.holds > 0) return;
    clip.idle = lingers ? 0 : LINGER_SECONDS;
    this.#idle.add(clip);
  }

  age(dt: number): void {
    for (const clip of this.#idle) {
      if ((clip.idle += dt) < LINGER_SECONDS) continue;
      clip.download?.release();
      this.#idle.delete(clip);
      if (this.#clips.get(clip.name) === clip) this.#clips.delete(clip.name);
    }
  }

  /** It runs to its end at once where the host and the back end don't wait. */
  async #fill(clip: Clip): Promise<void> {
    const handle = assetHandle('sound', clip.name);
    try {
      const download = (clip.download = this.#assets.load([handle]));
      if (!download.done || download.error) await download.ready;
      const decoded = this.#backend.decode(this.#assets.get(handle)!, clip.entry);
      clip.accept(decoded instanceof Promise ? await decoded : decoded);
    } catch (cause) {
      const problem = `The sound "${clip.name}" can't be decoded: ${messageOf(cause).replace(/\.$/, '')}.`;
      const remedy = 'Export it as MP3 or WAV, which every browser reads.';
      clip.failure =
        cause instanceof TickwrightError ? cause : new TickwrightError('sound-undecodable', problem, remedy);
      clip.retryAt = performance.now() + RETRY_SECONDS * 1000;
      if (this.#clips.get(clip.name) === clip) this.failures.push(clip.failure);
    } finally {
      clip.download?.release();
      clip.download = undefined;
    }
  }
}
