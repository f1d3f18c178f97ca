import { TickwrightError } from '../../core/errors/index.ts';
import { Schema, type Hasher, type Intake, type Json } from '../../core/schema/index.ts';
import { outcomeOf } from './shelf.ts';

/** A setting that is JSON in another module's format, and which that module checks. */
export class CheckedJson<Value> extends Schema<Value> {
  readonly kind = 'json';
  readonly initial: Value;
  readonly #check: (json: unknown) => void;

  constructor(initial: Value, check: (json: unknown) => void) {
    super();
    this.initial = initial;
    this.#check = check;
  }

  accept(input: unknown, intake: Intake): Value {
    const refusal = outcomeOf(() => this.#check(input));
    if (refusal instanceof TickwrightError) intake.reject(refusal.problem, refusal.remedy, refusal.code);
    return structuredClone(input) as Value;
  }

  hash(value: Value, hasher: Hasher): void {
    hasher.string(JSON.stringify(value));
  }

  encode(value: Value): Json {
    return value as Json;
  }
}
