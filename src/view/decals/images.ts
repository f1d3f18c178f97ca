import type { AssetHandle } from '../../core/assets/index.ts';
import type { CompiledShader, Pipeline, Sampler, Texture } from '../gpu/index.ts';
import { Pool, Supplies, Textures, type MaterialShaders } from '../materials/index.ts';
import type { PassTools } from '../post/index.ts';
import type { LoadedImage } from '../render/index.ts';

export interface DecalShaders extends MaterialShaders {
  readonly stretch: CompiledShader;
}

/** Normals lie in it too. They are encoded as they are drawn and decoded as they are read, and so come back the same. */
const FORMAT = 'rgba8unorm-srgb';
const MOST_LAYERS = 64;
const SMOOTH = {
  magFilter: 'linear',
  minFilter: 'linear',
  mipmapFilter: 'linear',
  maxAnisotropy: 16,
} as const;

interface Layer {
  readonly handle: AssetHandle;
  readonly frame: number;
  readonly isData: boolean;
  /** The turn in which it was last asked for. */
  used: number;
  isDrawn: boolean;
}

/** Keeps decals' images in the layers of one texture, since meshes can spare only one. */
export class DecalImages {
  readonly #tools: PassTools;
  readonly #shaders: DecalShaders;
  readonly #supplies: Supplies;
  readonly #pipeline: Pipeline;
  readonly #sampler: Sampler;
  readonly #pool = new Pool();
  readonly #layers: (Layer | undefined)[] = [];
  /** It cuts frames out, and can be made only in a game that has images. */
  #sources: Textures | undefined;
  #texture: Texture | undefined;
  #turn = 0;

  constructor(tools: PassTools, shaders: DecalShaders) {
    const { device } = tools;
    this.#tools = tools;
    this.#shaders = shaders;
    this.#supplies = new Supplies(tools.assets, tools.log);
    this.#pipeline = device.createPipeline({ shader: shaders.stretch, colorFormats: [FORMAT] });
    this.#sampler = device.createSampler(SMOOTH);
  }

  /** Counted from 1, or 0 if the image can't be shown. It is good for one viewpoint. */
  layerOf(handle: AssetHandle, wanted: number, isData: boolean): number {
    const frames = this.#supplies.get<LoadedImage>(handle)?.entry.frames;
    if (!frames) return 0;
    const frame = frames[wanted] ? wanted : 0;
    if (frame !== wanted && frames.length > 1) {
      const problem = `The frames of "${handle.name}" run from 0 to ${frames.length - 1}.`;
      this.#supplies.warn('frame-unknown', problem, "Mend the Decal's frame.");
    }
    const layers = this.#layers;
    let nth = layers.findIndex(
      (each) => each?.handle === handle && each.frame === frame && each.isData === isData,
    );
    if (nth < 0) {
      nth = this.#freeLayer();
      if (nth < 0) {
        const problem = `The decals in sight have more than ${MOST_LAYERS} different images and frames.`;
        this.#supplies.warn('decal-images', problem, 'Use fewer, and vary them by colour.');
        return 0;
      }
      layers[nth] = { handle, frame, isData, used: 0, isDrawn: false };
    }
    layers[nth]!.used = this.#turn;
    return nth + 1;
  }

  /** Draws the layers that a viewpoint has asked for, at so many texels a side. */
  finish(resolution: number): Texture | undefined {
    const { device } = this.#tools;
    const turn = this.#turn++;
    const layers = this.#layers;
    if (layers.length === 0) return undefined;
    const side = Math.min(resolution, device.limits.textureSize);
    if (this.#texture?.width !== side || this.#texture.layers < layers.length) {
      this.#texture?.destroy();
      this.#texture = device.createTexture({
        label: 'decals',
        format: FORMAT,
        dimension: '2d-array',
        width: side,
        height: side,
        layers: 2 ** Math.ceil(Math.log2(Math.max(layers.length, 2))),
        mipLevels: 'all',
      });
      for (const layer of layers) if (layer) layer.isDrawn = false;
    }
    const texture = this.#texture;
    const stale = layers.filter((layer) => layer?.used === turn && !layer.isDrawn);
    for (const layer of stale) this.#draw(layer!, texture);
    if (stale.length > 0) device.generateMips(texture);
    return texture;
  }

  endFrame(): void {
    this.#pool.endFrame();
  }

  forget(handle: AssetHandle): void {
    const layers = this.#layers;
    for (const [nth, layer] of layers.entries()) if (layer?.handle === handle) layers[nth] = undefined;
    if (layers.some(Boolean)) return;
    layers.length = 0;
    this.#texture?.destroy();
    this.#texture = undefined;
  }

  destroy(): void {
    for (const owned of [this.#pipeline, this.#sampler, this.#pool, this.#sources, this.#texture])
      owned?.destroy();
  }

  /** An empty one, a new one, or else the one that has been out of sight for longest. */
  #freeLayer(): number {
    const layers = this.#layers;
    if (layers.includes(undefined)) return layers.indexOf(undefined);
    if (layers.length < MOST_LAYERS) return layers.length;
    const oldest = Math.min(...layers.map((layer) => layer!.used));
    return oldest < this.#turn ? layers.findIndex((layer) => layer!.used === oldest) : -1;
  }

  #draw(layer: Layer, texture: Texture): void {
    const { device } = this.#tools;
    const { entry, pixels } = this.#supplies.get<LoadedImage>(layer.handle)!;
    const sources = (this.#sources ??= new Textures(device, this.#pool, this.#shaders, 1));
    const image = { width: entry.width, height: entry.height, pixels };
    const reading = { srgb: !layer.isData, mipmaps: true };
    const source = sources.frame(image, entry.frames[layer.frame]!, reading, !layer.isData).slot.texture;
    const layout = this.#shaders.stretch.groups[0]!;
    const group = device.createBindGroup({ layout, resources: { source, smoothly: this.#sampler } });
    const colors = [{ texture, layer: this.#layers.indexOf(layer), clear: [0, 0, 0, 0] as const }];
    const pass = device.beginPass({ label: 'decal image', colors });
    pass.setPipeline(this.#pipeline);
    pass.setBindGroup(0, group);
    pass.draw(3);
    pass.end();
    group.destroy();
    layer.isDrawn = true;
  }
}
