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
  | 'cull'
  | 'cullFace'
  | 'frontFace';

/** One part in one state. Equal keys mean equal states, and symbols compare quicker than text. */
export interface Setting {
  readonly part: Part;
  readonly key: symbol;
  readonly apply: () => void;
}

/** Some mip levels, as the first × 32 plus the last. */
export const levelRange = (first: number, count: number): number => first * 33 + count - 1;
export const ALL_LEVELS = 31;

/** Mirrors the context, so that a call that would change nothing is not made. */
export class GlState {
  readonly gl: Gl;
  readonly arrays: VertexArrays;
  readonly multiDraw: WEBGL_multi_draw | null;
  stencilReference = 0;
  /** Set when something other than a draw has used a texture unit. */
  texturesDisturbed = false;
  /** The textures of which shaders now see only some levels. */
  readonly narrowed: Map<WebGLTexture, number> = new Map();

  readonly #keys: Partial<Record<Part, symbol>> = {};
  readonly #enabled = new Set<number>();
  readonly #textures: WebGLTexture[] = [];
  readonly #samplers: (WebGLSampler | null)[] = [];
  readonly #uniformBuffers: WebGLBuffer[] = [];
  readonly #uniformOffsets: number[] = [];
  readonly #uniformSizes: number[] = [];
  #program: WebGLProgram | undefined;
  #unit = 0;
  #viewport: readonly number[] = [];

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
    if (value !== this.stencilReference) this.#keys.stencil = undefined;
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

  setViewport(x: number, y: number, width: number, height: number): void {
    const was = this.#viewport;
    if (was[0] === x && was[1] === y && was[2] === width && was[3] === height) return;
    this.#viewport = [x, y, width, height];
    this.gl.viewport(x, y, width, height);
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

  /** WebGL2 has no views, so the texture itself is narrowed to the `levelRange`. */
  bindTexture(
    unit: number,
    { target, handle }: Pick<GlImage, 'target' | 'handle'>,
    levels: number = ALL_LEVELS,
  ): void {
    const { gl, narrowed } = this;
    if (this.#textures[unit] !== handle) {
      this.#activate(unit);
      gl.bindTexture(target, (this.#textures[unit] = handle));
    }
    if (levels === (narrowed.get(handle) ?? ALL_LEVELS)) return;
    if (levels === ALL_LEVELS) narrowed.delete(handle);
    else narrowed.set(handle, levels);
    this.#activate(unit);
    gl.texParameteri(target, gl.TEXTURE_BASE_LEVEL, levels >> 5);
    gl.texParameteri(target, gl.TEXTURE_MAX_LEVEL, levels & 31);
  }

  bindSampler(unit: number, sampler: WebGLSampler | null): void {
    if (this.#samplers[unit] !== sampler) this.gl.bindSampler(unit, (this.#samplers[unit] = sampler));
  }

  /** Makes a whole texture the one that `texSubImage2D` and its kin act on. */
  editTexture(image: GlImage): void {
    // Where it is bound already, it displaces nothing.
    const unit = this.#textures.indexOf(image.handle);
    if (unit >= 0) this.#activate(unit);
    this.bindTexture(this.#unit, image);
    this.texturesDisturbed = true;
  }

  #activate(unit: number): void {
    if (unit !== this.#unit) this.gl.activeTexture(this.gl.TEXTURE0 + (this.#unit = unit));
  }
}
