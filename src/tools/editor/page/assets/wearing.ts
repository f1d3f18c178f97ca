import type { Json } from '../../../../core/schema/index.ts';
import { edits, type Edit, type Operation, type Preview } from '../../../authoring/index.ts';
import type { DragPayload, Editor } from '../api.ts';
import { isSurface } from './kinds.ts';

/**
 * Gives an entity a material from a file. It becomes an instance, and so follows the file, unless it is one already
 * or lies within one. Then it gets a copy of the values.
 */
export function wear(preview: Preview, path: string, material: string): Edit {
  const { inner, prefab, label } = preview.describe(path)!;
  const setting = (key: string, value?: Json): Operation => ({
    op: 'set',
    file: preview.path,
    id: path,
    path: [key],
    ...(value !== undefined && { value }),
  });
  const { entities } = preview.prefabs.read<{ entities: { Material: Json }[] }>(material);
  const canFollow =
    !inner && (prefab === undefined || isSurface(preview.content.source.manifest.assets[prefab]));
  return {
    name: `Give ${label} the material ${material}`,
    operations: canFollow
      ? [setting('Material'), setting('prefab', material)]
      : [setting('Material', entities[0]!.Material)],
    select: [path],
  };
}

/** A material that is dropped on a mesh dresses it. Dropped elsewhere, it makes a ball. */
export function acceptMaterials(editor: Editor): () => void {
  const materialOf = (payload: DragPayload): string | undefined => {
    const name =
      payload.kind === 'assets' && payload.assets.length === 1 ? payload.assets[0]!.name : undefined;
    return name && isSurface(editor.project.peek()?.manifest.assets[name]) ? name : undefined;
  };
  return editor.viewport.addDropTarget<DragPayload>({
    accepts: (payload) => materialOf(payload) !== undefined,
    drop(payload, { over, position }) {
      const preview = editor.preview.peek()!;
      const prefab = materialOf(payload)!;
      const isMesh =
        over !== undefined && preview.describe(over)?.components.some((name) => name.startsWith('Mesh'));
      const ball = { name: 'ball', prefab, Transform3: {}, Mesh: { shape: 'sphere' } };
      editor.apply(isMesh ? wear(preview, over, prefab) : edits.add(preview, ball, { position }));
    },
  });
}
