import { DEVELOPMENT } from '#mode';
import type { Backend, Capabilities, Device, Limits } from '../device.ts';
import type { Dispatch, PassDescriptor, RenderPass } from '../pass.ts';
import type {
  ComputePipeline,
  ComputePipelineDescriptor,
  Pipeline,
  PipelineDescriptor,
} from '../pipeline.ts';
import type {
  BindGroup,
  BindGroupDescriptor,
  BufferDescriptor,
  GpuBuffer,
  GpuObject,
  NumberArray,
  Sampler,
  SamplerDescriptor,
  Texture,
  TextureDescriptor,
  TextureRegion,
} from '../resources.ts';
import { checkBetweenPasses, checkLive } from './check-lifetime.ts';
import { checkDispatch, checkPass } from './check-passes.ts';
import { checkComputePipeline, checkPipeline } from './check-pipelines.ts';
import {
  checkBindGroup,
  checkBuffer,
  checkBufferWrite,
  checkMips,
  checkRead,
  checkSampler,
  checkTexture,
  checkTextureWrite,
} from './check-resources.ts';
import {
  bufferSize,
  completeRegion,
  readBytes,
  type Region,
  textureBytes,
  textureShape,
  type TextureShape,
} from './formats.ts';
import { type Bound, boundResources } from './stages.ts';
import type { Support } from './support.ts';

/** A back end's own fields of an object, which are merged with the public ones. */
export interface Native {
  release?(): void;
}

type Kind = 'buffers' | 'textures' | 'samplers' | 'bindGroups' | 'pipelines';

const ignore = (): void => {};

const LOST_PASS: RenderPass = {
  setPipeline: ignore,
  setBindGroup: ignore,
  setVertexBuffer: ignore,
  setIndexBuffer: ignore,
  setViewport: ignore,
  setScissor: ignore,
  setStencilReference: ignore,
  draw: ignore,
  drawIndexed: ignore,
  multiDrawIndexed: ignore,
  end: ignore,
};

/**
 * What back ends have in common: defaults, counts, loss, and in development the checks. No protected
 * method but `reopen` and `close` is called once the device is lost or destroyed.
 */
export abstract class BaseDevice implements Device {
  abstract readonly backend: Backend;
  readonly capabilities: Capabilities;
  readonly limits: Limits;
  readonly live = {
    buffers: 0,
    textures: 0,
    samplers: 0,
    bindGroups: 0,
    pipelines: 0,
    bufferBytes: 0,
    textureBytes: 0,
  };
  readonly lost: Promise<string>;
  isLost = false;
  /** Set by `beginPass`, and cleared by the back end's pass when it ends. */
  inPass = false;
  /** Everything that can be used, the canvas texture included. */
  readonly objects = new Set<GpuObject>();

  readonly #canvas: { readonly width: number; readonly height: number };
  #canvasTexture: (Texture & Native) | undefined;
  #announceLoss: (reason: string) => void = ignore;
  #recovery: Promise<Device> | undefined;

  constructor(
    canvas: { readonly width: number; readonly height: number },
    { capabilities, limits }: Support,
  ) {
    this.#canvas = canvas;
    this.capabilities = capabilities;
    this.limits = limits;
    this.lost = new Promise((resolve) => (this.#announceLoss = resolve));
  }

  protected abstract makeBuffer(buffer: Omit<GpuBuffer, 'destroy'>, data?: NumberArray): Native;
  protected abstract makeTexture(shape: TextureShape, storage: boolean): Native;
  protected abstract makeSampler(descriptor: SamplerDescriptor): Native;
  protected abstract makeBindGroup(descriptor: BindGroupDescriptor, bound: Bound[]): Native;
  protected abstract makePipeline(descriptor: PipelineDescriptor): Native;
  protected abstract makeComputePipeline(descriptor: ComputePipelineDescriptor): Native;
  protected abstract uploadBuffer(
    buffer: GpuBuffer,
    byteOffset: number,
    data: NumberArray,
    start: number,
    count: number,
  ): void;
  protected abstract uploadTexture(texture: Texture, source: NumberArray | ImageBitmap, region: Region): void;
  protected abstract fillMips(texture: Texture): void;
  protected abstract openPass(descriptor: PassDescriptor): RenderPass;
  protected abstract runCompute(dispatch: Dispatch): void;
  protected abstract endFrame(shown: Texture | undefined): void;
  /** The two downloads give nothing if the device is lost on the way. */
  protected abstract downloadPixels(texture: Texture, region: Region): Promise<ArrayBuffer | undefined>;
  protected abstract downloadBuffer(buffer: GpuBuffer): Promise<ArrayBuffer | undefined>;
  protected abstract finish(): Promise<void>;
  protected abstract reopen(): Promise<Device>;
  /** Frees all that the back end holds, so that objects need not be released one by one. */
  protected abstract close(): void;
  abstract simulateLoss(): void;

  createBuffer(descriptor: BufferDescriptor): GpuBuffer {
    if (DEVELOPMENT) checkBuffer(this, descriptor);
    const { label = '', usage, data } = descriptor;
    const fields = { label, usage, size: bufferSize(descriptor) };
    return this.#own('buffers', fields, () => this.makeBuffer(fields, data), fields.size);
  }

  createTexture(descriptor: TextureDescriptor): Texture {
    const { storage = false } = descriptor;
    const shape = textureShape(descriptor);
    if (DEVELOPMENT) checkTexture(this, shape, storage);
    return this.#own(
      'textures',
      { ...shape, storage },
      () => this.makeTexture(shape, storage),
      textureBytes(shape),
    );
  }

  createSampler(descriptor: SamplerDescriptor = {}): Sampler {
    if (DEVELOPMENT) checkSampler(descriptor);
    const usable = this.capabilities.anisotropy ? descriptor : { ...descriptor, maxAnisotropy: 1 };
    return this.#own('samplers', { label: descriptor.label ?? '', descriptor }, () =>
      this.makeSampler(usable),
    );
  }

  createBindGroup(descriptor: BindGroupDescriptor): BindGroup {
    const { label = '', layout } = descriptor;
    const bound = boundResources(descriptor);
    if (DEVELOPMENT) checkBindGroup(this, label, bound);
    return this.#own('bindGroups', { label, layout }, () => this.makeBindGroup(descriptor, bound));
  }

  createPipeline(descriptor: PipelineDescriptor): Pipeline {
    const label = descriptor.label ?? descriptor.shader.label;
    if (DEVELOPMENT) checkPipeline(this, label, descriptor);
    return this.#own('pipelines', { label, descriptor }, () => this.makePipeline({ ...descriptor, label }));
  }

  createComputePipeline(descriptor: ComputePipelineDescriptor): ComputePipeline {
    const label = descriptor.label ?? descriptor.shader.label;
    if (DEVELOPMENT) checkComputePipeline(this, label, descriptor);
    return this.#own('pipelines', { label, descriptor }, () =>
      this.makeComputePipeline({ ...descriptor, label }),
    );
  }

  writeBuffer(
    buffer: GpuBuffer,
    byteOffset: number,
    data: NumberArray,
    start = 0,
    count = data.length - start,
  ): void {
    if (this.isLost) return;
    if (DEVELOPMENT) checkBufferWrite(this, buffer, byteOffset, data, start, count);
    // To WebGL2 a count of 0 means all the rest.
    if (count > 0) this.uploadBuffer(buffer, byteOffset, data, start, count);
  }

  writeTexture(texture: Texture, source: NumberArray | ImageBitmap, region?: TextureRegion): void {
    if (this.isLost) return;
    const sized = ArrayBuffer.isView(source)
      ? region
      : { ...region, width: source.width, height: source.height };
    const complete = completeRegion(texture, sized);
    if (DEVELOPMENT) checkTextureWrite(this, texture, source, complete);
    this.uploadTexture(texture, source, complete);
  }

  generateMips(texture: Texture): void {
    if (this.isLost || texture.mipLevels === 1) return;
    if (DEVELOPMENT) checkMips(this, texture);
    this.fillMips(texture);
  }

  canvasTexture(): Texture {
    const width = Math.max(1, Math.min(this.#canvas.width, this.limits.textureSize));
    const height = Math.max(1, Math.min(this.#canvas.height, this.limits.textureSize));
    const old = this.#canvasTexture;
    if (old?.width === width && old.height === height) return old;
    if (old && this.objects.delete(old) && !this.isLost) old.release?.();
    const shape = textureShape({ label: 'canvas', format: 'rgba8unorm-srgb', width, height });
    this.#canvasTexture = { ...shape, ...(!this.isLost && this.makeTexture(shape, false)), destroy: ignore };
    this.objects.add(this.#canvasTexture);
    return this.#canvasTexture;
  }

  beginPass(descriptor: PassDescriptor): RenderPass {
    if (this.isLost) return LOST_PASS;
    if (DEVELOPMENT) checkPass(this, descriptor);
    const pass = this.openPass(descriptor);
    this.inPass = true;
    return pass;
  }

  dispatch(dispatch: Dispatch): void {
    if (this.isLost) return;
    if (DEVELOPMENT) checkDispatch(this, dispatch);
    this.runCompute(dispatch);
  }

  present(): void {
    if (this.isLost) return;
    if (DEVELOPMENT) checkBetweenPasses(this, 'present');
    this.endFrame(this.#canvas.width * this.#canvas.height > 0 ? this.#canvasTexture : undefined);
  }

  async readPixels(texture: Texture, region?: TextureRegion): Promise<ArrayBuffer> {
    const complete = completeRegion(texture, region);
    if (DEVELOPMENT && !this.isLost) checkRead(this, texture, complete);
    const pixels = this.isLost ? undefined : await this.downloadPixels(texture, complete);
    return pixels ?? new ArrayBuffer(readBytes(texture.format, complete));
  }

  async readBuffer(buffer: GpuBuffer): Promise<ArrayBuffer> {
    if (DEVELOPMENT) {
      checkBetweenPasses(this, 'readBuffer');
      checkLive(this, buffer);
    }
    return (this.isLost ? undefined : await this.downloadBuffer(buffer)) ?? new ArrayBuffer(buffer.size);
  }

  async idle(): Promise<void> {
    if (DEVELOPMENT) checkBetweenPasses(this, 'idle');
    if (!this.isLost) await this.finish();
  }

  recover(): Promise<Device> {
    if (!this.isLost) return Promise.resolve(this);
    this.#forgetObjects();
    return (this.#recovery ??= this.reopen());
  }

  destroy(): void {
    this.#announceLoss = ignore;
    this.isLost = true;
    this.#forgetObjects();
    // After a recovery the canvas belongs to the new device.
    if (!this.#recovery) this.close();
  }

  protected lose(reason: string): void {
    this.isLost = true;
    this.#announceLoss(reason);
  }

  #forgetObjects(): void {
    for (const object of this.objects) object.destroy();
  }

  #own<Fields extends { label: string }>(
    kind: Kind,
    fields: Fields,
    make: () => Native,
    bytes = 0,
  ): Fields & GpuObject {
    const count = (sign: number): void => {
      this.live[kind] += sign;
      this.live[kind === 'buffers' ? 'bufferBytes' : 'textureBytes'] += sign * bytes;
    };
    const native = this.isLost ? {} : make();
    const destroy = (): void => {
      if (DEVELOPMENT) checkBetweenPasses(this, 'destroy');
      if (!this.objects.delete(object)) return;
      count(-1);
      if (!this.isLost) native.release?.();
    };
    const object = { ...fields, ...native, destroy };
    this.objects.add(object);
    count(1);
    return object;
  }
}
