import { LENGTH, recall, type Encodings } from './encodings.ts';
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
  /** This update's indexes, each with its encoding. The urgent ones come first. */
  indexes = new Int32Array(0);
  encoded = new Int32Array(0);
  count = 0;
  urgentCount = 0;
  /** The first that hasn't been written. */
  next = 0;
  /** In bits. */
  #costs = new Int32Array(0);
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
    for (; this.next < this.count; this.next++) this.due.add(this.indexes[this.next]!);
    this.indexes = atLeast(this.indexes, 2 * this.#ledger.facets.length);
    this.encoded = atLeast(this.encoded, this.indexes.length);
    this.#costs = atLeast(this.#costs, this.indexes.length);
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

  /** Moves a set's unsettled members to the list, and gives about how many bits they take. */
  #list(marks: Marks): number {
    const { indexes, encoded } = this;
    const costs = this.#costs;
    const encodings = this.#encodings;
    const { entries } = this.#ledger;
    const common = this.#ledger.common.words;
    const end = marks.drain(indexes, this.count);
    let { count } = this;
    let { table, heads } = encodings;
    let total = 0;
    for (let i = count; i < end; i++) {
      const index = indexes[i]!;
      const base = entries[index * ENTRY + BASE]!;
      const isCommon = base >= 0 && marks === this.due && (common[index >> 5]! & (1 << index)) !== 0;
      let encoding = isCommon
        ? recall(table, heads, encodings.serial, index, base, entries[index * ENTRY + BEFORE]!)
        : -1;
      let cost = encoding < 0 ? 0 : LEAD_BITS + table[encoding + LENGTH]!;
      if (encoding < 0) {
        if (this.#ledger.isSettled(index)) continue;
        encoding = this.#encode(index);
        ({ table, heads } = encodings);
        cost = this.#costOf(index, encoding, count > 0 ? indexes[count - 1]! : index);
      }
      indexes[count] = index;
      encoded[count] = encoding;
      costs[count++] = cost;
      total += cost;
    }
    this.count = count;
    return total;
  }

  #encode(index: number): number {
    const { facets, entries } = this.#ledger;
    const facet = facets[index];
    if (!facet) return REMOVAL;
    return this.#encodings.find(
      index,
      facet,
      entries[index * ENTRY + BASE]!,
      entries[index * ENTRY + BEFORE]!,
    );
  }

  #costOf(index: number, encoding: number, previous: number): number {
    const { facets, entries } = this.#ledger;
    if (encoding === REMOVAL) return 2 * LEAD_BITS;
    const isFree = entries[index * ENTRY + BASE]! < 0 && continues(facets[previous], facets[index]);
    return isFree ? 0 : LEAD_BITS + this.#encodings.table[encoding + LENGTH]!;
  }

  #ration(allowance: number): void {
    const { indexes, encoded, count: end } = this;
    this.#rationing.choose(indexes, this.#costs, this.urgentCount, end, allowance);
    for (let i = (this.count = this.urgentCount); i < end; i++) {
      if (this.#costs[i]! < 0) this.due.add(indexes[i]!);
      else {
        encoded[this.count] = encoded[i]!;
        indexes[this.count++] = indexes[i]!;
      }
    }
  }
}
