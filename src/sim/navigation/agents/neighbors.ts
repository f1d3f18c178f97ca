import { groundDistance } from '../mesh/ground.ts';
import { MOST_NEIGHBORS, type Walker } from './walker.ts';

/** Agents that are further apart than this in height are on different floors. In metres. */
const FLOOR_GAP = 1.5;
/** An agent looks as far as it walks in this many seconds. */
const FORESIGHT = 1;
/** It looks at no more in one square, so that a heap of agents on one spot isn't quadratic. */
const MOST_IN_SQUARE = 24;

// Scratch, good within one call: a hash table of squares, whose walkers lie together in `order`.
let firsts = /* @__PURE__ */ new Int32Array(0);
let order = /* @__PURE__ */ new Int32Array(0);
const gaps = /* @__PURE__ */ new Float64Array(MOST_NEIGHBORS);

/** Gives each of the first `count` walkers its nearest neighbours. */
export function findNeighbors(walkers: readonly Walker[], count: number): void {
  let widest = 0;
  let fastest = 0;
  for (let i = 0; i < count; i++) {
    widest = Math.max(widest, walkers[i]!.radius);
    fastest = Math.max(fastest, walkers[i]!.speed);
  }
  const size = 2 * widest + Math.min(fastest * FORESIGHT, 6 * widest) || 1;
  const mask = (4 << (32 - Math.clz32(count))) - 1;
  const slotAt = (column: number, row: number): number => (column + Math.imul(row, 0x9e3779b1)) & mask;
  const slotOf = ({ spot }: Walker): number => slotAt(Math.floor(spot.x / size), Math.floor(spot.z / size));
  if (firsts.length < mask + 2) [firsts, order] = [new Int32Array(mask + 2), new Int32Array(mask)];
  firsts.fill(0, 0, mask + 2);
  for (let i = 0; i < count; i++) firsts[slotOf(walkers[i]!)]!++;
  for (let slot = 1; slot < mask + 2; slot++) firsts[slot]! += firsts[slot - 1]!;
  for (let i = count - 1; i >= 0; i--) order[--firsts[slotOf(walkers[i]!)]!] = i;

  for (let i = 0; i < count; i++) {
    const walker = walkers[i]!;
    const column = Math.floor(walker.spot.x / size);
    const row = Math.floor(walker.spot.z / size);
    walker.neighborCount = 0;
    for (let near = 0; near < 9 && walker.radius > 0; near++) {
      const x = column + (near % 3) - 1;
      const z = row + Math.floor(near / 3) - 1;
      const first = firsts[slotAt(x, z)]!;
      const held = firsts[slotAt(x, z) + 1]! - first;
      for (let n = 0; n < Math.min(held, MOST_IN_SQUARE); n++) {
        const other = walkers[order[first + ((i + n) % held)]!]!;
        const { spot } = other;
        if (other === walker || other.radius === 0 || Math.abs(spot.y - walker.spot.y) > FLOOR_GAP) continue;
        const distance = groundDistance(spot, walker.spot);
        const isInSquare =
          distance < size && Math.floor(spot.x / size) === x && Math.floor(spot.z / size) === z;
        if (isInSquare) keep(walker, other, distance - other.radius);
      }
    }
  }
}

function keep(walker: Walker, other: Walker, gap: number): void {
  const { neighbors } = walker;
  if (walker.neighborCount < MOST_NEIGHBORS) walker.neighborCount++;
  else if (gap >= gaps[MOST_NEIGHBORS - 1]!) return;
  let at = walker.neighborCount - 1;
  for (; at > 0 && gaps[at - 1]! > gap; at--) {
    gaps[at] = gaps[at - 1]!;
    neighbors[at] = neighbors[at - 1]!;
  }
  gaps[at] = gap;
  neighbors[at] = other;
}
