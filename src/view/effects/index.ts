export type {
  EffectContext,
  EffectDefinition,
  EffectHooks,
  EffectTools,
  PictureContext,
  Prepass,
  SolidsContext,
} from './effect.ts';
export { effectFeature, effectOf, type Effect } from './feature.ts';
export type { EffectOptions } from './settings.ts';
export { vignette, type VignetteSettings } from './vignette.ts';
