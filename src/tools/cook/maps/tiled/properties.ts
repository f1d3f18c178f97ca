import type { MapAnnotated, MapProperties } from '../../../../core/formats/index.ts';
import type { Json } from '../../../../core/schema/index.ts';
import { MAX_NESTING, type Fields } from '../fields.ts';
import type { MapJob } from '../map-job.ts';

const TYPES = ['string', 'int', 'float', 'bool', 'color', 'file', 'object', 'class', 'list'] as const;
/** JSON has no such numbers, so they are written as schemas encode them. */
const NOT_FINITE = new Map<unknown, string>([
  ['inf', 'Infinity'],
  ['-inf', '-Infinity'],
  ['nan', 'NaN'],
]);

/** Reads custom properties. Tiled saves only what differs from a class's defaults, which lie in its project. */
export class PropertyReader {
  readonly enums: Record<string, string[]>;
  readonly #map: MapJob;
  /** The members of each class, by name. */
  readonly #classes = new Map<string, Map<string, Fields>>();

  constructor(map: MapJob, types: readonly Fields[]) {
    this.#map = map;
    const enums: [string, string[]][] = [];
    for (const type of types) {
      const name = type.text('name');
      if (type.text('type', 'enum') === 'enum')
        enums.push([name, type.each('values', (all, at) => all.text(at))]);
      else this.#classes.set(name, new Map(type.children('members').map((one) => [one.text('name'), one])));
    }
    this.enums = Object.fromEntries(enums);
  }

  /** The class and properties of something that takes them from several sources, the last of which wins. */
  annotations(sources: readonly Fields[], classKeys = ['class']): MapAnnotated {
    const names = sources.flatMap((source) => classKeys.map((key) => source.text(key, '')));
    const name = names.findLast((written) => written !== '') ?? '';
    let properties = this.#defaults(name, 0);
    for (const source of sources)
      properties = this.bare(source, 'properties', source.child('propertytypes'), properties);
    return { class: name, properties };
  }

  /** The properties under one key, laid over `base`. Old JSON gives their `types` apart. */
  bare(holder: Fields, key: string, types: Fields, base: MapProperties = {}): MapProperties {
    return this.#members(holder, key, base, 0, (member) =>
      types.has(member) ? { type: types.choice(member, TYPES), class: '' } : undefined,
    );
  }

  #defaults(name: string, depth: number): MapProperties {
    const members = [...(this.#classes.get(name) ?? [])];
    return Object.fromEntries(
      members.map(([key, one]) => [key, this.#value(one, 'value', typeOf(one), depth)]),
    );
  }

  /** Members are a list of typed properties, or, in JSON's classes and before Tiled 1.2, bare values by name. */
  #members(
    holder: Fields,
    key: string,
    base: MapProperties,
    depth: number,
    declared: (member: string) => PropertyType | undefined,
  ): MapProperties {
    const members = new Map(Object.entries(base));
    const read = (name: string, from: Fields, at: string, type: PropertyType): void => {
      members.set(name, this.#value(from, at, type, depth, members.get(name)));
    };
    if (Array.isArray(holder.raw(key))) {
      for (const one of holder.children(key)) read(one.text('name'), one, 'value', typeOf(one));
    } else {
      const values = holder.child(key);
      for (const name of values.keys())
        read(name, values, name, declared(name) ?? guessType(values.raw(name)));
    }
    return Object.fromEntries(members);
  }

  #value(from: Fields, key: string, { type, class: name }: PropertyType, depth: number, base?: Json): Json {
    this.#map.spend('objects, points and properties', 1);
    if (depth > MAX_NESTING)
      from.reject(key, 'is too deep, or holds itself.', 'Flatten it.', 'value-too-deep');
    switch (type) {
      case 'string':
        return from.text(key, '');
      case 'int':
        return from.quantity(key, 0);
      case 'float':
        return NOT_FINITE.get(from.raw(key)) ?? from.quantity(key, 0);
      case 'bool':
        return from.flag(key);
      case 'color':
        return from.color(key) ?? null;
      case 'file':
        return this.#map.file(from, key);
      case 'object':
        return from.integer(key, 0) === 0 ? null : { object: String(from.integer(key)) };
      case 'list':
        return from.children(key).map((item) => this.#value(item, 'value', typeOf(item), depth + 1));
      case 'class': {
        const isClass = typeof base === 'object' && base !== null && !Array.isArray(base);
        const defaults = isClass ? (base as MapProperties) : this.#defaults(name, depth + 1);
        return this.#members(from, key, defaults, depth + 1, (member) => {
          const declaration = this.#classes.get(name)?.get(member);
          return declaration && typeOf(declaration);
        });
      }
    }
  }
}

interface PropertyType {
  readonly type: (typeof TYPES)[number];
  readonly class: string;
}

function typeOf(property: Fields): PropertyType {
  // Maps and projects spell it differently.
  const name = property.text('propertytype', property.text('propertyType', ''));
  return { type: property.choice('type', TYPES), class: name };
}

function guessType(value: unknown): PropertyType {
  if (typeof value === 'object') return { type: Array.isArray(value) ? 'list' : 'class', class: '' };
  return {
    type: typeof value === 'number' ? 'float' : typeof value === 'boolean' ? 'bool' : 'string',
    class: '',
  };
}
