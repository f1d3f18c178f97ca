import { effectOf, type Effect, type EffectDefinition, type EffectOptions } from '../effects/index.ts';
import type { Backend, CompiledShader } from '../gpu/index.ts';
import { addStep, lensOf, sizeAt, stepOf } from '../lens/index.ts';
import { uniforms } from '../post/index.ts';
import { blenderOf } from './blender.ts';
import { addPyramid, topLevelFor } from './pyramid.ts';

/** The settings of `screenReflections`. */
export interface ScreenReflectionSettings {
  /** How far what is found takes the place of the probes and the surroundings, from 0 to 1. Default 1. */
  readonly strength: number;
  /** In metres: how far a ray goes. Default 50. */
  readonly distance: number;
  /** In metres: how deep everything is taken to be behind what is seen of it. Default 0.5. */
  readonly thickness: number;
  /** Surfaces this rough, or rougher, cast no ray. Default 0.6. */
  readonly roughness: number;
  /** The most cells of the depth pyramid that a ray visits. From 32 to 96 by tier. */
  readonly steps: number;
  /** The size at which rays are cast, as a share of the scene's: 0.5, or at the `ultra` tier 1. */
  readonly resolution: 0.5 | 1;
}

type Shaders = Readonly<
  Record<'blurring' | 'marching' | 'mixing' | 'pyramidBase' | 'pyramidLevel', CompiledShader>
>;

export function loadReflectionShaders(backend: Backend): Promise<Shaders> {
  return backend === 'webgl2' ? import('./shaders-glsl.ts') : import('./shaders-wgsl.ts');
}

const REFLECTIONS: EffectDefinition<ScreenReflectionSettings, Shaders> = {
  name: 'screenReflections',
  from: 'medium',
  prepass: 'reflectance',
  settings: {
    strength: { initial: 1, range: [0, 1] },
    distance: { initial: 50, range: [0.01, 100_000] },
    thickness: { initial: 0.5, range: [0, 1000] },
    roughness: { initial: 0.6, range: [0.01, 1] },
    steps: { initial: { low: 32, medium: 40, high: 56, ultra: 96 }, range: [8, 512], whole: true },
    resolution: { initial: { low: 0.5, medium: 0.5, high: 0.5, ultra: 1 }, among: [0.5, 1] },
  },
  load: loadReflectionShaders,
  create(tools, shaders) {
    const { settings, format } = tools;
    const colorFormats = [format];
    const builders = [
      stepOf(tools, shaders.pyramidBase, 'reflections depth', { colorFormats: ['r32uint'] }),
      stepOf(tools, shaders.pyramidLevel, 'reflections pyramid', { colorFormats: ['r32uint'] }),
    ] as const;
    const find = stepOf(tools, shaders.marching, 'reflections marching', { colorFormats });
    const blender = blenderOf(tools, shaders);
    return {
      warm: blender.warm,
      // Drawn first, the prepass spares the scene's pass what is hidden.
      beforeScene: ({ prepass }) => void (settings.strength > 0 && prepass()),
      afterSolids(context) {
        const { strength, distance, thickness, roughness, steps, resolution } = settings;
        if (strength === 0) return;
        const { depth: sceneDepth, normals } = context.prepass();
        const stride = 1 / resolution;
        const size = sizeAt(context, stride);
        const lens = lensOf(context, stride);
        const target = () => context.graph.create({ label: 'reflections', format, ...size });

        const pyramid = addPyramid(context, builders, lens, stride);
        const march = uniforms(tools, [find], [distance, thickness, roughness, steps, topLevelFor(size)]);
        const scene = context.color();
        const found = addStep(
          context,
          find,
          { lens, march },
          { sceneDepth, normals, pyramid, scene },
          target(),
        );
        blender.add(context, found, { strength, roughness, resolution });
      },
    };
  },
};

/** Has glossy surfaces reflect what is in the picture. For the rest they keep their probes and the surroundings. */
export function screenReflections(
  options: EffectOptions<ScreenReflectionSettings> = {},
): Effect<ScreenReflectionSettings> {
  return effectOf(REFLECTIONS, options);
}
