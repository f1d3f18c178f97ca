import { AssetSchema, type AssetKind } from '../../../core/assets/index.ts';
import {
  BlobSchema,
  BooleanSchema,
  ColorSchema,
  EntitySchema,
  EnumSchema,
  Intake,
  ListSchema,
  MapSchema,
  NumberSchema,
  OptionalSchema,
  RecursiveSchema,
  StringSchema,
  StructSchema,
  UnionSchema,
  type Bag,
  type LengthOptions,
  type NumberOptions,
  type Schema,
} from '../../../core/schema/index.ts';
import { ShorthandSchema } from './shorthand.ts';

const INTEGER_RANGE = { minimum: -(2 ** 31), maximum: 2 ** 31 - 1 };
const COLOR_PATTERN = '^#([0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})$';

/** Translates the engine's schemas for one JSON Schema document. Keys that are undefined are meant to be left out. */
export class Translator {
  /** What the translations refer to: the document's `$defs`. */
  readonly definitions: Bag = {};
  readonly #namesOf: (kind: AssetKind) => readonly string[];
  readonly #recursive = new Map<Schema, string>();

  constructor(namesOf: (kind: AssetKind) => readonly string[]) {
    this.#namesOf = namesOf;
  }

  translate(schema: Schema): Bag {
    const { about, unit } = (schema as { options?: NumberOptions }).options ?? {};
    const description = [about, unit && `Unit: ${unit}.`].filter(Boolean).join(' ') || undefined;
    return {
      description,
      ...this.#shapeOf(schema),
      default: schema.encode(schema.accept(schema.initial, new Intake(''))),
    };
  }

  /** A reference to a definition, which is made the first time. */
  define(name: string, describe: () => Bag): Bag {
    if (!(name in this.definitions)) {
      // Taken first, since a recursive one refers to itself.
      this.definitions[name] = true;
      this.definitions[name] = describe();
    }
    return { $ref: `#/$defs/${name}` };
  }

  #shapeOf(schema: Schema): Bag {
    const most = (schema as { options?: LengthOptions }).options?.maxLength;
    if (schema instanceof NumberSchema) return numberShape(schema);
    if (schema instanceof BooleanSchema) return { type: 'boolean' };
    if (schema instanceof StringSchema) return { type: 'string', maxLength: most };
    if (schema instanceof EnumSchema) return { enum: schema.choices };
    if (schema instanceof EntitySchema) return { type: ['string', 'null'] };
    if (schema instanceof AssetSchema) {
      const kind: AssetKind = schema.assetKind;
      return this.define(`asset-${kind}`, () => ({ enum: [...this.#namesOf(kind), null] }));
    }
    if (schema instanceof ColorSchema)
      return { anyOf: [{ type: 'string', pattern: COLOR_PATTERN }, this.#objectShape(schema)] };
    if (schema instanceof ShorthandSchema)
      return { anyOf: [this.#shapeOf(schema.short), this.#objectShape(schema)] };
    if (schema instanceof StructSchema) return this.#objectShape(schema);
    if (schema instanceof ListSchema)
      return { type: 'array', items: this.translate(schema.item), maxItems: most };
    if (schema instanceof BlobSchema) return { type: 'array', items: { type: 'number' }, maxItems: most };
    if (schema instanceof MapSchema) {
      const prefixItems = [this.translate(schema.key), this.translate(schema.item)];
      const pair = { type: 'array', prefixItems, minItems: 2, maxItems: 2 };
      const pairs = { type: 'array', items: pair, maxItems: most };
      if (!schema.takesObject) return pairs;
      const [propertyNames, additionalProperties] = prefixItems;
      return { anyOf: [{ type: 'object', propertyNames, additionalProperties, maxProperties: most }, pairs] };
    }
    if (schema instanceof OptionalSchema)
      return { anyOf: [this.translate(schema.present), { type: 'null' }] };
    if (schema instanceof UnionSchema) {
      const variants = Array.from(schema.variants, ([kind, variant]) => ({
        ...this.#objectShape(variant, { kind: { const: kind } }),
        required: ['kind'],
      }));
      return { anyOf: variants };
    }
    if (!(schema instanceof RecursiveSchema)) return {};
    if (!this.#recursive.has(schema)) this.#recursive.set(schema, `recursive-${this.#recursive.size}`);
    return this.define(this.#recursive.get(schema)!, () => this.translate(schema.body));
  }

  #objectShape({ fields }: Pick<StructSchema, 'fields'>, replaced: Bag = {}): Bag {
    const properties = Object.entries(fields).map(([name, field]) => [name, this.translate(field)]);
    return {
      type: 'object',
      properties: { ...Object.fromEntries(properties), ...replaced },
      additionalProperties: false,
    };
  }
}

function numberShape({ kind, options: { min, max } }: NumberSchema): Bag {
  const whole = kind === 'integer' ? INTEGER_RANGE : undefined;
  return {
    type: whole ? 'integer' : 'number',
    minimum: Number.isFinite(min) ? min : whole?.minimum,
    maximum: Number.isFinite(max) ? max : whole?.maximum,
  };
}
