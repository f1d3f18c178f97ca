import { suggest } from '../../../core/errors/index.ts';
import { describeValue, type Path } from '../../../core/schema/index.ts';
import { JsonDocument } from '../../../runtime/config/index.ts';

export const MAX_NESTING = 64;
/** Keeps sums and products of coordinates finite and exact enough. */
const MAX_MAGNITUDE = 2 ** 32;

export interface SourceFile {
  /** Relative to the project. */
  readonly path: string;
  /** `holder` is the object that has, or lacks, the field at `at`. */
  reject(at: Path, holder: object, code: string, problem: string, remedy: string): never;
}

export const RESAVE = 'Open the file in its editor, and save it again.';

/**
 * An object of an editor's file. Getters check the type, take numbers and flags from text as XML has them, and
 * require the field unless they are given a default. `null` counts as absent.
 */
export class Fields {
  readonly file: SourceFile;
  readonly #values: Readonly<Record<string, unknown>>;
  readonly #at: Path;

  constructor(file: SourceFile, value: unknown, at: Path = [], holder: object = {}) {
    if (typeof value !== 'object' || value === null)
      file.reject(at, holder, 'map-invalid', `expected an object, found ${describeValue(value)}.`, RESAVE);
    if (at.length > MAX_NESTING)
      file.reject(at.slice(0, 4), value, 'value-too-deep', `nested over ${MAX_NESTING} deep.`, 'Flatten it.');
    this.file = file;
    this.#values = value as Record<string, unknown>;
    this.#at = at;
  }

  keys(): string[] {
    return Object.keys(this.#values);
  }

  raw(key: string): unknown {
    return Object.hasOwn(this.#values, key) ? (this.#values[key] ?? undefined) : undefined;
  }

  has(key: string): boolean {
    return this.raw(key) !== undefined;
  }

  text(key: string, initial?: string): string {
    const value = this.raw(key) ?? initial;
    return typeof value === 'string' ? value : this.expected(key, 'text');
  }

  /** Any finite number. */
  quantity(key: string, initial?: number): number {
    const raw = this.raw(key) ?? initial;
    const value = typeof raw === 'string' && raw.trim() !== '' ? Number(raw) : raw;
    return typeof value === 'number' && Number.isFinite(value) ? value : this.expected(key, 'a number');
  }

  number(key: string, initial?: number): number {
    const value = this.quantity(key, initial);
    return Math.abs(value) < MAX_MAGNITUDE ? value : this.expected(key, 'a number within ±2³²');
  }

  integer(key: string, initial?: number, min = 0): number {
    const value = this.number(key, initial);
    return Number.isInteger(value) && value >= min ? value : this.expected(key, `a whole number from ${min}`);
  }

  flag(key: string, initial = false): boolean {
    const value = this.raw(key) ?? initial;
    if (value === true || value === 1 || value === '1' || value === 'true') return true;
    if (value === false || value === 0 || value === '0' || value === 'false') return false;
    return this.expected(key, 'true or false');
  }

  /** The first name is the default. */
  choice<const Name extends string>(key: string, names: readonly Name[]): Name {
    const value = this.text(key, '') || names[0]!;
    const known = names.find((name) => name === value);
    return known ?? this.reject(key, `${describeValue(value)} is unknown.`, suggest(value, names));
  }

  /** The editors write `#aarrggbb` or `#rrggbb`. This gives `#rrggbbaa`. */
  color(key: string): string | undefined {
    const text = this.text(key, '');
    if (text === '') return undefined;
    const [, alpha = 'ff', rgb] =
      /^#?([\da-f]{2})?([\da-f]{6})$/i.exec(text) ?? this.expected(key, 'a colour');
    return `#${rgb}${alpha}`.toLowerCase();
  }

  /** An object or a list. One that is absent has no fields. */
  child(key: string): Fields {
    const step = Array.isArray(this.#values) ? Number(key) : key;
    return new Fields(this.file, this.raw(key) ?? {}, [...this.#at, step], this.#values);
  }

  /** The items of a list, each read from the list by its key. */
  each<Item>(key: string, read: (list: Fields, key: string) => Item): Item[] {
    if (!this.has(key)) return [];
    if (!Array.isArray(this.raw(key))) this.expected(key, 'a list');
    const list = this.child(key);
    return list.keys().map((index) => read(list, index));
  }

  children(key: string): Fields[] {
    return this.each(key, (list, index) => list.child(index));
  }

  expected(key: string, what: string): never {
    const found = this.has(key) ? describeValue(this.raw(key)) : 'nothing';
    return this.reject(key, `expected ${what}, found ${found}.`);
  }

  reject(key: string, problem: string, remedy = RESAVE, code = 'map-invalid'): never {
    const step = Array.isArray(this.#values) ? Number(key) : key;
    return this.file.reject([...this.#at, step], this.#values, code, problem, remedy);
  }
}

export function parseJsonFields(path: string, bytes: Uint8Array): Fields {
  const document = (): JsonDocument => new JsonDocument(path, bytes);
  const file: SourceFile = {
    path,
    reject: (at, _holder, code, problem, remedy) => document().reject(at, code, problem, remedy),
  };
  let value: unknown;
  try {
    // A document keeps a node for each of millions of cells, so it is left for edited or faulty files.
    value = JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes));
  } catch {
    value = document().value;
  }
  return new Fields(file, value);
}
