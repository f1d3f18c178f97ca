import { atLeast } from './marks.ts';
import { lanesDiffer, type Box, type Shape, type State } from './shape.ts';

/** How many of a facet's states are kept, besides the latest. A client whose latest is older gets it whole. */
const HISTORY = 47;

// A card's numbers. Each is -1 until it is set.
/** The place of the latest state, and its tick. */
export const LATEST = 0;
export const CHANGED_AT = 1;
/** The last tick at which anything changed but the rounded fields. */
export const ROUGH_AT = 2;
/** The last tick at which it was seen standing still, before it moved again. */
export const STILL_UNTIL = 3;
/** Where its ring of earlier states starts, and how many have been put in it, less whole rounds after the first. */
const RING = 4;
const TURNS = 5;
export const CARD = 6;

/** So many rings are interleaved, since neighbours mostly change together and then share a cache line. */
const RINGS_TOGETHER = 8;
/** From one of a ring's states to the next. Each of the rings has a tick and a place there. */
const RING_STEP = 16;

/** All of a state but its lanes. */
export interface Form {
  readonly shape: Shape;
  readonly boxes: readonly Box[];
}

/** The number under which the archive has an index's states for an audience. */
export function cardOf(index: number, forOwner: boolean): number {
  return 2 * index + (forOwner ? 1 : 0);
}

/**
 * Every facet's recent states, as lanes and ticks in a few flat arrays. What merely moves is then captured and encoded
 * without reaching any object of its own, each of which would be a wait for memory.
 */
export class Archive {
  /** A state's lanes start at its *place*, just after their count. The arrays are replaced as they grow. */
  lanes = new Float64Array(0);
  cards = new Int32Array(0);
  /** By card: that of the latest state. */
  readonly shapes: Shape[] = [];
  #rings = new Int32Array(0);
  #ringCount = 0;
  /** The ticks between the last two captures. */
  #interval = 1;
  #laneCount = 0;
  readonly #vacantRings: number[] = [];
  /** By their count of lanes. */
  readonly #vacantPlaces: (number[] | undefined)[] = [];

  /** Starts a card that has no states. */
  open(card: number, shape: Shape): void {
    this.cards = atLeast(this.cards, (card + 1) * CARD).fill(-1, card * CARD, (card + 1) * CARD);
    while (this.shapes.length <= card) this.shapes.push(shape);
    this.shapes[card] = shape;
  }

  /** Gives back the memory of all its states. */
  close(card: number): void {
    const { cards } = this;
    const ring = cards[card * CARD + RING]!;
    for (let i = Math.min(cards[card * CARD + TURNS]!, HISTORY) - 1; i >= 0; i--)
      this.release(this.#rings[entryOf(ring, i) + 1]!);
    if (ring >= 0) this.#vacantRings.push(ring);
    if (cards[card * CARD + LATEST]! >= 0) this.release(cards[card * CARD + LATEST]!);
    cards.fill(-1, card * CARD, (card + 1) * CARD);
  }

  /** Gives the place of a copy of `count` lanes, which is to be committed or released. */
  store(source: Float64Array, from: number, count: number): number {
    const place = this.#vacantPlaces[count]?.pop() ?? this.#extend(count);
    const { lanes } = this;
    for (let i = 0; i < count; i++) lanes[place + i] = source[from + i]!;
    return place;
  }

  release(place: number, count: number = this.lanes[place - 1]!): void {
    (this.#vacantPlaces[count] ??= []).push(place);
  }

  /** A copy, to be given back to its shape. */
  stateAt(place: number, { shape, boxes }: Form): State {
    return shape.stateFrom(this.lanes, place, boxes);
  }

  /**
   * Makes the lanes at `draft` a card's latest state if they are news, and gives whether they are. `newShape` is given
   * if its shape or its boxes have changed. `previous` is the tick of the capture before.
   */
  commit(card: number, draft: number, tick: number, previous: number, newShape?: Shape): boolean {
    const { cards, lanes } = this;
    const at = card * CARD;
    const latest = cards[at + LATEST]!;
    const { fields, smoothCount, cells, laneCount } = this.shapes[card]!;
    let last = fields.length - cells.length - 1;
    if (newShape) this.shapes[card] = newShape;
    else while (last >= 0 && !lanesDiffer(fields[last]!, lanes, draft, lanes, latest)) last--;
    if (last < 0) {
      this.release(draft, laneCount);
      return false;
    }
    if (last >= smoothCount) cards[at + ROUGH_AT] = tick;
    if (latest >= 0) {
      const changedAt = cards[at + CHANGED_AT]!;
      if (changedAt < previous) cards[at + STILL_UNTIL] = previous;
      this.#remember(at, changedAt, latest, laneCount);
    }
    this.#interval = tick - previous;
    cards[at + LATEST] = draft;
    cards[at + CHANGED_AT] = tick;
    return true;
  }

  /** The place of the state that a card had at a tick. It is -1 if that has been forgotten, or for a tick of -1. */
  placeAt(card: number, tick: number): number {
    const { cards } = this;
    const rings = this.#rings;
    const at = card * CARD;
    if (tick < 0) return -1;
    if (cards[at + CHANGED_AT]! <= tick) return cards[at + LATEST]!;
    const ring = cards[at + RING]!;
    const turns = cards[at + TURNS]!;
    const count = Math.min(turns, HISTORY);
    // What changes at every capture is found at once.
    const likely = ((cards[at + CHANGED_AT]! - tick) / this.#interval) | 0;
    const isLikely = likely > 0 && likely <= count && rings[entryOf(ring, turns - likely)] === tick;
    for (let back = isLikely ? likely : 1; back <= count; back++) {
      const entry = entryOf(ring, turns - back);
      if (rings[entry]! <= tick) return rings[entry + 1]!;
    }
    return -1;
  }

  /** The tick of the earliest state that a card still has. */
  oldestTickOf(card: number): number {
    const { cards } = this;
    const turns = cards[card * CARD + TURNS]!;
    if (turns < 0) return cards[card * CARD + CHANGED_AT]!;
    return this.#rings[entryOf(cards[card * CARD + RING]!, Math.max(turns - HISTORY, 0))]!;
  }

  #remember(at: number, tick: number, place: number, laneCount: number): void {
    const { cards } = this;
    if (cards[at + RING]! < 0) {
      cards[at + RING] = this.#vacantRings.pop() ?? this.#addRing();
      cards[at + TURNS] = 0;
    }
    const rings = this.#rings;
    const turns = cards[at + TURNS]!;
    const entry = entryOf(cards[at + RING]!, turns);
    // Its count of lanes needn't be fetched unless the shape may have changed since.
    if (turns >= HISTORY)
      this.release(rings[entry + 1]!, cards[at + ROUGH_AT]! <= rings[entry]! ? laneCount : undefined);
    rings[entry] = tick;
    rings[entry + 1] = place;
    cards[at + TURNS] = turns === 2 * HISTORY - 1 ? HISTORY : turns + 1;
  }

  #addRing(): number {
    const nth = this.#ringCount++ % RINGS_TOGETHER;
    const start = (this.#ringCount - 1 - nth) * 2 * HISTORY;
    this.#rings = atLeast(this.#rings, start + HISTORY * RING_STEP);
    return start + 2 * nth;
  }

  #extend(count: number): number {
    const place = this.#laneCount + 1;
    this.lanes = atLeast(this.lanes, (this.#laneCount = place + count));
    this.lanes[place - 1] = count;
    return place;
  }
}

/** Where a ring has the state that was put in it at a turn, which is below twice its length. */
function entryOf(ring: number, turn: number): number {
  return ring + (turn < HISTORY ? turn : turn - HISTORY) * RING_STEP;
}
