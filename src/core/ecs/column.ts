import type { NumberArray, NumberArrayType } from '../schema/index.ts';

const CACHE_LINE_BYTES = 64;
/** Smaller arrays are scattered by the allocator anyway. */
const LEAST_STAGGERED_BYTES = 1 << 16;
let staggered = 0;

/**
 * A typed array that may start part of the way into its buffer. Large buffers all begin alike within a page,
 * so a loop over six of them would keep evicting its own cache lines: that took up to 45% longer.
 */
export function allocateColumn<Numbers>(
  array: NumberArrayType<Numbers>,
  length: number,
  shared = false,
): Numbers {
  const size = length * array.BYTES_PER_ELEMENT;
  const offset = size < LEAST_STAGGERED_BYTES ? 0 : (staggered = (staggered + 5) % 64) * CACHE_LINE_BYTES;
  return new array(new (shared ? SharedArrayBuffer : ArrayBuffer)(offset + size), offset);
}

function bytesOf({ buffer, byteOffset }: NumberArray): Uint8Array {
  return new Uint8Array(buffer, byteOffset);
}

/** One scalar field of every row. The object lasts as long as its store; `data` is replaced as it grows. */
export class Column {
  data: NumberArray;
  bytes: Uint8Array;
  readonly #array: NumberArrayType;
  readonly #shared: boolean;

  constructor(array: NumberArrayType, capacity: number, shared: boolean) {
    this.#array = array;
    this.#shared = shared;
    this.data = allocateColumn(this.#array, capacity, this.#shared);
    this.bytes = bytesOf(this.data);
  }

  /** Keeps the rows that fit. */
  resize(capacity: number): void {
    const old = this.data;
    this.#replace(capacity).set(old.subarray(0, capacity));
  }

  /** Keeps only the rows in `from`, each now at the matching row of `to`. */
  move(capacity: number, from: readonly number[], to: readonly number[]): void {
    const old = this.data;
    const data = this.#replace(capacity);
    for (let i = 0; i < from.length; i++) data[to[i]!] = old[from[i]!]!;
  }

  #replace(capacity: number): NumberArray {
    this.data = allocateColumn(this.#array, capacity, this.#shared);
    this.bytes = bytesOf(this.data);
    return this.data;
  }
}

/** An array that stays in V8's fast mode whichever row is set first. */
export function rowsOf<Item>(capacity: number): (Item | undefined)[] {
  const rows: (Item | undefined)[] = [];
  rows.length = capacity;
  return rows.fill(undefined);
}
