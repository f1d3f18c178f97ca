import type { Kind } from '../../core/ecs/index.ts';
import type { Bag, Entity } from '../../core/schema/index.ts';
import type { EmittedEvent, Simulation } from '../../sim/simulation/index.ts';
import { BitReader, malformed, type AssetTable, type References } from '../wire/index.ts';
import { hashOf, type Digest } from './digest.ts';
import { Ghosts } from './ghosts.ts';
import { Origins } from './origins.ts';
import { PacketReader } from './packet-reader.ts';
import { readPatch } from './patches.ts';
import { Presenter, type Claim } from './presenter.ts';
import { Scheme } from './scheme.ts';
import { JUMPS, PARENT, SWITCHED_OFF } from './shape.ts';

/** An entity as the server had it. */
export interface Truth {
  /** That of its last news, at or before the tick that was asked for. */
  readonly tick: number;
  /** False where it is rounded to the declared precision. */
  readonly exact: boolean;
  /** Without the components and fields that this client isn't sent. */
  readonly components: ReadonlyMap<Kind, Bag>;
  readonly parent: Entity | null;
  /** Whether it was itself made inactive. */
  readonly isOff: boolean;
  /** How often it had teleported. */
  readonly jumps: number;
}

/** The client's side of replication. It changes the world only in `show` and `restore`. */
export class Replica implements References {
  readonly assets: AssetTable;
  /** The newest tick for which all that this client owns is known, exactly and together; -1 at first. */
  ownedTick = -1;
  /** The bundles without which a packet couldn't be read. */
  readonly wanted: Set<string> = new Set();
  readonly #simulation: Simulation;
  readonly #scheme: Scheme;
  readonly #origins: Origins;
  readonly #ghosts = new Ghosts();
  readonly #packet: PacketReader;
  readonly #presenter: Presenter;
  /** The parts of the newest tick that have come, and the one that completes what the client owns. */
  readonly #parts = new Set<number>();
  #ownedPart = -1;
  /** What was heard before this tick came from an earlier feed. */
  #restartedAt = 0;
  /** Reliable messages that wait for a bundle, in order. */
  readonly #waiting: Uint8Array[] = [];

  constructor(simulation: Simulation) {
    this.#simulation = simulation;
    this.#scheme = new Scheme(simulation);
    this.assets = this.#scheme.assets;
    this.#origins = new Origins(this.#scheme, simulation);
    this.#packet = new PacketReader(this.#scheme, this.#origins, this.#ghosts);
    this.#presenter = new Presenter(simulation, this.#scheme, this.#ghosts);
  }

  /** The newest tick that has been heard of; -1 at first. */
  get latestTick(): number {
    return this.#ghosts.latestTick;
  }

  /** Whether all that there was when the feed opened has arrived. */
  get complete(): boolean {
    return !this.#ghosts.isJoining;
  }

  /** What the client owns, with its descendants, as of the last `show`. */
  get owned(): ReadonlySet<Entity> {
    return this.#presenter.owned;
  }

  /** It is asked when an entity of the client's own arrives. */
  set claim(claim: Claim) {
    this.#presenter.claim = claim;
  }

  /**
   * Reads what `Feed.write` wrote. If it gives false, the packet must not be acknowledged: it needs a bundle, or came
   * too late to be understood. One that is malformed throws, and changes nothing.
   */
  read(reader: BitReader): boolean {
    this.#readWaiting();
    if (!this.#take(reader)) return false;
    const ghosts = this.#ghosts;
    const { tick, part, completesOwned, hasAll } = this.#packet;
    if (tick < ghosts.latestTick) return true;
    if (tick > ghosts.latestTick) {
      this.#parts.clear();
      this.#ownedPart = -1;
      ghosts.latestTick = tick;
    }
    this.#parts.add(part);
    if (completesOwned) this.#ownedPart = part;
    let had = 0;
    while (this.#parts.has(had)) had++;
    if (this.#ownedPart >= 0 && had > this.#ownedPart) this.ownedTick = tick;
    if (hasAll && ghosts.isJoining) {
      ghosts.isJoining = false;
      ghosts.endSilent(this.#restartedAt);
    }
    ghosts.sweep();
    return true;
  }

  /** Takes what a feed gave to `sendReliable`. */
  receive(bytes: Uint8Array): void {
    this.#waiting.push(bytes.slice());
    this.#readWaiting();
  }

  /** Gets ready for a new feed of the same match. Entities that are still there keep their handles. */
  restart(): void {
    this.#restartedAt = this.#ghosts.latestTick + 1;
    this.#ghosts.isJoining = true;
    this.#waiting.length = 0;
  }

  /**
   * Brings all that isn't `Predicted` to a time in the server's ticks, and undoes what else has written to it.
   * It gives the events of the clips that it played on the way.
   */
  show(serverTick: number): EmittedEvent[] {
    this.#ghosts.needed = Math.min(serverTick, this.ownedTick);
    return this.#simulation.world.transact(() => this.#presenter.show(serverTick));
  }

  /** Undefined for an entity that isn't the server's, or of which nothing that early is known. */
  truthOf(entity: Entity, atTick: number = Infinity): Truth | undefined {
    const { directory, painter } = this.#presenter;
    const ghost = directory.ghostOf(entity);
    const state = ghost?.samples[ghost.positionAt(atTick)];
    if (!ghost || !state) return undefined;
    return {
      tick: state.tick,
      exact: state.shape.forOwner,
      components: painter.unpacker.components(ghost, state),
      parent: directory.follow(ghost, state.lanes[PARENT]!),
      isOff: state.lanes[SWITCHED_OFF] !== 0,
      jumps: state.lanes[JUMPS]!,
    };
  }

  /** Gives an entity the server's components, parent and activity. It leaves one that isn't the server's. */
  restore(entity: Entity, atTick: number = Infinity): void {
    const ghost = this.#presenter.directory.ghostOf(entity);
    if (ghost) this.#simulation.world.transact(() => this.#presenter.restore(ghost, atTick));
  }

  /** Whether its removal has arrived, and is yet to be shown. */
  isLeaving(entity: Entity): boolean {
    return (this.#presenter.directory.ghostOf(entity)?.endsAt ?? Infinity) < Infinity;
  }

  replicates(kind: Kind): boolean {
    return this.#scheme.replicates(kind);
  }

  idOf(entity: Entity): number | undefined {
    return this.#presenter.directory.ghostOf(entity)?.id;
  }

  /** Undefined until it has been shown. For a while after it has gone, it gives its stale handle. */
  entityOf(id: number): Entity | undefined {
    return this.#presenter.directory.entityOf(id);
  }

  /** Of the newest samples, whether or not they have been shown. */
  digest(): Digest {
    return [...this.#ghosts.byId.values()]
      .filter(({ endsAt }) => endsAt === Infinity)
      .map(({ id, newest, large }): Digest[number] => [id, hashOf(newest, large, this.#scheme)])
      .sort(([a], [b]) => a - b);
  }

  #take(reader: BitReader): boolean {
    const packet = this.#packet;
    const isWhole = packet.read(reader);
    for (let i = 0; i < packet.count; i++) this.#ghosts.take(packet.news[i]!, packet.tick);
    const { content } = this.#simulation;
    const bundle = packet.missing && content.entryOf(packet.missing).bundle;
    if (bundle) this.wanted.add(bundle);
    return isWhole;
  }

  #readWaiting(): void {
    for (let bytes; (bytes = this.#waiting.shift());) {
      const reader = new BitReader(bytes);
      if (reader.bool()) this.#readValue(reader);
      else if (!this.#take(reader) && this.#packet.missing) return void this.#waiting.unshift(bytes);
    }
  }

  /** See parcels.ts. One whose entity has gone since is dropped. */
  #readValue(reader: BitReader): void {
    const scheme = this.#scheme;
    const ghost = this.#ghosts.byId.get(reader.float64());
    const kind = reader.bool() ? scheme.readKind(reader) : undefined;
    const forOwner = reader.bool();
    const { cells } = kind ? scheme.partOf(kind, forOwner) : this.#origins.none.shapeFor(false);
    const cell = cells[reader.uint()] ?? malformed('No such field.');
    const follows = reader.bool();
    const old = follows ? ghost?.large?.get(cell) : undefined;
    if (!ghost || (follows && old === undefined)) return;
    (ghost.large ??= new Map()).set(cell, readPatch(reader, cell, old, scheme.verbatim));
    const at = ghost.shape?.cells.indexOf(cell) ?? -1;
    if (at >= 0) ghost.boxes[at] = undefined;
    ghost.isUnlinked ||= kind === undefined;
    this.#ghosts.active.add(ghost);
  }
}
