import { ACK_AT, HEADER_BYTES, HELD_AT, HELD_TOO_LONG, MAX_ACK_BYTES, write16 } from './packet.ts';

/** A packet this far behind the newest can't be told from a replay, and is dropped. */
const WINDOW = 256;
/** Ack bits reach this far behind what the other end already knows, for packets that came out of order. */
const OVERLAP = 8;

/** Which of the other end's packets were accepted. */
export class ReceivedPackets {
  newest = 0;
  #newestAt = 0;
  /** The newest acknowledgement that is known to have arrived. */
  #known = 0;
  readonly #ids = new Float64Array(WINDOW);

  isNew(id: number): boolean {
    return id > 0 && id > this.newest - WINDOW && this.#ids[id & (WINDOW - 1)] !== id;
  }

  accept(id: number, nowMs: number): void {
    this.#ids[id & (WINDOW - 1)] = id;
    if (id < this.newest) return;
    this.newest = id;
    this.#newestAt = nowMs;
  }

  /** The other end has had a packet that acknowledged up to `id`. */
  confirm(id: number): void {
    this.#known = Math.max(this.#known, id);
  }

  /** Writes the acknowledgements, and returns how many bytes of bits they took: more on a long or busy link. */
  writeAcks(packet: Uint8Array, nowMs: number): number {
    const { newest } = this;
    const span = Math.min(newest - 1, newest - this.#known + OVERLAP);
    const count = Math.min(MAX_ACK_BYTES, (span + 7) >> 3);
    write16(packet, ACK_AT, newest);
    packet[HELD_AT] = Math.max(0, Math.min(HELD_TOO_LONG, Math.round(nowMs - this.#newestAt)));
    for (let byte = 0, id = newest - 1; byte < count; byte++) {
      let bits = 0;
      for (let bit = 0; bit < 8; bit++, id--) if (this.#ids[id & (WINDOW - 1)] === id) bits |= 1 << bit;
      packet[HEADER_BYTES + byte] = bits;
    }
    return count;
  }
}
