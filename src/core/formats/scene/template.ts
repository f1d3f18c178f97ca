import type { AssetHandle } from '../../assets/index.ts';
import type { Addition, StructPlace } from '../../ecs/index.ts';
import type { Bag } from '../../schema/index.ts';

/**
 * In a template, a reference is the distance from its holder to its target, plus this to keep it a valid handle.
 * So a prefab's parts are good wherever it lies in a larger template, and all its instances there share them.
 */
export const REFERENCE_BIAS: number = 1 << 22;

/** A component with checked values. They are never changed: a spawn copies them. */
export interface Part extends Addition {
  /** Whether the values may refer to entities. */
  readonly linked: boolean;
}

export interface TemplateNode {
  /** The path of ids that leads to it, as in `guard/hand`. */
  readonly id: string;
  name: string;
  /** The index of an earlier node, or -1. */
  readonly parent: number;
  /** Its spawn group, or the empty string. */
  readonly group: string;
  active: boolean;
  parts: readonly Part[];
}

/** A scene or a prefab, checked and with its prefabs expanded. */
export interface Template {
  readonly nodes: readonly TemplateNode[];
  /** Where each of the file's own entities lies, and the prefab that starts there. */
  readonly places: ReadonlyMap<string, { readonly index: number; readonly prefab: Template | undefined }>;
  /** The nodes of each spawn group, with the rest under the empty string. */
  readonly groups: ReadonlyMap<string, readonly number[]>;
  /** The data of every prefab in it, at any depth. */
  readonly sources: ReadonlyMap<AssetHandle, unknown>;
  /** How many prefabs lie one inside another in it. */
  readonly depth: number;
}

/** The index of the node at a path of ids, or -1. */
export function indexAt({ places }: Pick<Template, 'places'>, path: string): number {
  const whole = places.get(path);
  if (whole) return whole.index;
  const cut = path.indexOf('/');
  const first = cut < 0 ? undefined : places.get(path.slice(0, cut));
  const inner = first?.prefab ? indexAt(first.prefab, path.slice(cut + 1)) : -1;
  return inner < 0 ? -1 : first!.index + inner;
}

/** `base` with the fields that `given` has. Structs are merged field by field, and other values are replaced. */
export function overlay(place: StructPlace, base: unknown, given: unknown): unknown {
  if (given === undefined) return base;
  const source = place.schema.expand(given, place.intake);
  const merged: Bag = { ...(base as Bag | undefined) };
  for (const name in source) {
    const field = place.fields.get(name);
    const value = source[name];
    // An accessor has members that are no fields.
    if (value === undefined || (!field && '$copy' in source)) continue;
    merged[name] = field?.sort === 'struct' ? overlay(field, merged[name], value) : value;
  }
  return merged;
}
