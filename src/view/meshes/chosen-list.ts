import type { Sight } from '../cameras/index.ts';
import { DrawList } from './draw-list.ts';
import { IN_WORLD } from './items.ts';
import type { Stock } from './stock.ts';

/** A draw list of some of the world's items. */
export class ChosenList {
  readonly #stock: Stock;
  readonly #list: DrawList;
  /** By item, all bits for those that are chosen, and what that was worked out from. */
  #layers = new Int32Array(0);
  #choice: unknown;
  #version = -1;
  /** It changes with the choice, since a list is kept while it is asked for the same layers. */
  #mask = 1;

  constructor(stock: Stock) {
    this.#stock = stock;
    this.#list = new DrawList(stock);
  }

  /** Gives the list ready to draw, unless it is empty. Items are asked about again when they or `choice` change. */
  fill(sight: Sight, choice: unknown, isChosen: (item: number) => boolean): DrawList | undefined {
    const { items } = this.#stock;
    const { layers } = items;
    if (choice !== this.#choice || items.version !== this.#version) {
      if (this.#layers.length !== layers.length) this.#layers = new Int32Array(layers.length);
      for (let item = 1; item < items.end; item++)
        this.#layers[item] = -(items.roles[item]! && +isChosen(item));
      this.#choice = choice;
      this.#version = items.version;
      this.#mask ^= 3;
    }
    // Culling goes by layers, so for this one sweep they say what is chosen.
    items.layers = this.#layers;
    try {
      this.#list.fill(sight, IN_WORLD, this.#mask);
    } finally {
      items.layers = layers;
    }
    if (this.#list.steps === 0) return undefined;
    this.#stock.upload();
    this.#list.bind();
    return this.#list;
  }

  destroy(): void {
    this.#list.destroy();
  }
}
