import { fail, TickwrightError } from '../../../core/errors/index.ts';
import type { AuthoredEntity } from '../../../core/formats/index.ts';
import { JsonDocument } from '../../../runtime/config/index.ts';
import { canonicalText, newEntityId, readEntities } from '../../scene-files/index.ts';
import { hostOf } from '../document/entity-tree.ts';
import type { Preview } from '../preview/preview.ts';
import { mapEntityReferences } from '../preview/references.ts';
import {
  insertions,
  movableTopsOf,
  namer,
  nextSiblingOf,
  refuseCycle,
  slotOf,
  stepName,
  topsOf,
  without,
  type Edit,
  type Placement,
} from './edit.ts';

/** Puts a copy of each entity after it. References among the originals become references among the copies. */
export function duplicate(preview: Preview, paths: readonly string[]): Edit {
  const { document } = preview;
  const tops = movableTopsOf(preview, paths);
  const families = tops.map((top) => familyOf(preview, top));
  const copies = renumbered(preview, families.flat(), (path) => path);
  const namers = new Map<string | null, (name: string) => string>();
  const select: string[] = [];
  let start = 0;
  const operations = tops.flatMap((top, at) => {
    const family = copies.slice(start, (start += families[at]!.length));
    const parent = document.get(top)!.parent ?? null;
    if (!namers.has(parent)) namers.set(parent, namer(preview, parent));
    family[0] = { ...family[0]!, name: namers.get(parent)!(preview.labelOf(top)) };
    select.push(family[0].id);
    return insertions(preview, family, { parent, before: nextSiblingOf(preview, top) });
  });
  return { name: stepName('Duplicate', preview, tops), operations, select, checkValues: false };
}

/** Entities and their descendants for the clipboard, as the text of a scene. */
export function copy(preview: Preview, paths: readonly string[]): string {
  const entities = topsOf(preview, paths).flatMap((top) => familyOf(preview, top));
  return canonicalText('scene', { entities });
}

/** Adds the entities of a scene's or a prefab's text, under new ids. A reference to what this document lacks is cleared. */
export function paste(preview: Preview, text: string, placement: Placement = {}): Edit {
  const entities = entitiesIn(text);
  for (const { prefab } of entities) if (prefab !== undefined) refuseCycle(preview, prefab);
  const slot = slotOf(preview, placement);
  const nameFor = namer(preview, slot.parent);
  const copies = renumbered(preview, entities, (path) => (preview.entityOf(path) === null ? null : path)).map(
    (entity, at) =>
      entity.parent === undefined ? { ...entity, name: nameFor(entity.name ?? entities[at]!.id) } : entity,
  );
  const roots = copies.filter(({ parent }) => parent === undefined);
  return {
    name: `Paste ${roots.length === 1 ? roots[0]!.name : `${roots.length} entities`}`,
    // Several keep their order.
    operations: insertions(
      preview,
      copies,
      roots.length > 1 ? { ...slot, before: slot.before ?? null } : slot,
    ),
    select: roots.map(({ id }) => id),
    checkValues: false,
  };
}

/** An entity with no parent, then its descendants. */
export function familyOf({ document }: Preview, top: string): AuthoredEntity[] {
  return document.subtree(top).map((entity) => (entity.id === top ? without(entity, 'parent') : entity));
}

/** Copies under new ids. `outside` gives what becomes of a reference to any other entity. */
export function renumbered(
  preview: Preview,
  entities: readonly AuthoredEntity[],
  outside: (path: string) => string | null,
): AuthoredEntity[] {
  const ids = new Map(entities.map(({ id }) => [id, newEntityId()]));
  return entities.map((entity) => repathed(preview, entity, ids, outside));
}

/** The entity with these ids replaced: its own, and those that start its parent's path and its references. */
export function repathed(
  preview: Preview,
  entity: AuthoredEntity,
  ids: ReadonlyMap<string, string>,
  outside: (path: string) => string | null,
): AuthoredEntity {
  const redirect = (path: string): string | null => withHost(ids, path) ?? outside(path);
  const { id, parent } = entity;
  return {
    ...mapEntityReferences(preview.findKind, entity, redirect),
    id: ids.get(id)!,
    ...(parent !== undefined && { parent: withHost(ids, parent) ?? parent }),
  };
}

/** The path with its first id replaced, or undefined if there is nothing to replace it with. */
export function withHost(ids: ReadonlyMap<string, string>, path: string): string | undefined {
  const host = hostOf(path);
  return ids.has(host) ? ids.get(host) + path.slice(host.length) : undefined;
}

function entitiesIn(text: string): AuthoredEntity[] {
  let cause: unknown;
  try {
    const document = new JsonDocument('The clipboard', new TextEncoder().encode(text));
    const entities = readEntities(document, 'scene');
    document.finish();
    if (entities.length > 0) return entities;
  } catch (thrown) {
    if (!(thrown instanceof TickwrightError)) throw thrown;
    cause = thrown;
  }
  return fail('paste-invalid', 'The clipboard holds no entities.', 'Copy some, or the text of a scene.', {
    cause,
  });
}
