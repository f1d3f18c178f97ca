import {
  copy,
  type Component,
  type EventKind,
  type Resource,
  type Term,
  type World,
} from '../../core/ecs/index.ts';
import type { Entity, Fields, Frozen, Values } from '../../core/schema/index.ts';
import type { EmittedEvent, Simulation } from '../../sim/simulation/index.ts';
import { fieldsOf, type Merged } from './shorthands.ts';

/** Lists that gain the data of events, by kind. */
export class EventLists {
  readonly #lists: { readonly kind: EventKind; readonly list: unknown[] }[] = [];

  open<F extends Fields>(kind: EventKind<F>): Frozen<Values<F>>[] {
    const list: Frozen<Values<F>>[] = [];
    this.#lists.push({ kind, list });
    return list;
  }

  add(events: readonly EmittedEvent[]): void {
    for (const { kind, list } of this.#lists)
      for (const event of events) if (event.kind === kind) list.push(event.data);
  }
}

/** The server, or a client, of a simulated match. What it returns are copies, which later ticks leave alone. */
export abstract class TestMachine {
  abstract readonly simulation: Simulation;
  protected readonly heard: EventLists = new EventLists();

  get world(): World {
    return this.simulation.world;
  }

  /** The last that ran here. A client's is ahead of the server's. */
  get tick(): number {
    return this.simulation.tick;
  }

  /** The fields of the only entity that matches. */
  one<const T extends readonly Term[]>(...terms: T): Merged<T> {
    return fieldsOf(this.world, this.world.one(terms), terms);
  }

  all<const T extends readonly Term[]>(...terms: T): Merged<T>[] {
    return this.world.all(terms).map((entity) => fieldsOf(this.world, entity, terms));
  }

  count(...terms: Term[]): number {
    return this.world.count(terms);
  }

  get<F extends Fields>(resource: Resource<F>): Frozen<Values<F>>;
  get<F extends Fields>(entity: Entity, component: Component<F>): Frozen<Values<F>>;
  get(owner: Entity | Resource, component?: Component): unknown {
    return copy(this.world.get(owner as Entity, component!));
  }

  /** A list that gains each event of the kind that this machine hears from now on. */
  listen<F extends Fields>(event: EventKind<F>): Frozen<Values<F>>[] {
    return this.heard.open(event);
  }
}
