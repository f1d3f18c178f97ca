import type { Gl } from './constants.ts';
import type { GlImage } from './objects.ts';
import { VertexArrays } from './vertex-arrays.ts';

/** The parts of fixed-function state that are set as wholes. */
export type Part =
  | 'blending'
  | 'blend'
  | 'colorMask'
  | 'depth'
  | 'depthMask'
  | 'bias'
  | 'stencil'
  | 'stencilMask'
  | 'cull';

/** One part in one state. Equal keys mean equal states. */
export interface Setting {
  readonly part: Part;
  readonly key: string;
  readonly apply: () => void;
}

/** Mirrors the context, so that a call that would change nothing is not made. */
export class GlState {
  readonly gl: Gl;
  readonly arrays: VertexArrays;
  readonly multiDraw: WEBGL_multi_draw | null;
  stencilReference = 0;
  /** Set when something other than a draw has used a texture unit. */
  texturesDisturbed = false;

  readonly #keys: Partial<Record<Part, string>> = {};
  readonly #enabled = new Set<number>();
  readonly #textures: WebGLTexture[] = [];
  readonly #samplers: (WebGLSampler | null)[] = [];
  readonly #uniformBuffers: WebGLBuffer[] = [];
  readonly #uniformOffsets: number[] = [];
  readonly #uniformSizes: number[] = [];
  #program: WebGLProgram | undefined;
  #unit = 0;

  constructor(gl: Gl, multiDraw: boolean) {
    this.gl = gl;
    this.arrays = new VertexArrays(gl);
    this.multiDraw = multiDraw ? gl.getExtension('WEBGL_multi_draw') : null;
  }

  set(settings: readonly Setting[]): void {
    for (let index = 0; index < settings.length; index++) {
      const { part, key, apply } = settings[index]!;
      if (this.#keys[part] === key) continue;
      this.#keys[part] = key;
      apply();
    }
  }

  setStencilReference(value: number): void {
    if (value !== this.stencilReference) this.#keys.stencil = '';
    this.stencilReference = value;
  }

  enable(capability: number, on: boolean): void {
    if (this.#enabled.has(capability) === on) return;
    if (on) {
      this.#enabled.add(capability);
      this.gl.enable(capability);
    } else {
      this.#enabled.delete(capability);
      this.gl.disable(capability);
    }
  }

  useProgram(program: WebGLProgram): void {
    if (program !== this.#program) this.gl.useProgram((this.#program = program));
  }

  bindUniforms(slot: number, buffer: WebGLBuffer, offset: number, size: number): void {
    if (
      this.#uniformBuffers[slot] === buffer &&
      this.#uniformOffsets[slot] === offset &&
      this.#uniformSizes[slot] === size
    )
      return;
    this.#uniformBuffers[slot] = buffer;
    this.#uniformOffsets[slot] = offset;
    this.#uniformSizes[slot] = size;
    this.gl.bindBufferRange(this.gl.UNIFORM_BUFFER, slot, buffer, offset, size);
  }

  bindTexture(unit: number, target: number, texture: WebGLTexture): void {
    if (this.#textures[unit] === texture) return;
    this.#activate(unit);
    this.gl.bindTexture(target, (this.#textures[unit] = texture));
  }

  /** WebGL2 has no views, so the texture itself is narrowed to the levels. */
  bindLevels(unit: number, { target, handle, levels }: GlImage, first: number, count: number): void {
    const { gl } = this;
    this.bindTexture(unit, target, handle);
    if (levels[0] === first && levels[1] === count) return;
    this.#activate(unit);
    gl.texParameteri(target, gl.TEXTURE_BASE_LEVEL, (levels[0] = first));
    gl.texParameteri(target, gl.TEXTURE_MAX_LEVEL, first + (levels[1] = count) - 1);
  }

  bindSampler(unit: number, sampler: WebGLSampler | null): void {
    if (this.#samplers[unit] !== sampler) this.gl.bindSampler(unit, (this.#samplers[unit] = sampler));
  }

  /** Makes a whole texture the one that `texSubImage2D` and its kin act on. */
  editTexture(image: GlImage, mipLevels: number): void {
    this.bindLevels(this.#unit, image, 0, mipLevels);
    this.texturesDisturbed = true;
  }

  #activate(unit: number): void {
    if (unit !== this.#unit) this.gl.activeTexture(this.gl.TEXTURE0 + (this.#unit = unit));
  }
}
