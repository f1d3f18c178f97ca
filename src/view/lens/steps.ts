import type { EffectContext } from '../effects/index.ts';
import type { CompiledShader, GpuBuffer, Pipeline, PipelineDescriptor } from '../gpu/index.ts';
import type { Target } from '../graph/index.ts';
import { cover, type PassTools } from '../post/index.ts';

/** The pipeline of a shader's entry point, which is labelled as its pass will be. */
export function stepOf(
  { device, keep }: PassTools,
  shader: CompiledShader,
  label: string,
  descriptor: Omit<PipelineDescriptor, 'shader'>,
): Pipeline {
  return keep([shader, label], () => device.createPipeline({ label, shader, ...descriptor }));
}

/** Adds a pass that covers `outputs`, and gives the first. Every binding of the shader needs a buffer or an input. */
export function addStep(
  context: EffectContext,
  pipeline: Pipeline,
  buffers: Readonly<Record<string, GpuBuffer>>,
  inputs: Readonly<Record<string, Target>>,
  ...outputs: [Target, ...Target[]]
): Target {
  context.graph.addPass({
    name: pipeline.descriptor.label!,
    reads: Object.values(inputs),
    colors: outputs.map((target) => ({ target })),
    draw: (pass) => cover(context, pass, pipeline, { ...buffers, ...texturesOf(inputs) }),
  });
  return outputs[0];
}

/** For the `draw` of a pass that reads them. */
export function texturesOf(inputs: Readonly<Record<string, Target>>): Record<string, Target['texture']> {
  return Object.fromEntries(Object.entries(inputs).map(([name, { texture }]) => [name, texture]));
}
