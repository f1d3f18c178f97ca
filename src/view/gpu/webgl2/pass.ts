import { USES_STENCIL } from '#mode';
import type { PassDescriptor, RenderPass } from '../pass.ts';
import type { IndexFormat } from '../pipeline.ts';
import type { BindingAddress } from '../shader.ts';
import { BoundGroups, OFFSETS } from '../shared/bound-groups.ts';
import { isInteger, mipSize } from '../shared/formats.ts';
import { drawOneByOne } from '../shared/multi-draw.ts';
import type { Gl } from './constants.ts';
import { depthPoint, type Framebuffers } from './framebuffers.ts';
import type { GlBindGroup, GlBinding, GlBuffer } from './objects.ts';
import { type GlPipeline, maskSettings, type PipelineParts } from './pipeline.ts';
import type { GlState, Setting } from './state.ts';

/** Notes what is bound, and touches the context only at a draw. One serves all of a device's passes. */
export class GlPass implements RenderPass {
  readonly #device: { inPass: boolean };
  readonly #gl: Gl;
  readonly #state: GlState;
  readonly #framebuffers: Framebuffers;
  readonly #openMasks: readonly Setting[];
  readonly #groups = new BoundGroups<GlBindGroup>();
  readonly #vertexBuffers: GlBuffer[] = [];
  readonly #vertexOffsets: number[] = [];
  #descriptor!: PassDescriptor;
  #framebuffer!: WebGLFramebuffer;
  #pipeline!: GlPipeline;
  #applied: GlPipeline | undefined;
  #indexBuffer!: GlBuffer;
  #indexBytes = 2;
  #indexType = 0;
  #byteOffsets = new Int32Array();

  constructor(device: { inPass: boolean }, state: GlState, framebuffers: Framebuffers) {
    this.#device = device;
    this.#gl = state.gl;
    this.#state = state;
    this.#framebuffers = framebuffers;
    this.#openMasks = maskSettings(state.gl);
  }

  begin(descriptor: PassDescriptor): this {
    const gl = this.#gl;
    const { colors, depth } = descriptor;
    const { texture, mipLevel } = colors[0] ?? depth!;
    this.#descriptor = descriptor;
    this.#framebuffer = this.#framebuffers.bind(colors, depth);
    this.#applied = undefined;
    if (USES_STENCIL) this.setStencilReference(0);
    this.setViewport(0, 0, mipSize(texture.width, mipLevel), mipSize(texture.height, mipLevel));
    this.#state.set(this.#openMasks);
    for (let index = 0; index < colors.length; index++) {
      const { texture: target, clear } = colors[index]!;
      if (!clear) continue;
      if (isInteger(target.format)) gl.clearBufferuiv(gl.COLOR, index, clear);
      else gl.clearBufferfv(gl.COLOR, index, clear);
    }
    if (depth?.clear !== undefined) gl.clearBufferfv(gl.DEPTH, 0, [depth.clear]);
    if (USES_STENCIL && depth?.clearStencil !== undefined)
      gl.clearBufferiv(gl.STENCIL, 0, [depth.clearStencil]);
    return this;
  }

  setPipeline(pipeline: GlPipeline): void {
    this.#pipeline = pipeline;
  }

  setBindGroup(index: number, group: GlBindGroup, offsets?: Uint32Array): void {
    this.#groups.set(index, group, offsets);
  }

  setVertexBuffer(slot: number, buffer: GlBuffer, byteOffset = 0): void {
    this.#vertexBuffers[slot] = buffer;
    this.#vertexOffsets[slot] = byteOffset;
  }

  setIndexBuffer(buffer: GlBuffer, format: IndexFormat): void {
    this.#indexBuffer = buffer;
    this.#indexBytes = format === 'uint16' ? 2 : 4;
    this.#indexType = format === 'uint16' ? this.#gl.UNSIGNED_SHORT : this.#gl.UNSIGNED_INT;
  }

  // Everything is drawn upside down, so WebGL2's bottom left is the picture's top left.
  setViewport(x: number, y: number, width: number, height: number): void {
    this.#state.setViewport(x, y, width, height);
  }

  setScissor(x: number, y: number, width: number, height: number): void {
    this.#state.enable(this.#gl.SCISSOR_TEST, true);
    this.#gl.scissor(x, y, width, height);
  }

  setStencilReference(value: number): void {
    if (USES_STENCIL) this.#state.setStencilReference(value);
    this.#applied = undefined;
  }

  draw(vertexCount: number, instanceCount = 1, firstVertex = 0, firstInstance = 0): void {
    this.#prepare(0, firstInstance);
    this.#gl.drawArraysInstanced(this.#pipeline.mode, firstVertex, vertexCount, instanceCount);
  }

  drawIndexed(
    indexCount: number,
    instanceCount = 1,
    firstIndex = 0,
    baseVertex = 0,
    firstInstance = 0,
  ): void {
    this.#prepare(baseVertex, firstInstance);
    this.#state.arrays.bindIndices(this.#indexBuffer.handle);
    const { mode } = this.#pipeline;
    this.#gl.drawElementsInstanced(
      mode,
      indexCount,
      this.#indexType,
      firstIndex * this.#indexBytes,
      instanceCount,
    );
  }

  multiDrawIndexed(
    indexCounts: Int32Array,
    firstIndices: Int32Array,
    start: number,
    count: number,
    firstInstance: number,
  ): void {
    const { multiDraw, arrays } = this.#state;
    const { mode, hasInstancedSlot } = this.#pipeline;
    // The number of the draw reaches the shader's instance index, but not its attributes.
    if (!multiDraw || hasInstancedSlot || count < 2)
      return drawOneByOne(this, indexCounts, firstIndices, start, count, firstInstance);
    if (this.#byteOffsets.length < count) this.#byteOffsets = new Int32Array(2 * count);
    const offsets = this.#byteOffsets;
    for (let draw = 0; draw < count; draw++) offsets[draw] = firstIndices[start + draw]! * this.#indexBytes;
    this.#prepare(0, firstInstance);
    arrays.bindIndices(this.#indexBuffer.handle);
    multiDraw.multiDrawElementsWEBGL(mode, indexCounts, start, this.#indexType, offsets, 0, count);
  }

  end(): void {
    const gl = this.#gl;
    const { colors, depth } = this.#descriptor;
    const discarded = depth?.discard ? [depthPoint(gl, depth)] : [];
    this.#state.enable(gl.SCISSOR_TEST, false);
    for (let index = 0; index < colors.length; index++) {
      const { resolve, discard } = colors[index]!;
      if (discard) discarded.push(gl.COLOR_ATTACHMENT0 + index);
      if (!resolve) continue;
      const { width, height } = resolve;
      this.#framebuffers.bind([{ texture: resolve }]);
      gl.bindFramebuffer(gl.READ_FRAMEBUFFER, this.#framebuffer);
      gl.readBuffer(gl.COLOR_ATTACHMENT0 + index);
      gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST);
    }
    if (discarded.length > 0) gl.invalidateFramebuffer(gl.READ_FRAMEBUFFER, discarded);
    this.#device.inPass = false;
  }

  #prepare(baseVertex: number, firstInstance: number): void {
    const state = this.#state;
    const pipeline = this.#pipeline;
    if (pipeline !== this.#applied || state.texturesDisturbed) {
      applyPipeline(state, pipeline);
      this.#applied = pipeline;
      this.#groups.changed = -1;
      state.texturesDisturbed = false;
    }
    if (this.#groups.changed) this.#bindGroups();
    pipeline.program.setBases(baseVertex, firstInstance);
    state.arrays.point(pipeline, this.#vertexBuffers, this.#vertexOffsets, baseVertex, firstInstance);
  }

  #bindingAt(address: BindingAddress): GlBinding {
    return this.#groups.groups[address[0]]!.bindings[address[1]]!;
  }

  #bindGroups(): void {
    const { blocks, textures, masks } = this.#pipeline.program;
    const { changed, offsets } = this.#groups;
    this.#groups.changed = 0;
    for (let slot = 0; slot < masks.length; slot++) {
      if (!(changed & masks[slot]!)) continue;
      const unit = slot - blocks.length;
      if (unit < 0) {
        const address = blocks[slot]!;
        const { handle, offset, size, dynamicIndex } = this.#bindingAt(address);
        const moved = dynamicIndex < 0 ? 0 : offsets[address[0] * OFFSETS + dynamicIndex]!;
        this.#state.bindUniforms(slot, handle, offset + moved, size);
      } else {
        const { texture, sampler } = textures[unit]!;
        const image = this.#bindingAt(texture);
        this.#state.bindTexture(unit, image, image.levels);
        this.#state.bindSampler(unit, sampler ? this.#bindingAt(sampler).handle : null);
      }
    }
  }
}

export function applyPipeline(
  state: GlState,
  { program, settings }: Pick<PipelineParts, 'program' | 'settings'>,
): void {
  if (!program.isPrepared) program.prepare();
  state.useProgram(program.handle);
  state.set(settings);
}
