import { effectOf, type Effect, type EffectDefinition, type EffectOptions } from '../effects/index.ts';
import type { CompiledShader } from '../gpu/index.ts';
import { blenderOf, loadReflectionShaders } from '../reflections/index.ts';
import { addRays, EVERY_LAYER } from './rays-pass.ts';
import { TracedScene } from './traced-scene.ts';

/** The settings of `tracedReflections`. */
export interface TracedReflectionSettings {
  /** Surfaces this rough, or rougher, cast no ray and keep their probes. From 0.3 to 0.6 by tier. */
  readonly roughness: number;
  /** The size at which rays are cast, as a share of the scene's: 1, or below the `high` tier 0.5. */
  readonly resolution: 0.5 | 1;
}

type Shaders = Readonly<Record<'reflections' | 'blurring' | 'mixing', CompiledShader>>;

const REFLECTIONS: EffectDefinition<TracedReflectionSettings, Shaders | undefined> = {
  name: 'tracedReflections',
  from: 'high',
  needs: ['compute', 'storage'],
  replaces: ['screenReflections'],
  prepass: 'reflectance',
  settings: {
    roughness: { initial: { low: 0.3, medium: 0.3, high: 0.45, ultra: 0.6 }, range: [0.01, 1] },
    resolution: { initial: { low: 0.5, medium: 0.5, high: 1, ultra: 1 }, among: [0.5, 1] },
  },
  async load(backend) {
    if (backend === 'webgl2') return undefined;
    const [blending, own] = await Promise.all([
      loadReflectionShaders(backend),
      import('./reflection-shaders.ts'),
    ]);
    return { ...blending, ...own };
  },
  create(tools, shaders) {
    const { device, keep, settings, layouts } = tools;
    const traced = TracedScene.of(tools);
    const blender = blenderOf(tools, shaders!);
    const shader = tools.fit(shaders!.reflections);
    const groups = [shader.groups[0]!, layouts.lights, layouts.surroundings];
    const pipeline = keep([shader], () =>
      device.createComputePipeline({ label: 'reflected rays', shader, groups, constants: EVERY_LAYER }),
    );
    return {
      warm: blender.warm,
      afterSolids(context) {
        const uploaded = traced.now();
        if (!uploaded) return;
        const { roughness, resolution } = settings;
        const found = addRays(context, {
          pipeline,
          uploaded,
          format: 'rgba16float',
          stride: 1 / resolution,
          settings: [roughness, 0],
        });
        blender.add(context, found, { strength: 1, roughness, resolution });
      },
      noteAsset: traced.noteAsset,
      dispose: traced.dispose,
    };
  },
};

/**
 * Has glossy surfaces reflect the whole scene, on the screen or off it. It needs WebGPU. Elsewhere they keep their
 * probes, and `screenReflections` runs if that is listed too.
 */
export function tracedReflections(
  options: EffectOptions<TracedReflectionSettings> = {},
): Effect<TracedReflectionSettings> {
  return effectOf(REFLECTIONS, options);
}
