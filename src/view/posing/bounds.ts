import type { ModelBounds, ModelMesh } from '../../core/formats/index.ts';
import { IDENTITY, INDEX, MATRIX } from './affine.ts';

/** A box is where its joint's matrix lies in a palette, then its middle and half its size. */
const BOX = 7;
const UNSKINNED = /* @__PURE__ */ Float32Array.from(IDENTITY);

const cache = /* @__PURE__ */ new WeakMap<ModelMesh, PoseBounds>();

export function poseBoundsOf(mesh: ModelMesh): PoseBounds {
  let bounds = cache.get(mesh);
  if (!bounds) cache.set(mesh, (bounds = new PoseBounds(mesh)));
  return bounds;
}

/** Finds a box round any pose of a mesh, without its vertices. */
export class PoseBounds {
  readonly #whole: Float64Array;
  readonly #joints: Float64Array;
  readonly #targets: Float64Array;

  constructor({ bounds, jointBounds, targets }: ModelMesh) {
    this.#whole = boxesOf([bounds]);
    this.#joints = boxesOf(jointBounds);
    this.#targets = boxesOf(targets.map((target) => target.bounds));
  }

  /** Writes the least corner, then the greatest. The joints and weights start at those floats of `table`, if not negative. */
  find(table: Float32Array, jointsAt: number, weightsAt: number, out: Float64Array): void {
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
    let leastX = Infinity;
    let leastY = Infinity;
    let leastZ = Infinity;
    let greatestX = -Infinity;
    let greatestY = -Infinity;
    let greatestZ = -Infinity;
    for (let next = 0; next < boxes.length; next += BOX) {
      const i = next & INDEX;
      const at = (Math.max(jointsAt, 0) + boxes[i]!) & INDEX;
      const x = boxes[i + 1]! + shiftX;
      const y = boxes[i + 2]! + shiftY;
      const z = boxes[i + 3]! + shiftZ;
      const wide = boxes[i + 4]! + growX;
      const tall = boxes[i + 5]! + growY;
      const deep = boxes[i + 6]! + growZ;
      const middleX = m[at]! * x + m[at + 1]! * y + m[at + 2]! * z + m[at + 3]!;
      const halfX = Math.abs(m[at]!) * wide + Math.abs(m[at + 1]!) * tall + Math.abs(m[at + 2]!) * deep;
      const middleY = m[at + 4]! * x + m[at + 5]! * y + m[at + 6]! * z + m[at + 7]!;
      const halfY = Math.abs(m[at + 4]!) * wide + Math.abs(m[at + 5]!) * tall + Math.abs(m[at + 6]!) * deep;
      const middleZ = m[at + 8]! * x + m[at + 9]! * y + m[at + 10]! * z + m[at + 11]!;
      const halfZ = Math.abs(m[at + 8]!) * wide + Math.abs(m[at + 9]!) * tall + Math.abs(m[at + 10]!) * deep;
      leastX = Math.min(leastX, middleX - halfX);
      leastY = Math.min(leastY, middleY - halfY);
      leastZ = Math.min(leastZ, middleZ - halfZ);
      greatestX = Math.max(greatestX, middleX + halfX);
      greatestY = Math.max(greatestY, middleY + halfY);
      greatestZ = Math.max(greatestZ, middleZ + halfZ);
    }
    out[0] = leastX;
    out[1] = leastY;
    out[2] = leastZ;
    out[3] = greatestX;
    out[4] = greatestY;
    out[5] = greatestZ;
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

/** Writes at `to` the middle and radius of the sphere round a box. */
export function sphereRound(box: Float64Array, out: Float32Array, to: number): void {
  let squared = 0;
  for (let axis = 0; axis < 3; axis++) {
    const half = (box[axis + 3]! - box[axis]!) / 2;
    out[to + axis] = box[axis]! + half;
    squared += half * half;
  }
  out[to + 3] = Math.sqrt(squared);
}
