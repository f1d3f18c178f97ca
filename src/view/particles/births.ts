import type { Log } from '../../core/log/index.ts';
import type { Device } from '../gpu/index.ts';
import { Ranges, Table, TABLE_WIDTH } from '../render/index.ts';

/*
 * A birth is all that is ever stored of a particle, and is written once:
 *
 *     x, y, z, time    from its source's anchor, or in its emitter's space; the time is in beats, and wraps
 *     x, y, z, seed    its velocity; the shader draws its life, size, spin and colour from the seed
 *
 * A ribbon's point, or a particle that is simulated, takes a second such record:
 *
 *     x, y, z, time    where its emitter was
 *     x, y, z, scale   the emitter's Y axis, and its scale, which is negated at the start of a ribbon
 */
export const BIRTH_WORDS = 8;
/** particles.wesl agrees. */
export const BEATS_PER_SECOND = 16384;
/** Room for this many is shared by all of a view's effects. */
export const MOST_PARTICLES = 1_000_000;

const BIRTHS_PER_ROW = TABLE_WIDTH / 2;
/** Sending this many unchanged rows costs less than another call. */
const SHORT_GAP = 4;

export function beatOf(seconds: number): number {
  return Math.round(seconds * BEATS_PER_SECOND) | 0;
}

/** The births of one layer of one source, oldest first, in a range of the table that they go round. */
export class Ring {
  base = 0;
  capacity = 0;
  /** The oldest's place in the range. */
  tail = 0;
  count = 0;
  /** In ticks. It has every birth before this that is still alive. */
  filledTo = -Infinity;
  /** The greatest speed at birth, and distance from the emitter, that it has had. */
  fastest = 0;
  widest = 0;
  /** The next birth starts a new ribbon. */
  isBroken = false;
  /** Records for each birth. The other numbers count records. */
  readonly span: number;
  /** Its first state, while it is simulated, and otherwise -1. */
  states = -1;

  constructor(span = 1) {
    this.span = span;
  }
}

/** Holds every ring. */
export class Births {
  readonly table: Table = new Table('particle births');
  /** In all rings, with some that have died. */
  count = 0;
  readonly #ranges = new Ranges();
  readonly #log: Log;
  readonly #changedRows = new Uint8Array(Math.ceil(MOST_PARTICLES / BIRTHS_PER_ROW));

  constructor(log: Log) {
    this.#log = log;
  }

  /** Makes room for more records, and if it must grow, for `expected` in all. Returns how many fit. */
  reserve(ring: Ring, wanted: number, expected: number): number {
    const needed = ring.count + wanted;
    if (needed <= ring.capacity) return wanted;
    if (this.#move(ring, Math.max(needed, expected, ring.capacity * 2)) || this.#move(ring, needed))
      return wanted;
    this.#log.warnOnce(
      `There is room for ${MOST_PARTICLES} particles, so some are left out. Lower the effects' rates, counts or lives.`,
      { code: 'particles-too-many' },
    );
    return ring.capacity - ring.count;
  }

  /** Returns the first word of a new birth, for the caller to fill. There must be room. */
  add(ring: Ring): number {
    const place = ring.tail + ring.count++;
    const birth = ring.base + (place < ring.capacity ? place : place - ring.capacity);
    this.#changedRows[(birth / BIRTHS_PER_ROW) | 0] = 1;
    this.count += 1 / ring.span;
    return birth * BIRTH_WORDS;
  }

  /** Drops the oldest, up to the first that was born at or after a beat. */
  retire(ring: Ring, beat: number): void {
    const { ints } = this.table;
    const { base, capacity } = ring;
    let { tail, count } = ring;
    for (; count > 0 && ((ints[(base + tail) * BIRTH_WORDS + 3]! - beat) | 0) < 0; count--)
      if (++tail === capacity) tail = 0;
    this.count -= (ring.count - count) / ring.span;
    ring.tail = tail;
    ring.count = count;
  }

  shift(ring: Ring, x: number, y: number, z: number): void {
    const { floats } = this.table;
    for (
      let at = ring.base * BIRTH_WORDS, end = at + ring.capacity * BIRTH_WORDS;
      at < end;
      at += BIRTH_WORDS
    ) {
      floats[at]! += x;
      floats[at + 1]! += y;
      floats[at + 2]! += z;
    }
    this.#touch(ring.base, ring.capacity);
  }

  /** Empties a ring, and takes back its room. */
  free(ring: Ring): void {
    if (ring.capacity > 0) this.#ranges.give(ring.base, ring.capacity);
    this.count -= ring.count / ring.span;
    ring.capacity = ring.count = ring.tail = 0;
  }

  upload(device: Device): void {
    const { table } = this;
    const rows = this.#changedRows;
    for (let first = rows.indexOf(1); first >= 0;) {
      let end = first + 1;
      let next = rows.indexOf(1, end);
      for (; next >= 0 && next - end <= SHORT_GAP; next = rows.indexOf(1, end)) end = next + 1;
      table.touch(first * TABLE_WIDTH, end * TABLE_WIDTH);
      table.upload(device);
      first = next;
    }
    rows.fill(0);
    table.upload(device);
  }

  #move(ring: Ring, capacity: number): boolean {
    const { table } = this;
    if (capacity > MOST_PARTICLES) return false;
    const base = this.#ranges.take(capacity);
    if (base + capacity > MOST_PARTICLES) {
      this.#ranges.give(base, capacity);
      return false;
    }
    const more = Math.max((base + capacity) * 2 - table.count, 0);
    table.reserve(more);
    table.count += more;
    const { count, tail } = ring;
    const unwrapped = Math.min(count, ring.capacity - tail);
    this.#copy(ring.base + tail, base, unwrapped);
    this.#copy(ring.base, base + unwrapped, count - unwrapped);
    this.free(ring);
    ring.base = base;
    ring.capacity = capacity;
    ring.count = count;
    this.count += count / ring.span;
    return true;
  }

  #copy(from: number, to: number, count: number): void {
    this.table.ints.copyWithin(to * BIRTH_WORDS, from * BIRTH_WORDS, (from + count) * BIRTH_WORDS);
    this.#touch(to, count);
  }

  #touch(first: number, count: number): void {
    if (count > 0)
      this.#changedRows.fill(
        1,
        Math.floor(first / BIRTHS_PER_ROW),
        Math.ceil((first + count) / BIRTHS_PER_ROW),
      );
  }
}
