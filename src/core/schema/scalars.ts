import { fail, suggest } from '../errors/index.ts';
import type { Hasher } from './hasher.ts';
import { describeValue, Intake } from './intake.ts';
import { ScalarSchema, Schema, type Json, type NumberArrayType, type SchemaOptions } from './schema.ts';

export class BooleanSchema extends ScalarSchema<boolean, boolean, Uint8Array> {
  readonly kind = 'boolean';
  readonly array: NumberArrayType<Uint8Array> = Uint8Array;
  readonly initial: boolean;
  readonly options: SchemaOptions;

  constructor(initial: boolean, options: SchemaOptions) {
    super();
    this.initial = this.accept(initial, new Intake('The default of boolean()'));
    this.options = options;
  }

  accept(input: unknown, intake: Intake): boolean {
    return typeof input === 'boolean' ? input : intake.expected('true or false', input);
  }

  encode(value: boolean): Json {
    return value;
  }

  toColumn(value: boolean): number {
    return value ? 1 : 0;
  }

  fromColumn(stored: number): boolean {
    return stored !== 0;
  }
}

const MAX_CHOICES = 256;

/** A column holds the choice's position in `choices`. */
export class EnumSchema<Choice extends string = string> extends ScalarSchema<Choice, Choice, Uint8Array> {
  readonly kind = 'enum';
  readonly array: NumberArrayType<Uint8Array> = Uint8Array;
  readonly choices: readonly Choice[];
  readonly initial: Choice;
  readonly options: SchemaOptions;

  constructor(choices: readonly Choice[], initial: Choice | undefined, options: SchemaOptions) {
    super();
    if (!choices.length || choices.length > MAX_CHOICES || new Set(choices).size < choices.length) {
      fail(
        'schema-invalid',
        `oneOf() takes 1 to ${MAX_CHOICES} different names.`,
        'Give a list, or keysOf(table).',
      );
    }
    this.choices = [...choices];
    this.initial = this.accept(initial ?? choices[0], new Intake('The default of oneOf()'));
    this.options = options;
  }

  accept(input: unknown, intake: Intake): Choice {
    const choice = input as Choice;
    if (this.choices.includes(choice)) return choice;
    const remedy = suggest(typeof input === 'string' ? input : describeValue(input), this.choices);
    return intake.reject(`${describeValue(input)} is not a choice.`, remedy);
  }

  encode(value: Choice): Json {
    return value;
  }

  toColumn(value: Choice): number {
    return this.choices.indexOf(value);
  }

  fromColumn(stored: number): Choice {
    return this.choices[stored]!;
  }
}

declare const entityBrand: unique symbol;
/** A handle to an entity, good in its own world and that world's snapshots and forks. */
export type Entity = number & { readonly [entityBrand]: true };

/** For a field that refers to an entity. */
export interface EntityOptions extends SchemaOptions {
  /** When the entity goes, the field becomes null, and a list or map drops the item, by the end of that system. */
  readonly cleared?: boolean;
}

/** A column holds the handle, and 0 for none. */
export class EntitySchema extends ScalarSchema<Entity | null, Entity | null, Float64Array> {
  readonly kind = 'entity';
  readonly array: NumberArrayType<Float64Array> = Float64Array;
  readonly initial = null;
  readonly options: EntityOptions;

  constructor(options: EntityOptions) {
    super();
    this.options = options;
  }

  accept(input: unknown, intake: Intake): Entity | null {
    if (input === null) return null;
    if (Number.isSafeInteger(input) && (input as number) > 0) return intake.entity(input as number) as Entity;
    if (typeof input === 'string') return intake.entityById(input) as Entity | null;
    return intake.expected('an entity or null', input);
  }

  encode(value: Entity | null): Json {
    return value;
  }

  toColumn(value: Entity | null): number {
    return value ?? 0;
  }

  fromColumn(stored: number): Entity | null {
    return stored === 0 ? null : (stored as Entity);
  }
}

/** For a field that has a length. */
export interface LengthOptions extends SchemaOptions {
  /** Holds for values that enter from outside: commands, start values and files. */
  readonly maxLength?: number;
}

export function checkLength(length: number, { maxLength = Infinity }: LengthOptions, intake: Intake): void {
  if (intake.strict && length > maxLength) {
    intake.reject(`a length of ${length} is too long.`, `Give at most ${maxLength}.`, 'value-out-of-range');
  }
}

export class StringSchema extends Schema<string> {
  readonly kind = 'string';
  readonly initial: string;
  readonly options: LengthOptions;

  constructor(initial: string, options: LengthOptions) {
    super();
    this.options = options;
    this.initial = this.accept(initial, new Intake('The default of string()', { strict: true }));
  }

  accept(input: unknown, intake: Intake): string {
    if (typeof input !== 'string') return intake.expected('a string', input);
    checkLength(input.length, this.options, intake);
    return input;
  }

  hash(value: string, hasher: Hasher): void {
    hasher.string(value);
  }

  encode(value: string): Json {
    return value;
  }
}

/** A field that is true or false, by default false. */
export function boolean(initial = false, options: SchemaOptions = {}): BooleanSchema {
  return new BooleanSchema(initial, options);
}

/** One of a fixed list of names; the first unless `initial` says otherwise. */
export function oneOf<const Choice extends string>(
  choices: readonly Choice[],
  initial?: NoInfer<Choice>,
  options: SchemaOptions = {},
): EnumSchema<Choice> {
  return new EnumSchema(choices, initial, options);
}

/** A reference to an entity, or null. Unless it is `cleared`, it outlives that entity: ask `isAlive`. */
export function entity(options: EntityOptions = {}): EntitySchema {
  return new EntitySchema(options);
}

/** A field that holds text, by default none. */
export function string(initial = '', options: LengthOptions = {}): StringSchema {
  return new StringSchema(initial, options);
}
