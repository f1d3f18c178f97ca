import { MOST_DEPTH, NODE_WORDS } from './layout.ts';

const BINS = 16;
/** A bin's numbers: its box, its count and a spare. */
const BIN = 8;
/** What stepping into a node costs, where testing one item costs 1. */
const STEP_COST = 2;

export interface Tree {
  /** A leaf is `~(first × 8 + count − 1)`, where `first` is a place in `order`. */
  readonly nodes: Float32Array;
  /** The items, as the leaves have them. */
  readonly order: Uint32Array;
}

/** Splits by the surface area heuristic. `boxes` has the least x, y, z and the greatest of each item, and is shuffled. */
export function buildTree(boxes: Float32Array, mostInLeaf: number): Tree {
  return new TreeBuilder(boxes, mostInLeaf).build();
}

/** A copy of a tree, round new boxes for its items, which are in the leaves' order. */
export function refitted(tree: Float32Array, boxes: Float32Array): Float32Array {
  const nodes = tree.slice();
  const children = new Int32Array(nodes.buffer);
  const wholes = new Float32Array((nodes.length / NODE_WORDS) * 6);
  const box = new Float32Array(6);
  // A node's children come after it.
  for (let node = nodes.length / NODE_WORDS - 1; node >= 0; node--) {
    empty(wholes, node * 6);
    for (let side = 0; side < 2; side++) {
      const child = children[node * NODE_WORDS + 3 + side * 4]!;
      empty(box, 0);
      if (child >= 0) enclose(box, 0, wholes, child * 6);
      else for (let nth = ~child & 7; nth >= 0; nth--) enclose(box, 0, boxes, ((~child >> 3) + nth) * 6);
      putBox(nodes, node, side, box);
      enclose(wholes, node * 6, box, 0);
    }
  }
  return nodes;
}

function putBox(nodes: Float32Array, node: number, side: number, box: Float32Array): void {
  const at = node * NODE_WORDS + side * 8;
  for (let axis = 0; axis < 3; axis++) {
    nodes[at + axis] = box[axis]!;
    nodes[at + 4 + axis] = box[3 + axis]!;
  }
}

class TreeBuilder {
  readonly #boxes: Float32Array;
  /** The same memory, for moving two numbers at a time. Only a NaN among them can read as one. */
  readonly #pairs: Float64Array;
  readonly #mostInLeaf: number;
  readonly #order: Uint32Array;
  readonly #nodes: Float32Array;
  readonly #children: Int32Array;
  #nodeCount = 0;
  /** Of the range in hand: its box, and the box of its items' centres, doubled. */
  readonly #box = new Float32Array(12);
  /** For each axis in turn. */
  readonly #bins = new Float64Array(3 * BINS * BIN);
  readonly #costsAbove = new Float64Array(BINS);
  /** The best split so far. */
  #leastCost = 0.5;
  #bestAxis = 0;
  #bestBin = 0;

  constructor(boxes: Float32Array, mostInLeaf: number) {
    const count = boxes.length / 6;
    this.#boxes = boxes;
    this.#pairs = new Float64Array(boxes.buffer, boxes.byteOffset, count * 3);
    this.#mostInLeaf = mostInLeaf;
    this.#order = new Uint32Array(count);
    for (let item = 0; item < count; item++) this.#order[item] = item;
    this.#nodes = new Float32Array(Math.max(count - 1, 1) * NODE_WORDS);
    this.#children = new Int32Array(this.#nodes.buffer);
  }

  build(): Tree {
    const order = this.#order;
    if (order.length === 0) return { nodes: new Float32Array(0), order };
    this.#measure(0, order.length);
    const root = this.#divide(0, order.length, 1);
    if (root < 0) {
      putBox(this.#nodes, 0, 0, this.#box);
      putBox(this.#nodes, 0, 1, this.#box.copyWithin(3, 0, 3));
      this.#children[3] = this.#children[7] = root;
    }
    return { nodes: this.#nodes.slice(0, Math.max(this.#nodeCount, 1) * NODE_WORDS), order };
  }

  /** Gives the child that stands for a range, which must have just been measured. */
  #divide(start: number, end: number, depth: number): number {
    const middle = this.#split(start, end, depth);
    if (middle < 0) return ~(start * 8 + end - start - 1);
    const node = this.#nodeCount++;
    this.#measure(start, middle);
    putBox(this.#nodes, node, 0, this.#box);
    this.#children[node * NODE_WORDS + 3] = this.#divide(start, middle, depth + 1);
    this.#measure(middle, end);
    putBox(this.#nodes, node, 1, this.#box);
    this.#children[node * NODE_WORDS + 7] = this.#divide(middle, end, depth + 1);
    return node;
  }

  #measure(start: number, end: number): void {
    const boxes = this.#boxes;
    const box = this.#box;
    for (let axis = 0; axis < 3; axis++) {
      let least = Infinity;
      let most = -Infinity;
      let leastCentre = Infinity;
      let mostCentre = -Infinity;
      for (let at = start * 6 + axis, stop = end * 6; at < stop; at += 6) {
        const low = boxes[at]!;
        const high = boxes[at + 3]!;
        least = Math.min(least, low);
        most = Math.max(most, high);
        leastCentre = Math.min(leastCentre, low + high);
        mostCentre = Math.max(mostCentre, low + high);
      }
      box[axis] = least;
      box[3 + axis] = most;
      box[6 + axis] = leastCentre;
      box[9 + axis] = mostCentre;
    }
  }

  /** Parts a range in two and gives where the second starts, or −1 if it is better as a leaf. */
  #split(start: number, end: number, depth: number): number {
    const count = end - start;
    const box = this.#box;
    const mayBeLeaf = count <= this.#mostInLeaf;
    if (count === 1 || (mayBeLeaf && count <= STEP_COST)) return -1;
    // From here on, only halving is sure to keep within the depth.
    if (depth + 32 - Math.clz32(count) >= MOST_DEPTH) return mayBeLeaf ? -1 : (start + end) >>> 1;

    const bins = Math.min(BINS, 2 + count);
    this.#leastCost = mayBeLeaf ? (count - STEP_COST) * areaOf(box, 0) : Infinity;
    this.#bestAxis = -1;
    this.#fillBins(start, end, bins);
    for (let axis = 0; axis < 3; axis++) this.#sweep(axis, bins);
    if (this.#bestAxis >= 0) return this.#partition(start, end, this.#bestAxis, bins, this.#bestBin);
    return mayBeLeaf ? -1 : (start + end) >>> 1;
  }

  /** Bins to a unit of the doubled centres. It is 0 where they are all alike. */
  #scaleOf(axis: number, bins: number): number {
    const size = this.#box[9 + axis]! - this.#box[6 + axis]!;
    return size > 0 ? bins / size : 0;
  }

  #fillBins(start: number, end: number, count: number): void {
    const boxes = this.#boxes;
    const bins = this.#bins;
    for (let at = 0; at < 3 * count * BIN; at += BIN) {
      bins[at] = bins[at | 1] = bins[at | 2] = Infinity;
      bins[at | 3] = bins[at | 4] = bins[at | 5] = -Infinity;
      bins[at | 6] = 0;
    }
    const leastX = this.#box[6]!;
    const leastY = this.#box[7]!;
    const leastZ = this.#box[8]!;
    const scaleX = this.#scaleOf(0, count);
    const scaleY = this.#scaleOf(1, count);
    const scaleZ = this.#scaleOf(2, count);
    for (let from = start * 6, stop = end * 6; from < stop; from += 6) {
      const x0 = boxes[from]!;
      const y0 = boxes[from + 1]!;
      const z0 = boxes[from + 2]!;
      const x1 = boxes[from + 3]!;
      const y1 = boxes[from + 4]!;
      const z1 = boxes[from + 5]!;
      addToBin(bins, binOf(x0 + x1, leastX, scaleX, count), x0, y0, z0, x1, y1, z1);
      addToBin(bins, count + binOf(y0 + y1, leastY, scaleY, count), x0, y0, z0, x1, y1, z1);
      addToBin(bins, 2 * count + binOf(z0 + z1, leastZ, scaleZ, count), x0, y0, z0, x1, y1, z1);
    }
  }

  /** Goes down the bins and then up them, with the box so far in hand, and weighs each place to split. */
  #sweep(axis: number, count: number): void {
    const bins = this.#bins;
    const costsAbove = this.#costsAbove;
    for (let step = -1; step <= 1; step += 2) {
      let x0 = Infinity,
        y0 = Infinity,
        z0 = Infinity;
      let x1 = -Infinity,
        y1 = -Infinity,
        z1 = -Infinity;
      let items = 0;
      for (let left = count - 1, bin = step < 0 ? count - 1 : 0; left > 0; left--, bin += step) {
        const at = (axis * count + bin) << 3;
        x0 = Math.min(x0, bins[at]!);
        y0 = Math.min(y0, bins[at | 1]!);
        z0 = Math.min(z0, bins[at | 2]!);
        x1 = Math.max(x1, bins[at | 3]!);
        y1 = Math.max(y1, bins[at | 4]!);
        z1 = Math.max(z1, bins[at | 5]!);
        items += bins[at | 6]!;
        // With no items it is NaN, and never the least.
        const cost = items * halfArea(x1 - x0, y1 - y0, z1 - z0);
        if (step < 0) costsAbove[bin] = cost;
        else if (cost + costsAbove[bin + 1]! < this.#leastCost) {
          this.#leastCost = cost + costsAbove[bin + 1]!;
          this.#bestAxis = axis;
          this.#bestBin = bin + 1;
        }
      }
    }
  }

  #partition(start: number, end: number, axis: number, bins: number, firstAbove: number): number {
    const boxes = this.#boxes;
    const pairs = this.#pairs;
    const order = this.#order;
    const least = this.#box[6 + axis]!;
    const scale = this.#scaleOf(axis, bins);
    let middle = start;
    for (let item = start; item < end; item++) {
      const at = item * 6;
      if (binOf(boxes[at + axis]! + boxes[at + axis + 3]!, least, scale, bins) >= firstAbove) continue;
      for (let part = 0; part < 3; part++) {
        const held = pairs[item * 3 + part]!;
        pairs[item * 3 + part] = pairs[middle * 3 + part]!;
        pairs[middle * 3 + part] = held;
      }
      const held = order[item]!;
      order[item] = order[middle]!;
      order[middle++] = held;
    }
    return middle;
  }
}

function binOf(centre: number, least: number, scale: number, bins: number): number {
  return Math.min((Math.fround(centre) - least) * scale, bins - 0.5) | 0;
}

function addToBin(
  bins: Float64Array,
  bin: number,
  x0: number,
  y0: number,
  z0: number,
  x1: number,
  y1: number,
  z1: number,
): void {
  const at = bin << 3;
  bins[at] = Math.min(bins[at]!, x0);
  bins[at | 1] = Math.min(bins[at | 1]!, y0);
  bins[at | 2] = Math.min(bins[at | 2]!, z0);
  bins[at | 3] = Math.max(bins[at | 3]!, x1);
  bins[at | 4] = Math.max(bins[at | 4]!, y1);
  bins[at | 5] = Math.max(bins[at | 5]!, z1);
  bins[at | 6]!++;
}

export function empty(boxes: Float32Array, at: number): Float32Array {
  boxes[at] = boxes[at + 1] = boxes[at + 2] = Infinity;
  boxes[at + 3] = boxes[at + 4] = boxes[at + 5] = -Infinity;
  return boxes;
}

export function enclose(boxes: Float32Array, at: number, others: Float32Array, from: number): void {
  boxes[at] = Math.min(boxes[at]!, others[from]!);
  boxes[at + 1] = Math.min(boxes[at + 1]!, others[from + 1]!);
  boxes[at + 2] = Math.min(boxes[at + 2]!, others[from + 2]!);
  boxes[at + 3] = Math.max(boxes[at + 3]!, others[from + 3]!);
  boxes[at + 4] = Math.max(boxes[at + 4]!, others[from + 4]!);
  boxes[at + 5] = Math.max(boxes[at + 5]!, others[from + 5]!);
}

/** Half of it. */
function areaOf(boxes: Float32Array, at: number): number {
  const x = boxes[at + 3]! - boxes[at]!;
  const y = boxes[at + 4]! - boxes[at + 1]!;
  const z = boxes[at + 5]! - boxes[at + 2]!;
  return halfArea(x, y, z);
}

function halfArea(x: number, y: number, z: number): number {
  return x * y + y * z + z * x;
}
