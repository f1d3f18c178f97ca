import { ListSchema, MapSchema } from './collections.ts';
import { EntitySchema, type Entity } from './scalars.ts';
import type { Fields, Schema } from './schema.ts';
import { StructSchema, type Bag } from './struct.ts';
import { OptionalSchema, RecursiveSchema, UnionSchema } from './variants.ts';

type AnySchema = Schema<unknown, unknown>;

/** Whether a value of this schema can name an entity, at any depth, in a field that passes `test`. */
export function holdsEntities(
  schema: AnySchema,
  test: (field: EntitySchema) => boolean = () => true,
  seen: Set<unknown> = new Set(),
): boolean {
  if (seen.has(schema)) return false;
  seen.add(schema);
  if (schema instanceof EntitySchema) return test(schema);
  return insidesOf(schema).some((inner) => holdsEntities(inner, test, seen));
}

function insidesOf(schema: AnySchema): AnySchema[] {
  if (schema instanceof StructSchema) return Object.values(schema.fields as Fields);
  if (schema instanceof ListSchema) return [schema.item];
  if (schema instanceof MapSchema) return [schema.key, schema.item];
  if (schema instanceof OptionalSchema) return [schema.present];
  if (schema instanceof UnionSchema) return [...schema.variants.values()];
  return schema instanceof RecursiveSchema ? [schema.body] : [];
}

/** A value without its `cleared` references to entities that have gone. It is `value` itself if there were none. */
export function withoutGone(
  schema: AnySchema,
  value: unknown,
  isAlive: (entity: Entity) => boolean,
): unknown {
  if (value === null) return value;
  if (schema instanceof EntitySchema)
    return schema.options.cleared && !isAlive(value as Entity) ? null : value;
  if (schema instanceof OptionalSchema) return withoutGone(schema.present, value, isAlive);
  if (schema instanceof RecursiveSchema) return withoutGone(schema.body, value, isAlive);
  if (schema instanceof UnionSchema)
    return withoutGone(schema.variants.get((value as Bag).kind)!, value, isAlive);

  if (schema instanceof ListSchema && schema.item instanceof EntitySchema) {
    const { cleared } = schema.item.options;
    const kept = (value as (Entity | null)[]).filter((item) => item === null || !cleared || isAlive(item));
    return kept.length < (value as unknown[]).length ? kept : value;
  }
  let changed = false;
  const clear = (inner: AnySchema, part: unknown): unknown => {
    const cleared = withoutGone(inner, part, isAlive);
    changed ||= !Object.is(cleared, part);
    return cleared;
  };
  /** The part, cleared, or nothing where it was itself such a reference. */
  const keep = (inner: AnySchema, part: unknown): unknown[] => {
    const cleared = clear(inner, part);
    return cleared === null && part !== null ? [] : [cleared];
  };
  let result: unknown;
  if (schema instanceof ListSchema) {
    result = (value as unknown[]).flatMap((item) => keep(schema.item, item));
  } else if (schema instanceof MapSchema) {
    const pairs = Array.from(value as Map<unknown, unknown>, ([key, item]) => [
      ...keep(schema.key, key),
      ...keep(schema.item, item),
    ]);
    result = new Map(pairs.filter((pair) => pair.length === 2) as [unknown, unknown][]);
  } else if (schema instanceof StructSchema) {
    const fields = Object.entries(schema.fields as Fields);
    result = Object.fromEntries(fields.map(([name, field]) => [name, clear(field, (value as Bag)[name])]));
  }
  return changed ? result : value;
}
