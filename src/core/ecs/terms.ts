import type {
  Entity,
  Fields,
  Frozen,
  ReadonlyNumbers,
  ScalarSchema,
  NumberArray,
  StructSchema,
  Values,
} from '../schema/index.ts';
import type { Component, Kind } from './component.ts';

export type Access = 'write' | 'maybe' | 'maybe-write' | 'having' | 'without' | 'including';

/** A component, with what a query wants of it. */
export interface MarkedTerm<A extends Access = Access, F extends Fields = Fields> {
  readonly access: A;
  readonly component: Kind<F>;
}

/** A component or a tag: anything that an entity can have. */
export interface Holdable<F extends Fields = Fields> extends Kind<F> {
  readonly role: 'component' | 'tag';
}

/** One element of a query. A bare component is required, and read. */
export type Term = Holdable | MarkedTerm;

const marks = /* @__PURE__ */ new WeakMap<Kind, { [A in Access]?: MarkedTerm }>();

/** The same object every time, so that a query written inline finds its cached result. */
function mark<A extends Access, F extends Fields>(access: A, component: Kind<F>): MarkedTerm<A, F> {
  let known = marks.get(component);
  if (!known) marks.set(component, (known = {}));
  return (known[access] ??= { access, component }) as MarkedTerm<A, F>;
}

/** A query's term: the component is required, and may be changed. It then counts as changed, so ask only where you write. */
export function write<F extends Fields>(component: Component<F>): MarkedTerm<'write', F> {
  return mark('write', component);
}

/** A query's term for a component that isn't required: the argument is undefined for an entity without it. */
export function maybe<F extends Fields>(term: Component<F>): MarkedTerm<'maybe', F>;
export function maybe<F extends Fields>(term: MarkedTerm<'write', F>): MarkedTerm<'maybe-write', F>;
export function maybe(term: Term): MarkedTerm {
  return 'access' in term ? mark('maybe-write', term.component) : mark('maybe', term);
}

/** A query's term: the entity must have this component, which gives no argument. */
export function having(component: Holdable): MarkedTerm<'having'> {
  return mark('having', component);
}

/** A term that leaves out the entities with this component. */
export function without(component: Holdable): MarkedTerm<'without'> {
  return mark('without', component);
}

/** A component's fields, read-only all the way down. */
export type Reading<K extends Kind> = Frozen<Writing<K>>;
/** A component's fields, changed in place. */
export type Writing<K extends Kind> = K extends Kind<infer F> ? Values<F> : never;

type ColumnsOf<F extends Fields, Writable> = {
  readonly [
    K in keyof F as F[K] extends ScalarSchema | { readonly fields: Fields } ? K : never
  ]: F[K] extends StructSchema<infer Inner, unknown>
    ? ColumnsOf<Inner, Writable>
    : F[K] extends ScalarSchema<unknown, unknown, infer Column extends NumberArray>
      ? Writable extends true
        ? Column
        : ReadonlyNumbers<Column>
      : never;
};

/** A component's scalar fields as typed arrays indexed by slot. */
export type Columns<K extends Kind, Writable = false> =
  K extends Kind<infer F> ? ColumnsOf<F, Writable> : never;

type Shown<K extends Kind, Writable, As> = As extends 'columns'
  ? Columns<K, Writable>
  : Writable extends true
    ? Writing<K>
    : Reading<K>;

type Argument<T, As> = T extends MarkedTerm
  ? {
      write: [Shown<T['component'], true, As>];
      maybe: [Shown<T['component'], false, As> | undefined];
      'maybe-write': [Shown<T['component'], true, As> | undefined];
      having: [];
      without: [];
      including: [];
    }[T['access']]
  : T extends Kind & { readonly role: 'component' }
    ? [Shown<T, false, As>]
    : [];

type Arguments<T extends readonly unknown[], As> = T extends readonly [infer First, ...infer Rest]
  ? [...Argument<First, As>, ...Arguments<Rest, As>]
  : [];

/** An accessor for each term that gives one, then the entity. */
export type EachArguments<T extends readonly Term[]> = [...Arguments<T, 'fields'>, entity: Entity];
/** Columns for each term that gives them, then a range of slots that all match. */
export type ColumnArguments<T extends readonly Term[]> = [
  ...Arguments<T, 'columns'>,
  start: number,
  end: number,
];
