import { fail } from '../../../core/errors/index.ts';
import type { Capabilities, Device, DeviceOptions } from '../device.ts';
import type { PassDescriptor, RenderPass } from '../pass.ts';
import type { PipelineDescriptor } from '../pipeline.ts';
import type { BindGroupDescriptor, GpuBuffer, NumberArray, SamplerDescriptor } from '../resources.ts';
import { BaseDevice, type Native } from '../shared/device.ts';
import { type Region, roundUp, type TextureShape } from '../shared/formats.ts';
import { constantValues, renderStages } from '../shared/stages.ts';
import { type Canvas, restrict, type Support } from '../shared/support.ts';
import type { Gl } from './constants.ts';
import { Framebuffers } from './framebuffers.ts';
import type { GlBinding, GlBound, GlBuffer, GlImage, GlTexture } from './objects.ts';
import { GlPass } from './pass.ts';
import { pipelineParts, type PipelineParts } from './pipeline.ts';
import { presenter } from './present.ts';
import { Program, specialise } from './programs.ts';
import { drain, pause, readFramebuffer } from './readback.ts';
import { ALL_LEVELS, GlState, levelRange } from './state.ts';
import { allocateImage, createGlSampler, uploadImage } from './textures.ts';

/** Gives nothing where the browser has no WebGL2, or the canvas is taken. */
export async function createWebGl2Device(
  canvas: Canvas,
  options: DeviceOptions = {},
): Promise<Device | undefined> {
  // The canvas only ever receives a finished picture.
  const attributes = { alpha: !!options.translucent, antialias: false, depth: false };
  const gl = canvas.getContext('webgl2', attributes) as Gl | null;
  return gl && !gl.isContextLost() ? new GlDevice(canvas, gl, options) : undefined;
}

/** Asking for an extension turns it on, so those that the options give up are not asked for. */
function enableSupport(gl: Gl, { without = [] }: DeviceOptions): Support {
  const enable = (name: keyof Capabilities, extension: string) =>
    !without.includes(name) && gl.getExtension(extension);
  const clip = enable('clipControl', 'EXT_clip_control');
  if (clip) clip.clipControlEXT(clip.LOWER_LEFT_EXT, clip.ZERO_TO_ONE_EXT);
  return {
    capabilities: {
      compute: false,
      storage: false,
      clipControl: !!clip,
      floatTargets: !!enable('floatTargets', 'EXT_color_buffer_float'),
      anisotropy: !!enable('anisotropy', 'EXT_texture_filter_anisotropic'),
      multiDraw: !!enable('multiDraw', 'WEBGL_multi_draw'),
      indirect: false,
      timestamps: !!enable('timestamps', 'EXT_disjoint_timer_query_webgl2'),
    },
    limits: {
      textureSize: gl.getParameter(gl.MAX_TEXTURE_SIZE),
      textureLayers: gl.getParameter(gl.MAX_ARRAY_TEXTURE_LAYERS),
      uniformBytes: gl.getParameter(gl.MAX_UNIFORM_BLOCK_SIZE),
      // What both back ends guarantee.
      texturesPerStage: 16,
      colorAttachments: 4,
      offsetAlignment: 256,
    },
  };
}

function lacking(): never {
  return fail('gpu-capability', 'WebGL2 has no compute or storage.', 'Ask the capabilities first.');
}

class GlDevice extends BaseDevice {
  readonly backend = 'webgl2';
  /** For the pass timer. */
  readonly native: Gl;
  readonly #canvas: Canvas;
  readonly #gl: Gl;
  readonly #options: DeviceOptions;
  readonly #state: GlState;
  readonly #framebuffers: Framebuffers;
  readonly #pass: GlPass;
  readonly #show: (texture: GlTexture) => void;
  /** By source, since pipelines that differ only in fixed state share one. */
  readonly #programs = new Map<string, Program>();
  /** Fetched early, because a lost context gives no extensions. */
  readonly #loser: WEBGL_lose_context | null;
  readonly #listening = new AbortController();
  readonly #restored: Promise<unknown>;
  #isLossSimulated = false;
  #lastImageId = 0;

  constructor(canvas: Canvas, gl: Gl, options: DeviceOptions) {
    super(canvas, restrict(enableSupport(gl, options), options));
    this.#canvas = canvas;
    this.#gl = this.native = gl;
    this.#options = options;
    this.#state = new GlState(gl, this.capabilities.multiDraw);
    this.#framebuffers = new Framebuffers(gl);
    this.#pass = new GlPass(this, this.#state, this.#framebuffers);
    this.#show = presenter(this.#state, options.translucent);
    this.#loser = gl.getExtension('WEBGL_lose_context');
    gl.pixelStorei(gl.UNPACK_ALIGNMENT, 1);
    gl.disable(gl.DITHER);

    const until = { signal: this.#listening.signal };
    this.#restored = new Promise((resolve) =>
      canvas.addEventListener('webglcontextrestored', resolve, until),
    );
    const onLost = (event: Event): void => {
      // Tells the browser that the context is wanted back, which it notes only after the event.
      event.preventDefault();
      if (this.#isLossSimulated) setTimeout(() => this.#loser?.restoreContext());
      this.#isLossSimulated = false;
      this.lose('The WebGL2 context was lost.');
    };
    canvas.addEventListener('webglcontextlost', onLost, until);
  }

  simulateLoss(): void {
    if (this.isLost || this.#gl.isContextLost()) return;
    this.#isLossSimulated = true;
    this.#loser?.loseContext();
  }

  protected makeBuffer(
    { usage, size }: Omit<GpuBuffer, 'destroy'>,
    data?: NumberArray,
  ): Native & { handle: WebGLBuffer } {
    const gl = this.#gl;
    const handle = gl.createBuffer();
    const target = this.#bindToEdit({ usage, handle });
    gl.bufferData(target, size, data ? gl.STATIC_DRAW : gl.DYNAMIC_DRAW);
    if (data) gl.bufferSubData(target, 0, data);
    const release = (): void => {
      this.#state.arrays.forget(handle);
      gl.deleteBuffer(handle);
    };
    return { handle, release };
  }

  protected makeTexture(shape: TextureShape): Native & GlImage {
    const image = allocateImage(this.#state, shape, ++this.#lastImageId);
    const release = (): void => {
      this.#framebuffers.forget(image.id);
      this.#state.narrowed.delete(image.handle);
      if (shape.sampleCount > 1) this.#gl.deleteRenderbuffer(image.handle);
      else this.#gl.deleteTexture(image.handle);
    };
    return { ...image, release };
  }

  protected makeSampler(descriptor: SamplerDescriptor): Native & { handle: WebGLSampler } {
    const handle = createGlSampler(this.#gl, descriptor);
    return { handle, release: () => this.#gl.deleteSampler(handle) };
  }

  protected makeBindGroup(
    _descriptor: BindGroupDescriptor,
    bound: GlBound[],
  ): Native & { bindings: GlBinding[] } {
    const bindings: GlBinding[] = [];
    for (const { binding, resource, offset, mipLevel, mipLevels, dynamicIndex } of bound) {
      const { handle, target = 0, mipLevels: all = mipLevels } = resource as GlTexture;
      const levels = mipLevels === all ? ALL_LEVELS : levelRange(mipLevel, mipLevels);
      const size = 'layout' in binding ? roundUp(binding.layout.size, 16) : 0;
      bindings[binding.binding] = { handle, target, levels, offset, size, dynamicIndex };
    }
    return { bindings };
  }

  protected makePipeline(descriptor: PipelineDescriptor): Native & PipelineParts {
    const values = constantValues(descriptor);
    const [vertex, fragment] = renderStages(descriptor).map(
      (entry) => entry && specialise(entry.glsl ?? lacking(), values),
    );
    const key = `${vertex!.source}${fragment?.source}${JSON.stringify([vertex!.textures, fragment?.textures])}`;
    const program =
      this.#programs.get(key) ??
      new Program(this.#state, descriptor.shader.label, this.capabilities.clipControl, vertex!, fragment);
    this.#programs.set(key, program);
    program.users++;
    const release = (): void => {
      if (--program.users > 0) return;
      this.#programs.delete(key);
      program.delete();
    };
    return { ...pipelineParts(this.#state, program, descriptor), release };
  }

  protected makeComputePipeline(): never {
    return lacking();
  }

  protected runCompute(): never {
    return lacking();
  }

  protected uploadBuffer(
    buffer: GlBuffer,
    byteOffset: number,
    data: NumberArray,
    start: number,
    count: number,
  ): void {
    this.#gl.bufferSubData(this.#bindToEdit(buffer), byteOffset, data, start, count);
  }

  protected uploadTexture(texture: GlTexture, source: NumberArray | ImageBitmap, region: Region): void {
    uploadImage(this.#state, texture, source, region);
  }

  protected fillMips(texture: GlTexture): void {
    this.#state.editTexture(texture);
    this.#gl.generateMipmap(texture.target);
  }

  protected openPass(descriptor: PassDescriptor): RenderPass {
    return this.#pass.begin(descriptor);
  }

  protected endFrame(shown: GlTexture | undefined): void {
    if (shown) this.#show(shown);
  }

  protected downloadPixels(texture: GlTexture, region: Region): Promise<ArrayBuffer | undefined> {
    this.#framebuffers.bind([{ ...region, texture }]);
    return readFramebuffer(this.#gl, texture, region);
  }

  protected async downloadBuffer(buffer: GlBuffer): Promise<ArrayBuffer> {
    const bytes = new Uint8Array(buffer.size);
    this.#gl.getBufferSubData(this.#bindToEdit(buffer), 0, bytes);
    return bytes.buffer;
  }

  protected async finish(): Promise<void> {
    const gl = this.#gl;
    const parallel = gl.getExtension('KHR_parallel_shader_compile');
    if (!(await drain(gl))) return;
    for (const program of this.#programs.values()) {
      const isWaiting = () => !program.isPrepared && program.users > 0 && !this.isLost;
      if (parallel)
        while (isWaiting() && !gl.getProgramParameter(program.handle, parallel.COMPLETION_STATUS_KHR))
          await pause();
      if (isWaiting()) program.prepare();
    }
  }

  protected async reopen(): Promise<Device> {
    await this.#restored;
    while (this.#gl.isContextLost()) await pause();
    this.#listening.abort();
    return new GlDevice(this.#canvas, this.#gl, this.#options);
  }

  /** A page may hold only about 16 contexts, and the only way to give one back is to lose it. */
  protected close(): void {
    this.#listening.abort();
    if (!this.#gl.isContextLost()) this.#loser?.loseContext();
  }

  /** The first target that a buffer is bound to decides for good whether it holds indices. */
  #bindToEdit({ usage, handle }: Pick<GlBuffer, 'usage' | 'handle'>): number {
    const gl = this.#gl;
    if (usage === 'index') this.#state.arrays.bindIndices(handle);
    else gl.bindBuffer(gl.ARRAY_BUFFER, handle);
    return usage === 'index' ? gl.ELEMENT_ARRAY_BUFFER : gl.ARRAY_BUFFER;
  }
}
