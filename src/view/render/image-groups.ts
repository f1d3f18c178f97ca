import { DEVELOPMENT } from '#mode';
import {
  origins,
  type BindGroup,
  type Device,
  type GpuObject,
  type GroupLayout,
  type Sampler,
  type Texture,
} from '../gpu/index.ts';
import { IMAGES_PER_BATCH } from './instances.ts';
import { FORMAT } from './pipelines.ts';
import type { Sheet } from './sheets.ts';

/** Y-sorting many images brings ever new combinations, so past this many they are all dropped. */
const MOST_GROUPS = 1024;

interface Branch {
  group?: BindGroup;
  readonly next: (Branch | undefined)[];
}

/** The sheets' textures, and a bind group for each combination of them that batches use. */
export class ImageGroups {
  /** For the units that a batch doesn't use. */
  readonly blank: Texture;
  /** By sheet. */
  readonly textures: (Texture | undefined)[] = [];
  readonly sampler: Sampler;
  readonly #device: Device;
  readonly #layout: GroupLayout;
  readonly #groups: GpuObject[] = [];
  #root: Branch = { next: [] };

  constructor(device: Device, layout: GroupLayout) {
    this.#layout = layout;
    this.#device = device;
    this.sampler = device.createSampler({ magFilter: 'linear', minFilter: 'linear' });
    this.blank = device.createTexture({ label: 'blank', format: FORMAT, width: 1, height: 1 });
  }

  /** Uploads the sheets, and empties the set. `premultiply` draws the first texture into the second. */
  prepare(fresh: Set<Sheet>, premultiply: (straight: Texture, target: Texture) => void): void {
    const device = this.#device;
    if (this.#groups.length > MOST_GROUPS) this.#dropGroups();
    if (fresh.size === 0) return;
    for (const { index, image, width, height, mipLevels } of fresh) {
      const straight = device.createTexture({ label: 'straight image', format: FORMAT, width, height });
      const texture = device.createTexture({ label: 'image', format: FORMAT, width, height, mipLevels });
      this.textures[index] = texture;
      if (DEVELOPMENT) origins.set(texture, image.pixels);
      device.writeTexture(straight, image.pixels, { width: image.entry.width, height: image.entry.height });
      // Done here and in linear light, since filtering and mips are only right after that.
      premultiply(straight, texture);
      straight.destroy();
      if (mipLevels > 1) device.generateMips(texture);
    }
    fresh.clear();
    // A group may hold the blank in the place of a sheet that had been forgotten.
    this.#dropGroups();
  }

  forget({ index }: Sheet): void {
    this.#dropGroups();
    this.textures[index]?.destroy();
    this.textures[index] = undefined;
  }

  groupFor({ sheets, sheetCount }: { sheets: ArrayLike<number>; sheetCount: number }): BindGroup {
    let branch = this.#root;
    for (let unit = 0; unit < sheetCount; unit++) branch = branch.next[sheets[unit]!] ??= { next: [] };
    if (branch.group) return branch.group;
    const resources: Record<string, Texture | Sampler> = { bilinear: this.sampler };
    for (let unit = 0; unit < IMAGES_PER_BATCH; unit++)
      resources[`image${unit}`] = (unit < sheetCount && this.textures[sheets[unit]!]) || this.blank;
    branch.group = this.#device.createBindGroup({
      label: 'images',
      layout: this.#layout,
      resources,
    });
    this.#groups.push(branch.group);
    return branch.group;
  }

  destroy(): void {
    this.#dropGroups();
    for (const object of [...this.textures, this.blank, this.sampler]) object?.destroy();
  }

  #dropGroups(): void {
    for (const group of this.#groups.splice(0)) group.destroy();
    this.#root = { next: [] };
  }
}
