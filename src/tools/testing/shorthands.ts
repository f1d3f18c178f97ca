import {
  copy,
  type Component,
  type Holdable,
  type Kind,
  type Reading,
  type Term,
  type World,
} from '../../core/ecs/index.ts';
import { fail } from '../../core/errors/index.ts';
import type { Entity } from '../../core/schema/index.ts';

/** The fields of every component among the terms, in one object. */
export type Merged<T extends readonly unknown[]> = T extends readonly [infer First, ...infer Rest]
  ? (First extends Kind ? Reading<First> : unknown) & Merged<Rest>
  : unknown;

export function fieldsOf<T extends readonly Term[]>(world: World, entity: Entity, terms: T): Merged<T> {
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
