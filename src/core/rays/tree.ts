import { MOST_DEPTH, NODE_WORDS } from './layout.ts';

const BINS = 16;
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
  readonly #mostInLeaf: number;
  readonly #order: Uint32Array;
  readonly #nodes: Float32Array;
  readonly #children: Int32Array;
  #nodeCount = 0;
  /** Of the range in hand: its box, and the box of its items' centres, doubled. */
  readonly #box = new Float32Array(12);
  readonly #bins = new Float32Array(BINS * 6);
  readonly #counts = new Int32Array(BINS);
  readonly #costsAbove = new Float64Array(BINS);
  readonly #swept = new Float32Array(6);

  constructor(boxes: Float32Array, mostInLeaf: number) {
    const count = boxes.length / 6;
    this.#boxes = boxes;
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
      for (let at = start * 6 + axis; at < end * 6; at += 6) {
        least = Math.min(least, boxes[at]!);
        most = Math.max(most, boxes[at + 3]!);
        leastCentre = Math.min(leastCentre, boxes[at]! + boxes[at + 3]!);
        mostCentre = Math.max(mostCentre, boxes[at]! + boxes[at + 3]!);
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
    let leastCost = mayBeLeaf ? (count - STEP_COST) * areaOf(box, 0) : Infinity;
    let bestAxis = -1;
    let bestBin = 0;
    for (let axis = 0; axis < 3; axis++) {
      if (!(box[9 + axis]! > box[6 + axis]!)) continue;
      this.#fillBins(start, end, axis, bins);
      const swept = empty(this.#swept, 0);
      for (let bin = bins - 1, above = 0; bin > 0; bin--) {
        enclose(swept, 0, this.#bins, bin * 6);
        above += this.#counts[bin]!;
        this.#costsAbove[bin] = above > 0 ? above * areaOf(swept, 0) : Infinity;
      }
      empty(swept, 0);
      for (let bin = 1, below = 0; bin < bins; bin++) {
        if (this.#counts[bin - 1] === 0) continue;
        enclose(swept, 0, this.#bins, (bin - 1) * 6);
        below += this.#counts[bin - 1]!;
        const cost = below * areaOf(swept, 0) + this.#costsAbove[bin]!;
        if (!(cost < leastCost)) continue;
        leastCost = cost;
        bestAxis = axis;
        bestBin = bin;
      }
    }
    if (bestAxis >= 0) return this.#partition(start, end, bestAxis, bins, bestBin);
    return mayBeLeaf ? -1 : (start + end) >>> 1;
  }

  #fillBins(start: number, end: number, axis: number, bins: number): void {
    const boxes = this.#boxes;
    const least = this.#box[6 + axis]!;
    const scale = bins / (this.#box[9 + axis]! - least);
    for (let bin = 0; bin < bins; bin++) {
      empty(this.#bins, bin * 6);
      this.#counts[bin] = 0;
    }
    for (let at = start * 6; at < end * 6; at += 6) {
      const bin = binOf(boxes, at + axis, least, scale, bins);
      enclose(this.#bins, bin * 6, boxes, at);
      this.#counts[bin]!++;
    }
  }

  #partition(start: number, end: number, axis: number, bins: number, firstAbove: number): number {
    const boxes = this.#boxes;
    const order = this.#order;
    const least = this.#box[6 + axis]!;
    const scale = bins / (this.#box[9 + axis]! - least);
    let middle = start;
    for (let item = start; item < end; item++) {
      if (binOf(boxes, item * 6 + axis, least, scale, bins) >= firstAbove) continue;
      for (let part = 0; part < 6; part++) {
        const held = boxes[item * 6 + part]!;
        boxes[item * 6 + part] = boxes[middle * 6 + part]!;
        boxes[middle * 6 + part] = held;
      }
      const held = order[item]!;
      order[item] = order[middle]!;
      order[middle++] = held;
    }
    return middle;
  }
}

function binOf(boxes: Float32Array, at: number, least: number, scale: number, bins: number): number {
  const bin = ((Math.fround(boxes[at]! + boxes[at + 3]!) - least) * scale) | 0;
  return bin < bins ? bin : bins - 1;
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
  return x * y + y * z + z * x;
}
