import { RESERVED_KEYS, type MapObjectData } from '../../../core/formats/index.ts';
import type { Json } from '../../../core/schema/index.ts';
import { MAX_NESTING } from './fields.ts';
import type { MapJob } from './map-job.ts';

export type Components = { readonly [name: string]: Json };

export interface OverrideContext {
  readonly map: MapJob;
  readonly level: string;
  /** The ids of the level's objects. */
  readonly ids: ReadonlySet<string>;
}

/** Lays an object's or a layer's properties over `base`, where they name fields. `owned` are its prefab's components. */
export function withOverrides(
  base: Components,
  object: Pick<MapObjectData, 'id' | 'properties'>,
  owned: ReadonlySet<string>,
  context: OverrideContext,
): Components {
  let components: Json = base;
  for (const [name, value] of Object.entries(object.properties)) {
    const path = fieldPath(name, value, owned);
    // An unset property leaves the prefab's value.
    if (!path || value === null) continue;
    const given = sceneValue(value, context, `"${name}" of object ${object.id}`);
    components = merge(
      components,
      path.reduceRight((inner, key): Json => ({ [key]: inner }), given),
    );
  }
  return components as Components;
}

function fieldPath(name: string, value: Json, owned: ReadonlySet<string>): string[] | undefined {
  const isDotted = name.includes('.');
  const path = name.split(isDotted ? '.' : '_');
  const component = path[0]!;
  if (RESERVED_KEYS.includes(component) || path.includes('') || path.length > MAX_NESTING) return undefined;
  if (path.length === 1)
    return owned.has(component) && isBag(value) && !isReference(value) ? path : undefined;
  return owned.has(component) || (isDotted && /^\p{Lu}/u.test(component)) ? path : undefined;
}

function isBag(value: Json | undefined): value is Components {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function isReference(value: Components): value is { object: string; level?: string } {
  return (
    typeof value.object === 'string' && Object.keys(value).every((key) => key === 'object' || key === 'level')
  );
}

function merge(under: Json | undefined, over: Json): Json {
  if (!isBag(under) || !isBag(over)) return over;
  const laid = Object.entries(over).map(([key, value]) => [
    key,
    merge(Object.hasOwn(under, key) ? under[key] : undefined, value),
  ]);
  return { ...under, ...Object.fromEntries(laid) };
}

function sceneValue(value: Json, context: OverrideContext, subject: string): Json {
  const { map, level, ids } = context;
  if (typeof value === 'string') map.mention(value);
  if (Array.isArray(value)) return value.map((item: Json) => sceneValue(item, context, subject));
  if (!isBag(value)) return value;
  if (!isReference(value)) {
    const members = Object.entries(value).filter(([, member]) => member !== null);
    return Object.fromEntries(members.map(([key, member]) => [key, sceneValue(member, context, subject)]));
  }
  if ((value.level ?? level) === level && ids.has(value.object)) return value.object;
  map.warn(`${map.job.path}: ${subject} refers to no object of the level "${level}", so the field is null.`);
  return null;
}
