import type { AssetHandle } from '../../core/assets/index.ts';
import type { BindGroup, GpuBuffer, GroupLayout, Pipeline, RenderPass, Texture } from '../gpu/index.ts';
import {
  blendOf,
  BLENDS_PER_SHADER,
  FORMAT,
  GUEST_KINDS,
  IMAGES_PER_BATCH,
  KEEP_COVERED,
  type Artwork,
  type Renderer,
  type Step,
  type SurfaceTools,
} from '../render/index.ts';
import type { LightShaders } from './shaders.ts';
import { createSurface, hasSurface, type SurfaceSupply } from './surface-image.ts';

const VERTICES_PER_QUAD = 6;

type Units = Pick<Step, 'sheetCount'> & { readonly sheets: ArrayLike<number> };

/** What a batch binds in place of its images. */
interface Binding {
  readonly group: BindGroup;
  readonly mapped: GpuBuffer;
  isUsed: boolean;
}

/** Draws sprites, shapes and maps a second time, as the normals and glow that lights read. */
export class Surfaces implements SurfaceTools {
  readonly #renderer: Renderer;
  readonly #shaders: LightShaders;
  readonly #supply: SurfaceSupply;
  /** By the texture of the image's colours. */
  readonly #textures = new Map<
    Texture,
    { readonly texture: Texture; readonly maps: (string | undefined)[] }
  >();
  /** By the group that binds the colours. */
  readonly #bindings = new Map<BindGroup, Binding>();
  /** By guest: the batch that was last drawn again. */
  readonly #batches: number[] = [];
  readonly #page = { sheets: new Int32Array(IMAGES_PER_BATCH), sheetCount: IMAGES_PER_BATCH };

  constructor(renderer: Renderer, shaders: LightShaders, supply: SurfaceSupply) {
    this.#renderer = renderer;
    this.#shaders = shaders;
    this.#supply = supply;
  }

  /** Whether any image in use has a map. If none has, all is flat, and nothing need be drawn. */
  get areNeeded(): boolean {
    return this.#artworks().some(({ sheets }) => sheets.some(hasSurface));
  }

  /** Adds to the plan a copy of each step in a range. Groups fade and mask their surfaces as they do their colours. */
  copySteps(from: number, to: number): void {
    const { plan } = this.#renderer;
    for (let i = from; i < to; i++) {
      const { action, area, block, material, first, count, sheets, sheetCount } = plan.steps[i]!;
      if (action !== 'quads') {
        const isLaidOver = action === 'open' || material === 0 || material === KEEP_COVERED;
        const copy = plan.add(action, area, block, material);
        if (!isLaidOver) copy.area.width = 0;
        continue;
      }
      // Light that is added, and shade that is multiplied in, have no surface.
      if (material < 0 ? !this.#guestOf(material).drawer.art : material % BLENDS_PER_SHADER !== 0) continue;
      const copy = plan.add('redraw', area, block, material);
      copy.first = first;
      copy.count = count;
      copy.sheetCount = sheetCount;
      copy.sheets.set(sheets);
      copy.redraw = this.#redraw;
    }
  }

  /** Makes and frees textures to follow the images. It must run before the copies are drawn, with no pass open. */
  readonly prepare = (): void => {
    this.#batches.length = 0;
    const inUse = new Set<Texture>();
    for (const { sheets, images } of this.#artworks()) {
      for (const sheet of sheets) {
        const colors = hasSurface(sheet) && images.textures[sheet!.index];
        if (!colors) continue;
        inUse.add(colors);
        if (this.#textures.has(colors)) continue;
        const texture = createSurface(this.#supply, this.#shaders.surfaceImage, sheet!, colors);
        this.#textures.set(colors, { texture, maps: [sheet!.image.entry.normals, sheet!.image.entry.glow] });
      }
    }
    for (const colors of this.#textures.keys()) if (!inUse.has(colors)) this.#dropTexture(colors);
  };

  pipelineOf(vertexEntry: string, ownLayout?: GroupLayout): Pipeline {
    const { device, keep } = this.#supply;
    const { spriteSurface, tileSurface } = this.#shaders;
    const shader = ownLayout ? tileSurface : spriteSurface;
    return keep([shader, vertexEntry], () =>
      device.createPipeline({
        label: 'surfaces',
        shader,
        vertexEntry,
        groups: [
          this.#renderer.options.shaders.sprite.groups[0]!,
          spriteSurface.groups[1]!,
          ...(ownLayout ? [ownLayout] : []),
        ],
        colorFormats: [FORMAT],
        blend: blendOf(0),
      }),
    );
  }

  groupOf({ images }: Artwork, page: number): BindGroup {
    for (let unit = 0; unit < IMAGES_PER_BATCH; unit++)
      this.#page.sheets[unit] = page * IMAGES_PER_BATCH + unit;
    return this.#groupFor(images, this.#page);
  }

  /** Frees the groups that the last frame didn't use. */
  endFrame(): void {
    for (const [colors, binding] of this.#bindings) {
      if (binding.isUsed) binding.isUsed = false;
      else this.#dropBinding(colors);
    }
  }

  noteAsset({ name }: AssetHandle): void {
    for (const [colors, { maps }] of this.#textures) if (maps.includes(name)) this.#dropTexture(colors);
  }

  destroy(): void {
    for (const colors of this.#textures.keys()) this.#dropTexture(colors);
    for (const colors of this.#bindings.keys()) this.#dropBinding(colors);
  }

  readonly #redraw = (pass: RenderPass, step: Step): void => {
    const { material, first, count } = step;
    if (material >= 0) {
      pass.setPipeline(this.pipelineOf('place'));
      pass.setBindGroup(1, this.#groupFor(this.#renderer.painter.images, step));
      pass.draw(count * VERTICES_PER_QUAD, 1, first * VERTICES_PER_QUAD);
      return;
    }
    const index = Math.floor(~material / GUEST_KINDS);
    const { batches, drawer } = this.#guestOf(material);
    let at = this.#batches[index] ?? 0;
    while (batches[at]!.first !== first) at++;
    drawer.draw(pass, batches[(this.#batches[index] = at)]!, this);
  };

  #guestOf(material: number): Renderer['guests'][number] {
    return this.#renderer.guests[Math.floor(~material / GUEST_KINDS)]!;
  }

  #artworks(): Artwork[] {
    const { wardrobe, painter, guests } = this.#renderer;
    return [
      { sheets: wardrobe.sheets.all, images: painter.images },
      ...guests.flatMap(({ drawer }) => drawer.art ?? []),
    ];
  }

  #groupFor(images: Artwork['images'], units: Units): BindGroup {
    const colors = images.groupFor(units);
    let binding = this.#bindings.get(colors);
    if (!binding) this.#bindings.set(colors, (binding = this.#bind(images, units)));
    binding.isUsed = true;
    return binding.group;
  }

  /** An image with no map is bound as it is, for its alpha. */
  #bind(images: Artwork['images'], { sheets, sheetCount }: Units): Binding {
    const { device } = this.#supply;
    const textures: Record<string, Texture> = {};
    let bits = 0;
    for (let unit = 0; unit < IMAGES_PER_BATCH; unit++) {
      const colors = (unit < sheetCount && images.textures[sheets[unit]!]) || images.blank;
      const surface = this.#textures.get(colors)?.texture;
      textures[`image${unit}`] = surface ?? colors;
      if (surface) bits |= 1 << unit;
    }
    const mapped = device.createBuffer({ label: 'surfaces', usage: 'uniform', data: Uint32Array.of(bits) });
    const resources = { ...textures, bilinear: images.sampler, mapped };
    const group = device.createBindGroup({ layout: this.#shaders.spriteSurface.groups[1]!, resources });
    return { group, mapped, isUsed: true };
  }

  #dropTexture(colors: Texture): void {
    for (const key of this.#bindings.keys()) this.#dropBinding(key);
    this.#textures.get(colors)!.texture.destroy();
    this.#textures.delete(colors);
  }

  #dropBinding(colors: BindGroup): void {
    const { group, mapped } = this.#bindings.get(colors)!;
    group.destroy();
    mapped.destroy();
    this.#bindings.delete(colors);
  }
}
