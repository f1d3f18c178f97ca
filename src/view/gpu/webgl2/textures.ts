import type { NumberArray, SamplerDescriptor, TextureFormat } from '../resources.ts';
import { isInteger, type Region, type TextureShape } from '../shared/formats.ts';
import { COMPARES, type Gl, INTERNAL_FORMATS, TARGETS, WRAPS } from './constants.ts';
import type { GlImage, GlTexture } from './objects.ts';
import type { GlState } from './state.ts';

/** From `EXT_texture_filter_anisotropic`. */
const TEXTURE_MAX_ANISOTROPY = 0x84fe;

export function allocateImage(state: GlState, shape: TextureShape, id: number): GlImage {
  const { gl } = state;
  const { width, height, dimension, layers, mipLevels, sampleCount } = shape;
  const format = gl[INTERNAL_FORMATS[shape.format]];
  if (sampleCount > 1) {
    const handle = gl.createRenderbuffer();
    gl.bindRenderbuffer(gl.RENDERBUFFER, handle);
    gl.renderbufferStorageMultisample(gl.RENDERBUFFER, sampleCount, format, width, height);
    return { handle, target: gl.RENDERBUFFER, id };
  }
  const handle = gl.createTexture();
  const target = gl[TARGETS[dimension]];
  const image = { handle, target, id };
  state.editTexture(image);
  if (dimension === '2d-array') gl.texStorage3D(target, mipLevels, format, width, height, layers);
  else gl.texStorage2D(target, mipLevels, format, width, height);
  // With no sampler bound, a format that cannot be filtered loads as black unless these are nearest.
  gl.texParameteri(target, gl.TEXTURE_MIN_FILTER, gl.NEAREST_MIPMAP_NEAREST);
  gl.texParameteri(target, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
  return image;
}

/** The target that names one layer of a 2D or cube texture. */
export function faceTarget(gl: Gl, texture: GlTexture, layer: number): number {
  return texture.dimension === 'cube' ? gl.TEXTURE_CUBE_MAP_POSITIVE_X + layer : texture.target;
}

type ViewType = new (buffer: ArrayBufferLike, byteOffset: number, length: number) => NumberArray;

/** WebGL2 insists that the kind of array matches the component type. */
function componentsOf(gl: Gl, format: TextureFormat): [type: number, view: ViewType, bytes: number] {
  if (isInteger(format)) return [gl.UNSIGNED_INT, Uint32Array, 4];
  if (format === 'rgba32float') return [gl.FLOAT, Float32Array, 4];
  return format === 'rgba16float' ? [gl.HALF_FLOAT, Uint16Array, 2] : [gl.UNSIGNED_BYTE, Uint8Array, 1];
}

export function uploadImage(
  state: GlState,
  texture: GlTexture,
  source: NumberArray | ImageBitmap,
  region: Region,
): void {
  const { gl } = state;
  const { format, target } = texture;
  const { x, y, width, height, layer, mipLevel } = region;
  const [type, View, bytes] = componentsOf(gl, format);
  const [one, four] = isInteger(format) ? [gl.RED_INTEGER, gl.RGBA_INTEGER] : [gl.RED, gl.RGBA];
  const channels = format.startsWith('rgba') ? four : one;
  // The two overloads differ only in this argument.
  const pixels = (
    ArrayBuffer.isView(source)
      ? new View(source.buffer, source.byteOffset, Math.floor(source.byteLength / bytes))
      : source
  ) as ImageBitmap;
  state.editTexture(texture);
  if (texture.dimension === '2d-array')
    gl.texSubImage3D(target, mipLevel, x, y, layer, width, height, 1, channels, type, pixels);
  else
    gl.texSubImage2D(faceTarget(gl, texture, layer), mipLevel, x, y, width, height, channels, type, pixels);
}

export function createGlSampler(gl: Gl, descriptor: SamplerDescriptor): WebGLSampler {
  const {
    magFilter,
    minFilter,
    mipmapFilter,
    wrapU = 'clamp-to-edge',
    wrapV = 'clamp-to-edge',
    compare,
    maxAnisotropy = 1,
  } = descriptor;
  const sampler = gl.createSampler();
  const set = (name: number, value: number) => gl.samplerParameteri(sampler, name, value);
  const [mag, min, mip] = [magFilter, minFilter, mipmapFilter].map((filter) =>
    filter === 'linear' ? 'LINEAR' : 'NEAREST',
  );
  set(gl.TEXTURE_MAG_FILTER, gl[mag!]);
  set(gl.TEXTURE_MIN_FILTER, gl[`${min!}_MIPMAP_${mip!}`]);
  set(gl.TEXTURE_WRAP_S, gl[WRAPS[wrapU]]);
  set(gl.TEXTURE_WRAP_T, gl[WRAPS[wrapV]]);
  if (compare) {
    set(gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
    set(gl.TEXTURE_COMPARE_FUNC, gl[COMPARES[compare]]);
  }
  if (maxAnisotropy > 1) gl.samplerParameterf(sampler, TEXTURE_MAX_ANISOTROPY, maxAnisotropy);
  return sampler;
}
