import { DEVELOPMENT, USES_IMAGES } from '#mode';
import type { ImageFrame } from '../../core/assets/index.ts';
import type { ModelSampler } from '../../core/formats/index.ts';
import {
  origins,
  type Device,
  type GpuBuffer,
  type Pipeline,
  type Sampler,
  type Texture,
} from '../gpu/index.ts';
import type { Pool, Shared } from './pool.ts';
import type { MaterialShaders } from './shaders.ts';
import { shrunk, type Pixels } from './shrink.ts';

/** The texture that a unit binds, and what keeps it alive. */
export interface Source {
  readonly key: string;
  readonly shared: Shared;
  /** Where a camera draws, it is missing at first, and is replaced as the size changes. */
  readonly slot: { readonly texture: Texture | undefined };
}

export interface Reading {
  readonly srgb: boolean;
  readonly mipmaps: boolean;
}

export class Slot {
  texture: Texture | undefined;

  constructor(texture?: Texture) {
    this.texture = texture;
  }

  destroy(): void {
    this.texture?.destroy();
  }
}

/** An image and the frames that have been cut from it, which last as long as any is in use. */
class Sheet extends Slot {
  readonly frames = new Map<string, Slot>();

  override destroy(): void {
    super.destroy();
    for (const frame of this.frames.values()) frame.destroy();
  }
}

/** Uploads images and makes samplers, each once for all the materials that use it. */
export class Textures {
  readonly #device: Device;
  readonly #pool: Pool;
  readonly #anisotropy: number;
  /** For linear textures, then sRGB ones. */
  readonly #cutters: readonly Pipeline[];
  readonly #cut: GpuBuffer;

  constructor(device: Device, pool: Pool, { cut }: MaterialShaders, anisotropy: number) {
    this.#device = device;
    this.#pool = pool;
    this.#anisotropy = Math.min(Math.max(Math.round(anisotropy) || 1, 1), 16);
    this.#cutters = (USES_IMAGES ? [false, true] : []).map((srgb) =>
      device.createPipeline({ shader: cut, colorFormats: [formatOf(srgb)] }),
    );
    this.#cut = device.createBuffer({ label: 'cut', usage: 'uniform', size: 48 });
  }

  /** As it is, with straight alpha. */
  whole(image: Pixels, { srgb, mipmaps }: Reading): Source {
    const key = `image ${this.#pool.identityOf(image.pixels)} ${srgb} ${mipmaps}`;
    const shared = this.#pool.get(key, () => new Slot(this.#upload(image, srgb, mipmaps)));
    return { key, shared, slot: shared.value };
  }

  /** In a texture of its own, a frame tiles and filters with no trace of its neighbours. */
  frame(image: Pixels, frame: ImageFrame, { srgb, mipmaps }: Reading, premultiplies: boolean): Source {
    const name = `sheet ${this.#pool.identityOf(image.pixels)} ${srgb}`;
    const shared = this.#pool.get(name, () => new Sheet());
    const sheet = shared.value;
    const key = `${name} ${premultiplies} ${JSON.stringify(frame)}`;
    let slot = sheet.frames.get(key);
    if (!slot) {
      const source = (sheet.texture ??= this.#upload(image, srgb, false));
      sheet.frames.set(key, (slot = new Slot(this.#cutOut(source, image, frame, mipmaps, premultiplies))));
      if (covers(frame, image)) {
        source.destroy();
        sheet.texture = undefined;
      }
    }
    return { key, shared, slot };
  }

  sampler({ magFilter, minFilter, mipmapFilter, wrapU, wrapV }: ModelSampler): Shared<Sampler> {
    const isSmooth = [magFilter, minFilter, mipmapFilter].every((filter) => filter === 'linear');
    const descriptor = {
      magFilter,
      minFilter,
      mipmapFilter: mipmapFilter ?? 'nearest',
      wrapU,
      wrapV,
      maxAnisotropy: isSmooth ? this.#anisotropy : 1,
    };
    return this.#pool.get(Object.values(descriptor).join(), () => this.#device.createSampler(descriptor));
  }

  destroy(): void {
    for (const object of [...this.#cutters, this.#cut]) object.destroy();
  }

  #scaleOf({ width, height }: Pixels): number {
    return Math.min(1, this.#device.limits.textureSize / Math.max(width, height));
  }

  #create(width: number, height: number, srgb: boolean, mipmaps: boolean): Texture {
    const side = (length: number): number =>
      Math.min(Math.max(1, Math.round(length)), this.#device.limits.textureSize);
    return this.#device.createTexture({
      label: 'map',
      format: formatOf(srgb),
      width: side(width),
      height: side(height),
      mipLevels: mipmaps ? 'all' : 1,
    });
  }

  #upload(image: Pixels, srgb: boolean, mipmaps: boolean): Texture {
    const scale = this.#scaleOf(image);
    const texture = this.#create(image.width * scale, image.height * scale, srgb, mipmaps);
    this.#device.writeTexture(texture, scale < 1 ? shrunk(image, texture) : image.pixels);
    this.#device.generateMips(texture);
    if (DEVELOPMENT) origins.set(texture, image.pixels);
    return texture;
  }

  #cutOut(
    source: Texture,
    image: Pixels,
    frame: ImageFrame,
    mipmaps: boolean,
    premultiplies: boolean,
  ): Texture {
    const device = this.#device;
    const { x, y, width, height, rotated = false } = frame;
    const whole = frame.trim ?? {
      x: 0,
      y: 0,
      width: rotated ? height : width,
      height: rotated ? width : height,
    };
    const scale = this.#scaleOf(image);
    const srgb = source.format === formatOf(true);
    const texture = this.#create(whole.width * scale, whole.height * scale, srgb, mipmaps);
    if (DEVELOPMENT) origins.set(texture, image.pixels);
    const pipeline = this.#cutters[Number(srgb)]!;
    const cut = Float32Array.of(x, y, width, height, whole.x, whole.y, +rotated, +premultiplies, scale);
    device.writeBuffer(this.#cut, 0, cut);
    const layout = pipeline.descriptor.shader.groups[0]!;
    const group = device.createBindGroup({ layout, resources: { cut: this.#cut, source } });
    const pass = device.beginPass({ label: 'cut', colors: [{ texture, clear: [0, 0, 0, 0] }] });
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, group);
    pass.draw(3);
    pass.end();
    group.destroy();
    device.generateMips(texture);
    return texture;
  }
}

export function covers(frame: ImageFrame, { width, height }: Pixels): boolean {
  return frame.width === width && frame.height === height && !frame.rotated && !frame.trim;
}

function formatOf(srgb: boolean): 'rgba8unorm' | 'rgba8unorm-srgb' {
  return srgb ? 'rgba8unorm-srgb' : 'rgba8unorm';
}
