import {
  copy,
  type Component,
  type Holdable,
  type Kind,
  type Reading,
  type Resource,
  type Term,
  type World,
} from '../../core/ecs/index.ts';
import { fail } from '../../core/errors/index.ts';
import type { Entity, Fields, Frozen, Values } from '../../core/schema/index.ts';

/** The fields of every component among the terms, in one object. */
export type Merged<T extends readonly unknown[]> = T extends readonly [infer First, ...infer Rest]
  ? (First extends Kind ? Reading<First> : unknown) & Merged<Rest>
  : unknown;

// TypeScript takes no other parameters for a mixin's constructor.
// oxlint-disable-next-line typescript/no-explicit-any
type WithWorld = abstract new (...args: any[]) => { readonly world: World };

/** Adds to a class the calls by which a test reads its world. They return copies. */
export function withShorthands<Base extends WithWorld>(base: Base) {
  abstract class Shorthands extends base {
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
  }
  return Shorthands;
}

function fieldsOf<T extends readonly Term[]>(world: World, entity: Entity, terms: T): Merged<T> {
  const components = terms.filter((term): term is Component => (term as Holdable).role === 'component');
  return Object.assign({}, ...components.map((component) => copy(world.get(entity, component))));
}

export function stepUntil(game: { step(): unknown }, done: () => boolean, limit: number): void {
  for (let ticks = 0; !done(); ticks++) {
    if (ticks === limit)
      fail('until-exhausted', `It had not happened after ${limit} ticks.`, 'Check it, or allow more.');
    game.step();
  }
}
