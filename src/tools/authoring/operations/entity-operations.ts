import { fail, suggest } from '../../../core/errors/index.ts';
import type { AuthoredEntity } from '../../../core/formats/index.ts';
import type { Json } from '../../../core/schema/index.ts';
import { hostOf } from '../document/entity-tree.ts';
import type { EntityFile } from '../document/files.ts';
import { sameJson, valueAt, withValueAt } from '../document/json.ts';
import { firstWhere } from '../document/siblings.ts';
import type { InsertEntity, MoveEntity, Operation, SetEntity } from './operations.ts';
import type { Transaction } from './transaction.ts';

// Each of these returns its inverse, which is empty if nothing changed.

export function insertEntity(
  change: Transaction,
  file: EntityFile,
  { entity, before, after }: InsertEntity,
): Operation[] {
  const { id, parent = null } = entity;
  if (file.get(id))
    fail('id-taken', `${file.path} has an entity with the id "${id}" already.`, 'Give it another.');
  const host = parent === null ? null : entityIn(file, hostOf(parent)).id;
  checkSibling(file, parent, before);
  if (after === undefined) {
    const siblings = file.childrenOf(parent);
    const next = before === undefined ? siblings[firstWhere(siblings, (other) => other > id)] : before;
    after = placeBefore(file, parent, next ?? null);
  } else {
    if (after !== null) entityIn(file, after);
    if (host !== null && (after === null || file.compare(after, host) < 0))
      fail('parent-order', `In ${file.path}, "${id}" would come before its parent.`, 'Put it later.');
  }
  change.insert(file, entity, after);
  return [{ op: 'remove', file: file.path, id }];
}

export function removeEntity(change: Transaction, file: EntityFile, id: string): Operation[] {
  const all = file.subtree(entityIn(file, id).id);
  const inverse = all.map((entity): Operation => ({
    op: 'insert',
    file: file.path,
    entity,
    after: file.tree.previous(entity.id),
  }));
  for (const entity of all.reverse()) change.remove(file, entity);
  return inverse;
}

export function moveEntity(
  change: Transaction,
  file: EntityFile,
  { id, parent, before }: MoveEntity,
): Operation[] {
  const old = entityIn(file, id);
  const all = file.subtree(id);
  const host = parent === null ? null : entityIn(file, hostOf(parent)).id;
  if (all.some((one) => one.id === host))
    fail('parent-cycle', `In ${file.path}, "${id}" would be inside itself.`, 'Choose a parent outside it.');
  const siblings = file.childrenOf(parent);
  const isInPlace =
    before === undefined || before === id || before === (siblings[file.indexOf(id) + 1] ?? null);
  if (parent === (old.parent ?? null) && isInPlace) return [];

  checkSibling(file, parent, before);
  const staysInFile = before === undefined && (host === null || file.compare(host, id) < 0);
  const places = all.map((one) => file.tree.previous(one.id));
  const inverse = removeEntity(change, file, id);
  all[0] = withValueAt(old as Json, ['parent'], parent ?? undefined) as AuthoredEntity;
  const start = staysInFile ? null : placeBefore(file, parent, before ?? null);
  all.forEach((entity, at) =>
    change.insert(file, entity, staysInFile ? places[at]! : (all[at - 1]?.id ?? start)),
  );
  return [{ op: 'remove', file: file.path, id }, ...inverse];
}

export function setEntity(
  change: Transaction,
  file: EntityFile,
  { id, path, value }: SetEntity,
): Operation[] {
  const old = entityIn(file, hostOf(id));
  const inner = id === old.id ? [] : ['overrides', id.slice(old.id.length + 1)];
  const whole = [...inner, ...path];
  const key = whole[0]!;
  if (key === 'id' || key === 'parent')
    fail(
      'operation-invalid',
      `"set" can't change an entity's ${key}.`,
      key === 'id' ? 'Ids are never changed.' : 'Use "move".',
    );
  let entity = withValueAt(old as Json, whole, value);
  // An override that no longer changes anything would only be noise in the file.
  if (value === undefined && key === 'overrides' && entity !== old)
    for (const holder of [whole.slice(0, 2), [key]])
      if (sameJson(valueAt(entity, holder), {})) entity = withValueAt(entity, holder, undefined);
  if (sameJson(entity, old)) return [];
  change.replace(file, entity as AuthoredEntity);
  const previous = valueAt(old, [key]);
  return [
    {
      op: 'set',
      file: file.path,
      id: old.id,
      path: [key],
      ...(previous !== undefined && { value: previous }),
    },
  ];
}

function entityIn(file: EntityFile, id: string): AuthoredEntity {
  const entity = file.get(id);
  if (entity) return entity;
  if (id.includes('/'))
    fail(
      'entity-inner',
      `In ${file.path}, "${id}" is part of a prefab.`,
      'Open the prefab to change what it holds.',
    );
  // Enough to catch a slip in a small file, and quick in a large one.
  const known = file.childrenOf(null).slice(0, 200);
  return fail('entity-unknown', `No entity in ${file.path} has the id "${id}".`, suggest(id, known));
}

function checkSibling(file: EntityFile, parent: string | null, id: string | null | undefined): void {
  if (typeof id === 'string' && (entityIn(file, id).parent ?? null) !== parent)
    fail(
      'sibling-unknown',
      `In ${file.path}, "${id}" has another parent.`,
      'Name a sibling to go before, or null.',
    );
}

/** The entity that a child of `parent` follows in the file, if it is to go before the sibling `next`, or last. */
function placeBefore(file: EntityFile, parent: string | null, next: string | null): string | null {
  if (next !== null) return file.tree.previous(next);
  let last = file.childrenOf(parent).at(-1) ?? (parent === null ? null : hostOf(parent));
  // Past the last sibling's own descendants, so that the file still reads as a tree.
  if (file.childrenOf(parent).length > 0)
    while (file.childrenOf(last).length > 0) last = file.childrenOf(last).at(-1)!;
  return last;
}
