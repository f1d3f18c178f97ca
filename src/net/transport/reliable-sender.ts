// The reliable stream is a run of bytes: each message's length, 7 bits to a byte with the lowest first, and then
// the message. It is cut into numbered segments as they are first sent, so small messages share one.

import {
  COUNTS_AT,
  MAX_PAYLOAD_BYTES,
  MAX_SEGMENTS,
  SEGMENT_COUNT_SHIFT,
  SEGMENT_HEADER_BYTES,
  write16,
} from './packet.ts';

/** How many segments may be sent beyond the oldest that is unacknowledged. It bounds the receiver's memory. */
export const SEGMENT_WINDOW = 256;
/** So that a segment that is sent again fits, however many ack bits there are by then. */
const MAX_SEGMENT_BYTES = MAX_PAYLOAD_BYTES - SEGMENT_HEADER_BYTES;
/** A sliver of a long message isn't worth a place in the window. */
const MIN_PART_BYTES = 256;
const FIRST_CAPACITY = 2048;

interface Segment {
  readonly id: number;
  readonly bytes: Uint8Array;
}

/** The sending half of the reliable stream. */
export class ReliableSender {
  /** Bytes that are queued or unacknowledged. */
  backlog = 0;
  /** From `#start` to `#end`, what is in no segment yet. */
  #queue = new Uint8Array(0);
  #start = 0;
  #end = 0;
  #nextId = 0;
  #oldestId = 0;
  readonly #unacknowledged = new Set<number>();
  readonly #lost: Segment[] = [];
  readonly #byPacket = new Map<number, Segment[]>();

  /** Whether an empty packet would get a segment. */
  get ready(): boolean {
    return this.#lost.length > 0 || this.#mayCut;
  }

  get #mayCut(): boolean {
    return this.#start < this.#end && this.#nextId - this.#oldestId < SEGMENT_WINDOW;
  }

  push(message: Uint8Array): void {
    this.#reserve(message.length + 5);
    const before = this.#end;
    let rest = message.length;
    for (; rest > 127; rest >>>= 7) this.#queue[this.#end++] = rest | 128;
    this.#queue[this.#end++] = rest;
    this.#queue.set(message, this.#end);
    this.#end += message.length;
    this.backlog += this.#end - before;
  }

  /** Writes and counts the segments that fit between `at` and `limit`, and returns where they end. */
  write(packet: Uint8Array, at: number, limit: number, packetId: number): number {
    const segments: Segment[] = [];
    while (segments.length < MAX_SEGMENTS) {
      const segment = this.#take(limit - at - SEGMENT_HEADER_BYTES);
      if (!segment) break;
      segments.push(segment);
      write16(packet, at, segment.id);
      write16(packet, at + 2, segment.bytes.length);
      packet.set(segment.bytes, at + SEGMENT_HEADER_BYTES);
      at += SEGMENT_HEADER_BYTES + segment.bytes.length;
    }
    if (segments.length > 0) this.#byPacket.set(packetId, segments);
    packet[COUNTS_AT]! |= segments.length << SEGMENT_COUNT_SHIFT;
    return at;
  }

  settle(packetId: number, arrived: boolean): void {
    const segments = this.backlog > 0 && this.#byPacket.get(packetId);
    if (!segments) return;
    this.#byPacket.delete(packetId);
    if (!arrived) {
      this.#lost.push(...segments);
      return;
    }
    for (const { id, bytes } of segments) {
      this.#unacknowledged.delete(id);
      this.backlog -= bytes.length;
    }
    while (this.#oldestId < this.#nextId && !this.#unacknowledged.has(this.#oldestId)) this.#oldestId++;
  }

  #take(room: number): Segment | undefined {
    if (this.#lost.length > 0) return this.#lost[0]!.bytes.length <= room ? this.#lost.shift() : undefined;
    const waiting = this.#end - this.#start;
    if (!this.#mayCut || room < Math.min(waiting, MIN_PART_BYTES)) return undefined;
    const length = Math.min(waiting, room, MAX_SEGMENT_BYTES);
    const bytes = this.#queue.slice(this.#start, (this.#start += length));
    if (length === waiting) {
      this.#start = this.#end = 0;
      if (this.#queue.length > FIRST_CAPACITY) this.#queue = new Uint8Array(0);
    }
    this.#unacknowledged.add(this.#nextId);
    return { id: this.#nextId++, bytes };
  }

  #reserve(extra: number): void {
    if (this.#end + extra <= this.#queue.length) return;
    const waiting = this.#queue.subarray(this.#start, this.#end);
    this.#queue = new Uint8Array(Math.max(FIRST_CAPACITY, 2 * waiting.length + extra));
    this.#queue.set(waiting);
    this.#start = 0;
    this.#end = waiting.length;
  }
}
