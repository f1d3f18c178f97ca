import type { NumberArray, NumberArrayType } from '../schema/index.ts';

/** One scalar field of every row. The object lasts as long as its store; `data` is replaced as it grows. */
export class Column {
  data: NumberArray;
  bytes: Uint8Array;
  readonly #array: NumberArrayType;
  readonly #shared: boolean;

  constructor(array: NumberArrayType, capacity: number, shared: boolean) {
    this.#array = array;
    this.#shared = shared;
    this.data = this.#allocate(capacity);
    this.bytes = new Uint8Array(this.data.buffer);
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
    this.data = this.#allocate(capacity);
    this.bytes = new Uint8Array(this.data.buffer);
    return this.data;
  }

  #allocate(capacity: number): NumberArray {
    const size = capacity * this.#array.BYTES_PER_ELEMENT;
    return new this.#array(this.#shared ? new SharedArrayBuffer(size) : new ArrayBuffer(size));
  }
}

/** An array that stays in V8's fast mode whichever row is set first. */
export function rowsOf<Item>(capacity: number): (Item | undefined)[] {
  const rows: (Item | undefined)[] = [];
  rows.length = capacity;
  return rows.fill(undefined);
}
