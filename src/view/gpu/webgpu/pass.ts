import type { Attachment, ColorAttachment, DepthAttachment, PassDescriptor, RenderPass } from '../pass.ts';
import type { IndexFormat } from '../pipeline.ts';
import { hasStencil } from '../shared/formats.ts';
import {
  viewOf,
  type WebGpuBindGroup,
  type WebGpuBuffer,
  type WebGpuPipeline,
  type WebGpuTexture,
} from './objects.ts';

export class WebGpuPass implements RenderPass {
  readonly #device: { inPass: boolean };
  readonly #pass: GPURenderPassEncoder;
  #pipeline: WebGpuPipeline | undefined;

  constructor(
    device: { inPass: boolean },
    encoder: GPUCommandEncoder,
    { label, colors, depth }: PassDescriptor,
  ) {
    this.#device = device;
    this.#pass = encoder.beginRenderPass({
      label,
      colorAttachments: colors.map(colorAttachment),
      depthStencilAttachment: depth && depthAttachment(depth),
    });
  }

  setPipeline(pipeline: WebGpuPipeline): void {
    if (pipeline !== this.#pipeline) this.#pass.setPipeline(pipeline.handle);
    this.#pipeline = pipeline;
  }

  setBindGroup(index: number, group: WebGpuBindGroup, offsets?: Uint32Array): void {
    if (offsets) this.#pass.setBindGroup(index, group.handle, offsets, 0, group.dynamicCount);
    else this.#pass.setBindGroup(index, group.handle);
  }

  setVertexBuffer(slot: number, buffer: WebGpuBuffer, byteOffset = 0): void {
    this.#pass.setVertexBuffer(slot, buffer.handle, byteOffset);
  }

  setIndexBuffer(buffer: WebGpuBuffer, format: IndexFormat): void {
    this.#pass.setIndexBuffer(buffer.handle, format);
  }

  setViewport(x: number, y: number, width: number, height: number): void {
    this.#pass.setViewport(x, y, width, height, 0, 1);
  }

  setScissor(x: number, y: number, width: number, height: number): void {
    this.#pass.setScissorRect(x, y, width, height);
  }

  setStencilReference(value: number): void {
    this.#pass.setStencilReference(value);
  }

  // Browsers warn of an empty draw, which on WebGL2 is harmless.
  draw(vertexCount: number, instanceCount = 1, firstVertex = 0, firstInstance = 0): void {
    if (vertexCount && instanceCount) this.#pass.draw(vertexCount, instanceCount, firstVertex, firstInstance);
  }

  drawIndexed(
    indexCount: number,
    instanceCount = 1,
    firstIndex = 0,
    baseVertex = 0,
    firstInstance = 0,
  ): void {
    if (indexCount && instanceCount)
      this.#pass.drawIndexed(indexCount, instanceCount, firstIndex, baseVertex, firstInstance);
  }

  end(): void {
    this.#pass.end();
    this.#device.inPass = false;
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
    clearValue: clear && [...clear],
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
    ...(hasStencil(texture.format) && {
      stencilClearValue: clearStencil,
      stencilLoadOp: loadOp(clearStencil),
      stencilStoreOp: storeOp(attachment),
    }),
  };
}
