import { fail } from '../errors/index.ts';
import type { Hasher } from './hasher.ts';
import { Intake } from './intake.ts';
import { oneOf, type EnumSchema } from './scalars.ts';
import { Schema, type Fields, type Inits, type Json, type Values } from './schema.ts';
import { StructSchema, type Bag } from './struct.ts';

export class OptionalSchema<Value = unknown, Init = Value> extends Schema<Value | null, Init | null> {
  readonly kind = 'optional';
  readonly present: Schema<Value, Init>;
  readonly initial: Value | null;

  constructor(present: Schema<Value, Init>, initial: Init | null) {
    super();
    this.present = present;
    this.initial = this.accept(initial, new Intake('The default of optional()'));
  }

  accept(input: unknown, intake: Intake): Value | null {
    return input === null ? null : this.present.accept(input, intake);
  }

  hash(value: Value | null, hasher: Hasher): void {
    hasher.number(value === null ? 0 : 1);
    if (value !== null) this.present.hash(value, hasher);
  }

  encode(value: Value | null): Json {
    return value === null ? null : this.present.encode(value);
  }
}

type Variants = { readonly [kind: string]: Fields };
type UnionValue<V extends Variants> = { [K in keyof V]: { readonly kind: K } & Values<V[K]> }[keyof V];
type UnionInit<V extends Variants> = {
  [K in keyof V]: { readonly kind: K } & ([keyof V[K]] extends [never] ? {} : Inits<V[K]>);
}[keyof V];

export class UnionSchema<V extends Variants = Variants> extends Schema<UnionValue<V>, UnionInit<V>> {
  readonly kind = 'union';
  /** Each variant is a struct whose first field is `kind`. */
  readonly variants = new Map<unknown, StructSchema>();
  readonly initial: unknown;
  readonly #kinds: EnumSchema;

  constructor(variants: V, initial: UnionInit<V> | undefined) {
    super();
    this.#kinds = oneOf(Object.keys(variants));
    for (const [kind, fields] of Object.entries(variants)) {
      if ('kind' in fields)
        fail('schema-invalid', `The variant "${kind}" has a field named "kind".`, 'Rename it.');
      this.variants.set(kind, new StructSchema({ kind: this.#kinds, ...fields }));
    }
    this.initial = initial
      ? this.accept(initial, new Intake('The default of union()'))
      : { kind: this.#kinds.initial };
  }

  accept(input: unknown, intake: Intake): UnionValue<V> {
    if (typeof input !== 'object' || input === null) return intake.expected('an object with a "kind"', input);
    const kind = intake.part('kind', this.#kinds, (input as Bag).kind);
    // An intake that collects mistakes comes back from a wrong kind.
    return this.variants.get(kind)?.accept(input, intake) as UnionValue<V>;
  }

  hash(value: UnionValue<V>, hasher: Hasher): void {
    this.variants.get(value.kind)!.hash(value, hasher);
  }

  encode(value: UnionValue<V>): Json {
    return this.variants.get(value.kind)!.encode(value);
  }
}

declare const selfBrand: unique symbol;
/** Stands for the whole type inside a recursive one. */
export interface SelfReference {
  readonly [selfBrand]: true;
}

/** `Part` with each `Self` replaced by `Whole`, lazily. */
export type Unfold<Part, Whole> = Part extends SelfReference
  ? Unfold<Whole, Whole>
  : Part extends number | string | boolean | null | undefined | ArrayBufferView
    ? Part
    : Part extends Map<infer Key, infer Item>
      ? Map<Key, Unfold<Item, Whole>>
      : Part extends ReadonlyMap<infer Key, infer Item>
        ? ReadonlyMap<Key, Unfold<Item, Whole>>
        : Part extends readonly [infer Key, infer Item]
          ? readonly [Key, Unfold<Item, Whole>]
          : Part extends (infer Item)[]
            ? Unfold<Item, Whole>[]
            : Part extends readonly (infer Item)[]
              ? readonly Unfold<Item, Whole>[]
              : { [K in keyof Part]: Unfold<Part[K], Whole> };

export class RecursiveSchema<Value = unknown, Init = Value> extends Schema<Value, Init> {
  readonly kind = 'recursive';
  readonly body: Schema;
  readonly initial: unknown;

  constructor(describe: (self: Schema<SelfReference>) => Schema) {
    super();
    this.body = describe(this as Schema as Schema<SelfReference>);
    this.initial = this.body.initial;
    // Refuses, here and now, a default that never ends.
    this.accept(this.initial, new Intake('The default of recursive()'));
  }

  accept(input: unknown, intake: Intake): Value {
    return this.body.accept(input, intake) as Value;
  }

  hash(value: Value, hasher: Hasher): void {
    this.body.hash(value, hasher);
  }

  encode(value: Value): Json {
    return this.body.encode(value);
  }
}

/** A field that holds a value or null. It starts as null, unless `initial` is given. */
export function optional<Value, Init>(
  present: Schema<Value, Init>,
  initial: NoInfer<Init> | null = null,
): OptionalSchema<Value, Init> {
  return new OptionalSchema(present, initial);
}

/** One of several structs, told apart by `kind`; the first unless `initial` says otherwise. */
export function union<V extends Variants>(variants: V, initial?: UnionInit<NoInfer<V>>): UnionSchema<V> {
  return new UnionSchema(variants, initial);
}

/** A type that contains itself, such as a tree: `recursive((node) => struct({ children: list(node) }))`. */
export function recursive<Value, Init>(
  describe: (self: Schema<SelfReference>) => Schema<Value, Init>,
): RecursiveSchema<Unfold<Value, Value>, Unfold<Init, Init>> {
  return new RecursiveSchema(describe);
}
