import { Intake } from './intake.ts';
import {
  ScalarSchema,
  type Json,
  type NumberArray,
  type NumberArrayType,
  type SchemaOptions,
} from './schema.ts';

/** For a field of numbers. */
export interface NumberOptions extends SchemaOptions {
  /** The range holds for values that enter from outside: commands, start values and files. What rules write isn't clamped. */
  readonly min?: number;
  readonly max?: number;
  /** Such as `m/s`, for the editor to show beside the value. */
  readonly unit?: string;
}

export class NumberSchema<Column extends NumberArray = NumberArray> extends ScalarSchema<
  number,
  number,
  Column
> {
  readonly kind: 'number' | 'float32' | 'integer';
  readonly array: NumberArrayType<Column>;
  readonly initial: number;
  readonly options: NumberOptions;

  constructor(
    kind: NumberSchema['kind'],
    array: NumberArrayType<Column>,
    initial: number,
    options: NumberOptions,
  ) {
    super();
    this.kind = kind;
    this.array = array;
    this.options = options;
    const intake = new Intake(`The default of ${kind}()`);
    this.initial = this.accept(initial, intake);
    this.#checkRange(initial, intake);
  }

  accept(input: unknown, intake: Intake): number {
    const value = acceptNumber(input, intake);
    if (intake.strict) {
      if (!Number.isFinite(value)) intake.expected('a finite number', value);
      this.#checkRange(value, intake);
    }
    if (this.kind === 'number') return value;
    if (this.kind === 'float32') return Math.fround(value);
    if ((value | 0) !== value) {
      intake.reject(`${value} is not a 32-bit integer.`, 'Round it, or declare the field with number().');
    }
    return value | 0;
  }

  #checkRange(value: number, intake: Intake): void {
    const { min = -Infinity, max = Infinity } = this.options;
    if (value < min) intake.reject(`${value} is too small.`, `Give at least ${min}.`, 'value-out-of-range');
    if (value > max) intake.reject(`${value} is too large.`, `Give at most ${max}.`, 'value-out-of-range');
  }

  encode(value: number): Json {
    return encodeNumber(value);
  }

  toColumn(value: number): number {
    return value;
  }

  fromColumn(stored: number): number {
    return stored;
  }
}

export function encodeNumber(value: number): Json {
  if (Object.is(value, -0)) return '-0';
  return Number.isFinite(value) ? value : String(value);
}

export function acceptNumber(input: unknown, intake: Intake): number {
  if (typeof input === 'number') return input;
  if (intake.encoded && typeof input === 'string' && /^(-0|NaN|-?Infinity)$/.test(input))
    return Number(input);
  return intake.expected('a number', input);
}

/** A field that holds a 64-bit float, as JavaScript's own. By default it is 0. */
export function number(initial = 0, options: NumberOptions = {}): NumberSchema<Float64Array> {
  return new NumberSchema<Float64Array>('number', Float64Array, initial, options);
}

/** Half the memory of `number`, rounded to about seven digits on every write. */
export function float32(initial = 0, options: NumberOptions = {}): NumberSchema<Float32Array> {
  return new NumberSchema<Float32Array>('float32', Float32Array, initial, options);
}

/**
 * A field that holds a signed 32-bit integer, by default 0. Development refuses a fraction, and a shipping build
 * cuts it off.
 */
export function integer(initial = 0, options: NumberOptions = {}): NumberSchema<Int32Array> {
  return new NumberSchema<Int32Array>('integer', Int32Array, initial, options);
}
