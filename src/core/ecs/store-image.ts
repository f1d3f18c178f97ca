import type { Kind } from './component.ts';
import { wordsFor } from './slot-set.ts';
import type { Store } from './store.ts';

/** A shorter stretch of unused rows is copied along with its neighbours, which beats a second copy. */
const LEAST_SKIPPED_WORDS = 4;

/** A copy of one store. Its buffers are reused from one `save` to the next. */
export class StoreImage {
  readonly kind: Kind;
  #count = 0;
  #extent = 0;
  #present: Int32Array = new Int32Array(0);
  #packedSlots: readonly number[] | null = null;
  /** Start and end of each stretch of rows that was copied. */
  readonly #stretches: number[] = [];
  #bytes: Uint8Array = new Uint8Array(0);
  readonly #values: unknown[] = [];

  constructor(kind: Kind) {
    this.kind = kind;
  }

  get byteLength(): number {
    return (
      this.#bytes.length +
      this.#present.byteLength +
      8 * (this.#values.length + (this.#packedSlots?.length ?? 0))
    );
  }

  save(store: Store): void {
    const rows = this.#findStretches(store);
    const words = wordsFor(this.#extent);
    if (this.#present.length !== words) this.#present = new Int32Array(words);
    this.#present.set(store.present.words.subarray(0, words));
    this.#count = store.count;
    this.#packedSlots = store.rowBySlot && store.slotByRow.slice();

    const size = store.columns.reduce((sum, column) => sum + rows * column.data.BYTES_PER_ELEMENT, 0);
    const held = this.#bytes.length;
    // Some slack spares a reused image from reallocating each time that the world grows a little.
    if (size > held || size * 4 < held) this.#bytes = new Uint8Array(held === 0 ? size : size + (size >> 2));
    this.#copyColumns(store, true);

    let saved = 0;
    for (const column of store.values) {
      this.#eachRow((row) => (this.#values[saved++] = column.save(row)));
    }
    this.#values.length = saved;
  }

  /** An image that was never saved empties the store. */
  restore(store: Store): void {
    for (const observer of store.observers) observer.noteRemoved(store.slots());
    if (store.values.length > 0) this.#dropOtherValues(store);
    if (store.capacity < Math.max(this.#extent, this.#packedSlots?.length ?? 0)) {
      store.grow(Math.max(this.#extent, this.#packedSlots?.length ?? 0));
    }
    if (!sameSlots(store, this.#packedSlots))
      store.setPackedSlots(this.#packedSlots && [...this.#packedSlots]);
    store.present.reserve(this.#extent);
    store.present.words.fill(0, this.#present.length).set(this.#present);
    store.count = this.#count;
    store.extent = this.#packedSlots?.length ?? this.#extent;
    store.structure++;
    this.#copyColumns(store, false);

    let restored = 0;
    for (const column of store.values) this.#eachRow((row) => column.reset(row, this.#values[restored++]));
    if (store.pinned) store.pin();
    for (const observer of store.observers) observer.noteAdded(store.slots());
  }

  /** Returns how many rows the stretches cover. */
  #findStretches({ present: { words }, extent }: Store): number {
    const stretches = this.#stretches;
    stretches.length = 0;
    let lastUsed = -Infinity;
    for (let w = 0, end = Math.min(words.length, wordsFor(extent)); w < end; w++) {
      if (words[w] === 0) continue;
      if (w - lastUsed > LEAST_SKIPPED_WORDS)
        stretches.push((w << 5) + 31 - Math.clz32(words[w]! & -words[w]!), 0);
      stretches[stretches.length - 1] = (w << 5) + 32 - Math.clz32(words[w]!);
      lastUsed = w;
    }
    this.#extent = stretches.at(-1) ?? 0;
    return stretches.reduce((rows, bound, i) => rows + (i % 2 === 0 ? -bound : bound), 0);
  }

  #copyColumns(store: Store, saving: boolean): void {
    const stretches = this.#stretches;
    let offset = 0;
    for (const { data, bytes } of store.columns) {
      for (let i = 0; i < stretches.length; i += 2) {
        const start = stretches[i]! * data.BYTES_PER_ELEMENT;
        const size = stretches[i + 1]! * data.BYTES_PER_ELEMENT - start;
        if (saving) this.#bytes.set(bytes.subarray(start, start + size), offset);
        else bytes.set(this.#bytes.subarray(offset, offset + size), start);
        offset += size;
      }
    }
  }

  #hasRow(row: number): boolean {
    return row < this.#extent && (this.#present[row >> 5]! & (1 << row)) !== 0;
  }

  #eachRow(visit: (row: number) => void): void {
    const stretches = this.#stretches;
    for (let i = 0; i < stretches.length; i += 2) {
      for (let row = stretches[i]!; row < stretches[i + 1]!; row++) if (this.#hasRow(row)) visit(row);
    }
  }

  #dropOtherValues(store: Store): void {
    store.present.runs().forEachSlot((row) => {
      if (!this.#hasRow(row)) for (const column of store.values) column.reset(row, undefined);
    });
  }
}

function sameSlots({ rowBySlot, slotByRow }: Store, slots: readonly number[] | null): boolean {
  if (rowBySlot === null || slots === null) return rowBySlot === slots;
  return slots.length === slotByRow.length && slots.every((slot, row) => slot === slotByRow[row]);
}
