import type { RayImage, RayMap } from './description.ts';
import { CLEAR, SOLID, TRIANGLE_WORDS, UNKNOWN, VERTEX_WORDS } from './layout.ts';
import { wrapped, WRAPS } from './maps.ts';
import type { MeshTree } from './mesh-tree.ts';
import { integersOf } from './words.ts';

const LEAST_LEVEL = 2;
/** 128 cells along an edge, in 4 KiB. */
const MOST_LEVEL = 7;
/** Of one mesh: 4 MiB. */
const MOST_CELLS = 1 << 24;
/** Filtering blurs an edge over two texels, so finer cells would settle little more. */
const TEXELS_IN_CELL = 1.5;
/** In texels and in alpha: room for the rounding of a shader's 32-bit floats. */
const MARGIN = 0.01;
const ALPHA_MARGIN = 1e-5;

/** What the word of a triangle says of a point of it: CLEAR, SOLID or UNKNOWN. */
export function opacityAt(opacity: Uint32Array, word: number, u: number, v: number): number {
  if (word <= SOLID) return word;
  const level = word & 7;
  const side = 1 << level;
  const column = Math.min((u * side) | 0, side - 1);
  const row = Math.min((v * side) | 0, side - 1 - column);
  let cell = (row << level) + column;
  if ((u + v) * side - column - row > 1 && column + row < side - 1) cell = side * side - 1 - cell;
  return (opacity[(word >>> 3) + (cell >> 4)]! >>> ((cell & 15) * 2)) & 3;
}

/**
 * A word for each triangle and then their cells, with starts that count from the first word. A point is solid where
 * vertex × map alpha reaches `threshold`. A cell is CLEAR or SOLID only if every point of it is.
 */
export function buildOpacity(mesh: MeshTree, map: RayMap | undefined, threshold: number): Uint32Array {
  const count = mesh.order.length;
  const classifier = new Classifier(mesh, map, threshold);
  const mostLevel = Math.min(MOST_LEVEL, (31 - Math.clz32(MOST_CELLS / count)) >> 1);
  const words = Array<number>(count).fill(0);
  for (let triangle = 0; triangle < count; triangle++) {
    const span = classifier.moveTo(triangle);
    const whole = classifier.classify(0, 0, 1);
    words[triangle] = whole;
    if (whole !== UNKNOWN) continue;
    const wanted = 32 - Math.clz32(Math.min(span / TEXELS_IN_CELL, 1 << MOST_LEVEL));
    const level = Math.max(Math.min(wanted, mostLevel), LEAST_LEVEL);
    const side = 1 << level;
    const start = words.length;
    words[triangle] = start * 8 + level;
    for (let word = 0; word < (side * side) / 16; word++) words.push(0);
    for (let cell = 0; cell < side * side; cell++) {
      const column = cell & (side - 1);
      const row = cell >> level;
      // The far half of the square holds the cells that point the other way.
      const state =
        column + row < side
          ? classifier.classify(column / side, row / side, 1 / side)
          : classifier.classify(1 - column / side, 1 - row / side, -1 / side);
      words[start + (cell >> 4)]! |= state << ((cell & 15) * 2);
    }
  }
  return Uint32Array.from(words);
}

class Classifier {
  readonly #mesh: MeshTree;
  readonly #corners: Int32Array;
  readonly #map: RayMap | undefined;
  readonly #ranges: AlphaRanges | undefined;
  readonly #threshold: number;
  /** For the texel's column, its row and the vertex's alpha: the value at each corner. */
  readonly #values = new Float64Array(9);
  /** The least and greatest of each of those in the cell. */
  readonly #spans = new Float64Array(6);

  constructor(mesh: MeshTree, map: RayMap | undefined, threshold: number) {
    this.#mesh = mesh;
    this.#corners = integersOf(mesh.triangles);
    this.#map = map;
    this.#ranges = map && new AlphaRanges(map);
    this.#threshold = threshold;
  }

  /** Gives how many texels the triangle spans. */
  moveTo(triangle: number): number {
    const { vertices } = this.#mesh;
    const values = this.#values;
    const map = this.#map;
    const [a = 1, b = 0, c = 0, d = 1, e = 0, f = 0] = map?.transform ?? [];
    for (let corner = 0; corner < 3; corner++) {
      const at = this.#corners[triangle * TRIANGLE_WORDS + corner * 4 + 3]! * VERTEX_WORDS;
      const u = vertices[at + (map?.uvSet ? 6 : 4)]!;
      const v = vertices[at + (map?.uvSet ? 7 : 5)]!;
      values[corner] = (a * u + c * v + e) * (map?.image.width ?? 32) - 0.5;
      values[3 + corner] = (b * u + d * v + f) * (map?.image.height ?? 32) - 0.5;
      values[6 + corner] = vertices[at + 11]!;
    }
    const spans = this.#measure(0, 0, 1);
    return Math.max(spans[1]! - spans[0]!, spans[3]! - spans[2]!);
  }

  /** Of the cell with corners (u, v), (u + size, v) and (u, v + size). */
  classify(u: number, v: number, size: number): number {
    const spans = this.#measure(u, v, size);
    const range = this.#ranges?.within(spans) ?? 0xffff;
    const least = (spans[4]! * (range & 255)) / 255;
    const most = (spans[5]! * (range >> 8)) / 255;
    if (least >= this.#threshold + ALPHA_MARGIN || this.#threshold <= 0) return SOLID;
    return most < this.#threshold - ALPHA_MARGIN ? CLEAR : UNKNOWN;
  }

  #measure(u: number, v: number, size: number): Float64Array {
    const values = this.#values;
    for (let part = 0; part < 3; part++) {
      const first = values[part * 3]!;
      const alongU = values[part * 3 + 1]! - first;
      const alongV = values[part * 3 + 2]! - first;
      const value = first + u * alongU + v * alongV;
      this.#spans[part * 2] = value + Math.min(0, alongU * size, alongV * size);
      this.#spans[part * 2 + 1] = value + Math.max(0, alongU * size, alongV * size);
    }
    return this.#spans;
  }
}

/** Each level has the least alpha of a square of texels in its low byte, and the greatest in its high one. */
const pyramids = /* @__PURE__ */ new WeakMap<RayImage, Uint16Array[]>();

const joined = (a: number, b: number): number =>
  Math.min(a & 255, b & 255) | Math.max(a & 0xff00, b & 0xff00);

class AlphaRanges {
  readonly #image: RayImage;
  readonly #levels: readonly Uint16Array[];
  readonly #wraps: readonly number[];
  /** The first and last column, then the first and last row. */
  readonly #within = new Int32Array(4);

  constructor({ image, sampler }: RayMap) {
    if (!pyramids.has(image)) pyramids.set(image, pyramidOf(image));
    this.#image = image;
    this.#levels = pyramids.get(image)!;
    this.#wraps = [WRAPS.indexOf(sampler.wrapU), WRAPS.indexOf(sampler.wrapV)];
  }

  /** Of all the texels that filtering can reach from a rectangle, and perhaps a few more. */
  within(spans: Float64Array): number {
    const { width, height } = this.#image;
    const within = this.#within;
    this.#fold(spans, 0, width);
    this.#fold(spans, 1, height);
    const level = Math.max(29 - Math.clz32(Math.max(within[1]! - within[0]!, within[3]! - within[2]!)), 0);
    const texels = this.#levels[level]!;
    const across = ((width - 1) >> level) + 1;
    let range = 255;
    for (let row = within[2]! >> level; row <= within[3]! >> level; row++)
      for (let column = within[0]! >> level; column <= within[1]! >> level; column++)
        range = joined(range, texels[row * across + column]!);
    return range;
  }

  /** Brings a span into the image. One that crosses an edge, unless it is clamped there, takes the whole. */
  #fold(spans: Float64Array, axis: number, size: number): void {
    const wrap = this.#wraps[axis]!;
    const first = Math.floor(spans[axis * 2]! - MARGIN);
    const last = Math.floor(spans[axis * 2 + 1]! + MARGIN) + 1;
    const isWhole = wrap !== 1 && Math.floor(first / size) !== Math.floor(last / size);
    const from = isWhole ? 0 : wrapped(first, size, wrap);
    const to = isWhole ? size - 1 : wrapped(last, size, wrap);
    this.#within[axis * 2] = Math.min(from, to);
    this.#within[axis * 2 + 1] = Math.max(from, to);
  }
}

function pyramidOf({ width, height, pixels }: RayImage): Uint16Array[] {
  let level = new Uint16Array(width * height);
  for (let texel = 0; texel < level.length; texel++) level[texel] = pixels[texel * 4 + 3]! * 0x101;
  const levels = [level];
  while (width > 1 || height > 1) {
    const across = (width + 1) >> 1;
    const next = new Uint16Array(across * ((height + 1) >> 1)).fill(255);
    for (let row = 0; row < height; row++) {
      for (let column = 0; column < width; column++) {
        const at = (row >> 1) * across + (column >> 1);
        next[at] = joined(next[at]!, level[row * width + column]!);
      }
    }
    levels.push((level = next));
    width = across;
    height = (height + 1) >> 1;
  }
  return levels;
}
