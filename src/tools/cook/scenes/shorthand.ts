import { StructSchema, type Bag, type Fields, type Intake, type Schema } from '../../../core/schema/index.ts';

/** A struct for which one number or string may stand. That then fills the fields named in `filled`. */
export class ShorthandSchema<F extends Fields = Fields> extends StructSchema<F> {
  readonly filled: readonly string[];
  readonly options: { readonly about: string };

  constructor(fields: F, filled: readonly (keyof F & string)[], about: string) {
    super(fields);
    this.filled = filled;
    this.options = { about };
  }

  get short(): Schema {
    return this.fields[this.filled[0]!]!;
  }

  override expand(input: unknown, intake: Intake): Bag {
    if (typeof input === 'object') return super.expand(input, intake);
    // So that a mistake is told once, and of what was written.
    this.short.accept(input, intake);
    return Object.fromEntries(this.filled.map((name) => [name, input]));
  }
}
