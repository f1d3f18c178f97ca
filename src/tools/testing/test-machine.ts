import type { EventKind, World } from '../../core/ecs/index.ts';
import type { Fields, Frozen, Values } from '../../core/schema/index.ts';
import type { Outlook } from '../../sim/schedule/index.ts';
import type { EmittedEvent, Simulation } from '../../sim/simulation/index.ts';
import { withShorthands } from './shorthands.ts';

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

abstract class Machine {
  abstract readonly simulation: Simulation;

  get world(): World & Outlook {
    return this.simulation.world;
  }

  /** The last that ran here. A client's is ahead of the server's. */
  get tick(): number {
    return this.simulation.tick;
  }
}

/** The server, or a client, of a simulated match. What it returns are copies, which later ticks leave alone. */
export abstract class TestMachine extends withShorthands(Machine) {
  protected readonly heard: EventLists = new EventLists();

  /** A list that gains each event of the kind that this machine hears from now on. */
  listen<F extends Fields>(event: EventKind<F>): Frozen<Values<F>>[] {
    return this.heard.open(event);
  }
}
