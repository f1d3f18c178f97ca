import { unwrap } from './packet.ts';
import { SEGMENT_WINDOW } from './reliable-sender.ts';

const EMPTY = new Uint8Array(0);
/** A length takes at most five bytes. */
const MAX_LENGTH_SCALE = 128 * 128 * 128 * 128;

/** The receiving half of the reliable stream. */
export class ReliableReceiver {
  readonly #maxMessageBytes: number;
  readonly #deliver: (message: Uint8Array) => void;
  #nextId = 0;
  /** Segments that came before their turn. */
  readonly #early = new Map<number, Uint8Array>();
  /** The length of the message under way, as far as it has been read. */
  #length = 0;
  /** The worth of the length's next byte, or 0 once the length is whole. */
  #scale = 1;
  #message = EMPTY;
  #filled = 0;

  constructor(maxMessageBytes: number, deliver: (message: Uint8Array) => void) {
    this.#maxMessageBytes = maxMessageBytes;
    this.#deliver = deliver;
  }

  /** Delivers the messages that a segment completes. Returns false if the stream breaks its limits. */
  take(lowId: number, bytes: Uint8Array): boolean {
    const ahead = unwrap(lowId, this.#nextId) - this.#nextId;
    if (ahead >= SEGMENT_WINDOW) return false;
    // A copy, since a socket's packet may be a view of a far larger buffer.
    if (ahead > 0) this.#early.set(this.#nextId + ahead, new Uint8Array(bytes));
    if (ahead !== 0) return true;
    for (let next: Uint8Array | undefined = bytes; next; next = this.#early.get(this.#nextId)) {
      this.#early.delete(this.#nextId++);
      if (!this.#read(next)) return false;
    }
    return true;
  }

  #read(bytes: Uint8Array): boolean {
    for (let at = 0; at < bytes.length;) {
      if (this.#scale > 0) {
        const byte = bytes[at++]!;
        this.#length += (byte & 127) * this.#scale;
        this.#scale = byte > 127 ? this.#scale * 128 : 0;
        if (this.#length > this.#maxMessageBytes || this.#scale > MAX_LENGTH_SCALE) return false;
      } else {
        const part = bytes.subarray(at, at + this.#length - this.#filled);
        this.#append(part);
        at += part.length;
      }
      if (this.#scale === 0 && this.#filled === this.#length) this.#finish();
    }
    return true;
  }

  /** Memory follows the bytes that have come, not the length that was claimed. */
  #append(part: Uint8Array): void {
    const filled = this.#filled + part.length;
    if (filled > this.#message.length) {
      const grown = new Uint8Array(Math.min(this.#length, 2 * filled));
      grown.set(this.#message);
      this.#message = grown;
    }
    this.#message.set(part, this.#filled);
    this.#filled = filled;
  }

  #finish(): void {
    const message = this.#message;
    this.#message = EMPTY;
    this.#length = this.#filled = 0;
    this.#scale = 1;
    this.#deliver(message);
  }
}
