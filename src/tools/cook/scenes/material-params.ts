import type { AssetHandle, Manifest } from '../../../core/assets/index.ts';
import {
  paramComplaint,
  type AuthoredEntity,
  type EntityChanges,
  type Mistake,
  type Template,
} from '../../../core/formats/index.ts';
import type { Bag, Path } from '../../../core/schema/index.ts';

/** Holds the parameters that a file gives against the shader that each entity ends up with, perhaps from a prefab. */
export function paramMistakes(
  entities: readonly AuthoredEntity[],
  { nodes }: Template,
  { assets }: Manifest,
): Mistake[] {
  let byId: Map<string, Template['nodes'][number]> | undefined;

  function check(id: string, changes: EntityChanges, path: Path): Mistake[] {
    if (!(changes['Material'] as Bag | null | undefined)?.['params']) return [];
    byId ??= new Map(nodes.map((node) => [node.id, node]));
    const part = byId.get(id)?.parts.find(({ component }) => component.name === 'Material');
    const { shader, params } = (part?.values ?? {}) as { shader?: AssetHandle | null; params?: Bag };
    const entry = shader && assets[shader.name];
    if (entry?.kind !== 'material') return [];
    // A value that is undefined has been reported already.
    return Object.entries(params ?? {}).flatMap(([name, value]) => {
      const wrong = value !== undefined && paramComplaint(shader!.name, entry.params, name, value);
      return wrong ? [{ ...wrong, path: [...path, 'Material', 'params', name] }] : [];
    });
  }

  return entities.flatMap((entity, at) => [
    ...check(entity.id, entity, ['entities', at]),
    ...Object.entries(entity.overrides ?? {}).flatMap(([inner, changes]) =>
      check(`${entity.id}/${inner}`, changes, ['entities', at, 'overrides', inner]),
    ),
  ]);
}
