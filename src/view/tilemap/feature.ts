import type { Feature } from '../features/index.ts';
import type { MapShaders } from './art.ts';
import { Maps } from './maps.ts';

/** Draws maps' layers, tile objects and backgrounds. The cooker adds it to a game that has a map. */
export const tilemapFeature: Feature<unknown, MapShaders> = {
  name: 'tilemapFeature',
  load: ({ backend }) => (backend === 'webgl2' ? import('./shaders-glsl.ts') : import('./shaders-wgsl.ts')),
  attach: (around, shaders) => new Maps(around, shaders),
};
