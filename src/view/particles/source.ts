import type { EffectLayer } from '../../core/formats/index.ts';
import { Vec3, type Vec2 } from '../../core/math/index.ts';
import type { Entity } from '../../core/schema/index.ts';
import type { Ring } from './births.ts';
import type { Effect } from './effects.ts';
import { Trail } from './trail.ts';

/**
 * One playing of an effect, by an emitter or a burst. Its times are in ticks of its timeline. Its particles follow
 * from its seed, its start and end, and its trail, so the rings can be emptied at any time and filled again.
 */
export class Source {
  readonly effect: Effect;
  readonly seed: number;
  readonly isSolid: boolean;
  /** It is −Infinity for an emitter that was found playing. */
  readonly start: number;
  readonly trail: Trail;
  /** When its emitter stopped or went. */
  end = Infinity;
  /** In seconds, for the layers that have none. */
  duration = Infinity;
  entity: Entity | null = null;
  /** Running its tick again makes it again. */
  comesBack = true;

  visible = true;
  /** As sRGB bytes. */
  tint = -1;
  layer = 0;
  ySort = false;
  layers = 1;
  /** That of the `Hud` that it is under, if any. */
  hud: Readonly<Vec2> | undefined = undefined;

  /** One for each of `ringLayers`. */
  rings: Ring[] = [];
  ringLayers: readonly EffectLayer[] = [];
  /** Births in the world are measured from here, so that 32 bits are enough. */
  readonly anchor: Vec3 = Vec3.create();

  constructor(effect: Effect, seed: number, isSolid: boolean, start: number, sample: Float64Array) {
    this.effect = effect;
    this.seed = seed;
    this.isSolid = isSolid;
    this.start = start;
    this.trail = new Trail(sample, start);
  }
}
