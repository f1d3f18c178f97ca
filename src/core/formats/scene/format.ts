import type { Json } from '../../schema/index.ts';

/** Keys that aren't reserved name components, and hold their fields. Null removes one of a prefab's. */
export interface EntityChanges {
  readonly name?: string;
  readonly active?: boolean;
  readonly [component: string]: Json | undefined | { readonly [path: string]: EntityChanges };
}

/** One entity, as a file holds it. */
export interface AuthoredEntity extends EntityChanges {
  readonly id: string;
  readonly parent?: string;
  readonly group?: string;
  readonly prefab?: string;
  /** Changes to the prefab's inner entities, by id path. */
  readonly overrides?: { readonly [path: string]: EntityChanges };
}

/** The data of a scene, a prefab, a model, or a map's level. */
export interface EntityList {
  readonly entities: readonly AuthoredEntity[];
}

/** An entity's keys that name no component, in the order that they are written. */
export const RESERVED_KEYS: readonly string[] = [
  'id',
  'name',
  'parent',
  'group',
  'active',
  'prefab',
  'overrides',
];
/** Those that an override may have. */
export const OVERRIDABLE_KEYS: readonly string[] = ['name', 'active'];

export const MAX_PREFAB_DEPTH = 32;
/** In one scene or prefab, with its prefabs expanded. */
export const MAX_EXPANDED_ENTITIES = 1_000_000;

/** The data of a tuning file. */
export interface TuningData {
  readonly values: unknown;
}

/** As much of a map's data as scenes need. */
export interface LevelList {
  readonly levels: readonly (EntityList & { readonly name: string })[];
}
