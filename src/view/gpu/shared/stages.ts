import { fail } from '../../../core/errors/index.ts';
import type { PipelineDescriptor, ShaderStages } from '../pipeline.ts';
import type {
  BindGroupDescriptor,
  BufferRange,
  GpuBuffer,
  MipRange,
  Sampler,
  Texture,
} from '../resources.ts';
import type { Binding, CompiledShader, GroupLayout, ShaderEntry } from '../shader.ts';

export function findEntry(shader: CompiledShader, stage: ShaderEntry['stage'], name?: string): ShaderEntry {
  return (
    shader.entries.find((entry) => entry.stage === stage && entry.name === (name ?? entry.name)) ??
    fail(
      'gpu-entry',
      `The shader "${shader.label}" has no ${stage} entry point${name ? ` "${name}"` : ''}.`,
      'Add it, or name another.',
    )
  );
}

export function renderStages(
  descriptor: PipelineDescriptor,
): [vertex: ShaderEntry, fragment: ShaderEntry | undefined] {
  const { shader, vertexEntry, fragmentEntry } = descriptor;
  const fragment = fragmentEntry === null ? undefined : findEntry(shader, 'fragment', fragmentEntry);
  return [findEntry(shader, 'vertex', vertexEntry), fragment];
}

/** By number. Those that are left to their defaults are absent. */
export function constantValues({ shader, constants }: ShaderStages): Record<string, number> {
  const values: Record<string, number> = {};
  for (const [id, name] of shader.constants.entries()) {
    if (constants?.[name] !== undefined) values[id] = +constants[name];
  }
  return values;
}

/** A binding with what was given for it. */
export interface Bound<Resource = GpuBuffer | Texture | Sampler> {
  readonly binding: Binding;
  readonly resource: Resource;
  /** In bytes, for a buffer. */
  readonly offset: number;
  /** For a texture. */
  readonly mipLevel: number;
  readonly mipLevels: number;
  /** Which of `setBindGroup`'s offsets is added to it, or −1. */
  readonly dynamicIndex: number;
}

export function dynamicBindings(layout: GroupLayout): Binding[] {
  return layout
    .filter((each) => each.kind === 'uniform' && each.dynamic)
    .toSorted((a, b) => a.binding - b.binding);
}

export function boundResources({ label, layout, resources }: BindGroupDescriptor): Bound[] {
  const dynamic = dynamicBindings(layout);
  return layout.map((binding) => {
    const given =
      resources[binding.name] ??
      fail(
        'gpu-binding',
        `The bind group "${label ?? ''}" lacks "${binding.name}".`,
        'Add it to the resources.',
      );
    const {
      buffer,
      texture,
      offset = 0,
      mipLevel = 0,
      mipLevels = 1,
    } = given as Partial<BufferRange & MipRange>;
    const resource = buffer ?? texture ?? (given as Bound['resource']);
    return { binding, resource, offset, mipLevel, mipLevels, dynamicIndex: dynamic.indexOf(binding) };
  });
}
