import {
  having,
  maybe,
  without,
  write,
  type Component,
  type EventKind,
  type Kind,
  type KindFinder,
  type Term,
  type World,
} from '../../core/ecs/index.ts';
import type { Fields } from '../../core/schema/index.ts';
import { EventFeed, type EmittedEvent, type EventListener } from '../../sim/simulation/index.ts';

const MARKERS: Readonly<Record<string, (component: Component) => Term>> = {
  write,
  having,
  without,
  maybe: (component) => maybe(component),
  'maybe-write': (component) => maybe(write(component)),
};

/**
 * Stands for whichever world is the present one, and takes kinds by their names. A page can therefore keep
 * both it and the components that it imported, however often the rules are replaced.
 */
export function worldByName<Seen extends World>(present: () => Seen): Seen {
  return new Proxy({} as Seen, {
    get(_, name: keyof World) {
      const member: unknown = present()[name];
      if (typeof member !== 'function') return member;
      return (...args: unknown[]): unknown => {
        const world = present();
        const method = world[name] as (...args: unknown[]) => unknown;
        return method.apply(world, renewed(args, world.findKind) as unknown[]);
      };
    },
  });
}

function renewed(value: unknown, findKind: KindFinder): unknown {
  if (Array.isArray(value)) return value.map((item) => renewed(item, findKind));
  const { layout, name, access = '', component } = (value ?? {}) as Partial<Kind & Mark>;
  if (layout) return findKind(name!) ?? value;
  return MARKERS[access]?.(renewed(component, findKind) as Component) ?? value;
}

interface Mark {
  readonly access: string;
  readonly component: Kind;
}

/** A feed on which a listener hears every event of its kind's name, whichever run of the rules declared it. */
export class FeedByName extends EventFeed {
  readonly #kinds = new Map<string, EventKind>();

  override subscribe<F extends Fields>(kind: EventKind<F>, listener: EventListener<F>): () => void {
    return super.subscribe(this.#standIn(kind as object as EventKind) as object as EventKind<F>, listener);
  }

  override publish(tick: number, events: readonly EmittedEvent[]): void {
    // The stand-in takes the sender's schema, by which the event is hashed.
    const named = events.map(({ kind, data }) => ({ kind: Object.assign(this.#standIn(kind), kind), data }));
    super.publish(tick, named);
  }

  #standIn(kind: EventKind): EventKind {
    if (!this.#kinds.has(kind.name)) this.#kinds.set(kind.name, { ...kind });
    return this.#kinds.get(kind.name)!;
  }
}
