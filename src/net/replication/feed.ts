import { fail } from '../../core/errors/index.ts';
import type { Entity } from '../../core/schema/index.ts';
import type { AssetTable, BitWriter, References } from '../wire/index.ts';
import { Agenda } from './agenda.ts';
import type { Bulletin } from './bulletin.ts';
import type { Census } from './census.ts';
import { hashOf, type Digest } from './digest.ts';
import type { Encodings } from './encodings.ts';
import type { Facet } from './facet.ts';
import { BASE, ENTRY, KNOWN, Ledger, SENT, SINCE, type Flight } from './ledger.ts';
import { PacketWriter, REMOVAL } from './packet.ts';
import { Parcels } from './parcels.ts';
import type { Places } from './places.ts';
import { Rationing } from './rationing.ts';
import { Sight } from './sight.ts';
import type { Subject } from './subject.ts';

export interface FeedOptions {
  /** Takes what is too large for a packet, for the client's `replica.receive`, reliably and in order. */
  sendReliable(this: void, bytes: Uint8Array): void;
  /** In place of the rules' budget. */
  readonly bytesPerSecond?: number;
}

/** What hasn't been acknowledged after this long goes again, without waiting to hear that it was lost. */
const REPEAT_SECONDS = 0.15;
/** An unused budget is kept for this long at most. */
const SAVED_SECONDS = 0.05;
/** However much a player owns, the rest get this share of the budget. */
const OTHERS_SHARE = 0.25;
/** About what a transport's header takes. */
const HEADER_BYTES = 8;
/** No entity has generation 0. */
const NEVER_ALIVE = 1 as Entity;

/** What one client is sent. Make one with `Replicator.open`. */
export class Feed implements References {
  readonly assets: AssetTable;
  readonly #census: Census;
  readonly #bulletin: Bulletin;
  readonly #encodings: Encodings;
  readonly #player: number | null;
  readonly #bytesPerSecond: number;
  readonly #onClose: () => void;
  readonly #ledger: Ledger;
  readonly #sight: Sight;

  readonly #parcels: Parcels;
  readonly #packet: PacketWriter;
  readonly #agenda: Agenda;
  #part = 0;
  #plannedAt = -1;
  /** In bytes. */
  #credit = 0;
  /** The tick of its first look at the world, and how much of what it saw then is unacknowledged. */
  #openedAt = -1;
  #unheard = 0;

  /** @internal */
  constructor(shared: Shared, player: number | null, options: FeedOptions, onClose: () => void) {
    const { census, encodings, places } = shared;
    this.assets = census.scheme.assets;
    this.#census = census;
    this.#bulletin = shared.bulletin;
    this.#encodings = encodings;
    this.#player = player;
    this.#bytesPerSecond = options.bytesPerSecond ?? census.scheme.online.bytesPerSecond;
    this.#onClose = onClose;
    this.#ledger = new Ledger(census.archive);
    this.#sight = new Sight(census, places, player, (root) => this.#refreshFamily(root));
    this.#agenda = new Agenda(this.#ledger, encodings, new Rationing(census, this.#sight, player));
    this.#parcels = new Parcels(census.scheme, options.sendReliable);
    this.#packet = new PacketWriter(encodings);
  }

  /**
   * Writes one packet of the latest capture, up to the writer's limit, and gives whether there is more. Call it at least
   * once for each capture, before the next tick. `packetId` must differ from those of the packets still in flight.
   */
  write(writer: BitWriter, packetId: number): boolean {
    const { tick } = this.#census;
    if (tick < 0) fail('capture-missing', 'A feed was written before any capture.', 'Call capture() first.');
    if (this.#plannedAt !== tick) this.#plan();
    const start = writer.length;
    const agenda = this.#agenda;
    const { indexes, encoded, followers, count, urgentCount, next: first } = agenda;
    const packet = this.#packet;
    const ledger = this.#ledger;
    const flight = ledger.launch(packetId, tick, this.#bulletin.supersedes);
    packet.begin(writer, tick, this.#part++);
    while (agenda.next < count) {
      const { next } = agenda;
      const index = indexes[next]!;
      const encoding = encoded[next]!;
      let taken = 1;
      if (packet.add(index, ledger.facets[index], encoding)) {
        if (followers[next]! > 0) taken += packet.addFollowers(encoding, followers[next]!);
        ledger.load(flight, index, index + taken);
      } else if (flight.count > 0) break;
      else this.#sendAlone(index);
      agenda.advance(taken);
    }
    const { next } = agenda;
    const completesOwned = (first < urgentCount || this.#part === 1) && next >= urgentCount;
    packet.end(completesOwned, this.#unheard === 0);
    this.#credit -= (writer.length - start) / 8 + HEADER_BYTES;
    return next < count;
  }

  /** The client has read this packet. */
  acked(packetId: number): void {
    const flight = this.#ledger.land(packetId);
    if (!flight) return;
    const { ranges, count, tick, supersedes } = flight;
    for (let i = 0; i < count; i += 2) this.#confirm(ranges[i]!, ranges[i + 1]!, tick, supersedes);
  }

  lost(packetId: number): void {
    const flight = this.#ledger.land(packetId);
    if (flight) this.#repeat(flight);
  }

  /** Whether the client is being told of an entity. */
  sees(entity: Entity): boolean {
    const subject = this.#census.subjectOf(entity);
    return subject !== undefined && this.#ledger.facets[subject.index] !== undefined;
  }

  /** An entity's id is its handle here, so one that has just gone can still be named. */
  idOf(entity: Entity): number {
    return entity;
  }

  /** One that the client hasn't been told of is given as an entity that has gone. */
  entityOf(id: number): Entity {
    return this.sees(id as Entity) ? (id as Entity) : NEVER_ALIVE;
  }

  /**
   * Of what the client should have, as of the latest capture. What the budget is holding back is given as the client
   * last acknowledged it, if that state is of a tick after `since`.
   */
  digest(since: number = Infinity): Digest {
    if (this.#openedAt < 0 && this.#census.tick >= 0) this.update();
    const { tick, scheme } = this.#census;
    const { facets, entries } = this.#ledger;
    return facets
      .flatMap((facet, index): Digest => {
        if (!facet) return [];
        const known = entries[index * ENTRY + KNOWN]!;
        const isHeldBack = known > since && entries[index * ENTRY + SENT]! < tick;
        const state = (isHeldBack && facet.stateAt(known)) || facet.latest();
        return [[facet.id, hashOf(state, facet.large, scheme)]];
      })
      .sort(([a], [b]) => a - b);
  }

  close(): void {
    this.#onClose();
  }

  /** @internal Follows a capture. */
  update(): void {
    const { tick, gone, regrouped } = this.#census;
    const { changed, special } = this.#census.sampler;
    if (this.#openedAt < 0) {
      this.#openedAt = tick;
      return this.#sight.survey();
    }
    for (const { index } of gone) this.#assign(index, undefined);
    this.#sight.update(this.#bulletin);
    for (const subject of regrouped) this.#refresh(subject);
    const { facets, common } = this.#ledger;
    this.#agenda.due.addShared(changed, common);
    for (const { index } of special) {
      const facet = index < facets.length ? facets[index] : undefined;
      if (facet === undefined) continue;
      if (facet.changedAt === tick) this.#queueUp(index, facet.forOwner);
      if (facet.largeAt === tick && this.#ledger.entries[index * ENTRY + BASE]! >= 0)
        this.#parcels.offer(facet);
    }
  }

  #refreshFamily(root: Subject): void {
    const family = [root];
    for (const member of family) {
      this.#refresh(member);
      for (const child of member.children ?? []) family.push(child);
    }
  }

  #refresh(subject: Subject): void {
    const isMine = subject.owner !== null && subject.owner === this.#player;
    const isSeen = subject.isShared && this.#sight.sees(subject);
    this.#assign(subject.index, isMine ? subject.own : isSeen ? subject.common : undefined);
  }

  #assign(index: number, facet: Facet | undefined): void {
    const { tick } = this.#census;
    const { facets, entries } = this.#ledger;
    const old = facets[index];
    if (old === facet) return;
    if (old) {
      this.#parcels.forget(old);
      if (entries[index * ENTRY + SINCE] === this.#openedAt && entries[index * ENTRY + BASE]! < 0)
        this.#unheard--;
    }
    if (facet && tick === this.#openedAt) this.#unheard++;
    this.#ledger.assign(index, facet, tick);
    this.#queueUp(index, Boolean(old?.forOwner || facet?.forOwner));
  }

  #queueUp(index: number, isOwn: boolean): void {
    if (isOwn || index < this.#census.scheme.resources.length) this.#agenda.urgent.add(index);
    else this.#agenda.due.add(index);
  }

  #confirm(start: number, end: number, tick: number, supersedes: number): void {
    while ((start = this.#ledger.confirm(start, end, tick, supersedes)) < end) this.#heardOf(start++);
  }

  /** The client has its first state of what an index holds. */
  #heardOf(index: number): void {
    const facet = this.#ledger.facets[index];
    if (facet?.large) this.#parcels.offer(facet);
    if (facet && this.#ledger.entries[index * ENTRY + SINCE] === this.#openedAt) this.#unheard--;
  }

  /** Queues what a packet held, unless it has been sent since. */
  #repeat(flight: Flight): void {
    const { ranges, count, tick } = flight;
    const { entries } = this.#ledger;
    for (let i = 0; !flight.isOverdue && i < count; i += 2)
      for (let index = ranges[i]!; index < ranges[i + 1]!; index++)
        if (entries[index * ENTRY + SENT] === tick) this.#agenda.due.add(index);
    flight.isOverdue = true;
  }

  /** Lists what is to go for this capture. */
  #plan(): void {
    if (this.#openedAt < 0) this.update();
    const { tick, tickRate, scheme } = this.#census;
    const ledger = this.#ledger;
    const seconds = this.#plannedAt < 0 ? 1 / scheme.online.sendRate : (tick - this.#plannedAt) / tickRate;
    const earned =
      this.#bytesPerSecond * Math.min(seconds, Math.max(SAVED_SECONDS, 1 / scheme.online.sendRate));
    const most = Math.max(earned, this.#bytesPerSecond * SAVED_SECONDS);
    this.#credit = Math.min(Math.max(this.#credit, -this.#bytesPerSecond) + earned, most);
    this.#parcels.credit = Math.min(this.#parcels.credit + earned, most);
    this.#parcels.sendDue();
    this.#plannedAt = tick;
    this.#part = 0;

    for (const flight of ledger.flights)
      if (tick - flight.tick > REPEAT_SECONDS * tickRate) this.#repeat(flight);
    ledger.expire(tick);
    this.#agenda.draw(this.#credit * 8, earned * 8 * OTHERS_SHARE);
  }

  /** A record that fits no packet goes whole through the reliable stream, and so counts as acknowledged. */
  #sendAlone(index: number): void {
    const { tick } = this.#census;
    const facet = this.#ledger.facets[index];
    if (this.#parcels.credit <= 0) return this.#agenda.due.add(index);
    this.#parcels.sendPacket((writer) => {
      const packet = new PacketWriter(this.#encodings);
      packet.begin(writer, tick, 0);
      packet.add(
        index,
        facet,
        facet ? this.#encodings.encode(index, facet, !facet.forOwner, -1, -1) : REMOVAL,
      );
      packet.end(false, false);
    });
    this.#ledger.entries[index * ENTRY + SENT] = tick;
    this.#confirm(index, index + 1, tick, tick);
  }
}

/** What all of a replicator's feeds share. */
export interface Shared {
  readonly census: Census;
  readonly bulletin: Bulletin;
  readonly encodings: Encodings;
  readonly places: Places;
}
