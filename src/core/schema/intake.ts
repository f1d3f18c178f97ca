import { fail, suggest } from '../errors/index.ts';

/** Deeper values are refused, which also stops a value that contains itself. */
export const MAX_DEPTH = 512;

export interface IntakeOptions {
  /** The value comes from outside the rules, so numbers must be finite and ranges and lengths hold. */
  readonly strict?: boolean;
  /** The value is what `encode` made: assets are names, and −0, NaN and infinities are strings. */
  readonly encoded?: boolean;
  /** The value may be older than its schema, so a field that is no longer declared is dropped. */
  readonly outdated?: boolean;
}

export type Path = readonly (string | number)[];

/** One pass of `Schema.accept` over a value: where it has got to, and how it reports a mistake. */
export class Intake {
  readonly strict: boolean;
  readonly encoded: boolean;
  readonly outdated: boolean;
  readonly #subject: string;
  readonly #path: (string | number)[] = [];

  constructor(subject: string, options: IntakeOptions = {}) {
    this.#subject = subject;
    this.strict = options.strict ?? false;
    this.encoded = options.encoded ?? false;
    this.outdated = options.outdated ?? false;
  }

  /** Accepts the part of the current value that lies under `key`. */
  part<Value>(
    key: string | number,
    schema: { accept(input: unknown, intake: Intake): Value },
    input: unknown,
  ): Value {
    if (this.#path.push(key) > MAX_DEPTH) {
      this.#path.length = 4;
      this.reject(`nested more than ${MAX_DEPTH} deep, or contains itself.`, 'Flatten it.', 'value-too-deep');
    }
    const value = schema.accept(input, this);
    this.#path.pop();
    return value;
  }

  /** Sees each container that `accept` makes, once it is filled. */
  made<Container extends object>(container: Container): Container {
    return container;
  }

  /** Sees each reference to an entity, and may replace it. */
  entity(handle: number): number | null {
    return handle;
  }

  /** Gives the entity that an authored id stands for. Only a file of entities has any. */
  entityById(id: string): number | null {
    return this.expected('an entity or null', id);
  }

  strayField(name: string, known: readonly string[]): void {
    this.reject(`no field ${JSON.stringify(name)}.`, suggest(name, known), 'field-unknown');
  }

  expected(what: string, input: unknown): never {
    return this.reject(`expected ${what}, found ${describeValue(input)}.`, `Give ${what}.`);
  }

  reject(problem: string, remedy: string, code = 'value-invalid'): never {
    const place = formatPath(this.#subject, this.#path.splice(0));
    return fail(code, `${place}: ${problem}`, remedy);
  }
}

export function formatPath(subject: string, path: Path): string {
  return subject + path.map((key) => (typeof key === 'number' ? `[${key}]` : `.${key}`)).join('');
}

export function describeValue(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value);
  if (typeof value === 'function') return 'a function';
  if (typeof value === 'object' && value !== null) return Array.isArray(value) ? 'a list' : 'an object';
  return Object.is(value, -0) ? '-0' : String(value);
}
