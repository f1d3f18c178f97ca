import { Color } from '../math/index.ts';
import {
  MAP_NEAREST,
  MAP_SECOND_UV,
  MAP_SRGB,
  MAP_WORDS,
  MATERIAL,
  MATERIAL_WORDS,
  TRIANGLE_WORDS,
  VERTEX_WORDS,
  type RayScene,
} from './layout.ts';
import { integersOf } from './words.ts';

export const WRAPS = ['repeat', 'clamp-to-edge', 'mirror-repeat'] as const;

/** What each byte stands for: as it is, and then as sRGB. */
const LEVELS = /* @__PURE__ */ Float32Array.from({ length: 512 }, (_, at) =>
  at < 256 ? at / 255 : Color.channelToLinear((at - 256) / 255),
);

/** The texel that a column or row outside the image stands for. `wrap` is an index into `WRAPS`. */
export function wrapped(texel: number, size: number, wrap: number): number {
  if (texel >= 0 && texel < size) return texel;
  if (wrap === 1) return texel < 0 ? 0 : size - 1;
  const period = wrap === 0 ? size : 2 * size;
  const within = texel - Math.floor(texel / period) * period;
  return within < size ? within : period - 1 - within;
}

/** Reads a scene's vertices and maps at a point of a triangle. */
export class MapReader {
  /** The vertex there, as a record of `vertices` with no tangent. */
  readonly vertex: Float64Array = new Float64Array(VERTEX_WORDS);
  /** What `read` found: linear, with straight alpha. */
  readonly texel: Float64Array = new Float64Array(4);
  readonly #scene: RayScene;
  readonly #corners: Int32Array;
  readonly #maps: Int32Array;
  readonly #materials: Int32Array;

  constructor(scene: RayScene) {
    this.#scene = scene;
    this.#corners = integersOf(scene.triangles);
    this.#maps = integersOf(scene.maps);
    this.#materials = integersOf(scene.materials);
  }

  /** Where the record of a triangle's corner starts in `vertices`. */
  cornerOf(triangle: number, corner: number): number {
    return this.#corners[triangle * TRIANGLE_WORDS + corner * 4 + 3]! * VERTEX_WORDS;
  }

  /** `u` and `v` are the weights of the second and third corners. */
  moveTo(triangle: number, u: number, v: number): void {
    const { vertices } = this.#scene;
    const a = this.cornerOf(triangle, 0);
    const b = this.cornerOf(triangle, 1);
    const c = this.cornerOf(triangle, 2);
    for (let word = 0; word < VERTEX_WORDS; word++) {
      if (word === 3) continue;
      const first = vertices[a + word]!;
      this.vertex[word] = first + u * (vertices[b + word]! - first) + v * (vertices[c + word]! - first);
    }
  }

  /** The index of one of a material's maps, or −1. `slot` is a word of `MATERIAL`. */
  mapOf(material: number, slot: number): number {
    return this.#materials[material * MATERIAL_WORDS + slot]!;
  }

  /** Where a map's UV set lies in a vertex. */
  uvOf(map: number): number {
    return this.#maps[map * MAP_WORDS + 3]! & MAP_SECOND_UV ? 6 : 4;
  }

  /** Fills and gives `texel`. No map is white. */
  read(map: number): Float64Array {
    const { texel } = this;
    texel[0] = texel[1] = texel[2] = texel[3] = map < 0 ? 1 : 0;
    if (map < 0) return texel;
    const { maps, texels } = this.#scene;
    const words = this.#maps;
    const at = map * MAP_WORDS;
    const width = words[at + 1]!;
    const height = words[at + 2]!;
    const flags = words[at + 3]!;
    const u = this.vertex[this.uvOf(map)]!;
    const v = this.vertex[this.uvOf(map) + 1]!;
    let x = (maps[at + 4]! * u + maps[at + 6]! * v + maps[at + 8]!) * width - 0.5;
    let y = (maps[at + 5]! * u + maps[at + 7]! * v + maps[at + 9]!) * height - 0.5;
    if (flags & MAP_NEAREST) {
      x = Math.round(x);
      y = Math.round(y);
    }
    const left = Math.floor(x);
    const top = Math.floor(y);
    const levels = flags & MAP_SRGB ? 256 : 0;
    for (let corner = 0; corner < 4; corner++) {
      const weight = (corner & 1 ? x - left : 1 - x + left) * (corner & 2 ? y - top : 1 - y + top);
      const column = wrapped(left + (corner & 1), width, words[at + 10]!);
      const row = wrapped(top + (corner >> 1), height, words[at + 11]!);
      const bytes = texels[words[at]! + row * width + column]! | 0;
      texel[0] += weight * LEVELS[levels + (bytes & 255)]!;
      texel[1] += weight * LEVELS[levels + ((bytes >>> 8) & 255)]!;
      texel[2] += weight * LEVELS[levels + ((bytes >>> 16) & 255)]!;
      texel[3] += weight * LEVELS[bytes >>> 24]!;
    }
    return texel;
  }

  alphaOf(material: number): number {
    const mapped = this.read(this.mapOf(material, MATERIAL.colorMap))[3]!;
    return this.#scene.materials[material * MATERIAL_WORDS + 3]! * this.vertex[11]! * mapped;
  }
}
