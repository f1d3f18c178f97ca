import { grown, RadixSort } from '../render/index.ts';
import { MIRRORED, PLACED, TRANSLUCENT, type Items } from './items.ts';
import { isWithin, type Planes } from './planes.ts';

/** Finds the items in one view. Its results are good until it is next used. */
export class Culling {
  /** The items that were found and need no sorting, and the bin of each. */
  solids: Int32Array = new Int32Array(0);
  bins: Int32Array = new Int32Array(0);
  solidCount = 0;
  /** How many fell in each bin. A batch has two: one for its mirrored items. */
  binSizes: Int32Array = new Int32Array(0);
  translucent: Int32Array = new Int32Array(0);
  translucentCount = 0;
  /** Whether any item had the role and a layer, in sight or not. */
  anyCast = false;
  readonly #sort = new RadixSort();
  #depths: Float32Array = new Float32Array(0);

  /** Takes the items that have the role and share a layer. Translucent ones are set apart if it `sorts`. */
  sweep(items: Items, planes: Planes, batchCount: number, role: number, mask: number, sorts: boolean): void {
    const { roles, layers, batch, spheres, end } = items;
    const solids = (this.solids = grown(this.solids, end));
    const bins = (this.bins = grown(this.bins, end));
    const translucent = (this.translucent = grown(this.translucent, end));
    const binSizes = (this.binSizes = grown(this.binSizes, batchCount * 2).fill(0, 0, batchCount * 2));
    const { numbers, length } = planes;
    const wanted = role | PLACED;
    const apart = sorts ? TRANSLUCENT : 0;
    let solidCount = 0;
    let translucentCount = 0;
    let anyCast = false;
    for (let item = 1; item < end; item++) {
      const bits = roles[item]!;
      if ((bits & wanted) !== wanted || (layers[item]! & mask) === 0) continue;
      anyCast = true;
      if (length > 0 && !isWithin(numbers, length, spheres, item * 4)) continue;
      if (bits & apart) {
        translucent[translucentCount++] = item;
        continue;
      }
      const bin = batch[item]! * 2 + (bits & MIRRORED);
      binSizes[bin]!++;
      bins[solidCount] = bin;
      solids[solidCount++] = item;
    }
    this.anyCast = anyCast;
    this.solidCount = solidCount;
    this.translucentCount = translucentCount;
  }

  /**
   * Places in `translucent`, the furthest first. In perspective that goes by distance, so that turning the
   * camera never changes the order.
   */
  orderTranslucent({ spheres }: Items, { eye, backward, isOrthographic }: Planes): Int32Array {
    const { translucent, translucentCount } = this;
    const depths = (this.#depths = grown(this.#depths, translucentCount));
    const keys = new Int32Array(depths.buffer);
    let lowest = Infinity;
    let highest = -Infinity;
    for (let i = 0; i < translucentCount; i++) {
      const at = translucent[i]! * 4;
      const x = eye.x - spheres[at]!;
      const y = eye.y - spheres[at + 1]!;
      const z = eye.z - spheres[at + 2]!;
      depths[i] = isOrthographic ? x * backward.x + y * backward.y + z * backward.z : x * x + y * y + z * z;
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
