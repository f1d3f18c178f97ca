import { Ids, withRoom } from './lists.ts';
import { BOX, type Probe } from './probe.ts';
import { splitAt } from './split.ts';

const LEAF_SIZE = 8;
/** A leaf with more shares them with its neighbours. */
const CROWDED_LEAF = 32;
/** The tree is built again once the leaves have spread by this factor. */
const WORN_SPREAD = 1.3;
const NONE = -1;

/**
 * Finds boxes by place. It is a complete binary tree in flat arrays: node 1 is the root, node n has the children 2n and 2n + 1,
 * and each leaf has a list of ids. Changes are taken up when it is next searched. The order of what it finds depends on its history.
 */
export class BoxTree {
  /** By id. */
  boxes: Float64Array = new Float64Array(0);
  count = 0;
  /** Rises whenever a box comes or moves. */
  revision = 0;
  #nodes = new Float64Array(2 * BOX);
  #leaves = 1;
  /** By node, the first id of a leaf; by id, the next in its leaf, and that leaf or 0. */
  #first = Int32Array.of(NONE, NONE);
  #next = new Int32Array(0);
  #leafOf = new Int32Array(0);
  /** Leaves whose boxes are out of date, unless `#allStale` or `#worn` says that every one is. */
  readonly #stale = new Ids();
  #allStale = false;
  #worn = true;
  /** The one leaf that is crowded, or 0. With two, the tree is worn. */
  #crowded = 0;
  /** The sum of the leaves' widths and heights, now and when it was built. */
  #spread = 0;
  #freshSpread = 0;
  readonly #order = new Ids();

  /** Makes room for an id's box. Write it, then call `moved`. */
  reserve(id: number): void {
    if (id < this.#next.length) return;
    this.#next = withRoom(this.#next, id + 1);
    this.#leafOf = withRoom(this.#leafOf, id + 1);
    this.boxes = withRoom(this.boxes, this.#next.length * BOX);
  }

  /** Takes up an id's box, whether or not the id is new. */
  moved(id: number): void {
    const leaf = this.#leafOf[id]!;
    this.revision++;
    if (leaf === 0) this.#insert(id);
    else if (!this.#allStale) this.#outdate(leaf);
  }

  delete(id: number): void {
    const leaf = this.#leafOf[id];
    if (!leaf) return;
    const next = this.#next;
    let before = this.#first[leaf]!;
    if (before === id) {
      this.#first[leaf] = next[id]!;
    } else {
      while (next[before] !== id) before = next[before]!;
      next[before] = next[id]!;
    }
    this.#leafOf[id] = 0;
    if (--this.count < this.#leaves >> 1) this.#worn = true;
    this.#outdate(leaf);
  }

  /** Adds the ids whose boxes the probe meets to `found`. */
  search(probe: Probe, found: Ids): void {
    if (this.count === 0) return;
    this.#prepare();
    const { boxes } = this;
    const nodes = this.#nodes;
    const next = this.#next;
    const leaves = this.#leaves;
    for (let node = 1; ;) {
      if (probe.meets(nodes, node * BOX)) {
        if (node < leaves) {
          node *= 2;
          continue;
        }
        for (let id = this.#first[node]!; id !== NONE; id = next[id]!) {
          if (probe.meets(boxes, id * BOX)) found.push(id);
        }
      }
      // Climbs out of each right child, then steps across.
      node++;
      node >>= 31 - Math.clz32(node & -node);
      if (node === 1) return;
    }
  }

  /** Visits the ids whose boxes a moving probe meets, roughly nearest first. `visit` may shorten its reach. */
  sweep(probe: Probe, visit: (id: number) => void): void {
    if (this.count === 0) return;
    this.#prepare();
    if (probe.meets(this.#nodes, BOX)) this.#sweepBelow(1, probe, visit);
  }

  #sweepBelow(node: number, probe: Probe, visit: (id: number) => void): void {
    if (node >= this.#leaves) {
      for (let id = this.#first[node]!; id !== NONE; id = this.#next[id]!)
        if (probe.meets(this.boxes, id * BOX)) visit(id);
      return;
    }
    const nodes = this.#nodes;
    const at = 2 * node * BOX;
    const ahead =
      (nodes[at + BOX]! - nodes[at]!) * probe.towardX +
      (nodes[at + BOX + 1]! - nodes[at + 1]!) * probe.towardY;
    const nearer = 2 * node + Number(ahead < 0);
    if (probe.meets(nodes, nearer * BOX)) this.#sweepBelow(nearer, probe, visit);
    if (probe.meets(nodes, (nearer ^ 1) * BOX)) this.#sweepBelow(nearer ^ 1, probe, visit);
  }

  /** Adds each two ids whose boxes meet, one from either tree. A tree can be paired with itself. */
  pairs(other: BoxTree, found: Ids): void {
    if (this.count === 0 || other.count === 0) return;
    this.#prepare();
    other.#prepare();
    if (other !== this) return this.#across(1, other, 1, found);
    for (let node = 1; node < this.#leaves; node++) {
      if (meet(this.#nodes, 2 * node * BOX, this.#nodes, (2 * node + 1) * BOX))
        this.#across(2 * node, this, 2 * node + 1, found);
    }
    for (let leaf = this.#leaves; leaf < 2 * this.#leaves; leaf++) {
      for (let id = this.#first[leaf]!; id !== NONE; id = this.#next[id]!)
        this.#against(id, this, this.#next[id]!, found);
    }
  }

  /** Most pairs of nodes don't meet, so each is tested before the call for it. */
  #across(mine: number, other: BoxTree, theirs: number, found: Ids): void {
    const iAmLeaf = mine >= this.#leaves;
    if (theirs < other.#leaves && (iAmLeaf || theirs < mine)) {
      for (let child = 2 * theirs; child < 2 * theirs + 2; child++) {
        if (meet(this.#nodes, mine * BOX, other.#nodes, child * BOX)) this.#across(mine, other, child, found);
      }
    } else if (!iAmLeaf) {
      for (let child = 2 * mine; child < 2 * mine + 2; child++) {
        if (meet(this.#nodes, child * BOX, other.#nodes, theirs * BOX))
          this.#across(child, other, theirs, found);
      }
    } else {
      for (let id = this.#first[mine]!; id !== NONE; id = this.#next[id]!) {
        if (meet(this.boxes, id * BOX, other.#nodes, theirs * BOX))
          this.#against(id, other, other.#first[theirs]!, found);
      }
    }
  }

  #against(id: number, other: BoxTree, from: number, found: Ids): void {
    for (let theirs = from; theirs !== NONE; theirs = other.#next[theirs]!) {
      if (!meet(this.boxes, id * BOX, other.boxes, theirs * BOX)) continue;
      found.push(id);
      found.push(theirs);
    }
  }

  #insert(id: number): void {
    let node = 1;
    while (node < this.#leaves) {
      // A tree that will be built again anyway only needs its ids spread out.
      const right = this.#worn
        ? (id & (1 << (31 - Math.clz32(node)))) !== 0
        : this.#distance(2 * node + 1, id) < this.#distance(2 * node, id);
      node = 2 * node + Number(right);
    }
    this.#link(id, node);
    this.count++;
    this.#outdate(node);
    if (this.#worn) return;
    let length = 0;
    for (let at = id; at !== NONE; at = this.#next[at]!) length++;
    if (length <= CROWDED_LEAF) return;
    if (this.#crowded) this.#worn = true;
    else this.#crowded = node;
  }

  #link(id: number, leaf: number): void {
    this.#next[id] = this.#first[leaf]!;
    this.#first[leaf] = id;
    this.#leafOf[id] = leaf;
  }

  /** From a node's box to the least corner of an id's. */
  #distance(node: number, id: number): number {
    const nodes = this.#nodes;
    const x = this.boxes[id * BOX]!;
    const y = this.boxes[id * BOX + 1]!;
    const at = node * BOX;
    return Math.max(nodes[at]! - x, x - nodes[at + 2]!, nodes[at + 1]! - y, y - nodes[at + 3]!);
  }

  #outdate(leaf: number): void {
    if (this.#stale.count * 8 >= this.#leaves) this.#allStale = true;
    else this.#stale.push(leaf);
  }

  #prepare(): void {
    if (this.#worn || this.#allStale || this.#stale.count > 0) this.#update();
  }

  #update(): void {
    if (this.#crowded && !this.#worn) this.#relieve();
    if (!this.#worn) {
      if (this.#allStale) this.#fitAll();
      else this.#fitStale();
    }
    if (this.#worn || (this.#leaves > 1 && !(this.#spread <= this.#freshSpread * WORN_SPREAD))) this.#build();
    this.#stale.count = this.#crowded = 0;
    this.#worn = this.#allStale = false;
  }

  #fitStale(): void {
    for (let i = 0; i < this.#stale.count; i++) {
      const leaf = this.#stale.items[i]!;
      this.#spread -= this.#spreadOf(leaf);
      this.#fitLeaf(leaf);
      this.#spread += this.#spreadOf(leaf);
      for (let node = leaf >> 1; node > 0; node >>= 1) this.#fitBranch(node);
    }
  }

  #fitAll(): void {
    let spread = 0;
    for (let leaf = this.#leaves; leaf < 2 * this.#leaves; leaf++) {
      this.#fitLeaf(leaf);
      spread += this.#spreadOf(leaf);
    }
    this.#spread = spread;
    for (let node = this.#leaves - 1; node > 0; node--) this.#fitBranch(node);
  }

  #spreadOf(leaf: number): number {
    const nodes = this.#nodes;
    const at = leaf * BOX;
    return Math.max(0, nodes[at + 2]! - nodes[at]! + nodes[at + 3]! - nodes[at + 1]!);
  }

  #fitLeaf(leaf: number): void {
    const { boxes } = this;
    let minX = Infinity;
    let minY = Infinity;
    let maxX = -Infinity;
    let maxY = -Infinity;
    for (let id = this.#first[leaf]!; id !== NONE; id = this.#next[id]!) {
      minX = Math.min(minX, boxes[id * BOX]!);
      minY = Math.min(minY, boxes[id * BOX + 1]!);
      maxX = Math.max(maxX, boxes[id * BOX + 2]!);
      maxY = Math.max(maxY, boxes[id * BOX + 3]!);
    }
    const nodes = this.#nodes;
    nodes[leaf * BOX] = minX;
    nodes[leaf * BOX + 1] = minY;
    nodes[leaf * BOX + 2] = maxX;
    nodes[leaf * BOX + 3] = maxY;
  }

  #fitBranch(node: number): void {
    const nodes = this.#nodes;
    const at = node * BOX;
    nodes[at] = Math.min(nodes[2 * at]!, nodes[2 * at + BOX]!);
    nodes[at + 1] = Math.min(nodes[2 * at + 1]!, nodes[2 * at + BOX + 1]!);
    nodes[at + 2] = Math.max(nodes[2 * at + 2]!, nodes[2 * at + BOX + 2]!);
    nodes[at + 3] = Math.max(nodes[2 * at + 3]!, nodes[2 * at + BOX + 3]!);
  }

  /**
   * Shares out the ids of the least branch round the crowded leaf that has room. A larger branch must be emptier, as in
   * a packed-memory array, so that it is long before its halves are full again.
   */
  #relieve(): void {
    const height = 31 - Math.clz32(this.#leaves);
    for (let rise = 1; rise < height; rise++) {
      const node = this.#crowded >> rise;
      const [start, end] = [node << rise, (node + 1) << rise];
      const count = this.#gather(start, end);
      if (count > (CROWDED_LEAF - ((CROWDED_LEAF - LEAF_SIZE) * rise) / height) * (end - start)) continue;
      this.#first.fill(NONE, start, end);
      this.#share(node, 0, count);
      for (let leaf = start; leaf < end; leaf++) this.#outdate(leaf);
      return;
    }
    this.#worn = true;
  }

  /** Puts the ids of a range of leaves in `#order`, and counts them. */
  #gather(start: number, end: number): number {
    const order = this.#order;
    order.count = 0;
    for (let leaf = start; leaf < end; leaf++) {
      for (let id = this.#first[leaf]!; id !== NONE; id = this.#next[id]!) order.push(id);
    }
    return order.count;
  }

  #build(): void {
    this.#gather(this.#leaves, 2 * this.#leaves);
    for (this.#leaves = 1; this.#leaves * LEAF_SIZE < this.count;) this.#leaves *= 2;
    this.#nodes = withRoom(this.#nodes, 2 * this.#leaves * BOX);
    this.#first = withRoom(this.#first, 2 * this.#leaves).fill(NONE);
    this.#share(1, 0, this.count);
    this.#fitAll();
    this.#freshSpread = this.#spread;
  }

  /** Shares a range of the ids among the leaves below a node. */
  #share(node: number, start: number, end: number): void {
    const { items } = this.#order;
    if (node >= this.#leaves) {
      for (let i = start; i < end; i++) this.#link(items[i]!, node);
      return;
    }
    const middle = (start + end) >> 1;
    splitAt(items, start, middle, end, this.boxes);
    this.#share(2 * node, start, middle);
    this.#share(2 * node + 1, middle, end);
  }
}

/** With no branch between the four tests, whose outcomes can't be foreseen. */
function meet(a: Float64Array, i: number, b: Float64Array, k: number): boolean {
  const across = +(a[i]! <= b[k + 2]!) & +(b[k]! <= a[i + 2]!);
  return (across & +(a[i + 1]! <= b[k + 3]!) & +(b[k + 1]! <= a[i + 3]!)) !== 0;
}
