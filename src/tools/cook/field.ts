import { describeValue, type Path } from '../../core/schema/index.ts';
import type { JsonDocument } from '../../runtime/config/index.ts';

export const EXPORT_AGAIN = 'Export the file again.';
const LARGEST = 2 ** 31 - 1;

export interface FieldSource {
  readonly document: JsonDocument;
  /** Of its errors. */
  readonly code: string;
  /** Its exporters write some numbers in quotes. */
  readonly quotesNumbers?: boolean;
}

/**
 * A place in another tool's JSON, which may hold nothing. Reading it checks its type, and errors point at it.
 * Unlike a schema, it passes over fields that aren't asked for.
 */
export class Field {
  readonly value: unknown;
  readonly #source: FieldSource;
  readonly #path: Path;
  #items: Field[] | undefined;

  constructor(source: FieldSource, value: unknown = source.document.value, path: Path = []) {
    this.#source = source;
    this.value = value;
    this.#path = path;
  }

  get exists(): boolean {
    return this.value !== null;
  }

  /** Its position in the array that holds it. */
  get index(): number {
    return this.#path.at(-1) as number;
  }

  get name(): string {
    return this.get('name').text('').normalize('NFC');
  }

  get(key: string): Field {
    return new Field(this.#source, this.#object()[key] ?? null, [...this.#path, key]);
  }

  extension(name: string): Field {
    return this.get('extensions').get(name);
  }

  keys(): string[] {
    return Object.keys(this.#object());
  }

  /** In the order written. */
  entries(): [string, Field][] {
    const keys = this.keys().length > 0 ? this.#source.document.keysAt(this.#path) : [];
    return keys.map((key) => [key, this.get(key)]);
  }

  items(): Field[] {
    const items = this.value ?? [];
    if (!Array.isArray(items)) this.#expected('a list');
    return (this.#items ??= items.map((item, at) => new Field(this.#source, item, [...this.#path, at])));
  }

  text(fallback?: string): string {
    const value = this.value ?? fallback;
    return typeof value === 'string' ? value : this.#expected('text');
  }

  flag(fallback = false): boolean {
    const value = this.value ?? fallback;
    return typeof value === 'boolean' ? value : this.#expected('true or false');
  }

  number(fallback?: number): number {
    const quoted = this.#source.quotesNumbers && typeof this.value === 'string' && this.value.trim() !== '';
    const value = quoted ? Number(this.value) : (this.value ?? fallback);
    const fits = typeof value === 'number' && Number.isFinite(Math.fround(value));
    return fits ? value : this.#expected('a number that fits 32 bits');
  }

  count(fallback?: number): number {
    const value = this.number(fallback);
    return Number.isInteger(value) && value >= 0 ? value : this.#expected('a whole number from 0');
  }

  whole(least: number = -LARGEST, most: number = LARGEST): number {
    const value = this.number();
    if (!Number.isInteger(value)) this.#expected('a whole number');
    if (value < least) this.#expected(`at least ${least}`);
    return value <= most ? value : this.#expected(`at most ${most}`);
  }

  /** As many numbers as `fallback` has. */
  numbers(fallback: readonly number[]): readonly number[] {
    if (!this.exists) return fallback;
    if (this.items().length !== fallback.length) this.#expected(`${fallback.length} numbers`);
    return this.items().map((item) => item.number());
  }

  /** What `meanings` has under this name or number. */
  choice<Meaning>(meanings: Readonly<Record<string, Meaning>>, fallback?: string | number): Meaning {
    const key = this.value ?? fallback;
    const known = (typeof key === 'string' || typeof key === 'number') && Object.hasOwn(meanings, key);
    return known ? meanings[key]! : this.#expected(`one of ${Object.keys(meanings).join(', ')}`);
  }

  /** The item that this index names. */
  pick<Item>(items: readonly Item[]): Item {
    const index = this.count();
    if (index >= items.length) this.reject(`refers to number ${index}, but there are only ${items.length}.`);
    return items[index]!;
  }

  reject(problem: string, remedy = EXPORT_AGAIN, code: string = this.#source.code): never {
    return this.#source.document.reject(this.#path, code, problem, remedy);
  }

  #object(): Record<string, unknown> {
    const value = this.value ?? {};
    if (typeof value !== 'object' || Array.isArray(value)) this.#expected('an object');
    return value as Record<string, unknown>;
  }

  #expected(what: string): never {
    return this.reject(
      `expected ${what}, but ${this.exists ? `found ${describeValue(this.value)}` : 'it is missing'}.`,
    );
  }
}
