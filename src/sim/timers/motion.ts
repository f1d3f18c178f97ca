import type { AssetHandle } from '../../core/assets/index.ts';
import { copy, type Kind, type World } from '../../core/ecs/index.ts';
import { fail, suggest, TickwrightError } from '../../core/errors/index.ts';
import { ease, wrapAngle, type Quat } from '../../core/math/index.ts';
import {
  boolean,
  list,
  number,
  NumberSchema,
  optional,
  string,
  struct,
  type Bag,
  type Entity,
  type Fields,
  type Frozen,
  type Inits,
  type ValueOf,
} from '../../core/schema/index.ts';
import { addChannel, eachPart, leafOf, schemaAt, setChannel, type Channel } from '../animation/index.ts';
import type { Timed } from './time-scale.ts';

/** The name of a curve in `ease`. A function couldn't be saved. */
export type EasingName = keyof typeof ease;

/** What has nothing between one value and the next. */
type Whole = string | boolean | Entity | AssetHandle;

/** The fields that hold numbers, or vectors, colours and rotations of them. */
type Movable<F extends Fields> = {
  readonly [K in keyof F as NonNullable<ValueOf<F[K]>> extends Whole ? never : K]: F[K];
};

/** How fields change. Give `to`, `from`, both of those, or `by`. */
export interface Change<F extends Fields = Fields> {
  readonly to?: Inits<Movable<F>>;
  /** By default, where each field stands. Alone, it ends there instead. */
  readonly from?: Inits<Movable<F>>;
  /** Is added bit by bit, so that others can change the fields too. A quaternion turns its field. */
  readonly by?: Inits<Movable<F>>;
  /** Default `linear`. */
  readonly easing?: EasingName;
  /** Takes fields in radians the short way round. Quaternions always go so. */
  readonly shortest?: boolean;
}

/** A change as data. It is one value, so that it stays the same object for as long as it doesn't change. */
export const motionField = () =>
  optional(
    struct({
      component: string(),
      easing: string(),
      relative: boolean(),
      shortest: boolean(),
      /** An end is one number, four for a rotation, or none until it is taken from the field. */
      parts: list(struct({ path: string(), from: list(number()), to: list(number()) })),
    }),
  );

export type Motion = Frozen<NonNullable<ValueOf<ReturnType<typeof motionField>>>>;

/** Checks a change. */
export function motionOf(kind: Kind, { to, from, by, easing = 'linear', shortest = false }: Change): Motion {
  if (!kind?.layout) fail('component-expected', 'A tween has no component.', 'Check its import.');
  const refuse = (problem: string, remedy: string): never =>
    fail('tween-invalid', `A tween of ${kind.name} ${problem}`, remedy);
  if (typeof easing !== 'string') refuse('has a function for its easing.', "Give a name, such as 'outQuad'.");
  if (!Object.hasOwn(ease, easing)) refuse(`has the easing "${easing}".`, suggest(easing, Object.keys(ease)));
  if (!by === !(to ?? from)) refuse('needs one way to change.', 'Give `to`, `from`, both of those, or `by`.');

  const parts = new Map<string, { path: string; from: number[]; to: number[] }>();
  const add = (end: 'from' | 'to', values: unknown): void =>
    eachPart(kind, [], copy(values ?? {}), 'A tween', !by, ({ path: steps, sort }, value) => {
      const path = steps.join('.');
      const numbers = numbersOf(value);
      if (sort === 'step' || !numbers.every(Number.isFinite))
        refuse(
          `can't take ${path} to ${String(value)}.`,
          'Give finite numbers, vectors, colours or rotations.',
        );
      const nothing = sort === 'rotation' ? [0, 0, 0, 1] : [0];
      if (!parts.has(path)) parts.set(path, { path, from: by ? nothing : [], to: [] });
      parts.get(path)![end] = numbers;
    });
  add('from', from);
  add('to', to ?? by);
  if (parts.size === 0) refuse('names no field.', 'Give some, as in { to: { x: 1 } }.');
  return { component: kind.name, easing, relative: by !== undefined, shortest, parts: [...parts.values()] };
}

/** Fills in the ends that weren't given, from the fields as they are now. */
export function anchored(motion: Motion, kind: Kind, fields: Bag): Motion {
  const parts = motion.parts.flatMap(({ path, from, to }) => {
    const steps = path.split('.');
    const schema = schemaIfAny(kind, steps);
    if (!schema) return [];
    const present = (): number[] => {
      const value = steps.reduce<unknown>((holder, step) => (holder as Bag | undefined)?.[step], fields);
      if (value !== undefined && value !== null) return numbersOf(value);
      return fail(
        'tween-invalid',
        `${kind.name}.${path} has no value to tween.`,
        'Give both `from` and `to`.',
      );
    };
    const start = from.length > 0 ? from : present();
    const end = to.length > 0 ? to : present();
    const turns = motion.shortest && (schema as NumberSchema).options?.unit === 'rad';
    return { path, from: start, to: turns ? [start[0]! + wrapAngle(end[0]! - start[0]!)] : end };
  });
  return { ...motion, parts };
}

/** The kind that a motion changes, or undefined if the game no longer has it. */
export function kindOf(world: Timed, { component }: Motion): Kind | undefined {
  const store = (world as Timed & World).storage.stores.find(({ kind }) => kind.name === component);
  return store?.kind ?? world.findKind(component);
}

/** The fields to change, or undefined if their entity has gone or lost them. A resource has no entity. */
export function fieldsOf(world: Timed, target: Entity | null, kind: Kind | undefined): Bag | undefined {
  if (kind?.role === 'resource') return world.write(kind as never);
  return kind && world.has(target, kind as never) ? world.write(target!, kind as never) : undefined;
}

interface Compiled {
  readonly kind: Kind | undefined;
  readonly channels: readonly Channel[];
}

const compiled = /* @__PURE__ */ new WeakMap<Motion, Compiled>();

/**
 * Shows an anchored motion at `share`, from 0 to 1, where it last stood at `before`. Returns false if there is
 * nothing left for it to change.
 */
export function showMotion(
  world: Timed,
  target: Entity | null,
  motion: Motion,
  share: number,
  before: number,
): boolean {
  let known = compiled.get(motion);
  if (!known) compiled.set(motion, (known = compile(world, motion)));
  const { kind, channels } = known;
  const fields = fieldsOf(world, target, kind);
  if (!fields) return false;
  for (let i = 0; i < channels.length; i++) {
    if (motion.relative) addChannel(channels[i]!, fields, share, before);
    else setChannel(channels[i]!, fields, share);
  }
  return true;
}

function compile(world: Timed, motion: Motion): Compiled {
  const kind = kindOf(world, motion);
  const easing = Object.hasOwn(ease, motion.easing) ? ease[motion.easing as EasingName] : ease.linear;
  const channels = motion.parts.flatMap(({ path, from, to }): Channel[] => {
    const steps = path.split('.');
    const schema = kind && schemaIfAny(kind, steps);
    const isRotation = to.length === 4;
    if (!schema || (isRotation ? schema.kind !== 'quat' : !(schema instanceof NumberSchema))) return [];
    const keys = [from, to].map(([x, y, z, w], time) => ({
      time,
      value: isRotation ? { x, y, z, w } : x,
      easing,
    }));
    return [{ path: steps, schema, sort: isRotation ? 'rotation' : 'number', keys }];
  });
  return { kind, channels };
}

/** Undefined for a field that an edit or a later version has taken away. */
function schemaIfAny(kind: Kind, path: readonly string[]): Channel['schema'] | undefined {
  try {
    return leafOf(schemaAt(kind, path), 0);
  } catch (thrown) {
    if (thrown instanceof TickwrightError) return undefined;
    throw thrown;
  }
}

function numbersOf(value: unknown): number[] {
  if (typeof value !== 'object' || value === null) return [value as number];
  const { x, y, z, w } = value as Quat;
  return [x, y, z, w];
}
