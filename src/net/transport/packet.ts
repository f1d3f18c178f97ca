// A packet, with numbers little-endian:
//
//   2  its sequence number
//   2  the newest sequence number that the sender has accepted, or 0 before the first
//   1  how long the sender held that acknowledgement, in ms; 255 for longer
//   1  low 5 bits: bytes of ack bits; high 3 bits: segments
//   …  ack bits: bit n stands for the packet n + 1 before the newest
//   …  segments of the reliable stream, each 2 bytes of number, 2 of length, and the bytes
//   …  the unreliable payload, to the end

import { MAX_PACKET_BYTES } from './link.ts';

export const ACK_AT = 2;
export const HELD_AT = 4;
export const COUNTS_AT = 5;
export const HEADER_BYTES = 6;
export const HELD_TOO_LONG = 255;
export const MAX_ACK_BYTES = 31;
export const SEGMENT_COUNT_SHIFT = 5;
export const MAX_SEGMENTS = 7;
export const SEGMENT_HEADER_BYTES = 4;

/** The largest payload that `Channel.send` takes. */
export const MAX_PAYLOAD_BYTES = MAX_PACKET_BYTES - HEADER_BYTES - MAX_ACK_BYTES;

export function read16(bytes: Uint8Array, at: number): number {
  return bytes[at]! | (bytes[at + 1]! << 8);
}

export function write16(bytes: Uint8Array, at: number, value: number): void {
  bytes[at] = value;
  bytes[at + 1] = value >>> 8;
}

/** The whole number nearest to `near` whose low 16 bits are `low`. */
export function unwrap(low: number, near: number): number {
  return near + (((low - near) << 16) >> 16);
}

/** Where a packet's payload starts, or −1 if its parts don't fit it. */
export function payloadStartOf(packet: Uint8Array): number {
  if (packet.length < HEADER_BYTES || packet.length > MAX_PACKET_BYTES) return -1;
  let at = HEADER_BYTES + (packet[COUNTS_AT]! & MAX_ACK_BYTES);
  for (let segments = packet[COUNTS_AT]! >>> SEGMENT_COUNT_SHIFT; segments > 0; segments--) {
    if (at + SEGMENT_HEADER_BYTES > packet.length) return -1;
    at += SEGMENT_HEADER_BYTES + read16(packet, at + 2);
  }
  return at <= packet.length ? at : -1;
}
