import type { MapGrid } from '../../core/formats/index.ts';
import { clamp } from '../../core/math/index.ts';
import { grown, RadixSort, type Table } from '../render/index.ts';

/** Heights are told apart to this fraction of a pixel. */
const DEPTHS_PER_PIXEL = 64;
const DEEPEST = 2 ** 29;

const sort = /* @__PURE__ */ new RadixSort();
let keys: Int32Array = /* @__PURE__ */ new Int32Array(0);
let unsorted: Int32Array = keys;

/** Gives a quad's key, from its place in the list as it was filled. */
export type Key = (quad: number) => number;

/**
 * The keys that put cells in the editor's order, the more significant first. `cells` has each quad's column and row.
 * Only an orthogonal or oblique map can choose one: the others go from the top of the picture down.
 */
export function drawingKeys({ orientation, order, stagger }: MapGrid, cells: Int32Array): Key[] {
  const column: Key = (quad) => cells[quad * 2]!;
  const row: Key = (quad) => cells[quad * 2 + 1]!;
  if (orientation === 'isometric') return [(quad) => column(quad) + row(quad), column];
  if (stagger?.axis === 'x') {
    const raised = stagger.index === 'odd' ? 0 : 1;
    return [(quad) => 2 * row(quad) + ((column(quad) & 1) ^ raised), column];
  }
  const down = stagger || order.endsWith('down') ? 1 : -1;
  const right = stagger || order.startsWith('right') ? 1 : -1;
  return [(quad) => down * row(quad), (quad) => right * column(quad)];
}

/** The key that puts what stands higher in the world first. */
export function depthOf(height: number): number {
  return Math.round(clamp(-height * DEPTHS_PER_PIXEL, -DEEPEST, DEEPEST));
}

/** Equal quads, such as those of a stack, keep their order. */
export function sortQuads({ ints, count }: Table, by: readonly Key[]): void {
  keys = grown(keys, count);
  sort.reset(count);
  for (const keyOf of by.toReversed()) {
    let [lowest, highest] = [Infinity, -Infinity];
    for (let quad = 0; quad < count; quad++) {
      const key = (keys[quad] = keyOf(quad));
      if (key < lowest) lowest = key;
      if (key > highest) highest = key;
    }
    sort.sortBy(keys, lowest, highest);
  }
  unsorted = grown(unsorted, count * 4);
  unsorted.set(ints.subarray(0, count * 4));
  for (let quad = 0, { order } = sort; quad < count; quad++)
    for (let word = 0; word < 4; word++) ints[quad * 4 + word] = unsorted[order[quad]! * 4 + word]!;
}
