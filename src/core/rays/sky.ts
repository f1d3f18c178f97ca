import { forEachCubeTexel, visitFacePoint } from '../formats/index.ts';
import { cos, sin, Vec3 } from '../math/index.ts';
import type { RaySky } from './layout.ts';

/** A sky whose brightest texel is within this many times its mean is found well enough by chance. */
const EVEN_ENOUGH = 8;

/** The same linear light from all round. */
export function evenSky(red: number, green: number, blue: number): RaySky {
  const colors = new Float32Array(16);
  colors.set([red, green, blue]);
  return { side: 1, texels: new Float32Array(24).fill(1), colors, matteColors: colors, rotation: 0 };
}

/** The index of the first of some rising numbers that is above `value`, or else of the last. */
export function firstAbove(sums: Float64Array, value: number): number {
  let low = 0;
  for (let high = sums.length - 1; low < high;) {
    const middle = (low + high) >>> 1;
    if (sums[middle]! > value) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Reads a sky, and picks directions by its brightness. */
export class SkyReader {
  /** What `read` found. */
  readonly light: Vec3 = Vec3.create();
  /** The chance, for each steradian, that `pick` gives the direction that was last read. */
  density = 0.5;
  readonly #sky: RaySky;
  readonly #cos: number;
  readonly #sin: number;
  /** The chances of the texels, summed. There are none for an even sky. */
  readonly #sums: Float64Array | undefined;
  readonly #picked = Vec3.create();

  constructor(sky: RaySky, isPicked: boolean) {
    this.#sky = sky;
    this.#cos = cos(sky.rotation);
    this.#sin = sin(sky.rotation);
    this.#sums = isPicked ? chancesOf(sky) : undefined;
  }

  get isUneven(): boolean {
    return this.#sums !== undefined;
  }

  read({ x: worldX, y, z: worldZ }: Readonly<Vec3>, isMatte: boolean): Vec3 {
    const { side, texels } = this.#sky;
    const x = this.#cos * worldX - this.#sin * worldZ;
    const z = this.#sin * worldX + this.#cos * worldZ;
    const most = Math.max(Math.abs(x), Math.abs(y), Math.abs(z));
    const face = most === Math.abs(x) ? +(x < 0) : most === Math.abs(y) ? 2 + +(y < 0) : 4 + +(z < 0);
    const sign = face & 1 ? -1 : 1;
    const across = ((face < 2 ? -z * sign : face < 4 ? x : x * sign) / most + 1) * (side / 2);
    const down = ((face >> 1 === 1 ? z * sign : -y) / most + 1) * (side / 2);
    const last = side - 1;
    const sums = this.#sums;
    if (sums) {
      const texel = (face * side + Math.min(down | 0, last)) * side + Math.min(across | 0, last);
      const chance = sums[texel]! - (texel > 0 ? sums[texel - 1]! : 0);
      this.density = (chance * side * side) / (4 * most * most * most);
    } else this.density = 0;

    const colors = isMatte ? this.#sky.matteColors : this.#sky.colors;
    const light = Vec3.set(this.light, 0, 0, 0);
    const column = Math.min(Math.max(across - 0.5, 0), last);
    const row = Math.min(Math.max(down - 0.5, 0), last);
    // Filtering would smear a small sun over texels that are seldom picked.
    const left = sums ? Math.round(column) : column | 0;
    const top = sums ? Math.round(row) : row | 0;
    const right = sums ? 0 : column - left;
    const lower = sums ? 0 : row - top;
    for (let corner = 0; corner < 4; corner++) {
      const weight = (corner & 1 ? right : 1 - right) * (corner & 2 ? lower : 1 - lower);
      if (!(weight > 0)) continue;
      const at = ((face * side + top + (corner >> 1)) * side + left + (corner & 1)) * 4;
      for (let channel = 0; channel < 4; channel++) {
        const amount = weight * texels[at + channel]!;
        light.x += amount * colors[channel * 4]!;
        light.y += amount * colors[channel * 4 + 1]!;
        light.z += amount * colors[channel * 4 + 2]!;
      }
    }
    return light;
  }

  /** From two numbers in [0, 1), for a sky that is uneven. The vector is good until the next call. */
  pick(first: number, second: number): Vec3 {
    const { side } = this.#sky;
    const sums = this.#sums!;
    const texel = firstAbove(sums, first);
    const before = texel > 0 ? sums[texel - 1]! : 0;
    const across = (texel % side) + (first - before) / (sums[texel]! - before);
    const down = (Math.floor(texel / side) % side) + second;
    const face = Math.floor(texel / (side * side));
    visitFacePoint(face, (2 * across) / side - 1, (2 * down) / side - 1, texel, 0, this.#turnBack);
    return this.#picked;
  }

  readonly #turnBack = (x: number, y: number, z: number): void => {
    Vec3.set(this.#picked, this.#cos * x + this.#sin * z, y, this.#cos * z - this.#sin * x);
  };
}

/** The chances of a sky's texels, summed. There are none for an even sky. */
export function chancesOf({ side, texels, colors }: RaySky): Float64Array | undefined {
  const sums = new Float64Array(6 * side * side);
  const worths = [0, 4, 8, 12].map((at) => colors[at]! + colors[at + 1]! + colors[at + 2]!);
  let total = 0;
  let sphere = 0;
  let brightest = 0;
  forEachCubeTexel(side, (_x, _y, _z, texel, solidAngle) => {
    let brightness = 0;
    for (let channel = 0; channel < 4; channel++)
      brightness += worths[channel]! * texels[texel * 4 + channel]!;
    brightest = Math.max(brightest, brightness);
    sphere += solidAngle;
    sums[texel] = total += brightness * solidAngle;
  });
  return brightest > (EVEN_ENOUGH * total) / sphere ? sums.map((sum) => sum / total) : undefined;
}
