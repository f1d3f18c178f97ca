// Values as files hold them, beside their schemas.

import type { Kind } from '../../../../../core/ecs/index.ts';
import { messageOf, TickwrightError } from '../../../../../core/errors/index.ts';
import { Color } from '../../../../../core/math/index.ts';
import {
  ColorSchema,
  compareValues,
  Intake,
  ListSchema,
  MapSchema,
  NumberSchema,
  OptionalSchema,
  RecursiveSchema,
  StructSchema,
  UnionSchema,
  type Json,
  type Schema,
} from '../../../../../core/schema/index.ts';

export type JsonObject = Readonly<Record<string, Json>>;

/** Only the document knows whether an id leads anywhere. */
class FormIntake extends Intake {
  override entityById(): number {
    return 1;
  }
}

/** Passes over the fields that a file would leave out. */
class WrittenIntake extends FormIntake {
  override part<Value>(key: string | number, schema: Schema<Value>, input: unknown): Value {
    return input === schema.initial && typeof key === 'string'
      ? (input as Value)
      : super.part(key, schema, input);
  }
}

/** Looks at a value's own shape, and at none of its parts. */
class ShallowIntake extends FormIntake {
  override part<Value>(_key: unknown, _schema: unknown, input: unknown): Value {
    return input as Value;
  }
}

const defaults = new WeakMap<Schema, Json>();

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function isSame(left: unknown, right: unknown): boolean {
  return !compareValues(left, right);
}

export function bodyOf(schema: Schema): Schema {
  return schema instanceof RecursiveSchema ? bodyOf(schema.body) : schema;
}

/** A struct's is empty, since each of its fields has its own. */
export function defaultOf(schema: Schema): Json {
  const body = bodyOf(schema);
  if (body instanceof StructSchema) return {};
  if (!defaults.has(body)) defaults.set(body, body.encode(body.accept(body.initial, new Intake(''))));
  return defaults.get(body)!;
}

/** What a new item starts as. A default may be infinite, which no file can say. */
export function freshValue(schema: Schema): Json {
  const value = tidied(schema, defaultOf(schema));
  const body = bodyOf(schema);
  if (body instanceof StructSchema && body.kind === 'struct') {
    const fresh = body.names.map((name) => [name, freshValue(body.fields[name]!)]);
    return differences(body, Object.fromEntries(fresh) as Json);
  }
  if (!(schema instanceof NumberSchema) || typeof value === 'number') return value;
  const { min = -Infinity, max = Infinity } = schema.options;
  return Math.min(Math.max(0, min), max);
}

/** Throws if a file couldn't hold this. */
export function checkValue(schema: Schema, value: Json, subject = ''): void {
  schema.accept(value, new FormIntake(subject, { encoded: true }));
  // A default needn't keep to a file's rules, since it is never written.
  schema.accept(tidied(schema, value), new WrittenIntake(subject, { strict: true, encoded: true }));
}

/** Whether the schema's control can show it. A file that was written by hand may hold anything. */
export function hasShape(schema: Schema, value: Json): boolean {
  try {
    return schema.accept(value, new ShallowIntake('', { encoded: true, outdated: true })) !== undefined;
  } catch {
    return false;
  }
}

/** Why `work` threw, for a person to read beside their entry. */
export function refusalOf(work: () => void): string | undefined {
  try {
    return void work();
  } catch (thrown) {
    const text = thrown instanceof TickwrightError ? `${thrown.problem} ${thrown.remedy}` : messageOf(thrown);
    return text.replace(/^[.:] ?/, '').replace(/^[a-z](?=[a-z]* )/, (first) => first.toUpperCase());
  }
}

export function fieldsOf(schema: Kind['schema'], value: Json): JsonObject {
  return schema.expand(value, new Intake('')) as JsonObject;
}

/** The fewest digits that a 32-bit float reads back the same from. */
export function shortFloat(value: number): number {
  for (let digits = 1; digits < 9; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === Math.fround(value)) return short;
  }
  return value;
}

/** The same value as a person would write it: no field at its default, colours in hex, and no spare digits. */
export function tidied(declared: Schema, value: Json): Json {
  const schema = bodyOf(declared);
  if (value === null || !hasShape(schema, value)) return value;
  if (schema.kind === 'float32' && typeof value === 'number') return shortFloat(value);
  if (schema instanceof OptionalSchema) return tidied(schema.present, value);
  if (schema instanceof ListSchema && Array.isArray(value))
    return value.map((item) => tidied(schema.item, item));
  if (schema instanceof MapSchema && isObject(value))
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, tidied(schema.item, item)]));
  if (schema instanceof MapSchema)
    return (value as Json[][]).map(([key, item]) => [key!, tidied(schema.item, item!)]);
  if (schema instanceof UnionSchema) {
    const { kind } = value as JsonObject;
    return { kind: kind!, ...differences(schema.variants.get(kind)!, value) };
  }
  if (!(schema instanceof StructSchema)) return value;
  if (schema.kind === 'struct') return differences(schema, value);
  const given = fieldsOf(schema, value);
  const whole = Object.fromEntries(
    schema.names.map((name) => [name, tidiedField(schema, given, name)]),
  ) as JsonObject;
  if (!(schema instanceof ColorSchema)) return whole;
  const hex = Color.toHex(whole as unknown as Color);
  const channels = Object.entries(Color.parse(hex));
  return channels.every(([name, level]) => shortFloat(Math.fround(level)) === whole[name]) ? hex : whole;
}

/** The fields that must be written for a struct to have `value`, where it otherwise has `base`. */
export function differences(schema: Kind['schema'], value: Json, base: Json = {}): JsonObject {
  const [own, beneath] = [fieldsOf(schema, value), fieldsOf(schema, base)];
  const entries = schema.names.flatMap((name): [string, Json][] => {
    const mine = tidiedField(schema, own, name);
    if (isSame(mine, tidiedField(schema, beneath, name))) return [];
    const field = schema.fields[name]!;
    const merges = field instanceof StructSchema && field.kind === 'struct' && hasShape(field, mine);
    return [[name, merges ? differences(field, mine, beneath[name]) : mine]];
  });
  return Object.fromEntries(entries);
}

function tidiedField({ fields }: Kind['schema'], given: JsonObject, name: string): Json {
  const value = given[name];
  const schema = fields[name]!;
  const exact = schema.kind === 'float32' && typeof value === 'number' ? Math.fround(value) : value;
  return tidied(schema, exact === undefined ? defaultOf(schema) : exact);
}
