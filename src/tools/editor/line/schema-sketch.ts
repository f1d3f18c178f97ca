// Importers live in Node and their forms in the page, so their schemas travel as JSON.

import { asset, type AssetKind } from '../../../core/assets/index.ts';
import {
  boolean,
  color,
  float32,
  Intake,
  integer,
  list,
  map,
  number,
  oneOf,
  optional,
  string,
  struct,
  StructSchema,
  union,
  type Fields,
  type Json,
  type Schema,
} from '../../../core/schema/index.ts';

export interface SchemaSketch {
  readonly kind: string;
  readonly initial?: Json;
  readonly options?: object | undefined;
  readonly choices?: readonly string[] | undefined;
  readonly assetKind?: AssetKind | undefined;
  readonly parts: Readonly<Record<string, SchemaSketch>>;
}

/** By shape and not by class, since a project's importer may have its own copy of the engine. */
type AnySchema = Schema &
  Omit<SchemaSketch, 'initial' | 'parts'> &
  Partial<Record<'key' | 'item' | 'present', Schema>> & {
    readonly fields?: Fields;
    readonly variants?: ReadonlyMap<string, Schema>;
  };

const NUMBERS = { number, float32, integer };

export function sketchOf(schema: Schema): SchemaSketch {
  const { kind, initial, options, choices, assetKind, fields, variants, key, item, present } =
    schema as AnySchema;
  const parts = Object.entries(fields ?? (variants ? Object.fromEntries(variants) : { key, item, present }));
  const limits = Object.entries(options ?? {}).filter(([, value]) => Math.abs(value) !== Infinity);
  const isPlain = !fields && !variants && kind !== 'recursive';
  return {
    kind,
    ...(isPlain && { initial: schema.encode(initial) }),
    options: Object.fromEntries(limits),
    choices,
    assetKind,
    parts: Object.fromEntries(parts.flatMap(([name, part]) => (part ? [[name, sketchOf(part)]] : []))),
  };
}

/** Undefined for a kind that can't travel, or that holds one. */
export function schemaFrom(sketch: SchemaSketch): Schema | undefined {
  const { kind, initial, options, choices, assetKind } = sketch;
  const entries = Object.entries(sketch.parts).map(([name, part]) => [name, schemaFrom(part)] as const);
  if (entries.some(([, part]) => !part)) return undefined;
  const parts = Object.fromEntries(entries) as Record<string, Schema>;
  const decoded = <Value>(schema: Schema<Value, unknown>): Value =>
    schema.accept(initial, new Intake('', { encoded: true }));
  switch (kind) {
    case 'number':
    case 'float32':
    case 'integer':
      return NUMBERS[kind](Number(initial), options);
    case 'boolean':
      return boolean(initial as boolean, options);
    case 'string':
      return string(initial as string, options);
    case 'enum':
      return oneOf(choices!, initial as string, options);
    case 'asset':
      return asset(assetKind!);
    case 'color':
      return color(Object.fromEntries(entries.map(([channel, part]) => [channel, part!.initial])));
    case 'optional':
      return optional(parts['present']!, decoded(optional(parts['present']!)));
    case 'list':
      return list(parts['item']!, decoded(list(parts['item']!)), options);
    case 'map':
      return map(parts['key'] as Schema<string>, parts['item']!);
    case 'union':
      return union(
        Object.fromEntries(entries.map(([name, part]) => [name, ownFields(part as StructSchema)])),
      );
    default:
      return /^(?:struct|vec\d|quat)$/.test(kind) ? new StructSchema(parts, kind) : undefined;
  }
}

/** A struct's schema with those of its fields that can travel. */
export function structFrom({ parts }: SchemaSketch): StructSchema {
  const fields = Object.entries(parts).map(([name, part]) => [name, schemaFrom(part)]);
  return struct(Object.fromEntries(fields.filter(([, field]) => field)));
}

function ownFields({ fields: { kind: _kind, ...fields } }: StructSchema): Fields {
  return fields;
}
