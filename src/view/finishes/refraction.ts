import { Color } from '../../core/math/index.ts';
import {
  effectFeature,
  effectOf,
  type Effect,
  type EffectDefinition,
  type EffectOptions,
  type SolidsContext,
} from '../effects/index.ts';
import type { Feature } from '../features/index.ts';
import type { CompiledShader, Pipeline } from '../gpu/index.ts';
import type { Target } from '../graph/index.ts';
import { transmits } from '../materials/index.ts';
import type { DrawList } from '../meshes/index.ts';
import { cover, uniforms } from '../post/index.ts';

/** The settings of `refraction`. */
export interface RefractionSettings {
  /** What shows through glass has half the resolution. Default true at the `low` tier. */
  readonly halfSize: boolean;
}

/** Along the shorter side of the last level, which is as blurred as the roughest glass needs. */
const FEWEST_TEXELS = 3;
const CLEAR = [0, 0, 0, 0];

const REFRACTION: EffectDefinition<RefractionSettings, CompiledShader> = {
  name: 'refraction',
  // After reflections, so that glass shows them.
  order: 90,
  gates: ['WITH_FINISHES', 'WITH_TRANSMISSION'],
  settings: { halfSize: { initial: { low: true, medium: false, high: false, ultra: false } } },
  load: async (backend) =>
    (await (backend === 'webgl2' ? import('./shaders-glsl.ts') : import('./shaders-wgsl.ts'))).behind,
  create({ device, format, keep, settings, graphics }, shader) {
    const [copying, shrinking] = [false, true].map((SHRINKS) =>
      keep([shader, SHRINKS], () =>
        device.createPipeline({ shader, colorFormats: [format, format], constants: { SHRINKS } }),
      ),
    ) as [Pipeline, Pipeline];
    return {
      afterSolids(context) {
        if (!context.lists.some(hasGlass)) return;
        const first = settings.halfSize ? shrinking : copying;
        const exposure = context.viewpoint.pictureOf ? 1 : graphics.exposure;
        context.bind({ screen: addLevels(context, first, shrinking, exposure) });
      },
    };
  },
};

/** Shows the scene through materials with `transmission`. A game that has one gets it without asking. */
export const refractionFeature: Feature = /* @__PURE__ */ effectFeature(REFRACTION);

/** Tunes how glass is drawn. While it isn't enabled, glass is blended: it dims, and neither bends, blurs nor tints. */
export function refraction(options: EffectOptions<RefractionSettings> = {}): Effect<RefractionSettings> {
  return effectOf(REFRACTION, options);
}

function hasGlass({ batches, solidSteps, steps }: DrawList): boolean {
  for (let step = solidSteps; step < steps; step++) if (transmits(batches[step]!.style)) return true;
  return false;
}

function addLevels(context: SolidsContext, first: Pipeline, shrinking: Pipeline, exposure: number): Target {
  const { graph, format, viewpoint } = context;
  const sizeAt = (level: number) => ({
    width: Math.max(context.width >> (level + Number(first === shrinking)), 1),
    height: Math.max(context.height >> (level + Number(first === shrinking)), 1),
  });
  const whole = sizeAt(0);
  const mipLevels = 1 + Math.max(Math.floor(Math.log2(whole.height / FEWEST_TEXELS)), 0);
  const levels = graph.create({ label: 'behind glass', format, mipLevels, ...whole });
  // The background is laid beneath after the tone map, so here it is the light that would show as about that colour.
  const { r, g, b, a } = Color.toLinear(viewpoint.background);
  const scale = exposure > 0 ? a / exposure : 0;
  const background = uniforms(context, [REFRACTION], [r * scale, g * scale, b * scale, a]);
  const clear = uniforms(context, [CLEAR], CLEAR);
  let last = context.color();
  for (let mipLevel = 0; mipLevel < mipLevels; mipLevel++) {
    const source = last;
    const [pipeline, beneath] = mipLevel === 0 ? [first, background] : [shrinking, clear];
    last = graph.create({ label: 'glass level', format, ...sizeAt(mipLevel) });
    graph.addPass({
      name: 'behind glass',
      reads: [source],
      colors: [{ target: levels, mipLevel }, { target: last }],
      draw: (pass) => cover(context, pass, pipeline, { beneath, source: source.texture }),
    });
  }
  return levels;
}
