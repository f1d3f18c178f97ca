import type { EventKind } from '../../core/ecs/index.ts';
import { Intake, type Bag, type Entity } from '../../core/schema/index.ts';
import type { EmittedEvent } from '../../sim/simulation/index.ts';

/** An event that the server emitted. */
export interface ServerEvent {
  readonly kind: EventKind;
  readonly tick: number;
  /** As the server's `EmittedEvent` had them, if this client's player was acting. */
  readonly player?: number | null;
  readonly key?: number;
  /** Decodes it, with null for an entity that this client hasn't got. It is called again once that may have appeared. */
  read(): object;
  /** False while an entity that it names may yet appear, with this tick of the server's on show. */
  isReady?(shown: number): boolean;
}

/** A predicted event that didn't happen, with the data and the tick that it was given out with. */
export interface CancelledEvent extends EmittedEvent {
  readonly tick: number;
}

/** One of this player's events that has been given out. */
interface Entry {
  readonly event: CancelledEvent;
  /** Where the latest run has it. */
  tick: number;
  /** The server has sent it. */
  confirmed: boolean;
  /** The latest run of its tick hasn't emitted it. */
  missing: boolean;
}

interface Waiting {
  readonly source: ServerEvent;
  readonly data: object;
  readonly entities: readonly Entity[];
}

/** A correction can move an event, such as a landing, by this much, and it is still the same event. */
const DRIFT_SECONDS = 0.15;
/** How long the server's word is awaited, where the connection doesn't say that all has been heard. */
const PATIENCE_SECONDS = 1;
/** After this long with no word on it, as on a link that has died, a predicted event is forgotten. */
const MEMORY_SECONDS = 10;

/** Gives out each event once, whether a tick, a replay or the server has it first. */
export class EventLedger {
  readonly #replicated: ReadonlySet<EventKind>;
  readonly #drift: number;
  readonly #patience: number;
  readonly #memory: number;
  #entries: Entry[] = [];
  #waiting: Waiting[] = [];
  #due: EmittedEvent[] = [];
  #heardThrough: number | undefined;
  /** The tick that a running replay began after. */
  #base = Infinity;
  /** The entries up to the base that this replay has matched. */
  readonly #matched = new Set<Entry>();

  constructor(replicated: readonly EventKind[], tickRate: number) {
    this.#replicated = new Set(replicated);
    this.#drift = Math.ceil(DRIFT_SECONDS * tickRate);
    this.#patience = PATIENCE_SECONDS * tickRate;
    this.#memory = MEMORY_SECONDS * tickRate;
  }

  /** The tick of the oldest of the server's events that is still held back, or infinity. */
  get heldFrom(): number {
    return this.#waiting[0]?.source.tick ?? Infinity;
  }

  /** Runs a replay of the ticks after `base`, whose events are in doubt until it emits them again. */
  replaying(base: number, replay: () => void): void {
    for (const entry of this.#entries) entry.missing ||= entry.tick > base;
    this.#base = base;
    replay();
    this.#base = Infinity;
    this.#matched.clear();
  }

  /** Takes what a run of a tick has emitted. */
  predicted(tick: number, events: readonly EmittedEvent[]): void {
    // What the client had just before the base, the server may have just after it.
    const isOpen = (entry: Entry): boolean =>
      entry.missing ||
      (this.#base < tick && entry.tick <= this.#base && !entry.confirmed && !this.#matched.has(entry));
    for (const event of events) {
      const entry = this.#nearest(event, tick, isOpen);
      if (entry) this.#matched.add(Object.assign(entry, { tick, missing: false }));
      else {
        this.#entries.push({ event: { ...event, tick }, tick, confirmed: false, missing: false });
        this.#due.push(event);
      }
    }
  }

  hear(source: ServerEvent, isOwn: boolean): void {
    const { kind, key = 0, tick } = source;
    const entry = isOwn && this.#nearest(source, tick, ({ confirmed }) => !confirmed);
    if (entry) return void (entry.confirmed = true);
    const data = source.read();
    if (isOwn) this.#entries.push({ event: { kind, key, data, tick }, tick, confirmed: true, missing: true });
    this.#waiting.push({ source, data, entities: entitiesIn(kind, data) });
  }

  heardThrough(tick: number): void {
    this.#heardThrough = tick;
  }

  /**
   * Queues the server's events whose time has come. Those that concern this player go by `own`, the tick that their
   * entities have reached, and the rest by `others`. Each of the two sorts stays in order.
   */
  release(
    own: number,
    others: number,
    isOwn: (source: ServerEvent, entities: readonly Entity[]) => boolean,
  ): void {
    const reached = { own, others };
    this.#waiting = this.#waiting.filter(({ source, data, entities }) => {
      const sort = isOwn(source, entities) ? 'own' : 'others';
      if (source.tick > reached[sort] || source.isReady?.(others) === false) {
        reached[sort] = -Infinity;
        return true;
      }
      this.#due.push({ kind: source.kind, data: fillGaps(data, source.read()) as object });
      return false;
    });
  }

  /** Ends a step. `confirmed` is the newest tick whose state the server has told of. */
  finish(tick: number, confirmed: number): { events: EmittedEvent[]; cancelled: CancelledEvent[] } {
    const heard = this.#heardThrough ?? confirmed - this.#patience;
    const cancelled: CancelledEvent[] = [];
    this.#entries = this.#entries.filter((entry) => {
      const last = entry.tick + this.#drift;
      // The server has the last word on what it sends. On the rest, only a replay can tell.
      const isAwaited = !entry.confirmed && this.#replicated.has(entry.event.kind);
      const isVoid = isAwaited ? heard >= last : !entry.confirmed && entry.missing && tick >= last;
      if (isVoid) cancelled.push(entry.event);
      return !isVoid && (isAwaited ? tick - last < this.#memory : confirmed < last);
    });
    return { events: this.#due.splice(0), cancelled };
  }

  #nearest(
    { kind, key }: Pick<ServerEvent, 'kind' | 'key'>,
    tick: number,
    isOpen: (entry: Entry) => boolean,
  ): Entry | undefined {
    let nearest: Entry | undefined;
    let least = this.#drift + 1;
    for (const entry of this.#entries) {
      const gap = Math.abs(entry.tick - tick);
      if (gap < least && entry.event.kind === kind && entry.event.key === key && isOpen(entry))
        [nearest, least] = [entry, gap];
    }
    return nearest;
  }
}

class EntityCollector extends Intake {
  readonly found: Entity[] = [];

  override entity(handle: number): number {
    this.found.push(handle as Entity);
    return handle;
  }
}

function entitiesIn({ name, schema }: EventKind, data: object): Entity[] {
  const collector = new EntityCollector(name);
  schema.accept(data, collector);
  return collector.found;
}

/** Two readings of one event. The first knows the entities that have gone since, and the second those that have come. */
function fillGaps(first: unknown, second: unknown): unknown {
  if (typeof first !== 'object' || first === null || second === null) return first ?? second;
  if (Array.isArray(first)) return first.map((item, i) => fillGaps(item, (second as unknown[])[i]));
  if (Object.getPrototypeOf(first) !== Object.prototype) return second;
  return Object.fromEntries(
    Object.entries(first).map(([name, part]) => [name, fillGaps(part, (second as Bag)[name])]),
  );
}
