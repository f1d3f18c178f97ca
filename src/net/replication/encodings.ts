import { MAX_ENTITIES } from '../../core/ecs/index.ts';
import { BitWriter } from '../wire/index.ts';
import { CARD, cardOf, CHANGED_AT } from './archive.ts';
import type { Census } from './census.ts';
import { Bases, writeAfresh, writeDelta } from './deltas.ts';
import type { Facet } from './facet.ts';
import { atLeast } from './marks.ts';

// An encoding's numbers in the table.
/** It is -1 for an owner's, which no other client can use. */
const INDEX = 0;
const BASE = 1;
const BEFORE = 2;
/** An earlier encoding of the same index, or -1. */
const OTHER = 3;
/** Whether it is a delta for the index after the last encoding's, with the same baseline. */
const FOLLOWS = 4;
/** Where its bits lie. Just before them is the lead of a record that follows the last. */
export const START = 5;
export const STOP = 6;
/** The ticks since its base, or 0 if it has none, and those between that and the state before, or 0. */
export const AGE = 7;
export const SPAN = 8;
/** From one encoding to the next. */
export const ENCODING = 9;

/**
 * This tick's records. Each is written once, and copied for every client that has acknowledged the same two ticks.
 * Those that follow one another lie just as a packet has them, so a client takes such a stretch in one copy.
 */
export class Encodings {
  readonly bits = new BitWriter();
  table = new Int32Array(0);
  readonly #census: Census;
  readonly #bases = new Bases();
  #used = 0;
  /** By index: its latest encoding, which may be left from an earlier tick. */
  #latest = new Int32Array(0);

  constructor(census: Census) {
    this.#census = census;
  }

  clear(): void {
    this.bits.reset();
    this.#used = 0;
    this.#latest = atLeast(this.#latest, this.#census.subjects.length);
  }

  /** The position in the table of a common facet's delta, or -1 if it has yet to be encoded. */
  recall(index: number, base: number, before: number): number {
    const { table } = this;
    let at = this.#latestOf(index);
    while (at >= 0 && (table[at + BASE] !== base || table[at + BEFORE] !== before)) at = table[at + OTHER]!;
    return at;
  }

  /** Gives its position in the table. `isShared` is whether the facet is common, and a tick of -1 is none. */
  encode(index: number, facet: Facet, isShared: boolean, baseTick: number, beforeTick: number): number {
    const { tick, scheme, archive } = this.#census;
    const { bits } = this;
    const bases = this.#bases;
    const card = cardOf(index, !isShared);
    const base = (bases.base = archive.placeAt(card, baseTick));
    const before = (bases.before = base < 0 ? -1 : archive.placeAt(card, beforeTick));
    const age = (bases.age = base < 0 ? 0 : tick - baseTick);
    const span = (bases.span = before < 0 ? 0 : baseTick - beforeTick);
    bases.tick = tick;
    bits.bits(1, 1);
    const start = bits.length;
    if (base < 0) this.#writeWhole(facet);
    else writeDelta(bits, scheme, archive, card, facet, bases);

    const other = this.#latestOf(index);
    const at = this.#used;
    const last = at - ENCODING;
    if ((this.#used += ENCODING) > this.table.length) this.table = atLeast(this.table, this.#used);
    const { table } = this;
    const isNext = isShared && at > 0 && index > 0 && table[last + INDEX] === index - 1;
    const isAlike = isNext && table[last + BASE] === baseTick && table[last + BEFORE] === beforeTick;
    table[at + INDEX] = isShared ? index : -1;
    table[at + BASE] = baseTick;
    table[at + BEFORE] = beforeTick;
    table[at + OTHER] = other;
    table[at + FOLLOWS] = +(isAlike && age > 0 && table[last + AGE] === age && table[last + SPAN] === span);
    table[at + START] = start;
    table[at + STOP] = bits.length;
    table[at + AGE] = age;
    table[at + SPAN] = span;
    if (isShared) this.#latest[index] = at;
    return at;
  }

  /**
   * How many encodings follow a common facet's delta in a stretch, up to `most`, given that so many of the next indexes
   * have the same baseline. The latest stretch is made longer, for as long as they have news and no encoding.
   */
  followers(encoding: number, most: number, facets: readonly (Facet | undefined)[]): number {
    const { tick, archive } = this.#census;
    const first = this.table[encoding + INDEX]!;
    const base = this.table[encoding + BASE]!;
    const before = this.table[encoding + BEFORE]!;
    let count = 0;
    let at = encoding + ENCODING;
    for (const { table } = this; count < most && at < this.#used; count++, at += ENCODING)
      if (table[at + FOLLOWS] === 0) return count;
    for (; count < most; count++) {
      const index = first + count + 1;
      if (
        archive.cards[cardOf(index, false) * CARD + CHANGED_AT] !== tick ||
        this.recall(index, base, before) >= 0
      )
        break;
      at = this.encode(index, facets[index]!, true, base, before);
      if (this.table[at + FOLLOWS] === 0) break;
    }
    return count;
  }

  /** The bits of an encoding and so many that follow it, with the leads between them. */
  lengthOf(encoding: number, followers: number): number {
    return this.table[encoding + followers * ENCODING + STOP]! - this.table[encoding + START]!;
  }

  #latestOf(index: number): number {
    const at = this.#latest[index]!;
    return at < this.#used && this.table[at + INDEX] === index ? at : -1;
  }

  #writeWhole(facet: Facet): void {
    const { scheme, origins } = this.#census;
    const { bits } = this;
    if (facet.id >= MAX_ENTITIES) {
      bits.uint(Math.floor(facet.id / MAX_ENTITIES), 2);
      origins.write(bits, facet.origin);
      bits.bool(facet.forOwner);
    }
    writeAfresh(bits, scheme, facet);
  }
}
