import { effectOf, type Effect, type EffectDefinition, type EffectOptions } from '../effects/index.ts';
import type { ColorFormat, CompiledShader, Pipeline } from '../gpu/index.ts';
import { addStep, lensOf, sizeAt, stepOf } from '../lens/index.ts';
import { uniforms } from '../post/index.ts';

/** The settings of `ambientOcclusion`. */
export interface AmbientOcclusionSettings {
  /** In metres: how far away something can be, and still shade a surface. Default 1. */
  readonly radius: number;
  /** The power to which the open share is raised. Default 1, which is true to life. */
  readonly strength: number;
  /** Depths that are read in each of four directions. From 2 to 6 by tier. */
  readonly steps: number;
  /** The size at which it is worked out, as a share of the scene's: 0.5, or at the `ultra` tier 1. */
  readonly resolution: 0.5 | 1;
}

type Shaders = Readonly<Record<'horizons' | 'smoothing' | 'spreading', CompiledShader>>;

const RED = 1;

const OCCLUSION: EffectDefinition<AmbientOcclusionSettings, Shaders> = {
  name: 'ambientOcclusion',
  gates: ['WITH_SCREEN'],
  prepass: 'normals',
  settings: {
    radius: { initial: 1, range: [0, 1000] },
    strength: { initial: 1, range: [0, 8] },
    steps: { initial: { low: 2, medium: 3, high: 3, ultra: 6 }, range: [1, 32], whole: true },
    resolution: { initial: { low: 0.5, medium: 0.5, high: 0.5, ultra: 1 }, among: [0.5, 1] },
  },
  load: (backend) => (backend === 'webgl2' ? import('./shaders-glsl.ts') : import('./shaders-wgsl.ts')),
  create(tools, { horizons, smoothing, spreading }) {
    const { settings } = tools;
    const seek = stepOf(tools, horizons, 'occlusion horizons', { colorFormats: ['r32uint'] });
    const smoother = (way: 'across' | 'down', format: ColorFormat): Pipeline =>
      stepOf(tools, smoothing, `occlusion blur ${way}`, {
        fragmentEntry: way,
        colorFormats: [format],
        constants: { DOWN: way === 'down' },
      });
    const smoothers = [smoother('across', 'r32uint'), smoother('down', 'rgba8unorm')];
    const spread = stepOf(tools, spreading, 'occlusion spreading', {
      colorFormats: ['rgba8unorm'],
      colorMask: RED,
    });
    return {
      beforeScene(context) {
        if (settings.radius === 0 || settings.strength === 0) return;
        const { graph } = context;
        const { depth: sceneDepth, normals, screen } = context.prepass();
        const stride = 1 / settings.resolution;
        const size = sizeAt(context, stride);
        const lens = lensOf(context, stride);
        const search = uniforms(tools, [seek], [settings.radius, settings.steps]);
        const strength = uniforms(tools, [smoothing], [settings.strength]);
        const targetOf = ({ descriptor }: Pipeline) =>
          graph.create({ label: 'occlusion', format: descriptor.colorFormats[0]!, ...size });
        let found = addStep(context, seek, { lens, search }, { sceneDepth, normals }, targetOf(seek));
        for (const step of smoothers)
          found = addStep(context, step, { lens, strength }, { found }, targetOf(step));
        addStep(context, spread, { lens }, { sceneDepth, smoothed: found }, screen);
      },
    };
  },
};

/** Darkens the light from all round in creases and corners, and where things meet. */
export function ambientOcclusion(
  options: EffectOptions<AmbientOcclusionSettings> = {},
): Effect<AmbientOcclusionSettings> {
  return effectOf(OCCLUSION, options);
}
