import { ENCODING, type Encodings } from './encodings.ts';
import { BASE, BEFORE, ENTRY, type Ledger } from './ledger.ts';
import { atLeast, Marks } from './marks.ts';
import { continues, REMOVAL } from './packet.ts';
import type { Rationing } from './rationing.ts';

/** About what a record's lead takes. */
const LEAD_BITS = 6;

/** What waits to go to one client, and what of that goes at this update. */
export class Agenda {
  /** Resources, and what the player owns or did. They go first, and at every update until they are acknowledged. */
  readonly urgent = new Marks();
  readonly due = new Marks();
  /** This update's stretches: each one's first index and encoding, and how many follow. The urgent come first, singly. */
  indexes = new Int32Array(0);
  encoded = new Int32Array(0);
  followers = new Int32Array(0);
  count = 0;
  urgentCount = 0;
  /** The first that hasn't been written. */
  next = 0;
  /** In bits. */
  #costs = new Int32Array(0);
  #ranges = new Int32Array(0);
  readonly #ledger: Ledger;
  readonly #encodings: Encodings;
  readonly #rationing: Rationing;

  constructor(ledger: Ledger, encodings: Encodings, rationing: Rationing) {
    this.#ledger = ledger;
    this.#encodings = encodings;
    this.#rationing = rationing;
  }

  /** Lists what fits in `budget` bits. Those that aren't urgent get `reserved` bits, however many are. */
  draw(budget: number, reserved: number): void {
    for (; this.next < this.count; this.advance(1)) this.due.add(this.indexes[this.next]!);
    if (this.indexes.length < 2 * this.#ledger.facets.length) this.#makeRoom(2 * this.#ledger.facets.length);
    this.next = this.count = this.urgentCount = 0;
    const urgentBits = this.#list(this.urgent);
    this.urgentCount = this.count;
    for (let i = 0; i < this.count; i++) {
      this.urgent.add(this.indexes[i]!);
      this.due.delete(this.indexes[i]!);
    }
    const allowance = Math.max(budget - urgentBits, urgentBits > 0 ? reserved : 0);
    if (this.#list(this.due) > allowance) this.#ration(allowance);
  }

  /** Moves on past so many records of the next stretch. */
  advance(taken: number): void {
    const { next } = this;
    if (taken > this.followers[next]!) return void this.next++;
    this.indexes[next]! += taken;
    this.encoded[next]! += taken * ENCODING;
    this.followers[next]! -= taken;
  }

  #makeRoom(length: number): void {
    this.indexes = atLeast(this.indexes, length);
    this.encoded = atLeast(this.encoded, length);
    this.followers = atLeast(this.followers, length);
    this.#costs = atLeast(this.#costs, length);
    this.#ranges = atLeast(this.#ranges, length);
  }

  /** Moves a set's unsettled members to the list, and gives about how many bits they take. */
  #list(marks: Marks): number {
    const ledger = this.#ledger;
    const encodings = this.#encodings;
    const ranges = this.#ranges;
    const { facets, entries } = ledger;
    const isDue = marks === this.due;
    let total = 0;
    for (let i = 0, count = marks.drain(ranges); i < count; i += 2) {
      for (let index = ranges[i]!, alikeUntil = index, end = ranges[i + 1]!; index < end; index++) {
        const base = entries[index * ENTRY + BASE]!;
        const before = entries[index * ENTRY + BEFORE]!;
        const isCommon = ledger.common.has(index);
        let encoding = isCommon ? encodings.recall(index, base, before) : -1;
        // Whether a delta that is there already is news isn't worth asking.
        const isDelta = isDue && isCommon && base >= 0;
        if (!(isDelta && encoding >= 0) && ledger.isSettled(index)) continue;
        const facet = facets[index];
        if (encoding < 0)
          encoding = facet === undefined ? REMOVAL : encodings.encode(index, facet, isCommon, base, before);
        if (isDelta && alikeUntil <= index && index + 1 < end) alikeUntil = ledger.alikeUntil(index, end);
        const followers =
          alikeUntil > index + 1 ? encodings.followers(encoding, alikeUntil - index - 1, facets) : 0;
        this.#add(index, encoding, followers);
        total += isDelta ? this.#bitsOf(encoding, followers) : this.#costOf(this.count - 1);
        index += followers;
      }
    }
    return total;
  }

  #add(index: number, encoding: number, followers: number): void {
    this.indexes[this.count] = index;
    this.encoded[this.count] = encoding;
    this.followers[this.count++] = followers;
  }

  /** Of a record that is listed by itself. */
  #costOf(nth: number): number {
    const { indexes, encoded, followers } = this;
    const { facets, entries } = this.#ledger;
    const index = indexes[nth]!;
    if (encoded[nth] === REMOVAL) return 2 * LEAD_BITS;
    const isWhole = entries[index * ENTRY + BASE]! < 0;
    if (isWhole && nth > 0 && continues(facets[indexes[nth - 1]! + followers[nth - 1]!], facets[index]))
      return 0;
    return this.#bitsOf(encoded[nth]!, 0);
  }

  /** A follower's length includes one bit of its lead. */
  #bitsOf(encoding: number, followers: number): number {
    return LEAD_BITS + (LEAD_BITS - 1) * followers + this.#encodings.lengthOf(encoding, followers);
  }

  #ration(allowance: number): void {
    const { indexes, encoded, urgentCount } = this;
    const costs = this.#costs;
    const end = this.#separate();
    for (let i = urgentCount; i < end; i++) costs[i] = this.#costOf(i);
    this.#rationing.choose(indexes, costs, urgentCount, end, allowance);
    for (let i = (this.count = urgentCount); i < end; i++) {
      if (costs[i]! < 0) this.due.add(indexes[i]!);
      else this.#add(indexes[i]!, encoded[i]!, 0);
    }
  }

  /** Lists each record by itself, and gives their count. */
  #separate(): number {
    const { indexes, encoded, followers, count } = this;
    let end = count;
    for (let i = 0; i < count; i++) end += followers[i]!;
    for (let from = count - 1, to = end - 1; from >= 0; from--) {
      for (let nth = followers[from]!; nth >= 0; nth--, to--) {
        indexes[to] = indexes[from]! + nth;
        encoded[to] = encoded[from]! + nth * ENCODING;
      }
    }
    followers.fill(0, 0, end);
    return end;
  }
}
