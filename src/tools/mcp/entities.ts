import { z } from 'zod';
import { kindsOf, type Component, type Kind, type KindFinder } from '../../core/ecs/index.ts';
import { fail, suggest } from '../../core/errors/index.ts';
import { isAuthorable } from '../../core/formats/index.ts';
import type { Bag } from '../../core/schema/index.ts';
import { sameJson, valueAt, type EntitySource } from '../authoring/index.ts';
import { defaultOf } from './notation.ts';
import { abridged, pageOf, PAGING, partOf } from './paging.ts';
import { FIELD_PATH } from './tool.ts';

const ENTITY_ROOM = 1500;

export const ENTITY_QUERY = {
  entity: z.string().optional().describe('One entity, by id, path or unique name: gives all its components.'),
  field: FIELD_PATH.optional().describe(
    'With "entity": one value, such as ["Patrol", "points"]. A list comes by the page.',
  ),
  with: z.array(z.string()).default([]).describe('Only entities that have all these components.'),
  search: z.string().optional().describe('Only entities whose name, id or prefab contains this.'),
  under: z.string().optional().describe('Only the descendants of this entity.'),
  show: z
    .array(z.string())
    .optional()
    .describe(
      'The components whose values to give for each entity. The default is those in "with", and its transform.',
    ),
  defaults: z.boolean().default(false).describe('Also give the fields that have their default values.'),
  ...PAGING,
};

type Query = z.output<z.ZodObject<typeof ENTITY_QUERY>>;

/** Answers a query of a document's preview or of a running game alike. */
export function queryEntities(source: EntitySource, query: Query): object {
  const { findKind } = source.world;
  if (query.entity !== undefined) {
    const path = pathOf(source, query.entity);
    if (!query.field) return abridged(entityAt(source, path, undefined, query.defaults)) as object;
    const value = valueAt(source.componentsOf(path), query.field);
    if (value === undefined)
      fail(
        'field-unknown',
        `"${path}" has no ${query.field.join('.')}.`,
        'Leave out "field" to see what it has.',
      );
    return partOf(value, query);
  }
  const wanted = query.with.map((name) => kindNamed(findKind, name));
  for (const name of query.show ?? []) kindNamed(findKind, name);
  const text = query.search?.toLowerCase();
  // Describing an entity looks through every kind of component, so it comes last.
  const hasWanted = (path: string): boolean =>
    wanted.every((kind) => isAuthorable(kind) && source.world.has(source.entityOf(path)!, kind as Component));
  function isNamed(path: string): boolean {
    if (!text) return true;
    const { name, prefab = '' } = source.describe(path)!;
    return [name, path, prefab].some((one) => one.toLowerCase().includes(text));
  }
  const top = query.under === undefined ? null : pathOf(source, query.under);
  const found = descendantsOf(source, top).filter((path) => hasWanted(path) && isNamed(path));
  const shown = query.show ?? [...query.with, 'Transform2', 'Transform3'];
  return pageOf(found, query, (path) => abridged(entityAt(source, path, shown, query.defaults), ENTITY_ROOM));
}

/** An entity's path, from that or from a name that only it has. `candidates` spares a search of them all. */
export function pathOf(
  source: EntitySource,
  given: string,
  candidates = (name: string): string[] =>
    descendantsOf(source, null).filter((path) => source.labelOf(path) === name),
): string {
  if (source.entityOf(given) !== null) return given;
  const named = given === '' ? [] : candidates(given).filter((path) => source.describe(path)?.name === given);
  if (named.length > 1)
    fail(
      'entity-ambiguous',
      `${named.length} entities are named "${given}".`,
      `Give an id, such as ${named.slice(0, 5).join(', ')}.`,
    );
  if (named.length === 1) return named[0]!;
  const some = descendantsOf(source, null)
    .slice(0, 2000)
    .map((path) => source.describe(path)!);
  const known = some.flatMap(({ path, name }) => (name ? [name, path] : path));
  return fail(
    'entity-unknown',
    `There is no entity "${given}".`,
    known.length > 0 ? suggest(given, known) : 'There are none yet.',
  );
}

export function kindNamed(findKind: KindFinder, name: string): Kind {
  return (
    findKind(name) ??
    fail(
      'component-unknown',
      `There is no component "${name}".`,
      suggest(
        name,
        visibleKinds(findKind).map((kind) => kind.name),
      ),
    )
  );
}

/** Components, tags and resources, less the engine's own bookkeeping. */
export function visibleKinds(findKind: KindFinder): Kind[] {
  return kindsOf(findKind).filter((kind) =>
    kind.role === 'resource' ? !kind.name.startsWith('$') : isAuthorable(kind),
  );
}

/** In the order of the hierarchy. */
export function descendantsOf(source: EntitySource, top: string | null): string[] {
  const found: string[] = [];
  const left = source.childrenOf(top).toReversed();
  for (let path = left.pop(); path !== undefined; path = left.pop()) {
    found.push(path);
    const children = source.childrenOf(path);
    for (let at = children.length - 1; at >= 0; at--) left.push(children[at]!);
  }
  return found;
}

function entityAt(
  source: EntitySource,
  path: string,
  shown: readonly string[] | undefined,
  defaults: boolean,
): object {
  const { name, active, group, prefab, components } = source.describe(path)!;
  const isShown = (component: string): boolean => !shown || shown.includes(component);
  const values = Object.entries(source.componentsOf(path))
    .filter(([component]) => isShown(component))
    .map(([component, fields]) => {
      const kind = source.world.findKind(component);
      return [component, defaults || !kind ? fields : withoutDefaults(kind, fields)];
    });
  const others = components.filter((component) => !isShown(component));
  return {
    id: path,
    name: name || undefined,
    parent: source.parentOf(path) ?? undefined,
    prefab,
    group: group || undefined,
    active: active ? undefined : false,
    children: source.childrenOf(path).length || undefined,
    components: Object.fromEntries(values),
    alsoHas: others.length > 0 ? others : undefined,
  };
}

function withoutDefaults({ schema }: Kind, fields: Bag): Bag {
  const usual = defaultOf(schema) as Bag;
  return Object.fromEntries(Object.entries(fields).filter(([name, value]) => !sameJson(value, usual[name])));
}
