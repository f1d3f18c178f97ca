import { DEVELOPMENT } from '#mode';
import type { AssetHandle } from '../../core/assets/index.ts';
import { fail } from '../../core/errors/index.ts';
import { Mat4, Quat, Vec3 } from '../../core/math/index.ts';
import type { ColorInit } from '../../core/schema/index.ts';
import { colorOf, packColor } from '../render/index.ts';
import { stir } from './chance.ts';
import { BURST_SECONDS } from './effects.ts';
import { Source } from './source.ts';
import type { TimelineParts } from './timeline.ts';
import { AMOUNT, POSITION, SAMPLE, setFlatPose, setSolidPose } from './trail.ts';

/** Where and how an effect is played once. Any position will do, such as an event's data. */
export interface BurstOptions {
  readonly x?: number;
  readonly y?: number;
  /** With it, the effect plays in space. */
  readonly z?: number;
  /** A number turns it about Z. */
  readonly rotation?: number | Readonly<Quat>;
  readonly scale?: number;
  /** These are as an `Emitter`'s. */
  readonly amount?: number;
  readonly tint?: ColorInit;
  readonly seed?: number;
  readonly layer?: number;
  readonly ySort?: boolean;
  readonly layers?: number;
  /** Draws it on the HUD, in pixels from the screen's bottom left. */
  readonly hud?: boolean;
  /** Seconds for which the layers that have no duration emit. Default 1. */
  readonly duration?: number;
  /** The game's stops with the game. It is the default in a listener to the game, and the view's is elsewhere. */
  readonly clock?: 'game' | 'view';
}

const CORNER = { x: 0, y: 0 };
const sample = /* @__PURE__ */ new Float64Array(SAMPLE);

/** Makes the sources that have no entity. */
export class Bursts {
  readonly #parts: TimelineParts;
  /** How many bursts of the latest start have had each seed, so that twins differ. */
  readonly #twins = new Map<number, number>();
  #start = NaN;

  constructor(parts: TimelineParts) {
    this.#parts = parts;
  }

  /** Has the next ones count as the first of their tick. */
  forget(): void {
    this.#start = NaN;
  }

  make(handle: AssetHandle<'emitter'>, options: BurstOptions, start: number): Source | undefined {
    if (DEVELOPMENT && handle?.kind !== 'emitter')
      fail(
        'effect-invalid',
        `A burst was given ${handle?.kind ? `the ${handle.kind} "${handle.name}"` : String(handle)}.`,
        'Pass the handle of an .emitter.json from `content`.',
      );
    const { z, amount = 1, tint, duration = BURST_SECONDS } = options;
    const effect = this.#parts.effects.find(handle);
    setPose(options);
    sample[AMOUNT] = amount;
    if (!sample.every(Number.isFinite) || !(duration >= 0 && duration < Infinity)) {
      const message = `A burst of "${handle.name}" is left out. Give it a finite pose, amount and duration.`;
      return void this.#parts.log.warnOnce(message, { code: 'burst-invalid' });
    }
    const seed = stir(effect.seed, options.seed || this.#seedAt(start, effect.seed));
    const source = new Source(effect, seed, z !== undefined, start, sample);
    source.duration = duration;
    if (tint) source.tint = packColor(colorOf(tint));
    source.layer = options.layer ?? 0;
    source.ySort = options.ySort ?? false;
    source.layers = options.layers ?? 1;
    if (options.hud) source.hud = CORNER;
    return source;
  }

  #seedAt(start: number, ofEffect: number): number {
    if (start !== this.#start) this.#twins.clear();
    this.#start = start;
    let seed = ofEffect;
    for (let i = POSITION; i < AMOUNT; i++) seed = stir(seed, sample[i]! * 1024);
    const twins = this.#twins.get(seed) ?? 0;
    this.#twins.set(seed, twins + 1);
    return stir(seed, twins);
  }
}

function setPose({ x = 0, y = 0, z, rotation = 0, scale = 1 }: BurstOptions): void {
  const turned =
    typeof rotation === 'number'
      ? Quat.create(0, 0, Math.sin(rotation / 2), Math.cos(rotation / 2))
      : rotation;
  const m = Mat4.compose(Vec3.create(x, y, z), turned, Vec3.create(scale, scale, scale));
  if (z === undefined) setFlatPose(sample, m[0]!, m[1]!, m[4]!, m[5]!, x, y);
  else setSolidPose(sample, m);
}
