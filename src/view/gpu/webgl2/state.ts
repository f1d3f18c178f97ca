import type { Gl } from './constants.ts';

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
  | 'attributes';

/** One part in one state. Equal keys mean equal states. */
export interface Setting {
  readonly part: Part;
  readonly key: string;
  readonly apply: () => void;
}

/** Mirrors the context, so that a call that would change nothing is not made. */
export class GlState {
  readonly gl: Gl;
  stencilReference = 0;
  /** One bit for each enabled attribute location. */
  enabledAttributes = 0;
  /** Where each vertex slot's attributes point. Emptied when the attributes change. */
  readonly pointedBuffers: (WebGLBuffer | undefined)[] = [];
  readonly pointedOffsets: number[] = [];
  /** Set when something other than a draw has used a texture unit. */
  texturesDisturbed = false;

  readonly #keys: Partial<Record<Part, string>> = {};
  readonly #enabled = new Set<number>();
  readonly #buffers = new Map<number, WebGLBuffer | null>();
  readonly #textures: WebGLTexture[] = [];
  readonly #samplers: (WebGLSampler | null)[] = [];
  readonly #uniformBuffers: WebGLBuffer[] = [];
  readonly #uniformOffsets: number[] = [];
  readonly #uniformSizes: number[] = [];
  #program: WebGLProgram | undefined;
  #unit = 0;

  constructor(gl: Gl) {
    this.gl = gl;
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

  bindBuffer(target: number, buffer: WebGLBuffer | null): void {
    if (this.#buffers.get(target) === buffer) return;
    this.#buffers.set(target, buffer);
    this.gl.bindBuffer(target, buffer);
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
    if (unit !== this.#unit) this.gl.activeTexture(this.gl.TEXTURE0 + (this.#unit = unit));
    this.gl.bindTexture(target, (this.#textures[unit] = texture));
  }

  bindSampler(unit: number, sampler: WebGLSampler | null): void {
    if (this.#samplers[unit] !== sampler) this.gl.bindSampler(unit, (this.#samplers[unit] = sampler));
  }

  /** Makes a texture the one that `texSubImage2D` and its kin act on. */
  editTexture(target: number, texture: WebGLTexture): void {
    this.bindTexture(this.#unit, target, texture);
    this.texturesDisturbed = true;
  }
}
