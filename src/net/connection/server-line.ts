import type { Replica } from '../replication/index.ts';
import { Channel, MAX_PAYLOAD_BYTES, type Link } from '../transport/index.ts';
import { BitReader, BitWriter, malformed } from '../wire/index.ts';
import { Audit, readDigest, type AuditResult } from './audit.ts';
import type { CommandOutbox } from './command-outbox.ts';
import type { EventInbox } from './event-inbox.ts';
import type { InputFormat } from './input-format.ts';
import { InputOutbox } from './input-outbox.ts';
import { writeInputs } from './input-packet.ts';
import { messageOf, readHeading, TO_CLIENT, TO_SERVER } from './messages.ts';

/** The parts of a client that outlast its links. */
export interface Receivers {
  readonly replica: Replica;
  readonly format: InputFormat;
  readonly commands: CommandOutbox;
  readonly events: EventInbox;
}

/** Scratch, good until the channel has sent it. */
const packet = /* @__PURE__ */ new BitWriter();

/** A client's end of one link. */
export class ServerLine {
  readonly channel: Channel;
  readonly inputs: InputOutbox;
  /** The newest that the server has spoken of, or −1. */
  serverTick = -1;
  /** The lead that the server advises, once it does. */
  advisedLead: number | undefined;
  /** Whether a packet has been there and back, so that the round trip is known. */
  acknowledged = false;
  sentMs: number = -Infinity;
  readonly #receivers: Receivers;
  readonly #player: number | null;
  #readTick = -1;
  #audit: Audit | undefined;
  readonly #auditors: ((result: AuditResult) => void)[] = [];
  #verdict: AuditResult | undefined;

  constructor(receivers: Receivers, player: number | null, link: Link) {
    this.#receivers = receivers;
    this.#player = player;
    this.inputs = new InputOutbox(receivers.format);
    this.channel = new Channel(link, {
      onPayload: (payload) => this.#readPacket(new BitReader(payload)),
      onAcked: () => (this.acknowledged = true),
      onMessage: (message) => this.#readMessage(message),
    });
  }

  receive(nowMs: number): void {
    this.channel.receive(nowMs);
    if (this.#verdict) this.#endAudit(this.#verdict);
  }

  /** Sends every input that the server lacks, or as many of the oldest as fit. */
  send(away: boolean, lead: number, nowMs: number): void {
    const { first, frames } = this.inputs;
    writeInputs(packet.reset(MAX_PAYLOAD_BYTES), this.#receivers.format, { away, lead, first, frames });
    this.channel.send(packet.finish(), nowMs);
    this.channel.flush(nowMs);
    this.sentMs = nowMs;
  }

  audit(reply: (result: AuditResult) => void): void {
    this.#auditors.push(reply);
    if (this.channel.closed !== undefined) return this.close();
    if (this.#audit) return;
    this.#audit = new Audit(this.#receivers.replica.digest());
    this.channel.sendMessage(messageOf(TO_SERVER.audit));
  }

  close(reason?: string): void {
    this.channel.close(reason);
    this.#endAudit({ converged: false, differences: ['The client has no server.'] });
  }

  #endAudit(result: AuditResult): void {
    this.#audit = this.#verdict = undefined;
    for (const reply of this.#auditors.splice(0)) reply(result);
  }

  #readPacket(reader: BitReader): boolean {
    const { replica, events } = this.#receivers;
    const { tick, received, lead, posted } = readHeading(reader);
    // An update may take many packets, and a digest takes a pass over the world, so it waits for the next update.
    if (posted !== undefined && tick !== this.#readTick) {
      this.#audit?.note(replica.digest());
      this.#readTick = tick;
    }
    const accepted = posted === undefined || replica.read(reader);
    this.inputs.acknowledge(received);
    if (tick > this.serverTick) [this.serverTick, this.advisedLead] = [tick, lead];
    if (posted === undefined) return true;
    events.expect(tick, posted);
    return accepted;
  }

  #readMessage(message: Uint8Array): void {
    const { replica, events, commands } = this.#receivers;
    const [type] = message;
    const body = message.slice(1);
    if (type === TO_CLIENT.state) replica.receive(body);
    else if (type === TO_CLIENT.events) events.receive(new BitReader(body), this.#player, this.serverTick);
    else if (type === TO_CLIENT.outcome) commands.receive(new BitReader(body));
    else if (type === TO_CLIENT.audit && this.#audit) {
      this.#audit.note(replica.digest());
      this.#verdict = this.#audit.compare(readDigest(new BitReader(body)));
      if (!this.#verdict) this.channel.sendMessage(messageOf(TO_SERVER.audit));
    } else malformed('No such message.');
  }
}
