import type { EntityChanges } from '../../../core/formats/index.ts';
import { hostOf } from '../document/entity-tree.ts';
import type { Preview } from '../preview/preview.ts';
import { innerOf } from '../preview/references.ts';
import { changed, overlaid, settings } from './changes.ts';
import { requireEntity, stepName, without, type Edit } from './edit.ts';

/** Lays keys and components over an entity's. Structs merge field by field, and null takes a component away. */
export function set(preview: Preview, path: string, changes: EntityChanges): Edit {
  requireEntity(preview, path);
  const old = preview.document.get(hostOf(path))!;
  const inherited = preview.inheritedOf(path) ?? {};
  // A null is needed only to hide what a prefab gives.
  const needless = Object.keys(changes).filter(
    (key) => changes[key] === null && !Object.hasOwn(inherited, key),
  );
  const laid = overlaid(preview.findKind, old, innerOf(path), changes);
  const entity = changed(laid, innerOf(path), (own) => without(own, ...needless));
  return { name: stepName('Change', preview, [path]), operations: settings(preview.path, old, entity) };
}
