// A packet of state, in bits:
//
//   …  the tick, and how many packets of that tick came before
//   …  records, each led by one of:
//        1     a delta, as far on and with the same baseline as the last
//        01    a delta with the same baseline, and how far on it is
//        00    one of the sorts below, and unless it is RUN or END, how far on it is
//   1  whether, with those before it, it brings all that the client owns up to this tick
//   1  whether the client has acknowledged all that there was when it joined

import type { BitWriter } from '../wire/index.ts';
import { AGE, ENCODING, STOP, SPAN, START, type Encodings } from './encodings.ts';
import type { Facet } from './facet.ts';

/** With its baseline, as an age and a span. */
export const DELTA = 0;
/** Its generation, origin and audience, and then a delta against that origin. */
export const WHOLE = 1;
export const GONE = 2;
/** A count of entities that follow the last in slots and in their content, and are just as that has them. */
export const RUN = 3;
export const END = 4;
export const SORT_ORDER = 0;
export const TICK_ORDER = 12;
export const STRIDE_ORDER = 2;
export const AGE_ORDER = 2;

/** An acknowledgement that comes more ticks late is ignored, so that clients know what they may forget. */
export const ACK_WINDOW = 256;

/** The most that a record's lead, a run before it and the packet's end take. */
const RESERVED_BITS = 192;
/** Stands for a removal where an encoding would be. */
export const REMOVAL = -1;

export class PacketWriter {
  #writer!: BitWriter;
  readonly #encodings: Encodings;
  #index = -1;
  #stride = 1;
  #age = 0;
  #span = 0;
  /** The latest record, if it was whole, and how many that follow from it are yet to be written. */
  #whole: Facet | undefined;
  #run = 0;
  #fullAt = 0;

  constructor(encodings: Encodings) {
    this.#encodings = encodings;
  }

  begin(writer: BitWriter, tick: number, part: number): void {
    this.#writer = writer;
    this.#fullAt = Math.min(writer.limit * 8 - RESERVED_BITS, 1 << 29);
    this.#index = -1;
    this.#stride = 1;
    this.#age = this.#span = 0;
    this.#whole = undefined;
    writer.uint(tick, TICK_ORDER);
    writer.uint(part);
  }

  /** Adds as many as fit of those that follow the last record's encoding in a stretch, and gives how many. */
  addFollowers(encoding: number, count: number): number {
    if (this.#stride !== 1) return 0;
    const writer = this.#writer;
    const { table, bits } = this.#encodings;
    const start = table[encoding + STOP]!;
    const room = this.#fullAt - writer.length;
    while (count > 0 && table[encoding + count * ENCODING + STOP]! - start > room) count--;
    writer.append(bits.words, start, table[encoding + count * ENCODING + STOP]!);
    this.#index += count;
    return count;
  }

  /** Gives false if there is no room for it. */
  add(index: number, facet: Facet | undefined, encoding: number): boolean {
    const writer = this.#writer;
    const { table, bits } = this.#encodings;
    const age = encoding === REMOVAL ? 0 : table[encoding + AGE]!;
    if (age === 0 && continues(this.#whole, facet)) {
      this.#run++;
      this.#index = index;
      this.#whole = facet;
      return true;
    }
    const length = encoding === REMOVAL ? 0 : this.#encodings.lengthOf(encoding, 0);
    if (writer.length + length > this.#fullAt) return false;
    if (this.#run > 0) this.#endRun();
    const stride = index - this.#index;
    let start = encoding === REMOVAL ? 0 : table[encoding + START]!;
    const end = start + length;
    if (age === 0 || age !== this.#age || table[encoding + SPAN] !== this.#span) this.#lead(stride, encoding);
    else if (stride === this.#stride) start--;
    else {
      writer.bits(2, 2);
      writer.int(stride - 1, STRIDE_ORDER);
    }
    this.#index = index;
    this.#stride = stride;
    this.#whole = age === 0 ? facet : undefined;
    if (length > 0) writer.append(bits.words, start, end);
    return true;
  }

  end(completesOwned: boolean, hasAll: boolean): void {
    if (this.#run > 0) this.#endRun();
    this.#sort(END);
    this.#writer.bool(completesOwned);
    this.#writer.bool(hasAll);
  }

  #lead(stride: number, encoding: number): void {
    const writer = this.#writer;
    const { table } = this.#encodings;
    const sort = encoding === REMOVAL ? GONE : table[encoding + AGE] === 0 ? WHOLE : DELTA;
    this.#sort(sort);
    writer.int(stride - 1, STRIDE_ORDER);
    if (sort !== DELTA) return;
    writer.uint((this.#age = table[encoding + AGE]!) - 1, AGE_ORDER);
    writer.uint((this.#span = table[encoding + SPAN]!), 1);
  }

  #sort(sort: number): void {
    this.#writer.bits(0, 2);
    this.#writer.uint(sort, SORT_ORDER);
  }

  #endRun(): void {
    this.#sort(RUN);
    this.#writer.uint(this.#run, 2);
    this.#run = 0;
  }
}

/** Whether a whole record of the second needs no bits, after one of the first. */
export function continues(last: Facet | undefined, next: Facet | undefined): boolean {
  if (!last || !next?.isPristine || next.id !== last.id + 1) return false;
  return next.origin.source === last.origin.source && next.origin.index === last.origin.index + 1;
}
