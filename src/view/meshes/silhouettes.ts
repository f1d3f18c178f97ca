import type { Entity } from '../../core/schema/index.ts';
import type { Viewpoint } from '../cameras/index.ts';
import type { Texture } from '../gpu/index.ts';
import { ChosenList } from './chosen-list.ts';
import { encode } from './encoding.ts';
import type { SceneGuest } from './guest.ts';
import { DEPTH_FORMAT, PICK, PICK_FORMAT } from './pipelines.ts';
import { STOCKS } from './stock.ts';

/** Draws chosen meshes alone, as picking does, so that a tool can outline them. Only development can reach a renderer so. */
export class Silhouettes {
  readonly #guests: readonly SceneGuest[];
  #list: ChosenList | undefined;
  #ids: Texture | undefined;
  #depth: Texture | undefined;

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
    const isChosen = (item: number): boolean => chosen.has(stock.items.entity[item] as Entity);
    const list = (this.#list ??= new ChosenList(stock)).fill(viewpoint, chosen, isChosen);
    if (!list) return undefined;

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
    this.#list = undefined;
  }

  #dropPictures(): void {
    this.#ids?.destroy();
    this.#depth?.destroy();
    this.#ids = this.#depth = undefined;
  }
}
