import { forEachCubeTexel } from '../../../../core/formats/index.ts';
import { forEachChild } from './cube.ts';

/** A patch's numbers: its solid angle and its middle, then the light that it holds and the middle of that. */
const [AREA, MIDDLE, LIGHT, FOCUS, STRIDE] = [0, 1, 4, 7, 10];
/** A patch is taken whole once its side is less than this share of its distance, or of the lobe's width. */
const COARSENESS = 0.5;
/** A cosine has a corner at the horizon, which patches of a coarser cube would straddle. */
const COARSEST_SIDE = 4;

/**
 * A cube's light, gathered into ever larger patches. A blur sums small patches nearby and large ones far away, as
 * Barnes and Hut sum gravity. Every texel counts exactly once, so a tiny sun leaves none of the speckles that
 * random samples would.
 */
export class LightTree {
  /** From the coarsest cube to the finest. */
  readonly #levels: Float64Array[] = [];

  constructor(cube: Float32Array, side: number) {
    const finest = new Float64Array(6 * side * side * STRIDE);
    forEachCubeTexel(side, (x, y, z, texel, area) => {
      const at = texel * STRIDE;
      // Black has a middle too.
      let power = 1e-20;
      for (let part = 0; part < 3; part++)
        power += finest[at + LIGHT + part] = cube[4 * texel + part]! * area;
      finest[at + AREA] = area;
      for (let part = 0; part < 3; part++) {
        const along = part === 0 ? x : part === 1 ? y : z;
        finest[at + MIDDLE + part] = along * area;
        finest[at + FOCUS + part] = along * power;
      }
    });
    this.#levels.push(finest);
    for (; side > COARSEST_SIDE; side /= 2) {
      const fine = this.#levels[0]!;
      const coarse = new Float64Array(fine.length / 4);
      forEachChild(side, (child, parent) => {
        for (let part = 0; part < STRIDE; part++)
          coarse[parent * STRIDE + part]! += fine[child * STRIDE + part]!;
      });
      this.#levels.unshift(coarse);
    }
    for (const level of this.#levels)
      for (let at = 0; at < level.length; at += STRIDE) {
        normalize(level, at + MIDDLE);
        normalize(level, at + FOCUS);
      }
  }

  /** A cube of what a GGX surface that faces the eye reflects, with four floats to a texel. */
  reflected(side: number, roughness: number): Float32Array {
    return this.reflectedToward(6 * side * side, roughness, (visit) => forEachCubeTexel(side, visit));
  }

  /** The same for any picture of all directions, whose `texels` are visited by `forEachTexel`. */
  reflectedToward(
    texels: number,
    roughness: number,
    forEachTexel: (visit: (x: number, y: number, z: number, texel: number) => void) => void,
  ): Float32Array {
    const picture = new Float32Array(4 * texels);
    const levels = this.#levels;
    const width = roughness ** 4;
    // A wide lobe is cut off by the horizon, and small cubes can afford the finer patches that this wants.
    const lobeSquared = Math.min(4 * width, 0.04);
    const farthest = texels > 6 * 16 * 16 ? 2 : 0;
    const lobe = (cosine: number): number =>
      cosine > 0 ? cosine / (1 - cosine + width * (1 + cosine)) ** 2 : 0;
    /** The direction, then the sums of red, green, blue and weight. */
    const work = new Float64Array(7);

    function add(depth: number, patch: number): void {
      const level = levels[depth]!;
      const at = patch * STRIDE;
      const area = level[at + AREA]!;
      const toMiddle = cosineTo(work, level, at + MIDDLE);
      const scaleSquared = Math.min(2 - 2 * toMiddle, farthest) + lobeSquared;
      if (depth + 1 < levels.length && area > COARSENESS * COARSENESS * scaleSquared) {
        const patches = COARSEST_SIDE << depth;
        const first = 4 * patch - 2 * (patch & (patches - 1));
        add(depth + 1, first);
        add(depth + 1, first + 1);
        add(depth + 1, first + 2 * patches);
        add(depth + 1, first + 2 * patches + 1);
        return;
      }
      const weight = lobe(cosineTo(work, level, at + FOCUS));
      work[3]! += weight * level[at + LIGHT]!;
      work[4]! += weight * level[at + LIGHT + 1]!;
      work[5]! += weight * level[at + LIGHT + 2]!;
      work[6]! += lobe(toMiddle) * area;
    }

    forEachTexel((x, y, z, texel) => {
      work.fill(0);
      work[0] = x;
      work[1] = y;
      work[2] = z;
      for (let patch = 0; patch < 6 * COARSEST_SIDE * COARSEST_SIDE; patch++) add(0, patch);
      for (let channel = 0; channel < 3; channel++)
        picture[4 * texel + channel] = work[3 + channel]! / work[6]!;
    });
    return picture;
  }
}

function cosineTo(direction: Float64Array, values: Float64Array, at: number): number {
  return direction[0]! * values[at]! + direction[1]! * values[at + 1]! + direction[2]! * values[at + 2]!;
}

function normalize(values: Float64Array, at: number): void {
  const length = Math.sqrt(values[at]! ** 2 + values[at + 1]! ** 2 + values[at + 2]! ** 2);
  for (let part = 0; part < 3; part++) values[at + part]! /= length;
}
