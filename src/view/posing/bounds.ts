import type { ModelBounds, ModelMesh } from '../../core/formats/index.ts';
import { IDENTITY, MATRIX } from './affine.ts';

/** A box is where its joint's matrix lies in a palette, then its middle and half its size. */
const BOX = 7;
const UNSKINNED = /* @__PURE__ */ Float32Array.from(IDENTITY);

const cache = /* @__PURE__ */ new WeakMap<ModelMesh, PoseBounds>();

export function poseBoundsOf(mesh: ModelMesh): PoseBounds {
  let bounds = cache.get(mesh);
  if (!bounds) cache.set(mesh, (bounds = new PoseBounds(mesh)));
  return bounds;
}

/** Finds a sphere round any pose of a mesh, without its vertices. */
export class PoseBounds {
  readonly #whole: Float64Array;
  readonly #joints: Float64Array;
  readonly #targets: Float64Array;

  constructor({ bounds, jointBounds, targets }: ModelMesh) {
    this.#whole = boxesOf([bounds]);
    this.#joints = boxesOf(jointBounds);
    this.#targets = boxesOf(targets.map((target) => target.bounds));
  }

  /** Writes its middle and radius at `to`. The joints and weights start at those floats of `table`, or at a negative one if there are none. */
  find(table: Float32Array, jointsAt: number, weightsAt: number, out: Float32Array, to: number): void {
    // Morphs shift and widen every box alike.
    const targets = this.#targets;
    let shiftX = 0;
    let shiftY = 0;
    let shiftZ = 0;
    let growX = 0;
    let growY = 0;
    let growZ = 0;
    for (let i = 0, at = weightsAt; weightsAt >= 0 && i < targets.length; i += BOX) {
      const weight = table[at++]!;
      shiftX += targets[i + 1]! * weight;
      shiftY += targets[i + 2]! * weight;
      shiftZ += targets[i + 3]! * weight;
      growX += targets[i + 4]! * Math.abs(weight);
      growY += targets[i + 5]! * Math.abs(weight);
      growZ += targets[i + 6]! * Math.abs(weight);
    }

    // A skinned vertex is a mean of where its joints take it, so it lies within the box round their boxes.
    const boxes = jointsAt < 0 ? this.#whole : this.#joints;
    const m = jointsAt < 0 ? UNSKINNED : table;
    let squared = 0;
    for (let axis = 0; axis < 3; axis++) {
      const row = Math.max(jointsAt, 0) + axis * 4;
      let least = Infinity;
      let greatest = -Infinity;
      for (let i = 0; i < boxes.length; i += BOX) {
        const at = row + (boxes[i]! | 0);
        const a = m[at]!;
        const b = m[at + 1]!;
        const c = m[at + 2]!;
        const middle =
          a * (boxes[i + 1]! + shiftX) +
          b * (boxes[i + 2]! + shiftY) +
          c * (boxes[i + 3]! + shiftZ) +
          m[at + 3]!;
        const half =
          Math.abs(a) * (boxes[i + 4]! + growX) +
          Math.abs(b) * (boxes[i + 5]! + growY) +
          Math.abs(c) * (boxes[i + 6]! + growZ);
        least = Math.min(least, middle - half);
        greatest = Math.max(greatest, middle + half);
      }
      out[to + axis] = (least + greatest) / 2;
      squared += (greatest - least) * (greatest - least);
    }
    out[to + 3] = Math.sqrt(squared) / 2;
  }
}

function boxesOf(all: readonly (ModelBounds | null)[]): Float64Array {
  return Float64Array.from(
    all.flatMap((bounds, nth) => {
      if (!bounds) return [];
      const [x, y, z, farX, farY, farZ] = bounds;
      const doubled = [farX + x, farY + y, farZ + z, farX - x, farY - y, farZ - z];
      return [nth * MATRIX, ...doubled.map((value) => value / 2)];
    }),
  );
}
