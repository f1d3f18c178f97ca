import type { Feature } from '../features/index.ts';
import { Lighting } from './lighting.ts';
import { loadLightShaders, type LightShaders } from './shaders.ts';

/** Lights sprites, shapes and maps. The cooker adds it to a game that has a 2D light. */
export const lights2Feature: Feature<unknown, LightShaders> = {
  name: 'lights2Feature',
  load: ({ backend }) => loadLightShaders(backend),
  attach: (around, shaders) => new Lighting(around, shaders),
};
