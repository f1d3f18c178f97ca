import { AssetSchema } from '../../core/assets/index.ts';
import { MAX_ENTITIES } from '../../core/ecs/index.ts';
import {
  BlobSchema,
  EnumSchema,
  Intake,
  ListSchema,
  MapSchema,
  OptionalSchema,
  RecursiveSchema,
  StructSchema,
  UnionSchema,
  type Bag,
  type Entity,
  type Schema,
} from '../../core/schema/index.ts';
import type { AssetTable } from './asset-table.ts';
import type { BitReader } from './bit-reader.ts';
import type { BitWriter } from './bit-writer.ts';
import { bitsFor } from './float-bits.ts';
import { malformed } from './malformed.ts';
import { stepsIn } from './steps.ts';

/** As deep as a schema accepts. */
const MAX_DEPTH = 512;

/** Turns one machine's handles into ids that both ends know, and back. A `Feed` and a `Replica` are each one. */
export interface References {
  /** Undefined for an entity that the other end doesn't know, which then reads null. */
  idOf(entity: Entity): number | undefined;
  entityOf(id: number): Entity | null | undefined;
  /** An asset's position among these goes in place of its name. Without it, no asset can be sent. */
  readonly assets?: AssetTable;
}

/**
 * Writes and reads one schema's values. What `read` gives has the right types, and its size follows that of the
 * bytes. A schema's own ranges and lengths are left to a strict `accept`, since what rules write may lie outside them.
 */
export interface Codec<Value = unknown> {
  /** The value must be in normal form, as `accept` gives it. */
  write(writer: BitWriter, value: Value, references?: References): void;
  read(reader: BitReader, references?: References): Value;
}

interface Part {
  write(writer: BitWriter, value: never, references: References | undefined): void;
  read(reader: BitReader, references: References | undefined, depth: number): unknown;
}

/** By step, with 0 for exact. */
const parts = /* @__PURE__ */ new Map<number, WeakMap<Schema, Part>>();

/** It is exact, unless given a `step` to which to round every `number` and `float32` but a map's keys. */
export function codecOf<Value>(schema: Schema<Value, unknown>, step = 0): Codec<Value> {
  const part = partOf(schema, step);
  return {
    write: (writer, value, references) => part.write(writer, value as never, references),
    read: (reader, references) => part.read(reader, references, 0) as Value,
  };
}

function partOf(schema: Schema, step: number): Part {
  if (!parts.has(step)) parts.set(step, new WeakMap());
  const known = parts.get(step)!;
  if (!known.has(schema)) known.set(schema, compose(schema, step));
  return known.get(schema)!;
}

const LEAVES: Readonly<Record<string, Part>> = {
  boolean: { write: (writer, value) => writer.bool(value), read: (reader) => reader.bool() },
  number: { write: (writer, value) => writer.number(value), read: (reader) => reader.number() },
  float32: { write: (writer, value) => writer.number(value), read: (reader) => Math.fround(reader.number()) },
  string: { write: (writer, value) => writer.string(value), read: (reader) => reader.string() },
  integer: {
    write: (writer, value) => writer.int(value, 2),
    read(reader) {
      const value = reader.int(2);
      return (value | 0) === value ? value : malformed('An integer is too large.');
    },
  },
  entity: {
    write(writer, value: Entity | null, references) {
      const id = value === null ? undefined : references?.idOf(value);
      writer.bool(id !== undefined);
      if (id === undefined) return;
      writer.uint(id % MAX_ENTITIES, 7);
      writer.uint(Math.floor(id / MAX_ENTITIES), 3);
    },
    read(reader, references) {
      if (!reader.bool()) return null;
      const id = reader.below(MAX_ENTITIES, 7) + reader.below(2 ** 31, 3) * MAX_ENTITIES;
      return references?.entityOf(id) ?? null;
    },
  },
};

function compose(schema: Schema, step: number): Part {
  const inner = (part: Schema): Part => partOf(part, step);
  if (step > 0 && (schema.kind === 'number' || schema.kind === 'float32')) return roundedPart(step);
  if (schema instanceof StructSchema) return structPart(schema, 0, step);
  if (schema instanceof EnumSchema) return choicePart((schema as EnumSchema).choices);
  if (schema instanceof AssetSchema) return assetPart(schema);
  if (schema instanceof ListSchema) return listPart(inner(schema.item));
  if (schema instanceof MapSchema) return mapPart(partOf(schema.key, 0), inner(schema.item));
  if (schema instanceof BlobSchema) return blobPart(schema);
  if (schema instanceof OptionalSchema) return optionalPart(inner(schema.present));
  if (schema instanceof UnionSchema) return unionPart(schema, step);
  if (!(schema instanceof RecursiveSchema)) return LEAVES[schema.kind] ?? jsonPart(schema);
  // Looked up at each use, since its body leads back here.
  return {
    write: (writer, value, references) => inner(schema.body).write(writer, value, references),
    read: (reader, references, depth) => inner(schema.body).read(reader, references, depth),
  };
}

function roundedPart(step: number): Part {
  return {
    write: (writer, value) => writer.int(stepsIn(value, step), 4),
    read: (reader) => reader.int(4) * step,
  };
}

/** For a schema that says nothing of its insides, such as a material's parameters. */
function jsonPart(schema: Schema): Part {
  return {
    write: (writer, value) => writer.string(JSON.stringify(schema.encode(value))),
    read(reader) {
      const text = reader.string();
      try {
        return schema.accept(JSON.parse(text), new Intake(schema.kind, { encoded: true }));
      } catch {
        return malformed('A value does not fit its schema.');
      }
    },
  };
}

function deeper(depth: number): number {
  return depth < MAX_DEPTH ? depth + 1 : malformed('A value is nested too deep.');
}

/** Each item is made to take a bit at least, so that a few bytes can't ask for a long list of empty structs. */
function writeItem(writer: BitWriter, item: Part, value: never, references: References | undefined): void {
  const start = writer.length;
  item.write(writer, value, references);
  if (writer.length === start) writer.bool(false);
}

function readItem(reader: BitReader, item: Part, references: References | undefined, depth: number): unknown {
  const start = reader.position;
  const value = item.read(reader, references, deeper(depth));
  if (reader.position === start) reader.bool();
  return value;
}

function structPart({ names: all, fields }: StructSchema, first: number, step: number): Part {
  const names = all.slice(first);
  const each = names.map((name) => partOf(fields[name]!, step));
  return {
    write(writer, value: Bag, references) {
      for (let i = 0; i < names.length; i++) each[i]!.write(writer, value[names[i]!] as never, references);
    },
    read(reader, references, depth) {
      const value: Bag = {};
      for (let i = 0; i < names.length; i++)
        value[names[i]!] = each[i]!.read(reader, references, deeper(depth));
      return value;
    },
  };
}

function choicePart(choices: readonly unknown[]): Part {
  const width = bitsFor(choices.length);
  return {
    write: (writer, value) => writer.bits(choices.indexOf(value), width),
    read: (reader) => choices[reader.bits(width)] ?? malformed('No such choice.'),
  };
}

function assetPart({ assetKind }: AssetSchema): Part {
  return {
    write: (writer, value, references) => writer.uint(references?.assets?.numberOf(value) ?? 0, 3),
    read(reader, references) {
      const number = reader.uint(3);
      const asset = references?.assets?.assetAt(number) ?? null;
      return asset === null || asset.kind === assetKind ? asset : malformed('An asset is of the wrong kind.');
    },
  };
}

function listPart(item: Part): Part {
  return {
    write(writer, items: never[], references) {
      writer.uint(items.length, 1);
      for (const value of items) writeItem(writer, item, value, references);
    },
    read(reader, references, depth) {
      const items: unknown[] = [];
      for (let left = reader.uint(1); left > 0; left--) items.push(readItem(reader, item, references, depth));
      return items;
    },
  };
}

/** Keys that name unknown entities all read as null, and so become one. */
function mapPart(key: Part, item: Part): Part {
  return {
    write(writer, items: Map<never, never>, references) {
      writer.uint(items.size, 1);
      for (const [name, value] of items) {
        writeItem(writer, key, name, references);
        item.write(writer, value, references);
      }
    },
    read(reader, references, depth) {
      const items = new Map<unknown, unknown>();
      for (let left = reader.uint(1); left > 0; left--)
        items.set(readItem(reader, key, references, depth), item.read(reader, references, deeper(depth)));
      return items;
    },
  };
}

function blobPart({ array, initial }: BlobSchema): Part {
  return {
    write(writer, value: Uint8Array) {
      writer.uint(value.length, 3);
      writer.bytes(new Uint8Array(value.buffer, value.byteOffset, value.byteLength));
    },
    read(reader) {
      const bytes = reader.bytes(reader.uint(3) * initial.BYTES_PER_ELEMENT);
      return new array(bytes.buffer as never);
    },
  };
}

function optionalPart(present: Part): Part {
  return {
    write(writer, value, references) {
      writer.bool(value !== null);
      if (value !== null) present.write(writer, value, references);
    },
    read: (reader, references, depth) => (reader.bool() ? present.read(reader, references, depth) : null),
  };
}

function unionPart({ variants }: UnionSchema, step: number): Part {
  const kinds = choicePart([...variants.keys()]);
  const bodies = new Map(Array.from(variants, ([kind, body]) => [kind, structPart(body, 1, step)]));
  return {
    write(writer, value: Bag, references) {
      kinds.write(writer, value.kind as never, references);
      bodies.get(value.kind)!.write(writer, value as never, references);
    },
    read(reader, references, depth) {
      const kind = kinds.read(reader, references, depth);
      return { kind, ...(bodies.get(kind)!.read(reader, references, depth) as Bag) };
    },
  };
}
