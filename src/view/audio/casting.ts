import { DEVELOPMENT } from '#mode';
import type { Manifest, SoundCue } from '../../core/assets/index.ts';
import { suggest } from '../../core/errors/index.ts';
import type { Log } from '../../core/log/index.ts';
import { Random } from '../../core/math/index.ts';
import { soundIn } from './clips.ts';

/** The sound to play, and the cue that chose it. */
export interface Cast {
  readonly sound: string;
  readonly rate: number;
  readonly cue?: SoundCue;
}

export function keyOf(name: string, cue: string | undefined): string {
  return cue === undefined ? name : `${name}: ${cue}`;
}

/** Turns names into sounds, and keeps their cooldowns. */
export class Casting {
  readonly #log: Log;
  /** Seeded, so that a test hears the same each time. */
  readonly #random = new Random('audio');
  /** By key. */
  readonly #lastChoices = new Map<string, number>();
  readonly #lastTimes = new Map<string, number>();

  constructor(log: Log) {
    this.#log = log;
  }

  /** Warns and gives nothing for a name that isn't there. */
  cast(manifest: Manifest, name: string, cueName: string | undefined): Cast | undefined {
    const entry = manifest.assets[name];
    if (DEVELOPMENT && cueName === undefined && entry?.kind === 'soundBank') {
      const [example = 'jump'] = Object.keys(entry.cues);
      this.#log.warnOnce(`"${name}" is a bank. Name one of its cues, as in play(bank, '${example}').`, {
        code: 'cue-unknown',
      });
      return undefined;
    }
    if (cueName === undefined ? !soundIn(manifest, name) : entry?.kind !== 'soundBank') {
      const kind = cueName === undefined ? 'sound' : 'sound bank';
      this.#log.warnOnce(`There is no ${kind} "${name}". Name one that is in content/.`, {
        code: 'asset-unknown',
      });
      return undefined;
    }
    if (entry?.kind !== 'soundBank') return { sound: name, rate: 1 };
    if (!Object.hasOwn(entry.cues, cueName!)) {
      const remedy = suggest(cueName!, Object.keys(entry.cues));
      this.#log.warnOnce(`The bank "${name}" has no cue "${cueName}". ${remedy}`, { code: 'cue-unknown' });
      return undefined;
    }
    const cue = entry.cues[cueName!]!;
    const { variations, pitch } = cue;
    const sound = variations[this.#choose(keyOf(name, cueName), variations.length)]!;
    return { sound, cue, rate: pitch.min * (pitch.max / pitch.min) ** this.#random.next() };
  }

  /** Notes the time, unless it is too soon. */
  isCool(key: string, cooldown: number, time: number): boolean {
    // A sum of frames falls a little short of the cooldown that it should equal.
    if (time - (this.#lastTimes.get(key) ?? -Infinity) < cooldown - 1e-9) return false;
    this.#lastTimes.set(key, time);
    return true;
  }

  /** Never the same twice running. */
  #choose(key: string, count: number): number {
    const last = this.#lastChoices.get(key);
    const step = Math.floor(this.#random.next() * (last === undefined ? count : count - 1));
    const choice = ((last ?? -1) + 1 + step) % count;
    this.#lastChoices.set(key, choice);
    return choice;
  }
}
