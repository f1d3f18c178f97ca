import { Vec3, type Mat4 } from '../../core/math/index.ts';
import { Frustum, type Box3 } from '../../core/spatial/index.ts';
import { grown, RadixSort } from '../render/index.ts';
import { MIRRORED, PLACED, TRANSLUCENT, type Items } from './items.ts';

const frustum = /* @__PURE__ */ Frustum.create();

/** Finds the items in one view. Its results are good until it is next used. */
export class Culling {
  /** Four numbers each: only the planes that something may lie beyond. */
  readonly planes: Float64Array = new Float64Array(24);
  planeCount = 0;
  /** The items that were found and need no sorting, and the bin of each. */
  solids: Int32Array = new Int32Array(0);
  bins: Int32Array = new Int32Array(0);
  solidCount = 0;
  /** How many fell in each bin. A batch has two: one for its mirrored items. */
  binSizes: Int32Array = new Int32Array(0);
  translucent: Int32Array = new Int32Array(0);
  translucentCount = 0;
  readonly #sort = new RadixSort();
  #depths: Float32Array = new Float32Array(0);

  /** `toClip` starts from the eye. `eye` and `extent`, which holds all the items, are relative to the origin. */
  aim(toClip: Mat4, eye: Readonly<Vec3>, { min, max }: Box3): void {
    const { planes } = this;
    let at = 0;
    for (const { normal, offset } of Frustum.fromMatrix(toClip, frustum)) {
      const { x, y, z } = normal;
      const limit = offset + Vec3.dot(normal, eye);
      const least = x * (x > 0 ? min.x : max.x) + y * (y > 0 ? min.y : max.y) + z * (z > 0 ? min.z : max.z);
      if (least >= limit) continue;
      planes[at++] = x;
      planes[at++] = y;
      planes[at++] = z;
      planes[at++] = limit;
    }
    this.planeCount = at / 4;
  }

  /** Takes the items that have the role and share a layer. Translucent ones are set apart if it `sorts`. */
  sweep(items: Items, batchCount: number, role: number, mask: number, sorts: boolean): void {
    const { roles, layers, batch, spheres, end } = items;
    const solids = (this.solids = grown(this.solids, end));
    const bins = (this.bins = grown(this.bins, end));
    const translucent = (this.translucent = grown(this.translucent, end));
    const binSizes = (this.binSizes = grown(this.binSizes, batchCount * 2).fill(0, 0, batchCount * 2));
    const { planes } = this;
    const planesEnd = this.planeCount * 4;
    const wanted = role | PLACED;
    const apart = sorts ? TRANSLUCENT : 0;
    let solidCount = 0;
    let translucentCount = 0;
    next: for (let item = 1; item < end; item++) {
      const bits = roles[item]!;
      if ((bits & wanted) !== wanted || (layers[item]! & mask) === 0) continue;
      const x = spheres[item * 4]!;
      const y = spheres[item * 4 + 1]!;
      const z = spheres[item * 4 + 2]!;
      const radius = spheres[item * 4 + 3]!;
      for (let at = 0; at < planesEnd; at += 4)
        if (!(planes[at]! * x + planes[at + 1]! * y + planes[at + 2]! * z + radius >= planes[at + 3]!))
          continue next;
      if (bits & apart) {
        translucent[translucentCount++] = item;
        continue;
      }
      const bin = batch[item]! * 2 + (bits & MIRRORED);
      binSizes[bin]!++;
      bins[solidCount] = bin;
      solids[solidCount++] = item;
    }
    this.solidCount = solidCount;
    this.translucentCount = translucentCount;
  }

  /**
   * Places in `translucent`, the furthest first. In perspective that goes by distance, so that turning the
   * camera never changes the order. `backward` is zero then, and otherwise points at the eye.
   */
  orderTranslucent({ spheres }: Items, eye: Readonly<Vec3>, backward: Readonly<Vec3>): Int32Array {
    const { translucent, translucentCount } = this;
    const depths = (this.#depths = grown(this.#depths, translucentCount));
    const keys = new Int32Array(depths.buffer);
    const isFlat = Vec3.lengthSquared(backward) > 0;
    let lowest = Infinity;
    let highest = -Infinity;
    for (let i = 0; i < translucentCount; i++) {
      const at = translucent[i]! * 4;
      const x = eye.x - spheres[at]!;
      const y = eye.y - spheres[at + 1]!;
      const z = eye.z - spheres[at + 2]!;
      depths[i] = isFlat ? x * backward.x + y * backward.y + z * backward.z : x * x + y * y + z * z;
      // A float's bits rise with its size. Halved, the keys of both signs span no more than 31 bits.
      const size = (keys[i]! & 0x7fffffff) >> 1;
      const key = (keys[i] = keys[i]! < 0 ? size : -size);
      if (key < lowest) lowest = key;
      if (key > highest) highest = key;
    }
    this.#sort.reset(translucentCount);
    this.#sort.sortBy(keys, lowest, highest);
    return this.#sort.order;
  }
}
