import { fail } from '../errors/index.ts';
import { StructSchema, type Bag, type Entity, type Fields, type Inits } from '../schema/index.ts';
import { Layout, type StructPlace } from './layout.ts';
import { isAccessor } from './plain.ts';

/** What components, tags and resources have in common. */
export interface Kind<F extends Fields = Fields> {
  /** Unique in a game. Hashes, replays and errors go by it. */
  readonly name: string;
  readonly role: 'component' | 'tag' | 'resource';
  readonly schema: StructSchema<F, unknown>;
  /** Follows the order of declaration, so it must not reach a hash, a file or the wire. */
  readonly id: number;
  readonly layout: Layout;
  /** The engine's own. It is called when `add` is about to replace the one that an entity has. */
  beforeReplacing?(world: unknown, entity: Entity): void;
}

/** A component on its way into `spawn` or `add`. A bare component is one too, with its defaults. */
export interface Addition {
  readonly component: Kind;
  readonly values: unknown;
}

/** A kind of data that entities hold. Call it with values for `spawn` or `add`, or give it bare for its defaults. */
export interface Component<F extends Fields = Fields> extends Kind<F>, Addition {
  readonly role: 'component';
  /** Fields that are left out take their defaults. */
  (values?: Inits<F>): Addition;
}

/** A component with no fields. */
export interface Tag extends Kind<{}>, Addition {
  readonly role: 'tag';
}

/** Data that a world has one of, apart from any entity. */
export interface Resource<F extends Fields = Fields> extends Kind<F> {
  readonly role: 'resource';
}

const declared: Kind[] = [];

function declare(role: Kind['role'], name: string, fields: Fields): Kind {
  if (typeof name !== 'string' || name === '') {
    fail('schema-invalid', `A ${role} has no name.`, `Give one first, as in ${role}('Health', …).`);
  }
  const schema = new StructSchema(fields);
  // A computed key names the function without the slow properties that redefining `name` would bring.
  const make = {
    [name]: (values: unknown): Addition => ({ component: kind, values: detach(kind.layout.root, values) }),
  }[name]!;
  const parts = { role, schema, id: declared.length, layout: new Layout(name, schema), values: undefined };
  const kind: Kind = Object.assign(make, parts, { component: make });
  declared.push(kind);
  return kind;
}

/** Takes the values as they are now, since a vector may be reused, or an accessor's row change, before they are added. */
function detach({ schema, intake, fields }: StructPlace, values: unknown): unknown {
  if (typeof values !== 'object' || values === null || Array.isArray(values)) return values;
  if (isAccessor(values)) return schema.accept(values, intake);
  const own: Bag = { ...values };
  for (const name in own) {
    const place = typeof own[name] === 'object' ? fields.get(name) : undefined;
    if (place?.sort === 'struct') own[name] = detach(place, own[name]);
    else if (place?.sort === 'value') own[name] = place.schema.accept(own[name], place.intake);
  }
  return own;
}

/** Declares data that entities can hold. `name` must be unique in the game, and scenes and saves go by it. */
export function component<F extends Fields>(name: string, fields: F): Component<F> {
  return declare('component', name, fields) as Component<F>;
}

/** Declares a mark with no data. In a query it filters, and gives no argument. */
export function tag(name: string): Tag {
  return declare('tag', name, {}) as Tag;
}

/**
 * Declares data that a world has exactly one of, there from the start with its defaults. `name` must be unique in
 * the game.
 */
export function resource<F extends Fields>(name: string, fields: F): Resource<F> {
  return declare('resource', name, fields) as Resource<F>;
}

export type KindFinder = (name: string) => Kind | undefined;

/**
 * Finds kinds by name, favouring the `preferred`, then the latest of those declared up to now. Taken when a game's modules
 * have just loaded, it keeps finding that game's own, whatever other games use the same names.
 */
export function kindsSoFar(preferred: readonly Kind[] = []): KindFinder {
  const count = declared.length;
  return (name) => {
    const named = declared.filter((kind) => kind.name === name);
    return (
      preferred.find((kind) => kind?.name === name) ??
      named.filter((kind) => kind.id < count).pop() ??
      named.pop()
    );
  };
}

/** It rises with each declaration. */
export function kindCount(): number {
  return declared.length;
}

/** The last to be declared with this name. */
export function latestKind(name: string): Kind | undefined {
  return kindsSoFar()(name);
}

/** Every kind that `findKind` can give, by name. */
export function kindsOf(findKind: KindFinder): Kind[] {
  return [...new Set(declared.map((kind) => kind.name))].sort().flatMap((name) => findKind(name) ?? []);
}
