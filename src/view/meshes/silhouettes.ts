import type { Entity } from '../../core/schema/index.ts';
import type { Viewpoint } from '../cameras/index.ts';
import type { Texture } from '../gpu/index.ts';
import { DrawList } from './draw-list.ts';
import { encode } from './encoding.ts';
import type { SceneGuest } from './guest.ts';
import { IN_WORLD } from './items.ts';
import { DEPTH_FORMAT, PICK, PICK_FORMAT } from './pipelines.ts';
import { STOCKS, type Stock } from './stock.ts';

/** Draws chosen meshes alone, as picking does, so that a tool can outline them. Only development can reach a renderer so. */
export class Silhouettes {
  readonly #guests: readonly SceneGuest[];
  #list: DrawList | undefined;
  #ids: Texture | undefined;
  #depth: Texture | undefined;
  /** By item, all bits for those that are chosen, and what that was worked out from. */
  #layers = new Int32Array(0);
  #chosen: ReadonlySet<Entity> | undefined;
  #version = -1;
  /** It changes with the choice, since a list is kept while it is asked for the same layers. */
  #mask = 1;

  /** A renderer is known by its list of guests. */
  constructor(guests: readonly SceneGuest[]) {
    this.#guests = guests;
  }

  /**
   * Call it after the viewpoint has been drawn, in the same frame, and with a new set for a new choice. The picture's
   * last channel is 0 where none of them is. There is no picture if none is in sight.
   */
  draw(viewpoint: Viewpoint, chosen: ReadonlySet<Entity>): Texture | undefined {
    const stock = STOCKS.get(this.#guests);
    if (!stock || chosen.size === 0) return undefined;
    const list = this.#fill(stock, viewpoint, chosen);
    if (list.steps === 0) return undefined;
    stock.upload();
    list.bind();

    const { device } = stock;
    const { width, height } = viewpoint.area;
    if (this.#ids?.width !== width || this.#ids.height !== height) {
      this.#dropPictures();
      this.#ids = device.createTexture({ label: 'silhouettes', width, height, format: PICK_FORMAT });
      this.#depth = device.createTexture({ label: 'silhouettes', width, height, format: DEPTH_FORMAT });
    }
    const pass = device.beginPass({
      label: 'silhouettes',
      colors: [{ texture: this.#ids, clear: [0, 0, 0, 0] }],
      depth: { texture: this.#depth!, clear: 0 },
    });
    encode(pass, stock, list, PICK);
    pass.end();
    return this.#ids;
  }

  /** Frees its GPU objects, as it must when the renderer is rebuilt. The next drawing makes them again. */
  release(): void {
    this.#dropPictures();
    this.#list?.destroy();
    this.#list = this.#chosen = undefined;
  }

  #fill(stock: Stock, viewpoint: Viewpoint, chosen: ReadonlySet<Entity>): DrawList {
    const { items } = stock;
    const { layers } = items;
    if (chosen !== this.#chosen || items.version !== this.#version) {
      this.#layers = layers.map((_, item) => -Number(chosen.has(items.entity[item] as Entity)));
      this.#chosen = chosen;
      this.#version = items.version;
      this.#mask ^= 3;
    }
    // Culling goes by layers, so for this one sweep they say what is chosen.
    items.layers = this.#layers;
    try {
      return (this.#list ??= new DrawList(stock)).fill(viewpoint, IN_WORLD, this.#mask);
    } finally {
      items.layers = layers;
    }
  }

  #dropPictures(): void {
    this.#ids?.destroy();
    this.#depth?.destroy();
    this.#ids = this.#depth = undefined;
  }
}
