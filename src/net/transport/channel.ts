import { fail } from '../../core/errors/index.ts';
import { Malformed } from '../wire/index.ts';
import { ENDED, MAX_PACKET_BYTES, type Link } from './link.ts';
import {
  ACK_AT,
  COUNTS_AT,
  HEADER_BYTES,
  MAX_ACK_BYTES,
  MAX_PAYLOAD_BYTES,
  payloadStartOf,
  read16,
  SEGMENT_HEADER_BYTES,
  unwrap,
  write16,
} from './packet.ts';
import { ReceivedPackets } from './received-packets.ts';
import { ReliableReceiver } from './reliable-receiver.ts';
import { ReliableSender } from './reliable-sender.ts';
import { SentPackets, type LinkQuality } from './sent-packets.ts';

/** Listeners run inside `receive`, except that `send` may report a very old packet as lost. */
export interface ChannelOptions {
  /**
   * An unreliable payload, at most once and in any order. `packetId` rises in the order of sending. Return false,
   * or throw `Malformed`, and the packet isn't acknowledged.
   */
  onPayload?: (payload: Uint8Array, packetId: number) => boolean | void;
  /** A reliable message, once and in order, before its packet's payload. Throwing `Malformed` skips it. */
  onMessage?: (message: Uint8Array) => void;
  /** Each packet that `send` numbered is reported once, to this or to `onLost`. */
  onAcked?: (packetId: number) => void;
  /** No acknowledgement came in time. The packet may have arrived all the same. */
  onLost?: (packetId: number) => void;
  /** Once, unless `close` was called. `reason` is one of `ENDED`, or the other end's. */
  onClose?: (reason: string) => void;
  /** How long the other end may be silent. 10 seconds by default. */
  timeoutMs?: number;
  /** A longer reliable message from the other end closes the channel. 16 MiB by default. */
  maxMessageBytes?: number;
  /** More than this queued and unacknowledged closes the channel. 32 MiB by default. */
  maxBacklogBytes?: number;
  /** How many packets may wait for `receive`, past which the oldest are dropped. 512 by default. */
  maxWaitingPackets?: number;
}

export interface ChannelStats extends LinkQuality {
  packetsSent: number;
  packetsReceived: number;
  packetsLost: number;
  /** Duplicates, replays, refused payloads, and what overflowed the wait for `receive`. */
  packetsDropped: number;
  /** Packets and messages that couldn't be read. */
  malformed: number;
  bytesSent: number;
  bytesReceived: number;
}

/** An idle channel sends this often, in ms, so that acknowledgements flow and the other end knows that it lives. */
const KEEP_ALIVE_MS = 100;
/** The most silence that one `receive` counts. A longer gap was this end's own stall. */
const MAX_SILENT_STEP_MS = 1000;
const NO_PAYLOAD = new Uint8Array(0);
/** Scratch, good until the link has taken it. */
const outgoing = new Uint8Array(MAX_PACKET_BYTES);

/**
 * Numbers and acknowledges a link's packets, and carries a reliable stream beside their payloads. It has no timer.
 * Each turn, call `receive`, then `send` and `sendMessage` as needed, then `flush`.
 */
export class Channel {
  readonly link: Link;
  readonly stats: ChannelStats = {
    roundTrip: 0,
    jitter: 0,
    loss: 0,
    packetsSent: 0,
    packetsReceived: 0,
    packetsLost: 0,
    packetsDropped: 0,
    malformed: 0,
    bytesSent: 0,
    bytesReceived: 0,
  };
  /** Why the channel ended, or undefined while it is open. */
  closed: string | undefined;
  /** How long the other end has been silent, in ms. */
  silentMs = 0;
  readonly #options: ChannelOptions;
  readonly #waiting: Uint8Array[] = [];
  readonly #sent: SentPackets;
  readonly #received = new ReceivedPackets();
  readonly #sender = new ReliableSender();
  readonly #receiver: ReliableReceiver;
  /** Packets with no payload, whose fate only the reliable stream cares about. */
  readonly #bare = new Set<number>();
  #receivedAt: number | undefined;
  #sentAt = -Infinity;
  #owesAck = false;

  constructor(link: Link, options: ChannelOptions = {}) {
    const { maxMessageBytes = 16 << 20, maxWaitingPackets = 512 } = options;
    this.link = link;
    this.#options = options;
    this.#sent = new SentPackets(this.stats, (id, arrived) => this.#settle(id, arrived));
    this.#receiver = new ReliableReceiver(maxMessageBytes, (message) => this.#deliver(message));
    link.onMessage = (packet) => {
      if (this.#waiting.push(packet) <= maxWaitingPackets) return;
      this.#waiting.shift();
      this.stats.packetsDropped++;
    };
  }

  /** The number that the next packet will have. It starts at 1, and never wraps. */
  get nextPacketId(): number {
    return this.#sent.nextId;
  }

  /** Packets that are neither acknowledged nor given up. */
  get inFlight(): number {
    return this.#sent.inFlight;
  }

  /** Bytes of reliable messages that the other end hasn't acknowledged. */
  get backlog(): number {
    return this.#sender.backlog;
  }

  /** Reads what has arrived, and notices losses, silence and the link's end. */
  receive(nowMs: number): void {
    if (this.closed !== undefined) return;
    this.silentMs += Math.min(nowMs - (this.#receivedAt ?? nowMs), MAX_SILENT_STEP_MS);
    this.#receivedAt = nowMs;
    while (this.#waiting.length > 0) this.#read(this.#waiting.shift()!, nowMs);
    this.#sent.expire(nowMs);
    if (this.link.closed !== undefined) this.#end(this.link.closed);
    else if (this.silentMs >= (this.#options.timeoutMs ?? 10_000)) this.#end(ENDED.timeout);
  }

  /** Sends a packet now, and returns its number. Reliable messages ride in the room that `payload` leaves. */
  send(payload: Uint8Array, nowMs: number): number {
    if (payload.length > MAX_PAYLOAD_BYTES) {
      fail(
        'packet-too-large',
        `A payload of ${payload.length} bytes doesn't fit a packet, which holds ${MAX_PAYLOAD_BYTES}.`,
        'Split it, or send it as a reliable message.',
      );
    }
    const id = this.#sent.add(nowMs, this.#received.newest);
    if (this.closed !== undefined) return id;
    write16(outgoing, 0, id);
    let at = HEADER_BYTES + (outgoing[COUNTS_AT] = this.#received.writeAcks(outgoing, nowMs));
    if (this.#sender.ready) at = this.#sender.write(outgoing, at, MAX_PACKET_BYTES - payload.length, id);
    outgoing.set(payload, at);
    at += payload.length;
    this.#sentAt = nowMs;
    this.#owesAck = false;
    this.stats.packetsSent++;
    this.stats.bytesSent += at;
    this.link.send(outgoing.subarray(0, at));
    return id;
  }

  /** Queues a copy of a message, to arrive once and in order. It leaves with the next `send` or `flush`. */
  sendMessage(message: Uint8Array): void {
    if (this.link.closed !== undefined) return;
    const fits = this.backlog + message.length <= (this.#options.maxBacklogBytes ?? 32 << 20);
    if (fits) this.#sender.push(message);
    else this.link.close(ENDED.backlog);
  }

  /** Sends up to `maxPackets` more for the reliable stream, or one if an acknowledgement or a sign of life is due. */
  flush(nowMs: number, maxPackets = 8): void {
    if (this.closed !== undefined) return;
    for (let count = 0; count < maxPackets && this.#sender.ready; count++) this.#sendBare(nowMs);
    if (this.#owesAck || nowMs - this.#sentAt >= KEEP_ALIVE_MS) this.#sendBare(nowMs);
  }

  /** Closes the link. The reason reaches the other end, and messages that are still under way may not. */
  close(reason: string = ENDED.closed): void {
    this.closed ??= reason;
    this.#waiting.length = 0;
    this.link.close(reason);
  }

  #sendBare(nowMs: number): void {
    this.#bare.add(this.send(NO_PAYLOAD, nowMs));
  }

  #read(packet: Uint8Array, nowMs: number): void {
    const { stats } = this;
    stats.packetsReceived++;
    stats.bytesReceived += packet.length;
    const payloadStart = payloadStartOf(packet);
    const acked = unwrap(read16(packet, ACK_AT), this.#sent.newestAcked);
    if (payloadStart < 0 || acked < 0 || acked >= this.#sent.nextId) {
      stats.malformed++;
      return;
    }
    const id = unwrap(read16(packet, 0), this.#received.newest);
    if (!this.#received.isNew(id)) {
      stats.packetsDropped++;
      return;
    }
    this.silentMs = 0;
    this.#sent.readAcks(packet, acked, nowMs);
    this.#received.confirm(this.#sent.confirmed);
    for (let at = HEADER_BYTES + (packet[COUNTS_AT]! & MAX_ACK_BYTES); at < payloadStart;) {
      const start = at + SEGMENT_HEADER_BYTES;
      const end = start + read16(packet, at + 2);
      if (!this.#receiver.take(read16(packet, at), packet.subarray(start, end))) this.#end(ENDED.violation);
      this.#owesAck = true;
      at = end;
    }
    if (payloadStart === packet.length || this.#accepts(packet.subarray(payloadStart), id))
      this.#received.accept(id, nowMs);
  }

  #accepts(payload: Uint8Array, id: number): boolean {
    try {
      if (this.closed === undefined && this.#options.onPayload?.(payload, id) !== false) return true;
      this.stats.packetsDropped++;
    } catch (error) {
      this.#countMalformed(error);
    }
    return false;
  }

  #deliver(message: Uint8Array): void {
    try {
      if (this.closed === undefined) this.#options.onMessage?.(message);
    } catch (error) {
      this.#countMalformed(error);
    }
  }

  #countMalformed(error: unknown): void {
    if (!(error instanceof Malformed)) throw error;
    this.stats.malformed++;
  }

  #settle(id: number, arrived: boolean): void {
    this.#sender.settle(id, arrived);
    if (!arrived) this.stats.packetsLost++;
    if (this.#bare.delete(id) || this.closed !== undefined) return;
    if (arrived) this.#options.onAcked?.(id);
    else this.#options.onLost?.(id);
  }

  #end(reason: string): void {
    if (this.closed !== undefined) return;
    this.close(reason);
    this.#options.onClose?.(reason);
  }
}
