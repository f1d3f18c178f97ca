import { fail } from '../../../core/errors/index.ts';
import type {
  BufferDescriptor,
  GpuBuffer,
  NumberArray,
  Sampler,
  SamplerDescriptor,
  Texture,
  TextureFormat,
} from '../resources.ts';
import type { Binding } from '../shader.ts';
import { checkBetweenPasses, checkCapability, type Checked, checkLive, within } from './check-lifetime.ts';
import {
  bufferSize,
  fullMipCount,
  isDepth,
  isFloatColor,
  isInteger,
  mipSize,
  type Region,
  roundUp,
  TEXEL_BYTES,
  type TextureShape,
} from './formats.ts';
import type { Bound } from './stages.ts';

/** Which is also whether it can be blended and resolved. */
export function isFilterable(format: TextureFormat): boolean {
  return !isDepth(format) && !isInteger(format) && format !== 'rgba32float';
}

export function checkBuffer(device: Checked, descriptor: BufferDescriptor): void {
  const { label = '', usage, data } = descriptor;
  if (usage === 'storage') checkCapability(device, 'storage', label);
  const size = bufferSize(descriptor);
  if (size > 0 && size >= (data?.byteLength ?? 0)) return;
  fail('gpu-buffer', `The buffer "${label}" is empty, or smaller than its data.`, 'Give it a larger size.');
}

export function checkTexture(device: Checked, shape: TextureShape, storage: boolean): void {
  const { label, format, width, height, dimension, layers, mipLevels, sampleCount } = shape;
  const { textureSize, textureLayers } = device.limits;
  const refuse = (problem: string, remedy: string) =>
    fail('gpu-texture', `The texture "${label}" ${problem}`, remedy);
  if (storage) checkCapability(device, 'storage', label);
  if (!within(width - 1, 1, textureSize) || !within(height - 1, 1, textureSize)) {
    refuse(`is ${width}×${height}.`, `Keep each side a whole number from 1 to ${textureSize}.`);
  }
  if (dimension === 'cube' && width !== height) refuse('is a cube with unequal sides.', 'Make it square.');
  if (
    dimension === '2d-array'
      ? !within(layers - 1, 1, textureLayers)
      : layers !== (dimension === 'cube' ? 6 : 1)
  ) {
    refuse(`has ${layers} layers.`, `Only a 2d-array chooses its number, from 1 to ${textureLayers}.`);
  }
  if (!within(mipLevels - 1, 1, fullMipCount(width, height)))
    refuse(`has ${mipLevels} mip levels.`, 'Use "all", or fewer.');
  if (sampleCount === 1) return;
  if (isFloatColor(format)) checkCapability(device, 'floatTargets', label);
  if (dimension !== '2d' || mipLevels > 1 || storage || !(isFilterable(format) || isDepth(format))) {
    refuse(
      'cannot be multisampled.',
      'Use a plain 2d texture with one level, in a depth or filterable format.',
    );
  }
}

export function checkSampler({
  label = '',
  maxAnisotropy = 1,
  magFilter,
  minFilter,
  mipmapFilter,
}: SamplerDescriptor): void {
  if (maxAnisotropy === 1 || [magFilter, minFilter, mipmapFilter].every((filter) => filter === 'linear'))
    return;
  fail(
    'gpu-sampler',
    `The sampler "${label}" is anisotropic but not linear.`,
    'Make all three filters linear.',
  );
}

export function checkBindGroup(device: Checked, label: string, bound: readonly Bound[]): void {
  for (const { binding, resource, offset, mipLevel, mipLevels } of bound) {
    checkLive(device, resource);
    const wanted = unmetNeed(binding, resource);
    if (wanted)
      fail(
        'gpu-binding',
        `"${resource.label}" cannot be "${binding.name}" of the bind group "${label}".`,
        `Bind ${wanted}.`,
      );
    if ('usage' in resource) checkBoundRange(device, binding, resource, offset);
    if ('format' in resource && !(mipLevels > 0 && within(mipLevel, mipLevels, resource.mipLevels))) {
      fail(
        'gpu-range',
        `"${binding.name}" takes ${mipLevels} levels from level ${mipLevel} of "${resource.label}", which has ${resource.mipLevels}.`,
        'Stay inside the texture.',
      );
    }
  }
}

function unmetNeed(binding: Binding, resource: GpuBuffer | Texture | Sampler): string | false {
  if (binding.kind === 'uniform' || binding.kind === 'storage') {
    return !('usage' in resource && resource.usage === binding.kind) && `a ${binding.kind} buffer`;
  }
  if (binding.kind === 'sampler') {
    if (!('descriptor' in resource)) return 'a sampler';
    const { compare, magFilter, minFilter, mipmapFilter } = resource.descriptor;
    const filters = [magFilter, minFilter, mipmapFilter].includes('linear');
    const fits =
      binding.type === 'comparison' ? compare : !compare && !(filters && binding.type === 'non-filtering');
    return !fits && `a ${binding.type} sampler`;
  }
  if (!('format' in resource) || resource.dimension !== binding.dimension || resource.sampleCount > 1) {
    return `a ${binding.dimension} texture with one sample`;
  }
  const { format } = resource;
  if (binding.kind === 'storage-texture') {
    return (
      !(format === binding.format && 'storage' in resource && resource.storage) &&
      `a ${binding.format} storage texture`
    );
  }
  return {
    float: !isFilterable(format) && 'a filterable texture, or mark the variable @unfilterable',
    'unfilterable-float': isInteger(format) && 'a texture that is not of integers',
    uint: !isInteger(format) && 'a texture of integers',
    depth: !isDepth(format) && 'a depth texture',
  }[binding.sampleType];
}

export function checkBoundRange(device: Checked, binding: Binding, buffer: GpuBuffer, offset: number): void {
  const { offsetAlignment, uniformBytes } = device.limits;
  const size = 'layout' in binding ? roundUp(binding.layout.size, 16) : 0;
  if (binding.kind === 'uniform' && size > uniformBytes) {
    fail(
      'gpu-limit',
      `The uniform "${binding.name}" takes ${size} bytes.`,
      `Keep it within ${uniformBytes}.`,
    );
  }
  if (offset % offsetAlignment === 0 && within(offset, size, buffer.size)) return;
  fail(
    'gpu-range',
    `"${binding.name}" takes ${size} bytes at offset ${offset} of "${buffer.label}", which has ${buffer.size}.`,
    `Keep it inside the buffer, at a multiple of ${offsetAlignment}.`,
  );
}

export function checkBufferWrite(
  device: Checked,
  buffer: GpuBuffer,
  byteOffset: number,
  data: NumberArray,
  start: number,
  count: number,
): void {
  checkBetweenPasses(device, 'writeBuffer');
  checkLive(device, buffer);
  const bytes = count * data.BYTES_PER_ELEMENT;
  if (
    (byteOffset | bytes) % 4 === 0 &&
    within(start, count, data.length) &&
    within(byteOffset, bytes, buffer.size)
  )
    return;
  fail(
    'gpu-range',
    `${bytes} bytes were written at offset ${byteOffset} of "${buffer.label}", which has ${buffer.size}.`,
    'Stay inside both the buffer and the data, in multiples of 4 bytes.',
  );
}

export function checkRegion(
  device: Checked,
  texture: Texture,
  { x, y, width, height, layer, mipLevel }: Region,
): void {
  checkLive(device, texture);
  const exists =
    within(layer, 1, texture.layers) && within(mipLevel, 1, texture.mipLevels) && width > 0 && height > 0;
  if (
    exists &&
    within(x, width, mipSize(texture.width, mipLevel)) &&
    within(y, height, mipSize(texture.height, mipLevel))
  )
    return;
  fail(
    'gpu-range',
    `"${texture.label}" has no ${width}×${height} texels at ${x}, ${y} of layer ${layer}, level ${mipLevel}.`,
    'Stay inside the texture.',
  );
}

function checkCopy(device: Checked, call: string, texture: Texture, region: Region): void {
  checkBetweenPasses(device, call);
  checkRegion(device, texture, region);
  if (!isDepth(texture.format) && texture.sampleCount === 1) return;
  fail(
    'gpu-texture',
    `${call} cannot copy the depth or samples of "${texture.label}".`,
    'Use a pass to do it.',
  );
}

export function checkTextureWrite(
  device: Checked,
  texture: Texture,
  source: NumberArray | ImageBitmap,
  region: Region,
): void {
  checkCopy(device, 'writeTexture', texture, region);
  const { label, format } = texture;
  const needed = region.width * region.height * TEXEL_BYTES[format];
  if (!ArrayBuffer.isView(source)) {
    if (format.includes('8unorm')) return;
    fail('gpu-texture', `A bitmap was written to "${label}", which is ${format}.`, 'Use an 8-bit format.');
  }
  if (source.byteLength >= needed) return;
  fail(
    'gpu-range',
    `${source.byteLength} bytes were written to "${label}".`,
    `Give ${needed} for that region.`,
  );
}

export function checkRead(device: Checked, texture: Texture, region: Region): void {
  checkCopy(device, 'readPixels', texture, region);
  if (isFloatColor(texture.format)) checkCapability(device, 'floatTargets', texture.label);
}

export function checkMips(device: Checked, texture: Texture): void {
  checkBetweenPasses(device, 'generateMips');
  checkLive(device, texture);
  const { label, format } = texture;
  if (isFloatColor(format)) checkCapability(device, 'floatTargets', label);
  if (isFilterable(format)) return;
  fail(
    'gpu-texture',
    `Mips cannot be made for "${label}", which is ${format}.`,
    'Write each level yourself.',
  );
}
