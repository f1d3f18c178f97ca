import { fail } from '../../../core/errors/index.ts';
import type { Device, DeviceOptions } from '../device.ts';
import type { Dispatch, PassDescriptor, RenderPass } from '../pass.ts';
import type { ComputePipelineDescriptor, PipelineDescriptor } from '../pipeline.ts';
import type {
  BindGroupDescriptor,
  GpuBuffer,
  NumberArray,
  SamplerDescriptor,
  TextureFormat,
} from '../resources.ts';
import { BaseDevice, type Native } from '../shared/device.ts';
import { halfToFloat } from '../../../core/formats/index.ts';
import { type Region, roundUp, TEXEL_BYTES, type TextureShape } from '../shared/formats.ts';
import { dynamicBindings } from '../shared/stages.ts';
import { type Canvas, restrict, type Support } from '../shared/support.ts';
import { Blit } from './blit.ts';
import {
  ShaderObjects,
  viewOf,
  type WebGpuBindGroup,
  type WebGpuBound,
  type WebGpuBuffer,
  type WebGpuComputePipeline,
  type WebGpuPipeline,
  type WebGpuTexture,
} from './objects.ts';
import { WebGpuPass } from './pass.ts';
import { reclaim, Staging } from './staging.ts';

/** Below this, mapping a buffer costs more than it saves. */
const LEAST_STAGED_BYTES = 1 << 17;
const TIMESTAMPS = 'timestamp-query';
/** Without it, an indirect draw's first instance must be 0. */
const INDIRECT_INSTANCE = 'indirect-first-instance';

/** Gives nothing where WebGPU is missing or refuses, and then leaves the canvas free for WebGL2. */
export async function createWebGpuDevice(
  canvas: Canvas,
  options: DeviceOptions = {},
): Promise<Device | undefined> {
  const gpu = await requestDevice().catch(() => undefined);
  const context = gpu && canvas.getContext('webgpu');
  if (context) return new WebGpuDevice(canvas, context, gpu, options);
  gpu?.destroy();
  return undefined;
}

async function requestDevice(): Promise<GPUDevice | undefined> {
  const adapter = await navigator.gpu?.requestAdapter();
  if (!adapter) return undefined;
  const { maxTextureDimension2D, maxTextureArrayLayers } = adapter.limits;
  const requiredFeatures = [...adapter.features].filter(
    (name): name is GPUFeatureName => name === TIMESTAMPS || name === INDIRECT_INSTANCE,
  );
  return adapter.requestDevice({
    requiredFeatures,
    requiredLimits: { maxTextureDimension2D, maxTextureArrayLayers },
  });
}

function supportOf({ limits, features }: GPUDevice): Support {
  return {
    capabilities: {
      compute: true,
      storage: true,
      clipControl: true,
      floatTargets: true,
      anisotropy: true,
      multiDraw: false,
      indirect: features.has(INDIRECT_INSTANCE),
      timestamps: features.has(TIMESTAMPS),
    },
    limits: {
      textureSize: limits.maxTextureDimension2D,
      textureLayers: limits.maxTextureArrayLayers,
      texturesPerStage: limits.maxSampledTexturesPerShaderStage,
      // A pixel may take 32 bytes in all, and WebGPU counts 8 for an rgba8 format.
      colorAttachments: 4,
      uniformBytes: limits.maxUniformBufferBindingSize,
      offsetAlignment: limits.minUniformBufferOffsetAlignment,
    },
  };
}

class WebGpuDevice extends BaseDevice {
  readonly backend = 'webgpu';
  /** For the pass timer. */
  readonly native: GPUDevice;
  readonly #canvas: Canvas;
  readonly #context: GPUCanvasContext;
  readonly #gpu: GPUDevice;
  readonly #options: DeviceOptions;
  readonly #shaders: ShaderObjects;
  readonly #pass: WebGpuPass;
  /** There is none where the canvas can take a plain copy. */
  readonly #show: Blit | undefined;
  readonly #shrinks: Partial<Record<TextureFormat, Blit>> = {};
  #pending: GPUCommandEncoder | undefined;
  /** Buffers that the pending commands copy from. */
  readonly #staged: GPUBuffer[] = [];
  /** By texture: its staging, or null after one large write. */
  readonly #stagings = new WeakMap<GPUObjectBase, Staging | null>();

  constructor(canvas: Canvas, context: GPUCanvasContext, gpu: GPUDevice, options: DeviceOptions) {
    super(canvas, restrict(supportOf(gpu), options));
    this.#canvas = canvas;
    this.#context = context;
    this.#gpu = this.native = gpu;
    this.#options = options;
    this.#shaders = new ShaderObjects(gpu);
    const format = navigator.gpu.getPreferredCanvasFormat();
    const { translucent } = options;
    // The canvas texture holds encoded values already, but no copy reorders channels or multiplies by alpha.
    const copies = format === 'rgba8unorm' && !translucent;
    const usage = GPUTextureUsage.RENDER_ATTACHMENT | (copies ? GPUTextureUsage.COPY_DST : 0);
    context.configure({ device: gpu, format, usage, alphaMode: translucent ? 'premultiplied' : 'opaque' });
    this.#show = copies ? undefined : new Blit(gpu, translucent ? 'translucent' : 'opaque', format);
    this.#pass = new WebGpuPass(this, gpu);
    void gpu.lost.then(({ message }) => this.lose(message));
  }

  simulateLoss(): void {
    this.#gpu.destroy();
  }

  protected makeBuffer(
    { label, usage, size }: Omit<GpuBuffer, 'destroy'>,
    data?: NumberArray,
  ): Native & { handle: GPUBuffer } {
    const { VERTEX, INDEX, UNIFORM, STORAGE, INDIRECT, COPY_SRC, COPY_DST } = GPUBufferUsage;
    const storage = STORAGE | VERTEX | INDEX | INDIRECT;
    const uses = { vertex: VERTEX, index: INDEX, uniform: UNIFORM, storage }[usage];
    const handle = this.#gpu.createBuffer({
      label,
      size,
      usage: uses | COPY_SRC | COPY_DST,
      mappedAtCreation: !!data,
    });
    if (data) {
      new Uint8Array(handle.getMappedRange()).set(
        new Uint8Array(data.buffer, data.byteOffset, data.byteLength),
      );
      handle.unmap();
    }
    return { handle, release: () => this.#release(handle) };
  }

  protected makeTexture(
    shape: TextureShape,
    storage: boolean,
  ): Native & Pick<WebGpuTexture, 'handle' | 'views'> {
    const { label, format, width, height, layers, mipLevels, sampleCount } = shape;
    const { RENDER_ATTACHMENT, TEXTURE_BINDING, STORAGE_BINDING, COPY_SRC, COPY_DST } = GPUTextureUsage;
    const handle = this.#gpu.createTexture({
      label,
      format,
      size: [width, height, layers],
      mipLevelCount: mipLevels,
      sampleCount,
      usage:
        RENDER_ATTACHMENT |
        (sampleCount > 1 ? 0 : TEXTURE_BINDING | COPY_SRC | COPY_DST) |
        (storage ? STORAGE_BINDING : 0),
    });
    return { handle, views: [], release: () => this.#release(handle) };
  }

  protected makeSampler(descriptor: SamplerDescriptor): Native & { handle: GPUSampler } {
    const { wrapU, wrapV } = descriptor;
    return { handle: this.#gpu.createSampler({ ...descriptor, addressModeU: wrapU, addressModeV: wrapV }) };
  }

  protected makeBindGroup(
    descriptor: BindGroupDescriptor,
    bound: WebGpuBound[],
  ): Native & Pick<WebGpuBindGroup, 'handle' | 'dynamicCount'> {
    return {
      handle: this.#shaders.bindGroup(descriptor, bound),
      dynamicCount: dynamicBindings(descriptor.layout).length,
    };
  }

  protected makePipeline(
    descriptor: PipelineDescriptor,
  ): Native & Pick<WebGpuPipeline, 'handle' | 'fillers'> {
    return { handle: this.#shaders.pipeline(descriptor), fillers: this.#shaders.fillers(descriptor) };
  }

  protected makeComputePipeline(
    descriptor: ComputePipelineDescriptor,
  ): Native & { handle: GPUComputePipeline } {
    return { handle: this.#shaders.computePipeline(descriptor) };
  }

  protected uploadBuffer(
    buffer: WebGpuBuffer,
    byteOffset: number,
    data: NumberArray,
    start: number,
    count: number,
  ): void {
    this.#flush().writeBuffer(buffer.handle, byteOffset, data, start, count);
  }

  protected uploadTexture(texture: WebGpuTexture, source: NumberArray | ImageBitmap, region: Region): void {
    const size = { width: region.width, height: region.height };
    const bytesPerRow = region.width * TEXEL_BYTES[texture.format];
    const place = placeIn(texture, region);
    if (!ArrayBuffer.isView(source)) return this.#flush().copyExternalImageToTexture({ source }, place, size);
    const isLarge = source.byteLength >= LEAST_STAGED_BYTES && bytesPerRow % 256 === 0;
    const buffer = isLarge ? this.#stagingFor(texture)?.fill(source) : undefined;
    if (!buffer) return this.#flush().writeTexture(place, source, { bytesPerRow }, size);
    this.#encoder().copyBufferToTexture({ buffer, bytesPerRow }, place, size);
    this.#staged.push(buffer);
  }

  protected fillMips(texture: WebGpuTexture): void {
    const shrink = (this.#shrinks[texture.format] ??= new Blit(this.#gpu, 'shrink', texture.format));
    for (let layer = 0; layer < texture.layers; layer++) {
      for (let level = 1; level < texture.mipLevels; level++) {
        shrink.draw(this.#encoder(), viewOf(texture, layer, level - 1), viewOf(texture, layer, level));
      }
    }
  }

  protected openPass(descriptor: PassDescriptor): RenderPass {
    return this.#pass.begin(this.#encoder(), descriptor);
  }

  protected runCompute({ pipeline, groups, offsets, workgroups }: Dispatch): void {
    const pass = this.#encoder().beginComputePass({ label: pipeline.label });
    pass.setPipeline((pipeline as WebGpuComputePipeline).handle);
    for (const [index, { handle, dynamicCount }] of (groups as WebGpuBindGroup[]).entries()) {
      pass.setBindGroup(index, handle, offsets?.[index] ?? new Uint32Array(), 0, dynamicCount);
    }
    pass.dispatchWorkgroups(...workgroups);
    pass.end();
  }

  protected endFrame(shown: WebGpuTexture | undefined): void {
    if (shown) this.#present(shown, this.#context.getCurrentTexture());
    this.#flush();
    this.#pass.tapes.endFrame();
  }

  protected async downloadPixels(texture: WebGpuTexture, region: Region): Promise<ArrayBuffer | undefined> {
    const { width, height } = region;
    const rowBytes = width * TEXEL_BYTES[texture.format];
    const bytesPerRow = roundUp(rowBytes, 256);
    const padded = await this.#download(bytesPerRow * height, (buffer) =>
      this.#encoder().copyTextureToBuffer(placeIn(texture, region), { buffer, bytesPerRow }, [width, height]),
    );
    if (!padded) return undefined;
    const rows = new Uint8Array(rowBytes * height);
    for (let y = 0; y < height; y++)
      rows.set(new Uint8Array(padded, y * bytesPerRow, rowBytes), y * rowBytes);
    return texture.format === 'rgba16float'
      ? Float32Array.from(new Uint16Array(rows.buffer), halfToFloat).buffer
      : rows.buffer;
  }

  protected downloadBuffer({ handle, size }: WebGpuBuffer): Promise<ArrayBuffer | undefined> {
    return this.#download(size, (staging) => this.#encoder().copyBufferToBuffer(handle, 0, staging, 0, size));
  }

  protected finish(): Promise<void> {
    // It rejects only on a loss, which `lost` reports.
    return this.#flush()
      .onSubmittedWorkDone()
      .catch(() => {});
  }

  protected async reopen(): Promise<Device> {
    const device = await createWebGpuDevice(this.#canvas, this.#options);
    return (
      device ?? fail('gpu-unavailable', 'WebGPU did not come back.', 'Use WebGL2 on a new canvas, or reload.')
    );
  }

  protected close(): void {
    this.#context.unconfigure();
    this.#gpu.destroy();
  }

  #present(shown: WebGpuTexture, canvas: GPUTexture): void {
    if (this.#show) return this.#show.draw(this.#encoder(), viewOf(shown), canvas.createView());
    // They differ if the canvas has been resized since it was drawn.
    const size = {
      width: Math.min(shown.width, canvas.width),
      height: Math.min(shown.height, canvas.height),
    };
    this.#encoder().copyTextureToTexture({ texture: shown.handle }, { texture: canvas }, size);
  }

  #encoder(): GPUCommandEncoder {
    return (this.#pending ??= this.#gpu.createCommandEncoder());
  }

  /** A write to the queue would overtake commands not yet submitted, so whatever writes comes through here. */
  #flush(): GPUQueue {
    const { queue } = this.#gpu;
    if (this.#pending) queue.submit([this.#pending.finish()]);
    this.#pending = undefined;
    while (this.#staged.length > 0) reclaim(this.#staged.pop()!);
    return queue;
  }

  #release(handle: GPUBuffer | GPUTexture): void {
    this.#flush();
    handle.destroy();
    this.#stagings.get(handle)?.destroy();
  }

  /** None for the first write, as most textures have only that one. */
  #stagingFor({ handle, width, height, format, layers, mipLevels }: WebGpuTexture): Staging | null {
    if (layers > 1 || mipLevels > 1) return null;
    const known = this.#stagings.get(handle);
    const staging =
      known === null ? new Staging(this.#gpu, width * height * TEXEL_BYTES[format]) : (known ?? null);
    if (staging !== known) this.#stagings.set(handle, staging);
    return staging;
  }

  async #download(size: number, copy: (staging: GPUBuffer) => void): Promise<ArrayBuffer | undefined> {
    const staging = this.#gpu.createBuffer({
      size,
      usage: GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ,
    });
    copy(staging);
    this.#flush();
    return staging
      .mapAsync(GPUMapMode.READ)
      .then(() => staging.getMappedRange().slice(0))
      .catch(() => undefined)
      .finally(() => staging.destroy());
  }
}

function placeIn(texture: WebGpuTexture, { x, y, layer, mipLevel }: Region): GPUTexelCopyTextureInfo {
  return { texture: texture.handle, mipLevel, origin: { x, y, z: layer } };
}
