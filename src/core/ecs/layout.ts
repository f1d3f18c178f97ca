import { USES_CLEARED } from '#mode';
import {
  holdsEntities,
  Intake,
  NumberSchema,
  ScalarSchema,
  StructSchema,
  type Schema,
} from '../schema/index.ts';
import { settled } from './value-column.ts';

interface Placed<S extends Schema> {
  readonly schema: S;
  /** Among the places of its sort. */
  readonly index: number;
  /** From the component down, as in `Body.velocity.x`. */
  readonly path: string;
  readonly intake: Intake;
}

/** A typed column. */
export interface ScalarPlace extends Placed<ScalarSchema> {
  readonly sort: 'scalar';
  /** The column holds the value itself, with no conversion. */
  readonly plain: boolean;
  /** As the column holds it. */
  readonly initial: number;
}

/** A column of JavaScript values: strings, lists, maps, blobs, optionals and unions. */
export interface ValuePlace extends Placed<Schema> {
  readonly sort: 'value';
  readonly initial: unknown;
}

export interface StructPlace extends Placed<StructSchema> {
  readonly sort: 'struct';
  readonly fields: ReadonlyMap<string, Place>;
}

export type Place = ScalarPlace | ValuePlace | StructPlace;

/** Where each field of a component lies. Structs are flattened, so a vector is a column an axis. */
export class Layout {
  readonly scalars: ScalarPlace[] = [];
  readonly values: ValuePlace[] = [];
  readonly structs: StructPlace[] = [];
  /** The columns that hold `cleared` references. */
  readonly cleared: readonly Place[];
  readonly root: StructPlace;
  /** What one row costs, counting a pointer for each value and accessor. */
  readonly rowBytes: number;

  constructor(name: string, schema: StructSchema) {
    this.root = this.#place(name, schema) as StructPlace;
    this.cleared = [...this.scalars, ...this.values].filter(
      (place) => USES_CLEARED && holdsEntities(place.schema, ({ options }) => options.cleared === true),
    );
    const pointers = this.values.length + (schema.names.length > 0 ? 1 : 0);
    this.rowBytes = this.scalars.reduce(
      (sum, place) => sum + place.schema.array.BYTES_PER_ELEMENT,
      8 * pointers,
    );
  }

  #place(path: string, schema: Schema): Place {
    const intake = new Intake(path);
    if (schema instanceof StructSchema) {
      const fields = new Map<string, Place>();
      const struct = schema as StructSchema;
      const place = added(this.structs, {
        sort: 'struct',
        schema: struct,
        index: this.structs.length,
        path,
        intake,
        fields,
      });
      for (const name of struct.names) fields.set(name, this.#place(`${path}.${name}`, struct.fields[name]!));
      return place;
    }
    const value = settled({ schema, path }, schema.initial);
    if (!(schema instanceof ScalarSchema)) {
      return added(this.values, {
        sort: 'value',
        schema,
        index: this.values.length,
        path,
        intake,
        initial: value,
      });
    }
    const [index, plain, initial] = [
      this.scalars.length,
      schema instanceof NumberSchema,
      schema.toColumn(value),
    ];
    return added(this.scalars, { sort: 'scalar', schema, index, path, intake, plain, initial });
  }
}

function added<P extends Place>(places: P[], place: NoInfer<P>): P {
  places.push(place);
  return place;
}
