import { describeValue, type Path } from '../../../core/schema/index.ts';
import type { JsonDocument } from '../../../runtime/config/index.ts';

const LARGEST = 2 ** 31 - 1;

/** A place in another tool's JSON. Unlike a schema, it passes over fields that aren't asked for. */
export class JsonField {
  readonly value: unknown;
  readonly #document: JsonDocument;
  readonly #code: string;
  readonly #path: Path;

  /** `code` is that of its errors. */
  constructor(document: JsonDocument, code: string, path: Path = [], value: unknown = document.value) {
    this.#document = document;
    this.#code = code;
    this.#path = path;
    this.value = value;
  }

  get isSet(): boolean {
    return this.value !== null;
  }

  at(key: string | number): JsonField {
    if (typeof this.value !== 'object') this.#expected('an object');
    const value = (this.value as Record<string | number, unknown> | null)?.[key] ?? null;
    return new JsonField(this.#document, this.#code, [...this.#path, key], value);
  }

  /** None, if it isn't set. */
  items(): JsonField[] {
    if (!this.isSet) return [];
    return Array.isArray(this.value) ? this.value.map((_, i) => this.at(i)) : this.#expected('a list');
  }

  /** In the order written. None, if it isn't set. */
  entries(): [string, JsonField][] {
    if (!this.isSet) return [];
    if (typeof this.value !== 'object' || Array.isArray(this.value)) this.#expected('an object');
    return this.#document.keysAt(this.#path).map((key) => [key, this.at(key)]);
  }

  text(): string {
    return typeof this.value === 'string' ? this.value : this.#expected('text');
  }

  /** Exporters write some numbers in quotes. */
  number(): number {
    const value = typeof this.value === 'string' && this.value.trim() ? Number(this.value) : this.value;
    return typeof value === 'number' && Number.isFinite(value) ? value : this.#expected('a number');
  }

  whole(least: number = -LARGEST, most: number = LARGEST): number {
    const value = this.number();
    if (!Number.isInteger(value)) this.#expected('a whole number');
    if (value < least) this.#expected(`at least ${least}`);
    return value <= most ? value : this.#expected(`at most ${most}`);
  }

  reject(problem: string, remedy: string): never {
    return this.#document.reject(this.#path, this.#code, problem, remedy);
  }

  #expected(what: string): never {
    const found = this.isSet ? describeValue(this.value) : 'nothing';
    return this.reject(`expected ${what}, and found ${found}.`, 'Export the file again.');
  }
}
