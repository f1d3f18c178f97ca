import type { Device, Texture } from '../gpu/index.ts';
import type { Glyph } from './face.ts';
import type { Bounds } from './outline.ts';

/** Of emoji and of the system's letters. */
export const PICTURE_TEXELS_PER_EM = 96;
const FIRST_SIZE = 512;
/** A quad has twelve bits for each coordinate. */
const LARGEST_SIZE = 4096;
/** Shelves come in heights that are multiples of this. */
const SHELF_STEP = 8;

/** A glyph as texels. Its box is measured from the pen, downwards. */
export interface GlyphImage extends Bounds {
  readonly texelsPerEm: number;
  /** The margin of a field. */
  readonly reach: number;
  /** Pictures are premultiplied sRGB. Only a `colored` one ignores the text's colour. */
  readonly look: 'field' | 'smooth' | 'pixels' | 'colored';
  readonly pixels: Uint8Array;
}

/** A glyph's image, and its place for as long as `epoch` is the atlas's. */
export class Cell {
  readonly glyph: Glyph;
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
  readonly emsPerTexel: number;
  readonly reach: number;
  readonly look: GlyphImage['look'];
  readonly pixels: Uint8Array;
  x = 0;
  y = 0;
  epoch = 0;

  constructor(glyph: Glyph, image: GlyphImage) {
    this.glyph = glyph;
    this.left = image.left;
    this.top = image.top;
    this.width = image.width;
    this.height = image.height;
    this.emsPerTexel = 1 / image.texelsPerEm;
    this.reach = image.reach;
    this.look = image.look;
    this.pixels = image.pixels;
  }
}

interface Shelf {
  readonly y: number;
  readonly height: number;
  used: number;
}

/** Glyphs outlive an atlas, so no two atlases may share an epoch. */
let epochs = 0;

/** One texture with the glyphs that have been shown. It grows to a limit, and then evicts them all between frames. */
export class GlyphAtlas {
  /** Quads that were written under another are stale. */
  epoch = ++epochs;
  /** In texels a side. */
  size: number;
  /** Whether a glyph has found no room since the last eviction. */
  overflowed = false;
  /** In the order of their arrival. */
  cells: Cell[] = [];
  readonly #largest: number;
  #shelves: Shelf[] = [];
  #bottom = 0;
  /** The last epoch's, whose images are kept in case they are still on show. */
  #evicted: Cell[] = [];
  /** What the first frame of this epoch filled, which evicting would not free. */
  #needed: number | undefined = 0;
  #texture: Texture | undefined;
  #uploaded = 0;

  constructor(largest: number) {
    this.#largest = Math.min(largest, LARGEST_SIZE);
    this.size = Math.min(FIRST_SIZE, largest);
  }

  /** Whether one frame needs more than it can ever hold. */
  get isTooSmall(): boolean {
    return this.overflowed && this.#needed === undefined;
  }

  /** Draws the glyph if need be, and gives it a place. Null for a blank, or if there is no room. */
  cellOf(glyph: Glyph, slanted: boolean): Cell | null {
    let cell = slanted ? glyph.slanted : glyph.upright;
    if (cell === undefined) {
      if (this.overflowed) return null;
      const image = glyph.source.draw(glyph.id, slanted);
      cell = glyph[slanted ? 'slanted' : 'upright'] = image ? new Cell(glyph, image) : null;
    }
    return cell === null || cell.epoch === this.epoch || this.#place(cell) ? cell : null;
  }

  /** Call it between frames. It evicts ahead of need, so that a frame seldom finds the atlas full. */
  tidy(): void {
    const largest = this.#largest;
    this.#needed ??= this.#bottom;
    if (!this.overflowed && this.#bottom <= Math.max(0.75 * largest, (this.#needed + largest) / 2)) return;
    for (const cell of this.#evicted) {
      if (cell.epoch === this.epoch) continue;
      const { glyph } = cell;
      if (glyph.upright === cell) glyph.upright = undefined;
      if (glyph.slanted === cell) glyph.slanted = undefined;
    }
    this.#evicted = this.cells;
    this.cells = [];
    this.#shelves = [];
    this.#bottom = this.#uploaded = 0;
    this.#needed = undefined;
    this.overflowed = false;
    this.epoch = ++epochs;
  }

  /** Sends what is new, while no pass is open. The texture is another one after growth or `release`. */
  upload(device: Device): Texture {
    const { size, cells } = this;
    if (this.#texture?.width !== size) this.release();
    this.#texture ??= device.createTexture({
      label: 'glyphs',
      format: 'rgba8unorm',
      width: size,
      height: size,
    });
    while (this.#uploaded < cells.length) {
      const { pixels, x, y, width, height } = cells[this.#uploaded++]!;
      device.writeTexture(this.#texture, pixels, { x, y, width, height });
    }
    return this.#texture;
  }

  /** Keeps the glyphs and their places, so that the next upload can go to another device. */
  release(): void {
    this.#texture?.destroy();
    this.#texture = undefined;
    this.#uploaded = 0;
  }

  #place(cell: Cell): boolean {
    const height = Math.ceil(cell.height / SHELF_STEP) * SHELF_STEP;
    for (; ; this.size *= 2) {
      const { size } = this;
      let shelf = this.#shelves.find((one) => one.height === height && one.used + cell.width <= size);
      if (!shelf && this.#bottom + height <= size && cell.width <= size) {
        this.#shelves.push((shelf = { y: this.#bottom, height, used: 0 }));
        this.#bottom += height;
      }
      if (shelf) {
        cell.x = shelf.used;
        cell.y = shelf.y;
        cell.epoch = this.epoch;
        shelf.used += cell.width;
        this.cells.push(cell);
        return true;
      }
      if (size * 2 > this.#largest) break;
    }
    this.overflowed = true;
    if (!this.#evicted.includes(cell)) this.#evicted.push(cell);
    return false;
  }
}
