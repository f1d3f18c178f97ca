import { DEVELOPMENT } from '#mode';
import type { Log } from '../../core/log/index.ts';
import type { Ears } from './ears.ts';
import type { Output } from './output.ts';
import { Seats } from './seats.ts';
import type { MixVoice } from './voice.ts';

/** A short sound that would start later than this, in seconds, no longer belongs to what caused it. */
const PATIENCE = 0.25;

/** Takes every voice through a frame. */
export class Voices {
  readonly all: Set<MixVoice> = new Set();
  readonly seats: Seats = new Seats();
  readonly #output: Output;
  readonly #ears: Ears;
  readonly #log: Log;

  constructor(output: Output, ears: Ears, log: Log) {
    this.#output = output;
    this.#ears = ears;
    this.#log = log;
  }

  update(dt: number, isPaused: boolean): void {
    const { taken, hopeful } = this.seats;
    this.#ears.forget();
    taken.length = 0;
    for (const voice of this.all) {
      const wants = !voice.isEnded && this.#advance(voice, dt, isPaused);
      if (voice.isEnded) this.all.delete(voice);
      else if (wants) (voice.channel ? taken : hopeful).push(voice);
      else voice.silence();
    }
    this.seats.settle();
    for (const voice of taken) if (voice.channel) voice.steer();
  }

  /** Returns whether it should be heard. */
  #advance(voice: MixVoice, dt: number, isPaused: boolean): boolean {
    const { track, plan, stream } = voice;
    if (stream?.failure)
      this.#log.warnOnce(`The sound "${track.name}" can't be streamed. Check its file and format.`, {
        code: 'sound-undecodable',
        reason: stream.failure,
      });
    if (track.isBroken || stream?.failure || voice.isOver) return this.#end(voice);
    // What is played during a pause is meant for it, as a menu's click is.
    voice.pauses ??= plan.bus.pauses && (track.loops || !isPaused);
    const isHeld = voice.paused || (voice.pauses && isPaused);
    const canStart = this.#output.isRunning && track.isReady;
    if (!voice.hasBegun) {
      if (!canStart && !voice.isPatient && (voice.waited += dt) > PATIENCE) return this.#end(voice);
      if (canStart && !isHeld) voice.begin();
      if (DEVELOPMENT && voice.hasBegun) this.#warnOfStereo(voice);
    }
    if (!this.#ears.locate(voice.at, voice)) {
      this.#log.warnOnce(`The place of the sound "${plan.key}" is not finite. Check what moves it.`, {
        code: 'audio-value-invalid',
      });
      return false;
    }
    if (!voice.hasBegun) return false;
    if (isHeld && voice.stopsAt < Infinity) return this.#end(voice);
    voice.hold(isHeld);
    if (isHeld || !voice.isDue || !(voice.channel ?? canStart)) return false;
    this.#ears.hear(voice, plan.range, plan.near);
    if (voice.nearness === 0) voice.handOver(plan.fade);
    return voice.nearness > 0;
  }

  #end(voice: MixVoice): false {
    voice.end();
    return false;
  }

  #warnOfStereo(voice: MixVoice): void {
    const { name, entry } = voice.track;
    if (entry.channels > 1 && this.#ears.locate(voice.at, voice) && voice.dimensions === 3)
      this.#log.warnOnce(`The sound "${name}" is mixed down to be heard in 3D. Export it as mono.`, {
        code: 'sound-not-mono',
      });
  }
}
