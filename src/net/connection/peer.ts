import type { Outcome } from '../../sim/input/index.ts';
import type { Feed, Replicator } from '../replication/index.ts';
import { Channel, ENDED, MAX_PAYLOAD_BYTES, type Link } from '../transport/index.ts';
import { BitReader, BitWriter, malformed } from '../wire/index.ts';
import { writeDigest } from './audit.ts';
import { CommandInbox, MAX_COMMAND_BYTES, type CommandPolicy } from './command-inbox.ts';
import type { InputFormat } from './input-format.ts';
import { readInputs } from './input-packet.ts';
import { InputQueue } from './input-queue.ts';
import { LeadGauge } from './lead-gauge.ts';
import { messageOf, TO_CLIENT, TO_SERVER, writeHeading } from './messages.ts';

/** However low the send rate, a client hears the tick this often, in ms. */
const HEADING_MS = 100;
/** A digest costs a pass over the client's world, so it is given no more often than this, in ms. */
const AUDIT_MS = 250;
/** How many of a client's packets a tick reads. */
const MOST_PACKETS = 32;
/** No honest client sends even one message that can't be read. */
const MOST_MALFORMED = 1000;
const MOST_BACKLOG_BYTES = 16 << 20;

/** What all the links of one room share. */
export interface Hosting {
  readonly replicator: Replicator;
  readonly format: InputFormat;
  readonly policy: CommandPolicy;
  /** The last that has run. */
  tick(): number;
  /** That one, if it is sent to clients, or else the next that will be. */
  sentTick(): number;
}

/** Scratch, good until the channel has sent it. */
const packet = /* @__PURE__ */ new BitWriter();

/** The server's end of one link. A seat has a new one after each reconnection. */
export class Peer {
  readonly player: number | null;
  readonly channel: Channel;
  readonly feed: Feed;
  readonly inputs: InputQueue;
  readonly commands: CommandInbox;
  readonly #hosting: Hosting;
  readonly #gauge: LeadGauge;
  #posted = 0;
  #sentMs = -Infinity;
  #auditedMs = -Infinity;
  #auditedTick = Infinity;
  #auditWanted = false;

  constructor(hosting: Hosting, player: number | null, link: Link) {
    const { replicator, format, policy } = hosting;
    this.#hosting = hosting;
    this.player = player;
    this.channel = new Channel(link, {
      onPayload: (payload) => this.#readInputs(new BitReader(payload)),
      onMessage: (message) => this.#readMessage(new BitReader(message)),
      onAcked: (id) => this.feed.acked(id),
      onLost: (id) => this.feed.lost(id),
      maxMessageBytes: MAX_COMMAND_BYTES,
      maxBacklogBytes: MOST_BACKLOG_BYTES,
      maxWaitingPackets: MOST_PACKETS,
    });
    this.feed = replicator.open(player, {
      sendReliable: (bytes) => this.tell(TO_CLIENT.state, (writer) => writer.bytes(bytes)),
    });
    this.inputs = new InputQueue(format, policy.tickRate);
    this.commands = new CommandInbox(policy, player, this.feed, (id, outcome) => this.#answer(id, outcome));
    this.#gauge = new LeadGauge(policy.tickRate);
  }

  tell(type: number, write: (writer: BitWriter) => void): void {
    if (type === TO_CLIENT.events) this.#posted++;
    this.channel.sendMessage(messageOf(type, write));
  }

  /** Sends all that the last capture holds for this client. */
  sendState(nowMs: number): void {
    for (let more = true; more; this.channel.send(packet.finish(), nowMs)) {
      this.#begin(true, nowMs);
      more = this.feed.write(packet, this.channel.nextPacketId);
    }
    if (!this.#auditWanted || nowMs - this.#auditedMs < AUDIT_MS) return;
    this.#auditWanted = false;
    this.#auditedMs = nowMs;
    this.tell(TO_CLIENT.audit, (writer) => writeDigest(writer, this.feed.digest(this.#auditedTick)));
    this.#auditedTick = this.#hosting.tick();
  }

  /** Ends the tick's sending. */
  flush(nowMs: number): void {
    if (nowMs - this.#sentMs >= HEADING_MS) {
      this.#begin(false, nowMs);
      this.channel.send(packet.finish(), nowMs);
    }
    this.channel.flush(nowMs);
  }

  close(reason?: string): void {
    this.channel.close(reason);
    this.feed.close();
  }

  #begin(hasState: boolean, nowMs: number): void {
    writeHeading(packet.reset(MAX_PAYLOAD_BYTES), {
      tick: this.#hosting.tick(),
      received: this.inputs.received,
      lead: this.#gauge.lead,
      posted: hasState ? this.#posted : undefined,
    });
    this.#sentMs = nowMs;
  }

  #readInputs(reader: BitReader): void {
    const nextTick = this.#hosting.tick() + 1;
    const inputs = readInputs(reader, this.#hosting.format);
    const spare = this.inputs.receive(inputs, nextTick);
    if (spare !== undefined) this.#gauge.note(inputs.lead, spare, nextTick);
  }

  #readMessage(reader: BitReader): void {
    if (this.commands.flooded || this.channel.stats.malformed > MOST_MALFORMED)
      return this.channel.close(ENDED.flood);
    const type = reader.bits(8);
    if (type === TO_SERVER.command) this.commands.receive(reader, this.#hosting.tick() + 1);
    else if (type === TO_SERVER.audit) this.#auditWanted = true;
    else malformed('No such message.');
  }

  #answer(id: number, outcome: Outcome): void {
    this.tell(TO_CLIENT.outcome, (writer) => {
      writer.uint(this.#hosting.sentTick(), 12);
      writer.uint(id, 4);
      writer.bool(outcome.ok);
      if (!outcome.ok) for (const text of [outcome.reason, outcome.message]) writer.string(text);
    });
  }
}
