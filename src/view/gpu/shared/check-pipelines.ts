import { fail } from '../../../core/errors/index.ts';
import type {
  ComputePipelineDescriptor,
  PipelineDescriptor,
  ShaderStages,
  VertexFormat,
} from '../pipeline.ts';
import type { Binding, ShaderEntry } from '../shader.ts';
import { checkCapability, type Checked, within } from './check-lifetime.ts';
import { isFilterable } from './check-resources.ts';
import { hasStencil, isFloatColor, vertexFormatParts } from './formats.ts';
import { findEntry, renderStages } from './stages.ts';

/** WebGL2 takes a stride of up to 255 bytes, and WebGPU a multiple of 4. */
const MAX_STRIDE = 252;

/** Equal for two bindings that can stand in for each other. */
export function bindingKey(binding: Binding): string {
  const traits = Object.entries(binding).filter(([trait]) => trait !== 'name' && trait !== 'layout');
  return traits
    .map((trait) => trait.join(':'))
    .toSorted()
    .join();
}

function keyInAnyStage(binding: Binding): string {
  return bindingKey(binding.kind === 'texture' ? { ...binding, stage: undefined } : binding);
}

export function vertexFormatBytes(format: VertexFormat): number {
  const { bits, components } = vertexFormatParts(format);
  return bits === 10 ? 4 : (bits / 8) * components;
}

function refuse(label: string, problem: string, remedy: string): never {
  return fail('gpu-pipeline', `The pipeline "${label}" ${problem}`, remedy);
}

export function checkPipeline(device: Checked, label: string, descriptor: PipelineDescriptor): void {
  const { colorFormats, depthFormat, blend, depth, stencil } = descriptor;
  const [vertex, fragment] = renderStages(descriptor);
  checkGroups(device, label, descriptor, [vertex, fragment]);
  checkVertexLayouts(label, descriptor, vertex);
  if (colorFormats.some(isFloatColor)) checkCapability(device, 'floatTargets', label);
  if (!fragment && colorFormats.length > 0)
    refuse(label, 'has colour but no fragment stage.', 'Give it both or neither.');
  if (depth && !depthFormat) refuse(label, 'tests depth without a depth format.', 'Give it a depthFormat.');
  if (stencil && !(depthFormat && hasStencil(depthFormat))) {
    refuse(label, 'uses a stencil that its depth format lacks.', 'Use depth24plus-stencil8.');
  }
  if (blend && !colorFormats.every(isFilterable)) {
    refuse(label, 'blends into a 32-bit format.', 'Remove the blend, or use rgba16float.');
  }
  for (const { operation, srcFactor, dstFactor } of blend ? [blend.color, blend.alpha] : []) {
    if ((operation === 'min' || operation === 'max') && (srcFactor !== 'one' || dstFactor !== 'one')) {
      refuse(label, `blends by ${operation} with factors.`, 'Make both factors "one".');
    }
  }
}

export function checkComputePipeline(
  device: Checked,
  label: string,
  descriptor: ComputePipelineDescriptor,
): void {
  checkCapability(device, 'compute', label);
  checkGroups(device, label, descriptor, [findEntry(descriptor.shader, 'compute', descriptor.entry)]);
}

function checkGroups(
  device: Checked,
  label: string,
  { shader, groups = shader.groups }: ShaderStages,
  entries: readonly (ShaderEntry | undefined)[],
): void {
  const bindings = groups.flat();
  if (bindings.some(({ kind }) => kind.startsWith('storage'))) checkCapability(device, 'storage', label);
  const { texturesPerStage } = device.limits;
  for (const stage of ['vertex', 'fragment']) {
    const { length } = bindings.filter((each) => each.kind === 'texture' && (each.stage ?? stage) === stage);
    if (length <= texturesPerStage) continue;
    fail(
      'gpu-limit',
      `The pipeline "${label}" binds ${length} textures for its ${stage} stage.`,
      `Bind at most ${texturesPerStage}.`,
    );
  }
  if (groups === shader.groups) return;
  for (const [index, group] of shader.groups.entries()) {
    if (groups[index]?.length === 0 && !entries.some((entry) => isKnownToRead(entry, index))) continue;
    const offered = groups[index]?.map(keyInAnyStage) ?? [];
    const missing = group.find((binding) => !offered.includes(keyInAnyStage(binding)));
    if (missing)
      refuse(
        label,
        `has nothing like "${missing.name}" in group ${index}.`,
        'Give layouts that cover the shader.',
      );
  }
}

/** Only the GLSL tells, and WebGPU checks for itself. */
function isKnownToRead(entry: ShaderEntry | undefined, group: number): boolean {
  const { blocks = [], textures = [] } = entry?.glsl ?? {};
  return (
    blocks.some(({ buffer }) => buffer[0] === group) ||
    textures.some(({ texture, sampler }) => texture[0] === group || sampler?.[0] === group)
  );
}

function checkVertexLayouts(
  label: string,
  { vertexLayouts = [] }: PipelineDescriptor,
  vertex: ShaderEntry,
): void {
  const formats = new Map<number, VertexFormat>();
  for (const { stride, attributes } of vertexLayouts) {
    if (stride % 4 !== 0 || !within(stride - 1, 1, MAX_STRIDE)) {
      refuse(label, `has a stride of ${stride}.`, `Use a multiple of 4, up to ${MAX_STRIDE}.`);
    }
    for (const { location, format, offset } of attributes) {
      const bytes = vertexFormatBytes(format);
      if (formats.has(location)) refuse(label, `has two attributes at location ${location}.`, 'Remove one.');
      if (offset % Math.min(4, bytes) !== 0 || !within(offset, bytes, stride)) {
        refuse(
          label,
          `has a ${format} at offset ${offset} of ${stride}.`,
          'Align it, and keep it inside the stride.',
        );
      }
      formats.set(location, format);
    }
  }
  for (const { name, location, type } of vertex.inputs ?? []) {
    const format = formats.get(location);
    const scalar = format?.startsWith('uint') ? 'u' : format?.startsWith('sint') ? 'i' : 'f';
    if (format && (type.startsWith('vec') ? type.at(-1) : type[0]) === scalar) continue;
    refuse(
      label,
      `feeds ${format ?? 'nothing'} to "${name}".`,
      `Give location ${location} a format that reads as ${type}.`,
    );
  }
}
