import { assetHandle, type AssetHandle } from '../../core/assets/index.ts';
import type { MapImage } from '../../core/formats/index.ts';
import type { Log } from '../../core/log/index.ts';
import { Color } from '../../core/math/index.ts';
import type { BindGroup, CompiledShader, Device, Pipeline, Texture } from '../gpu/index.ts';
import {
  FORMAT,
  ImageGroups,
  IMAGES_PER_BATCH,
  MOST_SHEET_LEVELS,
  type Artwork,
  type LoadedAssets,
  type Sheet,
} from '../render/index.ts';

export interface MapShaders {
  readonly tiles: CompiledShader;
  readonly keying: CompiledShader;
}

export interface ArtSupply {
  readonly assets: LoadedAssets;
  readonly log: Log;
  readonly pixelArt: boolean;
}

interface MapSheet extends Sheet {
  readonly transparent: string | undefined;
}

/**
 * The images of maps, on one device. They are apart from sprites' since a map cuts them up, and clears a colour, in its
 * own way. Each eight make a page, which is bound as one.
 */
export class Art implements Artwork {
  readonly images: ImageGroups;
  /** By index, with gaps. */
  readonly sheets: (MapSheet | undefined)[] = [];
  readonly #device: Device;
  readonly #keying: CompiledShader;
  readonly #supply: ArtSupply;
  /** By name and transparent colour, with null for one that can't be drawn. */
  readonly #known = new Map<string, MapSheet | null>();
  readonly #fresh = new Set<MapSheet>();
  readonly #pages: BindGroup[] = [];
  #pipeline: Pipeline | undefined;

  constructor(device: Device, shaders: MapShaders, supply: ArtSupply) {
    this.#device = device;
    this.#keying = shaders.keying;
    this.#supply = supply;
    this.images = new ImageGroups(device, shaders.tiles.groups[1]!);
  }

  sheetOf({ asset, transparent }: MapImage): Sheet | null {
    if (asset === null) return null;
    const key = `${asset}\n${transparent}`;
    if (!this.#known.has(key)) this.#known.set(key, this.#open(asset, transparent));
    return this.#known.get(key)!;
  }

  /** Frees an image that has changed or gone. Returns whether it had been asked for. */
  forget({ name }: AssetHandle): boolean {
    const keys = [...this.#known.keys()].filter((key) => key.startsWith(`${name}\n`));
    for (const key of keys) {
      const sheet = this.#known.get(key);
      this.#known.delete(key);
      if (!sheet) continue;
      this.sheets[sheet.index] = undefined;
      this.#fresh.delete(sheet);
      this.images.forget(sheet);
      this.#pages.length = 0;
    }
    return keys.length > 0;
  }

  /** No pass may be open. */
  upload(): void {
    if (this.#fresh.size === 0) return;
    for (const sheet of this.#fresh)
      this.images.prepare(new Set([sheet]), (straight, target) => this.#key(sheet, straight, target));
    this.#fresh.clear();
    this.#pages.length = 0;
  }

  groupOf(page: number): BindGroup {
    return (this.#pages[page] ??= this.images.groupFor({
      sheets: Array.from({ length: IMAGES_PER_BATCH }, (_, unit) => page * IMAGES_PER_BATCH + unit),
      sheetCount: IMAGES_PER_BATCH,
    }));
  }

  destroy(): void {
    this.images.destroy();
    this.#pipeline?.destroy();
  }

  #open(name: string, transparent: string | undefined): MapSheet | null {
    const { assets, log, pixelArt } = this.#supply;
    const image = assets.get(assetHandle('image', name));
    const { textureSize } = this.#device.limits;
    if (!image || !('pixels' in image) || Math.max(image.entry.width, image.entry.height) > textureSize) {
      const problem = image ? `is over this device's limit of ${textureSize} pixels a side` : 'is not loaded';
      log.warnOnce(`The image "${name}" ${problem}.`);
      return null;
    }
    const { entry } = image;
    const mipLevels = entry.mipmaps === false ? 1 : MOST_SHEET_LEVELS;
    // Only an even size halves without mixing neighbouring tiles.
    const cell = 1 << (mipLevels - 1);
    const gap = this.sheets.indexOf(undefined);
    const sheet = {
      index: gap < 0 ? this.sheets.length : gap,
      transparent,
      image,
      width: Math.ceil(entry.width / cell) * cell,
      height: Math.ceil(entry.height / cell) * cell,
      mipLevels,
      nearest: entry.filter ? entry.filter === 'nearest' : pixelArt,
      frames: [],
    };
    this.#fresh.add((this.sheets[sheet.index] = sheet));
    return sheet;
  }

  #key({ transparent }: MapSheet, source: Texture, target: Texture): void {
    const device = this.#device;
    const shader = this.#keying;
    const { r, g, b, a } = Color.parse(transparent ?? '#0000');
    const key = device.createBuffer({
      usage: 'uniform',
      data: Float32Array.of(r * 255, g * 255, b * 255, a),
    });
    const group = device.createBindGroup({ layout: shader.groups[0]!, resources: { key, source } });
    this.#pipeline ??= device.createPipeline({ label: 'keying', shader, colorFormats: [FORMAT] });
    const pass = device.beginPass({ colors: [{ texture: target, clear: [0, 0, 0, 0] }] });
    pass.setPipeline(this.#pipeline);
    pass.setBindGroup(0, group);
    pass.draw(3);
    pass.end();
    group.destroy();
    key.destroy();
  }
}
