import type { EffectTools, SolidsContext } from '../effects/index.ts';
import type { CompiledShader, Pipeline } from '../gpu/index.ts';
import type { Target } from '../graph/index.ts';
import { addStep, lensOf, stepOf, texturesOf } from '../lens/index.ts';
import { cover, uniforms } from '../post/index.ts';

/** Puts what reflected rays have found into the scene, however they were followed. */
export interface Blender {
  warm(this: void): void;
  /** `found` has each texel's light times how sure that is, and how sure that is. Rough texels follow roughness.wesl. */
  add(
    context: SolidsContext,
    found: Target,
    settings: Readonly<Record<'strength' | 'roughness' | 'resolution', number>>,
  ): void;
}

/** The draws that change the scene: see `SIGN` in mixing.wesl. */
function mixersOf(tools: EffectTools, shader: CompiledShader): Pipeline[] {
  const { color, depth, sampleCount } = tools.formats;
  const signs = tools.device.capabilities.floatTargets ? [1] : [1, -1];
  return signs.map((SIGN) =>
    stepOf(tools, shader, `reflections mixing ${sampleCount} ${SIGN}`, {
      groups: [shader.groups[0]!, tools.layouts.lights, tools.layouts.surroundings],
      constants: { MSAA: sampleCount > 1, SIGN },
      colorFormats: [color],
      depthFormat: depth,
      sampleCount,
      blend: {
        color: { srcFactor: 'one', dstFactor: 'one', operation: SIGN > 0 ? 'add' : 'reverse-subtract' },
        alpha: { srcFactor: 'zero', dstFactor: 'one' },
      },
    }),
  );
}

export function blenderOf(
  tools: EffectTools,
  shaders: Readonly<Record<'blurring' | 'mixing', CompiledShader>>,
): Blender {
  const blurs = ['across', 'down'].map((way) =>
    stepOf(tools, shaders.blurring, `reflections blur ${way}`, {
      colorFormats: [tools.format],
      constants: { DOWN: way === 'down' },
    }),
  );
  const mixingShader = tools.fit(shaders.mixing);
  return {
    warm: () => void mixersOf(tools, mixingShader),
    add(context, traced, { strength, roughness, resolution }) {
      const { depth: sceneDepth, normals, reflectance, screen } = context.prepass();
      const { width, height } = traced;
      const lens = lensOf(context, 1 / resolution);
      const target = () =>
        context.graph.create({ label: 'reflections', format: tools.format, width, height });
      let found = traced;
      for (const blur of blurs)
        found = addStep(context, blur, { lens }, { sceneDepth, normals, found }, target());

      const mixers = mixersOf(tools, mixingShader);
      const mixing = uniforms(tools, [mixingShader], [strength, roughness]);
      const scene = tools.formats.sampleCount > 1 ? context.color() : found;
      const inputs = { sceneDepth, normals, reflectance, openness: screen, found, scene };
      context.drawOver('reflections mixing', [...Object.values(inputs), ...context.lightReads], (pass) => {
        context.light(pass);
        for (const mixer of mixers) cover(tools, pass, mixer, { lens, mixing, ...texturesOf(inputs) });
      });
    },
  };
}
