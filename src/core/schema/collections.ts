import { isPlainObject } from './bags.ts';
import type { Hasher } from './hasher.ts';
import { describeValue, Intake } from './intake.ts';
import { acceptNumber, encodeNumber } from './numbers.ts';
import { checkLength, type LengthOptions } from './scalars.ts';
import { Schema, type Json, type ReadonlyNumbers } from './schema.ts';

export class ListSchema<Item = unknown, Init = Item> extends Schema<Item[], readonly Init[]> {
  readonly kind = 'list';
  readonly item: Schema<Item, Init>;
  readonly initial: readonly Item[];
  readonly options: LengthOptions;

  constructor(item: Schema<Item, Init>, initial: readonly Init[], options: LengthOptions) {
    super();
    this.item = item;
    this.options = options;
    this.initial = this.accept(initial, new Intake('The default of list()'));
  }

  accept(input: unknown, intake: Intake): Item[] {
    if (!Array.isArray(input)) return intake.expected('a list', input);
    checkLength(input.length, this.options, intake);
    const target: unknown[] = [...input];
    // Long lists are mostly grids of numbers, which are worth checking without a call for each.
    const floats = this.item.kind === 'number' && !intake.strict;
    const integers = this.item.kind === 'integer' && !intake.strict;
    for (let i = 0; i < target.length; i++) {
      const item = target[i];
      if (typeof item === 'number' && (floats || (integers && Object.is(item | 0, item)))) continue;
      target[i] = intake.part(i, this.item, item);
    }
    return intake.made(target) as Item[];
  }

  hash(value: Item[], hasher: Hasher): void {
    hasher.number(value.length);
    for (const item of value) this.item.hash(item, hasher);
  }

  encode(value: Item[]): Json {
    return value.map((item) => this.item.encode(item));
  }
}

type MapKey = string | number | boolean | null;
type MapInit<Key, Init> =
  | ReadonlyMap<Key, Init>
  | readonly (readonly [Key, Init])[]
  | ([Key] extends [string] ? { readonly [Name in Key]?: Init } : never);

export class MapSchema<Key extends MapKey = MapKey, Item = unknown, Init = Item> extends Schema<
  Map<Key, Item>,
  MapInit<Key, Init>
> {
  readonly kind = 'map';
  readonly key: Schema<Key>;
  readonly item: Schema<Item, Init>;
  readonly initial: ReadonlyMap<Key, Item>;
  readonly options: LengthOptions;

  constructor(
    key: Schema<Key>,
    item: Schema<Item, Init>,
    initial: MapInit<Key, Init>,
    options: LengthOptions,
  ) {
    super();
    this.key = key;
    this.item = item;
    this.options = options;
    this.initial = this.accept(initial, new Intake('The default of map()'));
  }

  /** Whether its keys are names, so that a file can write it as a plain object. */
  get takesObject(): boolean {
    return this.key.kind === 'string' || this.key.kind === 'enum';
  }

  accept(input: unknown, intake: Intake): Map<Key, Item> {
    if (this.takesObject && isPlainObject(input)) input = Object.entries(input);
    if (!(input instanceof Map) && !Array.isArray(input))
      return intake.expected(`${this.takesObject ? 'an object, ' : ''}a Map or a list of pairs`, input);
    checkLength(input instanceof Map ? input.size : input.length, this.options, intake);
    const target = new Map<Key, Item>();
    for (const pair of input as Iterable<unknown>) {
      if (!Array.isArray(pair) || pair.length !== 2) return intake.expected('a [key, value] pair', pair);
      const key = intake.part('key', this.key, pair[0]);
      if (target.has(key)) {
        intake.reject(`the key ${describeValue(key)} is given twice.`, 'Give each key once.');
      }
      target.set(key, intake.part(typeof key === 'number' ? key : String(key), this.item, pair[1]));
    }
    return intake.made(target);
  }

  hash(value: Map<Key, Item>, hasher: Hasher): void {
    hasher.number(value.size);
    for (const [key, item] of value) {
      this.key.hash(key, hasher);
      this.item.hash(item, hasher);
    }
  }

  encode(value: Map<Key, Item>): Json {
    return Array.from(value, ([key, item]) => [this.key.encode(key), this.item.encode(item)]);
  }
}

export type BlobArray =
  | Uint8Array
  | Int8Array
  | Uint16Array
  | Int16Array
  | Uint32Array
  | Int32Array
  | Float32Array
  | Float64Array;

/** A typed array's constructor, such as `Uint8Array`. */
export interface BlobType<Instance> {
  new (source: ArrayLike<number>): Instance;
  new (length: number): Instance;
  readonly prototype: Instance;
  readonly name: string;
}

export class BlobSchema<A extends BlobArray = BlobArray> extends Schema<
  A,
  ReadonlyNumbers<A> | readonly number[]
> {
  readonly kind = 'blob';
  readonly array: BlobType<A>;
  readonly initial: A;
  readonly options: LengthOptions;

  constructor(array: BlobType<A>, length: number, options: LengthOptions) {
    super();
    this.array = array;
    this.options = options;
    this.initial = new array(length);
  }

  accept(input: unknown, intake: Intake): A {
    const typed = input instanceof this.array;
    if (!typed && !Array.isArray(input)) return intake.expected(`a ${this.array.name}`, input);
    const source = input as A;
    checkLength(source.length, this.options, intake);
    const numbers = typed ? source : Array.from(source, (item) => acceptNumber(item, intake));
    const copy = new this.array(numbers);
    if (intake.strict && !copy.every((item: number) => Number.isFinite(item))) {
      intake.reject('holds a number that is not finite.', 'Give finite numbers.');
    }
    return intake.made(copy);
  }

  hash(value: A, hasher: Hasher): void {
    hasher.number(value.length);
    hasher.numbers(value, 0, value.length);
  }

  encode(value: A): Json {
    return Array.from(value, encodeNumber);
  }
}

/**
 * A field that holds an ordinary array, which is frozen when it is read. Each system that writes it copies it, so
 * keep bulk data in a `blob`.
 */
export function list<Item, Init>(
  item: Schema<Item, Init>,
  initial: readonly NoInfer<Init>[] = [],
  options: LengthOptions = {},
): ListSchema<Item, Init> {
  return new ListSchema(item, initial, options);
}

/** An ordinary `Map`. Its order of insertion is part of the state. One whose keys are names also takes an object. */
export function map<Key extends MapKey, Item, Init>(
  key: Schema<Key>,
  item: Schema<Item, Init>,
  initial: MapInit<NoInfer<Key>, NoInfer<Init>> = [],
  options: LengthOptions = {},
): MapSchema<Key, Item, Init> {
  return new MapSchema(key, item, initial, options);
}

/** A typed array for bulk data such as a grid, at first `length` zeros. Assign another to resize it. */
export function blob<A extends BlobArray>(
  array: BlobType<A>,
  length = 0,
  options: LengthOptions = {},
): BlobSchema<A> {
  return new BlobSchema(array, length, options);
}
