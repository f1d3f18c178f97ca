import { MAX_ENTITIES } from '../../core/ecs/index.ts';
import { BitWriter } from '../wire/index.ts';
import type { Census } from './census.ts';
import { Baseline, writeDelta } from './deltas.ts';
import type { Facet } from './facet.ts';
import { atLeast } from './marks.ts';

// An encoding's numbers in the table.
const BASE = 0;
const BEFORE = 1;
const NEXT = 2;
export const FIRST_WORD = 3;
export const LENGTH = 4;
/** The ticks since its base, or 0 if it has none, and those between that and the state before, or 0. */
export const AGE = 5;
export const SPAN = 6;
const STRIDE = 7;

/** This tick's records. Each is written once, and copied for every client that has acknowledged the same two ticks. */
export class Encodings {
  readonly bits = new BitWriter();
  table = new Int32Array(0);
  readonly #census: Census;
  readonly #baseline = new Baseline();
  #used = 0;
  /** For each index: the `serial` at which it was last encoded, and where. */
  heads = new Int32Array(0);
  serial = 1;

  constructor(census: Census) {
    this.#census = census;
  }

  clear(): void {
    this.bits.reset();
    this.#used = 0;
    this.serial++;
  }

  /** Its position in the table. A tick of -1 is none. */
  find(index: number, facet: Facet, base: number, before: number): number {
    if (facet.encodedAt !== this.#census.tick) {
      facet.encodedAt = this.#census.tick;
      facet.firstEncoding = -1;
    }
    const { table } = this;
    for (let at = facet.firstEncoding; at >= 0; at = table[at + NEXT]!)
      if (table[at + BASE] === base && table[at + BEFORE] === before) return at;
    const encoding = this.#encode(facet, base, before);
    if (facet.forOwner) return encoding;
    this.heads = atLeast(this.heads, 2 * index + 2);
    this.heads[2 * index] = this.serial;
    return (this.heads[2 * index + 1] = encoding);
  }

  #encode(facet: Facet, baseTick: number, beforeTick: number): number {
    const { tick, scheme, origins } = this.#census;
    const { bits } = this;
    const { id, origin, state, stillUntil, forOwner } = facet;
    const base = facet.stateAt(baseTick);
    const before = base && facet.stateAt(beforeTick);
    const age = base ? tick - baseTick : 0;
    const span = before ? baseTick - beforeTick : 0;
    const start = bits.length;
    if (base) {
      const setOut = stillUntil > baseTick ? tick - stillUntil : 0;
      writeDelta(bits, scheme, state, this.#baseline.moving(origin, base, before, age, span), setOut);
    } else {
      if (id >= MAX_ENTITIES) {
        bits.uint(Math.floor(id / MAX_ENTITIES), 2);
        origins.write(bits, origin);
        bits.bool(forOwner);
      }
      writeDelta(bits, scheme, state, this.#baseline.fresh(origin, forOwner), 0);
    }
    const at = this.#used;
    const table = (this.table = atLeast(this.table, (this.#used += STRIDE)));
    table[at + BASE] = baseTick;
    table[at + BEFORE] = beforeTick;
    table[at + NEXT] = facet.firstEncoding;
    table[at + FIRST_WORD] = start >>> 5;
    table[at + LENGTH] = bits.length - start;
    table[at + AGE] = age;
    table[at + SPAN] = span;
    bits.bits(0, -bits.length & 31);
    return (facet.firstEncoding = at);
  }
}

/** As `Encodings.find`, for a common facet that has been encoded so already, and else -1. It reaches no objects. */
export function recall(
  table: Int32Array,
  heads: Int32Array,
  serial: number,
  index: number,
  base: number,
  before: number,
): number {
  if (2 * index >= heads.length || heads[2 * index] !== serial) return -1;
  let at = heads[2 * index + 1]!;
  while (at >= 0 && (table[at + BASE] !== base || table[at + BEFORE] !== before)) at = table[at + NEXT]!;
  return at;
}
