import { effectOf, type Effect, type EffectDefinition, type EffectOptions } from '../effects/index.ts';
import { PathView, type PathShaders, type PathTracingSettings } from './path-view.ts';

const PATHS: EffectDefinition<PathTracingSettings, PathShaders | undefined> = {
  name: 'pathTracing',
  order: -10,
  needs: ['compute', 'storage'],
  replaces: ['ambientOcclusion', 'screenReflections', 'tracedReflections', 'tracedShadows'],
  settings: {
    samples: { initial: 256, range: [1, 65_536], whole: true },
    samplesPerFrame: { initial: 1, range: [1, 64], whole: true },
    bounces: { initial: 16, range: [0, 256], whole: true },
    onProgress: { initial: undefined, check: (given) => typeof given !== 'function' && 'Give a function.' },
  },
  load: async (backend) => (backend === 'webgl2' ? undefined : import('./path-shaders.ts')),
  create: (tools, shaders) => new PathView(tools, shaders!),
};

/**
 * Draws meshes by following light along its paths. The picture sharpens for as long as nothing moves, and a capture
 * waits until it is finished. It needs WebGPU. Elsewhere meshes are drawn as usual.
 */
export function pathTracing(options: EffectOptions<PathTracingSettings> = {}): Effect<PathTracingSettings> {
  return effectOf(PATHS, options);
}
