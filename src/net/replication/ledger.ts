import { SlotSet } from '../../core/ecs/index.ts';
import { CARD, cardOf, CHANGED_AT, type Archive } from './archive.ts';
import type { Facet } from './facet.ts';
import { atLeast } from './marks.ts';
import { ACK_WINDOW } from './packet.ts';

// An entry's numbers. Each is a tick, or -1.
/** From when the index has held its facet, or nothing. An acknowledgement of anything earlier is of something else. */
export const SINCE = 0;
/** The two at which the client has its state that deltas are written against. */
export const BASE = 1;
export const BEFORE = 2;
export const SENT = 3;
/** The latest at which it has it. */
export const KNOWN = 4;
export const ENTRY = 5;

/** A packet that is neither acknowledged nor lost. */
export class Flight {
  id = 0;
  tick = 0;
  /** A baseline from before this tick is replaced by this packet's. */
  supersedes = 0;
  /** The start and end of each range of indexes that it holds, in its first `count` numbers. */
  ranges = new Int32Array(16);
  count = 0;
  /** Whether what it holds has been queued to go again. */
  isOverdue = false;
}

/** What one client should have, and what it is known to. */
export class Ledger {
  /** By index. */
  readonly facets: (Facet | undefined)[] = [];
  /** `ENTRY` numbers for each index. */
  entries = new Int32Array(0);
  /** The indexes whose facets are those that all share. */
  readonly common = new SlotSet();
  /** Oldest first. */
  readonly flights: Flight[] = [];
  readonly #spare: Flight[] = [];
  readonly #archive: Archive;

  constructor(archive: Archive) {
    this.#archive = archive;
  }

  /** Starts an index afresh. */
  assign(index: number, facet: Facet | undefined, tick: number): void {
    const { facets } = this;
    this.entries = atLeast(this.entries, (index + 1) * ENTRY);
    while (facets.length <= index)
      this.entries.fill(-1, facets.length * ENTRY, facets.push(undefined) * ENTRY);
    const at = index * ENTRY;
    facets[index] = facet;
    this.common.reserve(index + 1);
    this.entries[at + SINCE] = tick;
    this.entries[at + BASE] = this.entries[at + BEFORE] = this.entries[at + KNOWN] = -1;
    if (facet && !facet.forOwner) this.common.add(index);
    else this.common.delete(index);
  }

  /** Whether the client has the latest. Of something that it was never sent, it needn't hear that it has gone. */
  isSettled(index: number): boolean {
    const known = this.entries[index * ENTRY + KNOWN]!;
    if (this.facets[index] === undefined) return known >= 0 || this.entries[index * ENTRY + SENT]! < 0;
    return known >= this.#archive.cards[cardOf(index, !this.common.has(index)) * CARD + CHANGED_AT]!;
  }

  /** Where the indexes stop having common facets and the baseline of this one, or else `end`. */
  alikeUntil(index: number, end: number): number {
    const { entries } = this;
    const common = this.common.words;
    const base = entries[index * ENTRY + BASE]!;
    const before = entries[index * ENTRY + BEFORE]!;
    let next = index + 1;
    for (let at = next * ENTRY; next < end; next++, at += ENTRY)
      if (
        entries[at + BASE] !== base ||
        entries[at + BEFORE] !== before ||
        (common[next >> 5]! & (1 << next)) === 0
      )
        break;
    return next;
  }

  launch(id: number, tick: number, supersedes: number): Flight {
    const flight = this.#spare.pop() ?? new Flight();
    flight.id = id;
    flight.tick = tick;
    flight.supersedes = supersedes;
    flight.count = 0;
    flight.isOverdue = false;
    this.flights.push(flight);
    return flight;
  }

  /** Notes that a packet holds a range of indexes. */
  load(flight: Flight, start: number, end: number): void {
    const { entries } = this;
    const { count, tick } = flight;
    if (count === flight.ranges.length) flight.ranges = atLeast(flight.ranges, count + 2);
    const { ranges } = flight;
    if (count === 0 || ranges[count - 1] !== start) {
      ranges[count] = start;
      flight.count += 2;
    }
    ranges[flight.count - 1] = end;
    for (let at = start * ENTRY + SENT; at < end * ENTRY; at += ENTRY) entries[at] = tick;
  }

  /** Takes a packet off the list. It is good until the next `launch`. */
  land(id: number): Flight | undefined {
    const { flights } = this;
    let at = 0;
    while (at < flights.length && flights[at]!.id !== id) at++;
    const flight = flights[at];
    if (!flight) return undefined;
    for (; at + 1 < flights.length; at++) flights[at] = flights[at + 1]!;
    flights.pop();
    this.#spare.push(flight);
    return flight;
  }

  /** Forgets those that it is too late to acknowledge. */
  expire(tick: number): void {
    while (this.flights.length > 0 && this.flights[0]!.tick < tick - ACK_WINDOW)
      this.land(this.flights[0]!.id);
  }

  /**
   * Notes that the client has the states of a range of indexes at a tick. It stops after one of which that is the first
   * that it has, and gives that index, or else `end`.
   */
  confirm(start: number, end: number, tick: number, supersedes: number): number {
    const { entries } = this;
    for (let index = start, at = start * ENTRY; index < end; index++, at += ENTRY) {
      const base = entries[at + BASE]!;
      // A base is never from before the index was assigned.
      if (tick <= base || (base < 0 && tick < entries[at + SINCE]!)) continue;
      if (tick > entries[at + KNOWN]!) entries[at + KNOWN] = tick;
      if (base >= supersedes) continue;
      entries[at + BEFORE] = base;
      entries[at + BASE] = tick;
      if (base < 0) return index;
    }
    return end;
  }
}
