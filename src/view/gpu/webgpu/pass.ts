import { USES_STENCIL } from '#mode';
import type { Attachment, ColorAttachment, DepthAttachment, PassDescriptor, RenderPass } from '../pass.ts';
import type { IndexFormat } from '../pipeline.ts';
import { hasStencil } from '../shared/formats.ts';
import { BoundGroups, OFFSETS } from '../shared/bound-groups.ts';
import {
  viewOf,
  type WebGpuBindGroup,
  type WebGpuBuffer,
  type WebGpuPipeline,
  type WebGpuTexture,
} from './objects.ts';
import { applySetting, Tapes, type Setting, type Tape } from './tape.ts';

type TimedDescriptor = PassDescriptor & Pick<GPURenderPassDescriptor, 'timestampWrites'>;

/** Notes what would change something on a tape, which it plays at the end. One serves all of a device's passes. */
export class WebGpuPass implements RenderPass {
  readonly tapes: Tapes = new Tapes();
  readonly #device: { inPass: boolean };
  readonly #gpu: GPUDevice;
  readonly #groups = new BoundGroups<WebGpuBindGroup>();
  #descriptor!: PassDescriptor;
  #pass!: GPURenderPassEncoder;
  #tape!: Tape;
  #pipeline: WebGpuPipeline | undefined;
  #applied: GPUBindGroup[] = [];
  #vertexBuffers: WebGpuBuffer[] = [];
  readonly #vertexOffsets: number[] = [];
  #indexBuffer: WebGpuBuffer | undefined;
  #indexFormat: IndexFormat | undefined;

  constructor(device: { inPass: boolean }, gpu: GPUDevice) {
    this.#device = device;
    this.#gpu = gpu;
  }

  begin(encoder: GPUCommandEncoder, descriptor: TimedDescriptor): this {
    const { label, colors, depth, timestampWrites } = descriptor;
    this.#descriptor = descriptor;
    this.#pass = encoder.beginRenderPass({
      label,
      timestampWrites,
      colorAttachments: colors.map(colorAttachment),
      depthStencilAttachment: depth && depthAttachment(depth),
    });
    this.#tape = this.tapes.take(label);
    this.#pipeline = this.#indexBuffer = undefined;
    this.#applied = [];
    this.#vertexBuffers = [];
    return this;
  }

  setPipeline(pipeline: WebGpuPipeline): void {
    if (pipeline !== this.#pipeline) this.#tape.call('setPipeline').put(pipeline.handle);
    this.#pipeline = pipeline;
  }

  setBindGroup(index: number, group: WebGpuBindGroup, offsets?: Uint32Array): void {
    this.#groups.set(index, group, offsets);
  }

  setVertexBuffer(slot: number, buffer: WebGpuBuffer, byteOffset = 0): void {
    if (buffer === this.#vertexBuffers[slot] && byteOffset === this.#vertexOffsets[slot]) return;
    this.#vertexBuffers[slot] = buffer;
    this.#vertexOffsets[slot] = byteOffset;
    this.#tape.call('setVertexBuffer').put(slot).put(buffer.handle).put(byteOffset);
  }

  setIndexBuffer(buffer: WebGpuBuffer, format: IndexFormat): void {
    if (buffer === this.#indexBuffer && format === this.#indexFormat) return;
    this.#indexBuffer = buffer;
    this.#indexFormat = format;
    this.#tape.call('setIndexBuffer').put(buffer.handle).put(format);
  }

  setViewport(x: number, y: number, width: number, height: number): void {
    this.#set('setViewport', [x, y, width, height, 0, 1]);
  }

  setScissor(x: number, y: number, width: number, height: number): void {
    this.#set('setScissorRect', [x, y, width, height]);
  }

  setStencilReference(value: number): void {
    this.#set('setStencilReference', [value]);
  }

  // Browsers warn of an empty draw, which on WebGL2 is harmless.
  draw(vertexCount: number, instanceCount = 1, firstVertex = 0, firstInstance = 0): void {
    if (vertexCount && instanceCount)
      this.#prepared().call('draw').put(vertexCount).put(instanceCount).put(firstVertex).put(firstInstance);
  }

  drawIndexed(
    indexCount: number,
    instanceCount = 1,
    firstIndex = 0,
    baseVertex = 0,
    firstInstance = 0,
  ): void {
    if (!indexCount || !instanceCount) return;
    const tape = this.#prepared().call('drawIndexed');
    tape.put(indexCount).put(instanceCount).put(firstIndex).put(baseVertex).put(firstInstance);
  }

  multiDrawIndexed(
    indexCounts: Int32Array,
    firstIndices: Int32Array,
    start: number,
    count: number,
    firstInstance: number,
  ): void {
    const tape = this.#prepared().call('multiDrawIndexed').put(firstInstance);
    tape.putAll(indexCounts, start, count).putAll(firstIndices, start, count);
  }

  drawIndexedIndirect(buffer: WebGpuBuffer, byteOffset: number): void {
    this.#prepared().call('drawIndexedIndirect').put(buffer.handle).put(byteOffset);
  }

  end(): void {
    this.#tape.finish(this.#gpu, this.#pass, this.#descriptor);
    this.#pass.end();
    this.#device.inPass = false;
  }

  /** One that comes first stays off the tape, which can then be bundled. */
  #set(name: Setting, values: readonly number[]): void {
    if (this.#tape.isEmpty) applySetting(this.#pass, name, values);
    else this.#tape.setting(name, values);
  }

  #prepared(): Tape {
    const { groups, offsets, changed } = this.#groups;
    const { fillers } = this.#pipeline!;
    for (let index = 0; index < fillers.length; index++) {
      const { handle, dynamicCount } = fillers[index] ?? groups[index]!;
      if (handle === this.#applied[index] && !(changed & (1 << index))) continue;
      this.#applied[index] = handle;
      this.#groups.changed &= ~(1 << index);
      this.#tape
        .call('setBindGroup')
        .put(index)
        .put(handle)
        .putAll(offsets, index * OFFSETS, dynamicCount);
    }
    return this.#tape;
  }
}

const attachedView = ({ texture, layer, mipLevel }: Attachment) =>
  viewOf(texture as WebGpuTexture, layer, mipLevel);
const loadOp = (clear: unknown): GPULoadOp => (clear === undefined ? 'load' : 'clear');
const storeOp = ({ discard }: Attachment): GPUStoreOp => (discard ? 'discard' : 'store');

function colorAttachment(attachment: ColorAttachment): GPURenderPassColorAttachment {
  const { clear, resolve } = attachment;
  return {
    view: attachedView(attachment),
    resolveTarget: resolve && attachedView({ texture: resolve }),
    clearValue: clear && { r: clear[0], g: clear[1], b: clear[2], a: clear[3] },
    loadOp: loadOp(clear),
    storeOp: storeOp(attachment),
  };
}

function depthAttachment(attachment: DepthAttachment): GPURenderPassDepthStencilAttachment {
  const { texture, clear, clearStencil } = attachment;
  return {
    view: attachedView(attachment),
    depthClearValue: clear,
    depthLoadOp: loadOp(clear),
    depthStoreOp: storeOp(attachment),
    ...(USES_STENCIL &&
      hasStencil(texture.format) && {
        stencilClearValue: clearStencil,
        stencilLoadOp: loadOp(clearStencil),
        stencilStoreOp: storeOp(attachment),
      }),
  };
}
