import type { EventKind } from '../../core/ecs/index.ts';
import { Hasher, type Bag, type Fields, type Frozen, type Values } from '../../core/schema/index.ts';
import type { EmittedEvent } from './tick-world.ts';

/** How far back a re-run tick's events are told apart. Those of older ticks all count as seen. */
const REMEMBERED_TICKS = 3600;

/** An event's tick, and a key that stays the same when that tick is run again. */
export interface EventStamp {
  readonly tick: number;
  /** The same for the same event, however often its tick is run. */
  readonly key: string;
}

export type EventListener<F extends Fields> = (event: Frozen<Values<F>>, stamp: EventStamp) => void;

/** Hands events to listeners outside the simulation, once each, even when ticks are run again. */
export class EventFeed {
  readonly #listeners = new Map<EventKind, Set<EventListener<Fields>>>();
  /** By tick. Each event is a number, which takes a tenth of the memory of its key. */
  readonly #seen = new Map<number, Set<number>>();
  #latest = 0;

  /** Returns the function that unsubscribes. */
  subscribe<F extends Fields>(kind: EventKind<F>, listener: EventListener<F>): () => void {
    const listeners = this.#listeners.get(kind) ?? new Set();
    // Wrapped, so that one function can be subscribed twice and unsubscribed once.
    const entry: EventListener<Fields> = (event, stamp) => listener(event as Frozen<Values<F>>, stamp);
    this.#listeners.set(kind, listeners.add(entry));
    return () => void listeners.delete(entry);
  }

  publish(tick: number, events: readonly EmittedEvent[]): void {
    if (tick > this.#latest) this.#seen.delete(tick - REMEMBERED_TICKS);
    this.#latest = Math.max(this.#latest, tick);
    if (events.length === 0 || tick <= this.#latest - REMEMBERED_TICKS) return;
    const seen = this.#seen.get(tick) ?? new Set();
    const twins = new Map<number, number>();
    for (const { kind, data } of events) {
      const listeners = this.#listeners.get(kind);
      if (!listeners?.size) continue;
      // Keyed by content, not position: a re-run that emits one event more mustn't repeat the rest.
      const hasher = new Hasher();
      hasher.string(kind.name);
      kind.schema.hash(data as Bag, hasher);
      // 52 bits, so that adding the ordinal is exact.
      const content = parseInt(hasher.finish().slice(3), 16);
      const ordinal = twins.get(content) ?? 0;
      twins.set(content, ordinal + 1);
      const id = content + ordinal;
      if (seen.has(id)) continue;
      this.#seen.set(tick, seen.add(id));
      const key = `${tick}:${kind.name}:${id}`;
      for (const listener of Array.from(listeners))
        if (listeners.has(listener)) listener(data as Bag, { tick, key });
    }
  }

  /** Lets events be heard again, for when the past is played on purpose. */
  forget(): void {
    this.#seen.clear();
    this.#latest = 0;
  }

  clear(): void {
    for (const listeners of this.#listeners.values()) listeners.clear();
    this.forget();
  }
}
