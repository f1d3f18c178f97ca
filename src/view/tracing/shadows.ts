import type { RayScene } from '../../core/rays/index.ts';
import { effectOf, type Effect, type EffectDefinition, type EffectOptions } from '../effects/index.ts';
import { addStep, lensOf, stepOf } from '../lens/index.ts';
import { addRays } from './rays-pass.ts';
import { TracedScene } from './traced-scene.ts';

/** The settings of `tracedShadows`. */
export interface TracedShadowSettings {
  /** How wide the sun is, in radians. Shadows soften by this much for each metre from their caster. Default 0.02. */
  readonly angle: number;
  /** For each pixel. A penumbra has four times as many shades. From 1 to 4 by tier. */
  readonly rays: number;
}

const GREEN = 2;

const SHADOWS: EffectDefinition<TracedShadowSettings, typeof import('./shadow-shaders.ts') | undefined> = {
  name: 'tracedShadows',
  from: 'high',
  needs: ['compute', 'storage'],
  gates: ['WITH_SCREEN'],
  prepass: 'normals',
  settings: {
    angle: { initial: 0.02, range: [0, 0.5] },
    rays: { initial: { low: 1, medium: 1, high: 2, ultra: 4 }, range: [1, 32], whole: true },
  },
  load: async (backend) => (backend === 'webgl2' ? undefined : import('./shadow-shaders.ts')),
  create(tools, shaders) {
    const { device, keep, settings } = tools;
    const { shadows: shader, soften } = shaders!;
    const traced = TracedScene.of(tools);
    const pipeline = keep([shader], () => device.createComputePipeline({ label: 'shadow rays', shader }));
    const softening = stepOf(tools, soften, 'shadow softening', {
      colorFormats: ['rgba8unorm'],
      colorMask: GREEN,
    });
    return {
      beforeScene(context) {
        const uploaded = traced.now();
        if (!uploaded || !hasSunThatCasts(uploaded.scene)) return;
        const found = addRays(context, {
          pipeline,
          uploaded,
          format: 'rgba8unorm',
          stride: 1,
          settings: [Math.tan(settings.angle / 2), settings.rays],
        });
        const { depth: sceneDepth, screen } = context.prepass();
        addStep(context, softening, { lens: lensOf(context, 1) }, { sceneDepth, found }, screen);
      },
      noteAsset: traced.noteAsset,
      dispose: traced.dispose,
    };
  },
};

/** See `LIGHT_WORDS`. */
function hasSunThatCasts({ lights }: RayScene): boolean {
  return lights[3] === -1 && lights[7] === 1;
}

/**
 * Traces the sun's shadows on solid meshes: sharp at contact, softer with distance, and without limit of range.
 * It needs WebGPU. Elsewhere the shadow maps stay.
 */
export function tracedShadows(
  options: EffectOptions<TracedShadowSettings> = {},
): Effect<TracedShadowSettings> {
  return effectOf(SHADOWS, options);
}
