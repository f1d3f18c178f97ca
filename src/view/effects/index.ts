export type {
  EffectContext,
  EffectDefinition,
  EffectHooks,
  EffectTools,
  PictureContext,
  Prepass,
  SolidsContext,
} from './effect.ts';
export { definitionOf, effectFeature, effectOf, type Effect } from './feature.ts';
export { guardedOptions, liveSettings, type EffectOptions } from './settings.ts';
export { vignette, type VignetteSettings } from './vignette.ts';
export { eachPlaced, PlacedBox, toClipOf } from './placed-box.ts';
