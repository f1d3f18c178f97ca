import type { EventKind, Kind } from '../../core/ecs/index.ts';
import { checkOptions, fail, suggest } from '../../core/errors/index.ts';
import {
  describeValue,
  ListSchema,
  MapSchema,
  OptionalSchema,
  RecursiveSchema,
  StructSchema,
  UnionSchema,
  type Fields,
  type Schema,
} from '../../core/schema/index.ts';

/** A step for every fraction inside, or steps by field. */
export type Precision<F extends Fields = Fields> =
  | number
  | {
      readonly [K in keyof F]?: F[K] extends { readonly fields: infer Inner extends Fields }
        ? Precision<Inner>
        : number;
    };

type Steps = number | { readonly [field: string]: Steps | undefined };

/** How finely, and to whom, `replicate` sends something. */
export interface ReplicateOptions<F extends Fields = Fields> {
  /** The coarsest step, in the field's own units, to which others may see it rounded. Without one it is exact. */
  readonly precision?: Precision<F>;
  /** Who gets it. An event's owner is who a predicted system was acting for, or else who owns the first entity that it names. */
  readonly to?: 'all' | 'owner';
  /** Fields that never leave the server for anyone but the owner. Others see their defaults. */
  readonly ownerOnly?: readonly (keyof F & string)[];
}

/** A component, tag, resource, timer or event, and how it reaches clients. */
export interface ReplicationMark<K extends Kind | EventKind = Kind | EventKind> {
  readonly kind: K;
  /** Read it with `precisionAt`. */
  readonly precision: Steps | undefined;
  readonly to: 'all' | 'owner';
  readonly ownerOnly: readonly string[];
}

const OPTIONS = ['precision', 'to', 'ownerOnly'];

/** Says how something reaches clients. One that is listed bare is exact, and goes to all. */
export function replicate<F extends Fields>(
  kind: Kind<F> | EventKind<F>,
  options: ReplicateOptions<NoInfer<F>> = {},
): ReplicationMark {
  if (!(kind?.schema instanceof StructSchema)) {
    const remedy = 'List a component, tag, resource, timer or event, and check its import.';
    refuse(`${describeValue(kind)} can't be replicated.`, remedy);
  }
  const { name, schema } = kind;
  if ('handle' in kind)
    refuse(`"${name}" is a command, which goes to the server.`, 'List it in rules({ commands }) alone.');
  const { precision, to = 'all', ownerOnly = [] } = options;
  checkOptions('replicate-invalid', `replicate(${name})`, options, OPTIONS);
  if (to !== 'all' && to !== 'owner')
    refuse(`${name} is to go to "${String(to)}".`, "Give 'all' or 'owner'.");
  if (!Array.isArray(ownerOnly)) refuse(`The ownerOnly of ${name} is no list.`, "List the fields' names.");
  for (const field of ownerOnly) fieldOf(schema as StructSchema, name, field, 'to keep for its owner');
  const role = 'role' in kind ? kind.role : 'event';
  if (role === 'resource' && (to === 'owner' || ownerOnly.length > 0))
    refuse(
      `${name} is a resource, which has no owner.`,
      'Keep it in a component of an entity that has an Owner.',
    );
  if (role === 'event' && ownerOnly.length > 0)
    refuse(`${name} is an event, which goes whole.`, "Give it to: 'owner', or split it in two.");
  if (precision !== undefined) checkSteps(schema, name, precision as Steps);
  return { kind: kind as Kind | EventKind, precision: precision as Steps | undefined, to, ownerOnly };
}

/** The step for a field, such as `['velocity', 'x']`, or for all inside a list. It is undefined for an exact one. */
export function precisionAt({ precision }: ReplicationMark, path: readonly string[]): number | undefined {
  let steps = precision;
  for (const name of path) if (typeof steps === 'object') steps = steps[name];
  return typeof steps === 'number' ? steps : undefined;
}

function checkSteps(schema: Schema<unknown, unknown>, path: string, steps: Steps): void {
  if (typeof steps === 'object' && steps !== null && schema instanceof StructSchema) {
    for (const [field, inner] of Object.entries(steps)) {
      const part = fieldOf(schema, path, field, 'to give a precision');
      if (inner !== undefined) checkSteps(part, `${path}.${field}`, inner);
    }
  } else if (!(typeof steps === 'number' && steps > 0 && steps < Infinity)) {
    refuse(`${path} has the precision ${describeValue(steps)}.`, 'Give a step above 0, or none to be exact.');
  } else if (!holdsFractions(schema)) {
    refuse(
      `${path} has a precision, but holds no number() or float32().`,
      'Remove it: the rest is always exact.',
    );
  }
}

function fieldOf(
  schema: StructSchema,
  path: string,
  field: string,
  purpose: string,
): Schema<unknown, unknown> {
  if (schema.names.includes(field)) return schema.fields[field]!;
  return refuse(`${path} has no field "${field}" ${purpose}.`, suggest(field, schema.names));
}

function holdsFractions(schema: Schema<unknown, unknown>): boolean {
  if (schema instanceof StructSchema) return Object.values(schema.fields as Fields).some(holdsFractions);
  if (schema instanceof ListSchema || schema instanceof MapSchema) return holdsFractions(schema.item);
  if (schema instanceof OptionalSchema) return holdsFractions(schema.present);
  if (schema instanceof UnionSchema) return [...schema.variants.values()].some(holdsFractions);
  return schema instanceof RecursiveSchema || schema.kind === 'number' || schema.kind === 'float32';
}

function refuse(problem: string, remedy: string): never {
  return fail('replicate-invalid', problem, remedy);
}
