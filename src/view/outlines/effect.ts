import {
  effectFeature,
  effectOf,
  type Effect,
  type EffectDefinition,
  type EffectOptions,
} from '../effects/index.ts';
import type { Feature } from '../features/index.ts';
import type { CompiledShader } from '../gpu/index.ts';
import { OutlinePasses } from './passes.ts';

const OUTLINES: EffectDefinition<{}, CompiledShader> = {
  name: 'outlines',
  // After grading, so that a line has its own colour.
  order: 110,
  load: async (backend) =>
    (await (backend === 'webgl2' ? import('./shaders-glsl.ts') : import('./shaders-wgsl.ts'))).rim,
  create: (tools, shader) => new OutlinePasses(tools, shader),
};

/** Draws `Outline`s. A game that names that component has it. */
export const outlinesFeature: Feature = /* @__PURE__ */ effectFeature(OUTLINES);

/** Switches the drawing of `Outline`s, which needs no listing otherwise. */
export function outlines(options: EffectOptions<{}> = {}): Effect {
  return effectOf(OUTLINES, options);
}
