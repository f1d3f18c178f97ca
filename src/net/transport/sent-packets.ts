import { COUNTS_AT, HEADER_BYTES, HELD_AT, HELD_TOO_LONG, MAX_ACK_BYTES } from './packet.ts';

/** Packets that are remembered. One that has no answer by the time its place is needed counts as lost. */
const WINDOW = 1024;
const MASK = WINDOW - 1;
/** The longest that a missing packet is waited for once a later one has arrived, in ms. */
const MAX_REORDERING_MS = 100;
/** With no word of later packets either, a packet is given up this long after its answer was due. */
const PATIENCE_MS = 250;
const FIRST_PATIENCE_MS = 1000;

/** Smoothed measures of a link. */
export interface LinkQuality {
  /** In ms, without the time that the other end held its answer. 0 until the first answer. */
  roundTrip: number;
  /** The mean deviation of the round trip, in ms. */
  jitter: number;
  /** The share of recent packets from this end that were lost, from 0 to 1. */
  loss: number;
}

/** Decides the fate of each packet that this end sends, exactly once, and measures the link by them. */
export class SentPackets {
  nextId = 1;
  newestAcked = 0;
  /** How many packets have no fate yet. */
  inFlight = 0;
  /** Every packet before this has its fate. */
  #oldest = 1;
  #measured = false;
  readonly #sentAt = new Float64Array(WINDOW);
  readonly #pending = new Uint8Array(WINDOW);
  /** The newest of the other end's packets that each one acknowledged. */
  readonly #acknowledged = new Float64Array(WINDOW);
  readonly #quality: LinkQuality;
  readonly #onFate: (id: number, arrived: boolean) => void;

  constructor(quality: LinkQuality, onFate: (id: number, arrived: boolean) => void) {
    this.#quality = quality;
    this.#onFate = onFate;
  }

  /** The newest of this end's acknowledgements that has surely arrived. */
  get confirmed(): number {
    return this.#remembers(this.newestAcked) ? this.#acknowledged[this.newestAcked & MASK]! : 0;
  }

  add(nowMs: number, acknowledged: number): number {
    if (this.nextId - this.#oldest >= WINDOW) this.#settle(this.#oldest++, false);
    const index = this.nextId & MASK;
    this.#sentAt[index] = nowMs;
    this.#acknowledged[index] = acknowledged;
    this.#pending[index] = 1;
    this.inFlight++;
    return this.nextId++;
  }

  /** Takes the acknowledgements in `packet`, of which `newest` is the first. */
  readAcks(packet: Uint8Array, newest: number, nowMs: number): void {
    if (!this.#remembers(newest)) return;
    if (newest > this.newestAcked) {
      this.newestAcked = newest;
      // Even for a packet that was given up, or a link that suddenly slowed would never be measured again.
      const held = packet[HELD_AT]!;
      if (held !== HELD_TOO_LONG) this.#measure(Math.max(0, nowMs - this.#sentAt[newest & MASK]! - held));
    }
    const bits = (packet[COUNTS_AT]! & MAX_ACK_BYTES) * 8;
    for (let id = Math.max(this.#oldest, newest - bits); id <= newest; id++) {
      const bit = newest - 1 - id;
      if (id === newest || (packet[HEADER_BYTES + (bit >> 3)]! >> (bit & 7)) & 1) this.#settle(id, true);
    }
  }

  /** Gives up on packets that later ones have overtaken, or that have had no answer for too long. */
  expire(nowMs: number): void {
    const { roundTrip, jitter } = this.#quality;
    const overdue = nowMs - (this.#measured ? roundTrip + 4 * jitter + PATIENCE_MS : FIRST_PATIENCE_MS);
    const overtaken = this.#sentAt[this.newestAcked & MASK]! - Math.min(3 * jitter, MAX_REORDERING_MS);
    while (this.#oldest < this.nextId) {
      const id = this.#oldest;
      const sentAt = this.#sentAt[id & MASK]!;
      const lost = sentAt < overdue || (id < this.newestAcked && sentAt < overtaken);
      if (this.#pending[id & MASK] === 1 && !lost) return;
      this.#oldest++;
      this.#settle(id, false);
    }
  }

  #remembers(id: number): boolean {
    return id > 0 && id >= this.nextId - WINDOW;
  }

  #settle(id: number, arrived: boolean): void {
    if (this.#pending[id & MASK] === 0) return;
    this.#pending[id & MASK] = 0;
    this.inFlight--;
    this.#quality.loss += ((arrived ? 0 : 1) - this.#quality.loss) / 128;
    this.#onFate(id, arrived);
  }

  /** TCP's gains. */
  #measure(sample: number): void {
    const quality = this.#quality;
    if (!this.#measured) quality.roundTrip = sample;
    this.#measured = true;
    quality.jitter += (Math.abs(sample - quality.roundTrip) - quality.jitter) / 4;
    quality.roundTrip += (sample - quality.roundTrip) / 8;
  }
}
