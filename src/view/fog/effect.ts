import {
  effectFeature,
  effectOf,
  type Effect,
  type EffectDefinition,
  type EffectOptions,
} from '../effects/index.ts';
import type { Feature } from '../features/index.ts';
import { FogPasses, type FogShaders, type VolumetricFogSettings } from './passes.ts';

export type { VolumetricFogSettings };

const FOG: EffectDefinition<VolumetricFogSettings, FogShaders> = {
  name: 'volumetricFog',
  // After reflections, which are added to solid meshes and need nothing of the background's fog.
  order: 20,
  gates: ['WITH_FOG'],
  bindings: ['fogGrid', 'fogSums'],
  settings: {
    distance: { initial: 80, range: [0.1, 100_000] },
    rows: { initial: { low: 45, medium: 68, high: 108, ultra: 180 }, range: [4, 256], whole: true },
    slices: { initial: { low: 24, medium: 40, high: 48, ultra: 64 }, range: [8, 128], whole: true },
    samples: { initial: { low: 2, medium: 2, high: 3, ultra: 4 }, range: [1, 16], whole: true },
  },
  load: (backend) => (backend === 'webgl2' ? import('./shaders-glsl.ts') : import('./shaders-wgsl.ts')),
  create: (tools, shaders) => new FogPasses(tools, shaders),
};

/** Draws `FogVolume`s. A game that names that component has it. */
export const fogFeature: Feature = /* @__PURE__ */ effectFeature(FOG);

/** Switches or tunes the drawing of `FogVolume`s, which needs no listing otherwise. */
export function volumetricFog(
  options: EffectOptions<VolumetricFogSettings> = {},
): Effect<VolumetricFogSettings> {
  return effectOf(FOG, options);
}
