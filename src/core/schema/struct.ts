import { fail } from '../errors/index.ts';
import type { Hasher } from './hasher.ts';
import type { Intake } from './intake.ts';
import { Schema, type Fields, type Inits, type Json, type Values } from './schema.ts';

export type Bag = Record<string, unknown>;

export class StructSchema<F extends Fields = Fields, Init = Inits<F>> extends Schema<Values<F>, Init> {
  /** `struct`, or what its fields mean together, such as `vec2`. */
  readonly kind: string;
  readonly initial = {};
  readonly fields: F;
  readonly names: readonly string[];
  readonly #schemas: readonly Schema[];

  constructor(fields: F, kind = 'struct') {
    super();
    this.kind = kind;
    this.fields = fields;
    this.names = Object.keys(fields);
    this.#schemas = Object.values(fields);
    for (const name of this.names) checkField(name, fields[name]);
  }

  /** Turns a shorthand for the whole struct into its fields. */
  expand(input: unknown, intake: Intake): Bag {
    if (typeof input === 'object' && input !== null && !Array.isArray(input)) return input as Bag;
    return intake.expected(`an object with ${this.names.join(', ') || 'no fields'}`, input);
  }

  accept(input: unknown, intake: Intake): Values<F> {
    const source = this.expand(input, intake);
    // An accessor's fields are on its prototype, beside members of its own that are no fields.
    if (!('$copy' in source)) for (const name in source) this.checkKnown(name, intake);
    const target: Bag = {};
    for (let i = 0; i < this.names.length; i++) {
      const name = this.names[i]!;
      const schema = this.#schemas[i]!;
      const given = source[name];
      target[name] = intake.part(name, schema, given === undefined ? schema.initial : given);
    }
    return intake.made(target) as Values<F>;
  }

  checkKnown(name: string, intake: Intake): void {
    if (Object.hasOwn(this.fields, name) || intake.outdated) return;
    if (name.startsWith('$')) {
      intake.reject('spreading an accessor copies none of its fields.', 'Spread copy(accessor) instead.');
    }
    intake.strayField(name, this.names);
  }

  hash(value: Values<F>, hasher: Hasher): void {
    for (let i = 0; i < this.names.length; i++) this.#schemas[i]!.hash(value[this.names[i]!], hasher);
  }

  encode(value: Values<F>): { [name: string]: Json } {
    return Object.fromEntries(this.names.map((name, i) => [name, this.#schemas[i]!.encode(value[name])]));
  }
}

function checkField(name: string, schema: unknown): void {
  if (!(schema instanceof Schema)) {
    fail(
      'schema-invalid',
      `The field "${name}" has no schema.`,
      `Declare it with a call, as in ${name}: number(0).`,
    );
  }
  if (name.startsWith('$') || name in Object.prototype || name === 'toJSON') {
    fail('schema-invalid', `"${name}" can't be the name of a field.`, 'Choose another.');
  }
}

/** A field made of named fields. A spawn may give only some of them, and the rest take their defaults. */
export function struct<F extends Fields>(fields: F): StructSchema<F> {
  return new StructSchema(fields);
}

/** A table's keys with their own types, which `Object.keys` loses: `oneOf(keysOf(CARDS))`. */
export function keysOf<Table extends object>(table: Table): `${Exclude<keyof Table, symbol>}`[] {
  return Object.keys(table) as `${Exclude<keyof Table, symbol>}`[];
}

/** Fields of one schema, one for each name: `record(['hot', 'cold'], number())`, for a struct, a component or a command. */
export function record<const Name extends string, S extends Fields[string]>(
  names: readonly Name[],
  schema: S,
): Record<Name, S> {
  return Object.fromEntries(names.map((name) => [name, schema])) as Record<Name, S>;
}
