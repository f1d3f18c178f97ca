import {
  ListSchema,
  MapSchema,
  OptionalSchema,
  RecursiveSchema,
  StructSchema,
  UnionSchema,
  type Fields,
  type Schema,
} from '../../core/schema/index.ts';

/** Whether a value of this schema can name an entity, at any depth. */
export function holdsEntities(schema: Schema<unknown, unknown>, seen: Set<unknown> = new Set()): boolean {
  if (seen.has(schema)) return false;
  seen.add(schema);
  return schema.kind === 'entity' || insidesOf(schema).some((inner) => holdsEntities(inner, seen));
}

function insidesOf(schema: Schema<unknown, unknown>): Schema<unknown, unknown>[] {
  if (schema instanceof StructSchema) return Object.values(schema.fields as Fields);
  if (schema instanceof ListSchema) return [schema.item];
  if (schema instanceof MapSchema) return [schema.key, schema.item];
  if (schema instanceof OptionalSchema) return [schema.present];
  if (schema instanceof UnionSchema) return [...schema.variants.values()];
  return schema instanceof RecursiveSchema ? [schema.body] : [];
}
