import { Queue } from './queue.ts';

const LAST_STAMP = 1 << 30;

/** What a search knows of each node. It is reused, and nothing of one search shows in the next. */
export class Visits {
  readonly queue = new Queue();
  /** Below `stamp` for a node that this search hasn't met, `stamp` once it has, and one more when it is settled. */
  marks = new Int32Array(0);
  totals = new Float64Array(0);
  parents = new Int32Array(0);
  /** A number that is worked out once for each node that is met. */
  notes = new Float64Array(0);
  stamp = 0;

  begin(nodes: number): void {
    if (nodes > this.marks.length) {
      this.marks = new Int32Array(nodes);
      this.totals = new Float64Array(nodes);
      this.parents = new Int32Array(nodes);
      this.notes = new Float64Array(nodes);
    } else if (this.stamp >= LAST_STAMP - 2) {
      this.marks.fill(0);
      this.stamp = 0;
    }
    this.stamp += 2;
    this.queue.clear();
  }

  /** The nodes from a start, whose parent is -1, to this one. */
  trail(node: number): number[] {
    const nodes: number[] = [];
    for (; node >= 0; node = this.parents[node]!) nodes.push(node);
    return nodes.reverse();
  }
}
