import type { Color, Vec3 } from '../math/index.ts';

/** Each particle draws its own value from it, evenly. */
export interface Between<Value = number> {
  readonly min: Value;
  readonly max: Value;
}

/** A point of a curve or a gradient. `at` runs from 0 at birth to 1 at death. */
export interface LifeKey<Value = number> {
  readonly at: number;
  readonly value: Value;
}

export type EmitterShape =
  | { readonly kind: 'point' }
  | { readonly kind: 'line'; readonly length: number }
  | { readonly kind: 'box'; readonly size: Readonly<Vec3> }
  | { readonly kind: 'circle' | 'sphere'; readonly radius: number; readonly inner: number };

/** Particles of one sort. Times are in seconds, lengths in units and angles in radians. */
export interface EffectLayer {
  readonly bursts: readonly { readonly count: number; readonly at: number; readonly every: number }[];
  readonly rate: number;
  readonly perUnit: number;
  readonly delay: number;
  readonly duration: number | null;
  readonly warm: boolean;
  readonly space: 'world' | 'local';
  readonly shape: EmitterShape;
  readonly offset: Readonly<Vec3>;
  readonly direction: Readonly<Vec3>;
  readonly outward: boolean;
  readonly spread: number;
  readonly speed: Between;
  readonly inherit: number;
  readonly gravity: Readonly<Vec3>;
  readonly drag: number;
  readonly life: Between;
  readonly size: Between;
  readonly angle: Between;
  readonly spin: Between;
  readonly align: boolean;
  readonly stretch: number;
  readonly color: Between<Color>;
  readonly glow: number;
  readonly sizeOverLife: readonly LifeKey[];
  readonly alphaOverLife: readonly LifeKey[];
  readonly colorOverLife: readonly LifeKey<Color>[];
  readonly blend: 'normal' | 'add' | 'multiply' | 'screen';
  readonly dot: 'round' | 'square';
  readonly softness: number;
  /** An asset's name. */
  readonly image: string | null;
  readonly frames: Between | null;
  readonly animate: 'life' | 'loop' | 'random';
  readonly frameRate: number;
}

/** The `file` of an emitter, in JSON, with every default filled in. */
export interface EffectData {
  readonly layers: readonly EffectLayer[];
}

/** The most of a layer's particles that are alive at once, leaving out those by distance. */
export function peakOf({ bursts, rate, life, duration }: EffectLayer): number {
  const span = Math.min(life.max, duration ?? Infinity);
  const inBursts = bursts.reduce(
    (sum, { count, every }) => sum + count * (every ? Math.ceil(span / every) : 1),
    0,
  );
  return inBursts + Math.ceil(rate * span);
}
