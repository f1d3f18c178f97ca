import type { NumberArray } from '../../../core/schema/index.ts';

/** The array itself if it is long enough, or else a copy with room to spare. */
export function withRoom<Numbers extends NumberArray>(array: Numbers, length: number): Numbers {
  if (length <= array.length) return array;
  const larger = new (array.constructor as new (length: number) => Numbers)(length * 2);
  larger.set(array);
  return larger;
}

/** Whole numbers, in a buffer that is kept from one use to the next. */
export class Ids {
  items: Int32Array = new Int32Array(16);
  count = 0;

  push(id: number): void {
    if (this.count === this.items.length) this.items = withRoom(this.items, this.count + 1);
    this.items[this.count++] = id;
  }

  sort(): void {
    const { items, count } = this;
    if (count > 16) return void items.subarray(0, count).sort();
    for (let i = 1; i < count; i++) {
      const id = items[i]!;
      let at = i;
      for (; at > 0 && items[at - 1]! > id; at--) items[at] = items[at - 1]!;
      items[at] = id;
    }
  }
}
