import type { Blend, CompiledShader } from '../gpu/index.ts';
import { cover, uniforms } from '../post/index.ts';
import type { EffectDefinition } from './effect.ts';
import { effectOf, type Effect } from './feature.ts';
import type { EffectOptions } from './settings.ts';

/** The settings of `vignette`. */
export interface VignetteSettings {
  /** The share of the light that the corners lose. Default 0.6. */
  readonly strength: number;
  /** Where it starts, as a share of the way from the middle to a corner. Default 0.3. */
  readonly start: number;
}

const MULTIPLY: Blend = {
  color: { srcFactor: 'zero', dstFactor: 'src' },
  alpha: { srcFactor: 'zero', dstFactor: 'one' },
};

const VIGNETTE: EffectDefinition<VignetteSettings, CompiledShader> = {
  name: 'vignette',
  order: 100,
  flat: true,
  settings: { strength: { initial: 0.6, range: [0, 1] }, start: { initial: 0.3, range: [0, 0.99] } },
  load: async (backend) =>
    (await (backend === 'webgl2' ? import('./vignette-glsl.ts') : import('./vignette-wgsl.ts'))).vignette,
  create(tools, shader) {
    const { device, format, keep, settings } = tools;
    const pipeline = keep([shader], () =>
      device.createPipeline({ shader, colorFormats: [format], blend: MULTIPLY }),
    );
    return {
      afterScene({ graph, color, viewpoint }) {
        if (viewpoint.pictureOf) return;
        const buffer = uniforms(tools, [VIGNETTE], [settings.strength, settings.start]);
        graph.addPass({
          name: 'vignette',
          colors: [{ target: color }],
          draw: (pass) => cover(tools, pass, pipeline, { vignette: buffer }),
        });
      },
    };
  },
};

/** Darkens the picture toward its corners, as a lens does. */
export function vignette(options: EffectOptions<VignetteSettings> = {}): Effect<VignetteSettings> {
  return effectOf(VIGNETTE, options);
}
