import { fail } from '../../../core/errors/index.ts';
import { nestingComplaint, type AuthoredEntity } from '../../../core/formats/index.ts';
import type { Batch, Operation } from '../operations/operations.ts';
import { assetNameOf } from '../document/paths.ts';
import type { Preview } from '../preview/preview.ts';

/** A batch, with the paths that should be selected once it is applied. It may have no operations. */
export interface Edit extends Batch {
  readonly select?: readonly string[];
}

export interface Point {
  readonly x: number;
  readonly y: number;
  readonly z?: number | undefined;
}

/** Where entities go. */
export interface Placement {
  /** By default the top of a scene, or the root of a prefab. */
  readonly parent?: string | null | undefined;
  /** The sibling that they go before, or null for last. */
  readonly before?: string | null | undefined;
  /** For a new entity, in the world. Its own position is added. */
  readonly position?: Point | undefined;
}

/** A placement as operations take it. */
export interface Slot {
  readonly parent: string | null;
  /** Undefined leaves it to the entity's id. */
  readonly before: string | null | undefined;
}

/** In a short list a new entity is expected at the end. In a long one, branches that both added there would conflict. */
const LONG_LIST = 32;
/** Among more siblings than this, finding a name of its own isn't worth the search. */
const MOST_NAMES = 500;

export function slotOf(preview: Preview, { parent: given, before }: Placement): Slot {
  const parent = given ?? (preview.isPrefab ? preview.childrenOf(null)[0]! : null);
  if (parent !== null) requireEntity(preview, parent);
  const siblings = preview.document.childrenOf(parent);
  if (before === undefined) return { parent, before: siblings.length < LONG_LIST ? null : undefined };
  if (before === null) return { parent, before };
  requireEntity(preview, before);
  // What a prefab gives comes before all that the document adds.
  const isOwn = siblings[preview.document.indexOf(before)] === before;
  return { parent, before: isOwn ? before : (siblings[0] ?? null) };
}

export function requireEntity(preview: Preview, path: string): void {
  if (preview.entityOf(path) === null)
    fail('entity-unknown', `${preview.path} has no entity "${path}".`, 'Give the path of one that it has.');
}

/** The sibling that follows an entity in the file. */
export function nextSiblingOf({ document }: Preview, id: string): string | null {
  return document.childrenOf(document.get(id)!.parent ?? null)[document.indexOf(id) + 1] ?? null;
}

/** The document's own among these entities, less those that lie below another of them, in the file's order. */
export function topsOf(preview: Preview, paths: readonly string[]): string[] {
  const { document } = preview;
  for (const path of paths) requireEntity(preview, path);
  const own = new Set(paths.filter((path) => document.get(path)));
  if (own.size === 0 && paths.length > 0) {
    const problem = `"${preview.labelOf(paths[0]!)}" comes from a prefab.`;
    fail('entity-inner', problem, 'Change it in the prefab, make it inactive, or unpack the instance.');
  }
  const isTop = (id: string): boolean => {
    for (let above = preview.parentOf(id); above !== null; above = preview.parentOf(above))
      if (own.has(above)) return false;
    return true;
  };
  return [...own].filter(isTop).sort((a, b) => document.compare(a, b));
}

/** As `topsOf`, for an edit that would leave a prefab with no root, or with two. */
export function movableTopsOf(preview: Preview, paths: readonly string[]): string[] {
  const tops = topsOf(preview, paths);
  if (preview.isPrefab && tops.some((id) => preview.parentOf(id) === null))
    fail('prefab-root', 'A prefab has exactly one root.', 'Choose the entities below it.');
  return tops;
}

/** As in `Delete door`, or `Delete 3 entities`. */
export function stepName(verb: string, preview: Preview, paths: readonly string[]): string {
  return `${verb} ${paths.length === 1 ? preview.labelOf(paths[0]!) : `${paths.length} entities`}`;
}

/** Inserts entities whose parents come first. Those with no `parent` go in the slot. */
export function insertions(preview: Preview, entities: readonly AuthoredEntity[], slot: Slot): Operation[] {
  const file = preview.path;
  return entities.map((given): Operation => {
    const entity = preview.isPrefab ? without(given, 'group') : given;
    if (entity.parent !== undefined) return { op: 'insert', file, entity, before: null };
    const { parent, before } = slot;
    const placed = parent === null ? entity : { ...entity, parent };
    return { op: 'insert', file, entity: placed, ...(before !== undefined && { before }) };
  });
}

export function without<Value extends object>(value: Value, ...keys: string[]): Value {
  return Object.fromEntries(Object.entries(value).filter(([key]) => !keys.includes(key))) as Value;
}

/** Gives names that no child of `parent` has, nor any that it gave earlier: `Box`, then `Box 2`. */
export function namer(preview: Preview, parent: string | null): (name: string) => string {
  const siblings = preview.childrenOf(parent);
  if (siblings.length > MOST_NAMES) return (name) => name;
  const taken = new Set(siblings.map((path) => preview.labelOf(path)));
  /** By stem: all numbers below this one are taken. */
  const counts = new Map<string, number>();
  return (name) => {
    const stem = name.replace(/ \d+$/, '');
    let free = name;
    let count = counts.get(stem) ?? 2;
    while (taken.has(free)) free = `${stem} ${count++}`;
    counts.set(stem, count);
    taken.add(free);
    return free;
  };
}

/** Refuses an instance that would make the document hold itself. */
export function refuseCycle(preview: Preview, prefab: string): void {
  const own = assetNameOf(preview.path);
  const complaint =
    preview.prefabs.holds(prefab, own) && nestingComplaint(own, own === prefab ? [own] : [own, prefab]);
  if (complaint) fail(complaint.code, `This can't be added: ${complaint.problem}`, complaint.remedy);
}
