import type { Kind } from '../../core/ecs/index.ts';
import { fail, suggest } from '../../core/errors/index.ts';
import { ease, Quat } from '../../core/math/index.ts';
import {
  Intake,
  ListSchema,
  number,
  NumberSchema,
  OptionalSchema,
  StructSchema,
  type Bag,
  type Fields,
  type InitOf,
  type Inits,
  type Schema,
} from '../../core/schema/index.ts';

/** A curve from `ease`, or one of your own. `'step'` holds the earlier value until the key. */
export type Easing = ((t: number) => number) | 'step';

/** `easing` shapes the way to this key from the one before. */
export type Key<Value> = readonly [seconds: number, value: Value, easing?: Easing];

/** Each field, with a dot for each step into a struct, a list of numbers or a material's parameters, as in `tint.a` or `weights.0`. */
export type FieldPath<F extends Fields> = {
  [K in keyof F & string]:
    | K
    | (F[K] extends { readonly fields: infer Inner extends Fields }
        ? `${K}.${FieldPath<Inner>}`
        : F[K] extends ListSchema<number>
          ? `${K}.${number}`
          : F[K] extends { readonly kind: 'params' }
            ? `${K}.${string}`
            : never);
}[keyof F & string];

type InitAt<F extends Fields, Path> = Path extends `${infer Head}.${infer Rest}`
  ? F[Head] extends { readonly fields: infer Inner extends Fields }
    ? InitAt<Inner, Rest>
    : F[Head] extends ListSchema<number>
      ? number
      : unknown
  : InitOf<F[Path & string]>;

/** Whose field a `track` moves, and how. */
export interface TrackOptions {
  /** A descendant's name or path, as for `findInside`. Unset, the entity itself. */
  readonly target?: string;
  /** For the keys that have none. Default linear. */
  readonly easing?: Easing;
  /** Its values are added to the field's own, so that others can change that too. Rotations turn it. */
  readonly relative?: boolean;
}

/** The keys of one number, one rotation or one value that steps. */
export interface Channel {
  /** From the component down. */
  readonly path: readonly string[];
  readonly schema: Schema;
  readonly sort: 'number' | 'rotation' | 'step';
  readonly keys: { readonly time: number; readonly value: unknown; readonly easing: Easing }[];
}

/** What `track` gives: how some fields of one component change over time. */
export interface Track {
  readonly kind: Kind;
  readonly target: string | undefined;
  readonly relative: boolean;
  readonly channels: readonly Channel[];
  /** The time of its last key. */
  readonly duration: number;
}

/** Keys for one field of a component or a resource. */
export function track<F extends Fields, Path extends FieldPath<F>>(
  kind: Kind<F>,
  path: Path,
  keys: readonly Key<InitAt<F, Path>>[],
  options?: TrackOptions,
): Track;
/** Keys that each give some of its fields. */
export function track<F extends Fields>(
  kind: Kind<F>,
  keys: readonly Key<Inits<F>>[],
  options?: TrackOptions,
): Track;
export function track(kind: Kind, ...rest: unknown[]): Track {
  if (!kind?.layout) fail('component-expected', 'A track has no component.', 'Check its import.');
  const path = typeof rest[0] === 'string' ? (rest.shift() as string).split('.') : [];
  const [keys, options = {}] = rest as [readonly Key<unknown>[], TrackOptions?];
  const { target, easing: usual = ease.linear, relative = false } = options;
  const refuse = (problem: string, remedy: string): never =>
    fail('track-invalid', `The track for ${nameOf(kind, path)} ${problem}`, remedy);
  if (!Array.isArray(keys) || keys.length === 0 || !keys.every(Array.isArray))
    refuse('has no keys.', 'Give a list of them, as in [[0, 1], [0.5, 2]].');

  const channels = new Map<string, Channel>();
  let duration = 0;
  for (const [time, given, easing = usual] of keys) {
    if (!(time >= duration && time < Infinity))
      refuse(`has a key at ${time} s after one at ${duration} s.`, 'Give times that rise from 0 or more.');
    if (easing !== 'step' && typeof easing !== 'function')
      refuse(`has the easing "${String(easing)}".`, "Give a function such as ease.outQuad, or 'step'.");
    duration = time;
    eachPart(kind, path, given, `The key at ${time} s`, !relative, (part, value) => {
      const name = nameOf(kind, part.path);
      if (relative && !(part.sort === 'rotation' || Number.isFinite(value)))
        refuse(`is relative, but ${name} has a key that can't be added.`, 'Give numbers or rotations.');
      if (!channels.has(name)) channels.set(name, { ...part, keys: [] });
      channels.get(name)!.keys.push({ time, value, easing });
    });
  }
  return { kind, target, relative, channels: [...channels.values()], duration };
}

/** Checks a value for the field at `path`, and visits each number, rotation or other whole that it gives. */
export function eachPart(
  kind: Kind,
  path: readonly string[],
  given: unknown,
  subject: string,
  strict: boolean,
  visit: (part: Omit<Channel, 'keys'>, value: unknown) => void,
): void {
  const schema = schemaAt(kind, path);
  const intake = new Intake(`${subject} for ${nameOf(kind, path)}`, { strict });
  const parts = partsOf(schema, given, intake);
  if (parts) {
    for (const [step, part] of Object.entries(parts))
      if (part !== undefined) eachPart(kind, [...path, step], part, subject, strict, visit);
    return;
  }
  const value = isOpen(schema) ? acceptParameter(schema, given, intake) : schema.accept(given, intake);
  const isRotation = schema.kind === 'quat';
  const bare = leafOf(schema, value);
  const sort = isRotation ? 'rotation' : bare instanceof NumberSchema ? 'number' : 'step';
  visit({ path, schema: bare, sort }, isRotation ? Quat.normalize(value as Quat) : value);
}

export function schemaAt(kind: Kind, path: readonly string[]): Schema {
  return path.reduce<Schema>(
    (schema, step, depth) => partOf(schema, step, nameOf(kind, path.slice(0, depth))),
    kind.schema,
  );
}

function nameOf(kind: Kind, path: readonly string[]): string {
  return [kind.name, ...path].join('.');
}

function isNumberList(schema: Schema): schema is ListSchema<number> {
  return schema instanceof ListSchema && schema.item instanceof NumberSchema;
}

/** A material's parameters have any names, and are whatever their values look like. */
function isOpen(schema: Schema): boolean {
  return schema.kind === 'params';
}

function acceptParameter(schema: Schema, value: unknown, intake: Intake): unknown {
  return (schema.accept({ value }, intake) as Bag).value;
}

/** The parts that a value gives, unless it is animated as a whole. */
function partsOf(schema: Schema, given: unknown, intake: Intake): object | undefined {
  if (schema instanceof StructSchema)
    return schema.kind === 'quat' ? undefined : schema.expand(given, intake);
  if (isNumberList(schema)) return schema.accept(given, intake);
  const value = isOpen(schema) ? acceptParameter(schema, given, intake) : null;
  return typeof value === 'object' && value !== null && !('kind' in value) ? value : undefined;
}

/** The schema by which such a value is moved. */
export function leafOf(schema: Schema, value: unknown): Schema {
  if (schema instanceof OptionalSchema) return schema.present;
  return isOpen(schema) && typeof value === 'number' ? number() : schema;
}

function partOf(schema: Schema, step: string, where: string): Schema {
  if (isOpen(schema)) return schema;
  if (isNumberList(schema) && /^\d+$/.test(step)) return schema.item;
  const fields: Fields = schema instanceof StructSchema ? schema.fields : {};
  if (Object.hasOwn(fields, step)) return fields[step]!;
  const names = Object.keys(fields);
  const remedy = names.length > 0 ? suggest(step, names) : 'Animate it as a whole.';
  return fail('field-unknown', `A track or tween names "${step}", which ${where} doesn't have.`, remedy);
}
