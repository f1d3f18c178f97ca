import type { VertexFormat } from '../pipeline.ts';
import type {
  BufferDescriptor,
  Texture,
  TextureDescriptor,
  TextureFormat,
  TextureRegion,
} from '../resources.ts';

export type TextureShape = Omit<Texture, 'destroy'>;
export type Region = Required<TextureRegion>;

export const TEXEL_BYTES: Record<TextureFormat, number> = {
  r8unorm: 1,
  rgba8unorm: 4,
  'rgba8unorm-srgb': 4,
  rgba16float: 8,
  rgba32float: 16,
  r32uint: 4,
  rgba32uint: 16,
  depth16unorm: 2,
  depth24plus: 4,
  depth32float: 4,
  'depth24plus-stencil8': 4,
};

export const isDepth = (format: TextureFormat): boolean => format.startsWith('depth');
export const hasStencil = (format: TextureFormat): boolean => format.endsWith('stencil8');
export const isInteger = (format: TextureFormat): boolean => format.endsWith('uint');
export const isFloatColor = (format: TextureFormat): boolean => !isDepth(format) && format.endsWith('float');

export function roundUp(value: number, multiple: number): number {
  return Math.ceil(value / multiple) * multiple;
}

/** WebGL2 wants a uniform block padded to 16 bytes, so every buffer is. */
export function bufferSize({ size, data }: BufferDescriptor): number {
  return roundUp(size ?? data?.byteLength ?? 0, 16);
}

export function fullMipCount(width: number, height: number): number {
  return 32 - Math.clz32(Math.max(width, height));
}

export function textureShape(descriptor: TextureDescriptor): TextureShape {
  const { label = '', format, width, height, dimension = '2d', mipLevels = 1, sampleCount = 1 } = descriptor;
  return {
    label,
    format,
    width,
    height,
    dimension,
    layers: descriptor.layers ?? (dimension === 'cube' ? 6 : 1),
    mipLevels: mipLevels === 'all' ? fullMipCount(width, height) : mipLevels,
    sampleCount,
  };
}

export function mipSize(size: number, mipLevel = 0): number {
  return Math.max(1, size >> mipLevel);
}

export function textureBytes({
  format,
  width,
  height,
  layers,
  mipLevels,
  sampleCount,
}: TextureShape): number {
  let texels = 0;
  for (let level = 0; level < mipLevels; level++) texels += mipSize(width, level) * mipSize(height, level);
  return texels * layers * sampleCount * TEXEL_BYTES[format];
}

export function completeRegion(texture: Texture, region: TextureRegion = {}): Region {
  const { x = 0, y = 0, layer = 0, mipLevel = 0 } = region;
  const { width = mipSize(texture.width, mipLevel) - x, height = mipSize(texture.height, mipLevel) - y } =
    region;
  return { x, y, width, height, layer, mipLevel };
}

/** What `readPixels` gives for a region, where half floats are widened. */
export function readBytes(format: TextureFormat, { width, height }: Region): number {
  return width * height * (format === 'rgba16float' ? 16 : TEXEL_BYTES[format]);
}

export interface VertexFormatParts {
  readonly kind: 'float' | 'uint' | 'sint' | 'unorm' | 'snorm';
  /** Of each component; 10 for the packed format. */
  readonly bits: number;
  readonly components: number;
}

export function vertexFormatParts(format: VertexFormat): VertexFormatParts {
  const [, kind, bits, components = bits === '10' ? 4 : 1] = /^(\D+)(\d+)(?:x(\d))?/.exec(format)!;
  return { kind: kind as VertexFormatParts['kind'], bits: Number(bits), components: Number(components) };
}
