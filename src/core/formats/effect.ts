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

/** Where an attractor or a collider is: from the emitter, or if it is `fixed`, in the world. */
interface Placed {
  readonly at: Readonly<Vec3>;
  readonly fixed: boolean;
}

export interface ParticleAttractor extends Placed {
  readonly strength: number;
  readonly swirl: number;
  /** Null is Y in space, and Z in the plane. */
  readonly axis: Readonly<Vec3> | null;
  readonly range: number;
}

export interface ParticleCollider extends Placed {
  readonly shape:
    | { readonly kind: 'plane'; readonly normal: Readonly<Vec3> }
    | { readonly kind: 'sphere'; readonly radius: number }
    | { readonly kind: 'box'; readonly size: Readonly<Vec3> };
  readonly bounce: number;
  readonly friction: number;
  readonly kills: boolean;
}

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
  readonly turbulence: { readonly strength: number; readonly size: number; readonly pace: number } | null;
  readonly attractors: readonly ParticleAttractor[];
  readonly colliders: readonly ParticleCollider[];
  readonly trail: { readonly seconds: number; readonly segments: number; readonly width: number } | null;
  readonly ribbon: 'facing' | 'blade' | null;
  readonly lit: boolean;
  readonly depthFade: number;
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

/** Whether its motion has no closed form, so that it must be stepped. */
export function isSimulated({ turbulence, attractors, colliders }: EffectLayer): boolean {
  return turbulence !== null || attractors.length + colliders.length > 0;
}

/** Which shader draws it: 0 for plain quads, 1 if it is simulated or has strips, and 2 if it is lit or fades by depth. */
export function rankOf(layer: EffectLayer): 0 | 1 | 2 {
  if (layer.lit || layer.depthFade > 0) return 2;
  return isSimulated(layer) || layer.trail || layer.ribbon ? 1 : 0;
}
