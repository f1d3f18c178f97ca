import { AssetSchema } from '../../core/assets/index.ts';
import {
  BlobSchema,
  BooleanSchema,
  ColorSchema,
  EntitySchema,
  EnumSchema,
  Intake,
  ListSchema,
  MapSchema,
  NumberSchema,
  OptionalSchema,
  RecursiveSchema,
  StringSchema,
  StructSchema,
  UnionSchema,
  type Bag,
  type Json,
  type NumberOptions,
  type Schema,
} from '../../core/schema/index.ts';

/** Each field as one line, such as `number (0 to 1, s) = 0.5 // How long it fades`. It is far shorter than JSON Schema. */
export function fieldsOf(schema: Pick<StructSchema, 'fields'>): Record<string, string> {
  return Object.fromEntries(
    Object.entries(schema.fields).map(([name, field]) => {
      const { about } = optionsOf(field);
      return [
        name,
        `${typeOf(field, [])} = ${JSON.stringify(defaultOf(field))}${about ? ` // ${about}` : ''}`,
      ];
    }),
  );
}

export function defaultOf(schema: Schema): Json {
  return schema.encode(schema.accept(schema.initial, new Intake('')));
}

function optionsOf(schema: Schema): NumberOptions & { readonly maxLength?: number } {
  return (schema as { options?: NumberOptions }).options ?? {};
}

function typeOf(schema: Schema, outer: readonly Schema[]): string {
  const { min, max, unit, maxLength } = optionsOf(schema);
  const [hasMin, hasMax] = [min, max].map(Number.isFinite);
  const range = hasMin && hasMax ? `${min} to ${max}` : hasMin ? `${min} or more` : hasMax && `up to ${max}`;
  const notes = [range, unit, Number.isFinite(maxLength) && `length up to ${maxLength}`].filter(Boolean);
  return shapeOf(schema, outer) + (notes.length > 0 ? ` (${notes.join(', ')})` : '');
}

function shapeOf(schema: Schema, outer: readonly Schema[]): string {
  const inner = (part: Schema): string => typeOf(part, [...outer, schema]);
  const members = ({ fields }: Pick<StructSchema, 'fields'>, given: Bag = {}): string => {
    const types = Object.entries(fields).map(([name, field]) => [name, inner(field)]);
    const parts = Object.entries({ ...given, ...Object.fromEntries(types), ...given });
    return `{${parts.map(([name, type]) => (type === 'number' ? name : `${name}: ${type}`)).join(', ')}}`;
  };
  if (schema instanceof NumberSchema) return schema.kind === 'integer' ? 'integer' : 'number';
  if (schema instanceof BooleanSchema) return 'boolean';
  if (schema instanceof StringSchema) return 'string';
  if (schema instanceof EnumSchema) return schema.choices.map((one: Json) => JSON.stringify(one)).join('|');
  if (schema instanceof EntitySchema) return "an entity's id|null";
  if (schema instanceof AssetSchema) return `${schema.assetKind} asset's name|null`;
  if (schema instanceof ColorSchema) return '"#rrggbb"|"#rrggbbaa"|{r, g, b, a}';
  if (schema instanceof StructSchema)
    return (schema.kind === 'quat' ? 'unit quaternion ' : '') + members(schema);
  if (schema instanceof ListSchema) return `list of ${inner(schema.item)}`;
  if (schema instanceof BlobSchema) return 'list of number';
  if (schema instanceof MapSchema) return `list of [${inner(schema.key)}, ${inner(schema.item)}]`;
  if (schema instanceof OptionalSchema) return `${inner(schema.present)}|null`;
  if (schema instanceof UnionSchema)
    return Array.from(schema.variants, ([kind, one]) => members(one, { kind: JSON.stringify(kind) })).join(
      '|',
    );
  if (schema instanceof RecursiveSchema)
    return outer.includes(schema) ? 'the same again' : inner(schema.body);
  return 'JSON';
}
