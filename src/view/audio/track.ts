import type { Manifest, SoundEntry } from '../../core/assets/index.ts';
import { isSameSound, soundIn, type Clip, type Clips } from './clips.ts';
import type { Channel, Stream } from './output.ts';

/** What a voice plays: a sound, after any intro. A position counts seconds from the start of both. */
export class Track {
  readonly name: string;
  readonly entry: SoundEntry;
  readonly loops: boolean;
  readonly intro: Clip | undefined;
  /** A streamed sound has none. */
  readonly clip: Clip | undefined;
  readonly #clips: Clips;

  /** Both sounds must be in the manifest. */
  constructor(clips: Clips, manifest: Manifest, name: string, intro: string | undefined, loops: boolean) {
    this.name = name;
    this.entry = soundIn(manifest, name)!;
    this.loops = loops;
    this.#clips = clips;
    this.intro = intro === undefined ? undefined : clips.hold(intro, soundIn(manifest, intro)!);
    // A stream can't be started on a given sample, so an intro can't lead into one.
    this.clip = this.entry.stream && !this.intro ? undefined : clips.hold(name, this.entry);
  }

  get isReady(): boolean {
    return !(this.clip && !this.clip.samples) && !(this.intro && !this.intro.samples);
  }

  get isBroken(): boolean {
    return (this.clip?.failure ?? this.intro?.failure) !== undefined;
  }

  get isMono(): boolean {
    return this.entry.channels === 1 && (this.intro?.entry.channels ?? 1) === 1;
  }

  get introSeconds(): number {
    return this.intro?.seconds ?? 0;
  }

  /** The position at which it ends, or goes back. */
  get end(): number {
    const { frames, sampleRate, loop } = this.entry;
    const seconds = this.clip?.seconds ?? frames / sampleRate;
    return this.introSeconds + (this.loops && loop ? Math.min(seconds, loop.end / sampleRate) : seconds);
  }

  get #loopStart(): number {
    const { loop, sampleRate } = this.entry;
    const start = this.introSeconds + (loop?.start ?? 0) / sampleRate;
    return start < this.end ? start : this.introSeconds;
  }

  wrap(position: number): number {
    const { end } = this;
    if (position < end || !this.loops) return position;
    const start = this.#loopStart;
    return start + ((position - end) % (end - start));
  }

  isIn(manifest: Manifest): boolean {
    const { intro } = this;
    return (
      isSameSound(this.entry, soundIn(manifest, this.name)) &&
      (!intro || isSameSound(intro.entry, soundIn(manifest, intro.name)))
    );
  }

  /** Both parts are queued at once, so that they meet on the audio clock whatever the frames do. */
  queue(channel: Channel, when: number, position: number, rate: number): void {
    const { intro, introSeconds } = this;
    const left = Math.max(0, introSeconds - position);
    if (intro && left > 0) {
      const { name, samples, lead } = intro;
      const [from, to] = [lead + position, lead + introSeconds];
      channel.queue({ name, samples: samples!, when, from, to, loopStart: undefined });
    }
    const { name, samples, lead } = this.clip!;
    const shift = lead - introSeconds;
    channel.queue({
      name,
      samples: samples!,
      when: when + left / rate,
      from: Math.max(position, introSeconds) + shift,
      to: this.end + shift,
      loopStart: this.loops ? this.#loopStart + shift : undefined,
    });
  }

  stream(channel: Channel, address: string, from: number): Stream {
    const { name, entry, loops } = this;
    const { start = 0, end = entry.frames } = entry.loop ?? {};
    return channel.stream({
      name,
      entry,
      address,
      from,
      loops: loops && start === 0 && end === entry.frames,
    });
  }

  release(): void {
    for (const clip of [this.intro, this.clip]) if (clip) this.#clips.release(clip, true);
  }
}
