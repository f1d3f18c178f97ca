import type {
  ModelBounds,
  ModelMaterial,
  ModelMesh,
  ModelPrimitive,
} from '../../../../core/formats/index.ts';
import type { Accessors } from './accessors.ts';
import { AT_ORIGIN, merge } from './bounds.ts';
import { decodeDraco, dracoOf, loadDraco } from './draco.ts';
import type { Field } from '../../field.ts';
import { buildGeometry, type BuiltGeometry } from './geometry.ts';
import { readPrimitive } from './primitive.ts';
import { remembered, type Source } from './source.ts';
import type { Views } from './views.ts';

/** `materials` ends with the default one. */
export async function readMeshes(
  source: Source,
  views: Views,
  accessors: Accessors,
  materials: readonly ModelMaterial[],
  variants: readonly Field[],
): Promise<ModelMesh[]> {
  const meshes = source.list('meshes');
  const compressed = meshes.some((mesh) =>
    mesh
      .get('primitives')
      .items()
      .some((one) => dracoOf(one).exists),
  );
  const draco = compressed ? await loadDraco() : undefined;
  const geometries = new Map<string, BuiltGeometry | undefined>();
  const materialAt = (reference: Field): number =>
    reference.exists ? reference.pick(source.list('materials')).index : materials.length - 1;

  const geometryOf = (primitive: Field, tangentSet: 0 | 1 | undefined): BuiltGeometry | undefined => {
    const packed = dracoOf(primitive);
    const parts = ['attributes', 'indices', 'mode', 'targets'].map((key) => primitive.get(key).value);
    return remembered(geometries, JSON.stringify([parts, packed.value, tangentSet]), () => {
      const unpacked = packed.exists
        ? decodeDraco(draco!, source, primitive, views.bytes(packed.get('bufferView')))
        : undefined;
      const read = readPrimitive(source, accessors, primitive, unpacked);
      return read && buildGeometry(read, tangentSet, (bytes) => source.spend(bytes, primitive));
    });
  };

  return meshes.map((mesh) => {
    const primitives: ModelPrimitive[] = [];
    const parts: BuiltGeometry[] = [];
    let targetCount = 0;
    for (const primitive of mesh.get('primitives').items()) {
      const material = materialAt(primitive.get('material'));
      const mapped = primitive
        .extension('KHR_materials_variants')
        .get('mappings')
        .items()
        .flatMap((mapping) =>
          mapping
            .get('variants')
            .items()
            .map((variant) => [variant.pick(variants).index, materialAt(mapping.get('material'))] as const),
        );
      const used = [material, ...mapped.map(([, other]) => other)];
      const built = geometryOf(
        primitive,
        used.map((at) => tangentSetOf(materials[at]!)).find((set) => set !== undefined),
      );
      if (!built) {
        source.job.warn(`A primitive of mesh ${mesh.index} draws nothing, and is left out.`);
        continue;
      }
      targetCount ||= built.targetBounds.length;
      if (![0, targetCount].includes(built.targetBounds.length))
        primitive.get('targets').reject("a mesh's primitives must have the same number of morph targets.");
      source.spend((built.jointBounds.length + built.targetBounds.length) * 64, primitive);
      parts.push(built);
      primitives.push({ ...built.geometry, material, variants: mapped });
    }
    const names = targetNames(mesh);
    return {
      name: mesh.name,
      primitives,
      bounds: merge(primitives.map(({ bounds }) => bounds)) ?? AT_ORIGIN,
      targets: mergeEach(
        parts.map(({ targetBounds }) => targetBounds),
        AT_ORIGIN,
      ).map((bounds, nth) => ({
        name: typeof names[nth] === 'string' ? names[nth] : '',
        bounds: bounds!,
      })),
      jointBounds: mergeEach(
        parts.map(({ jointBounds }) => jointBounds),
        null,
      ),
    };
  });
}

function tangentSetOf({ textures, anisotropy }: ModelMaterial): 0 | 1 | undefined {
  return (
    (textures.normal ?? textures.clearcoatNormal ?? textures.anisotropy)?.uvSet ??
    (anisotropy > 0 ? 0 : undefined)
  );
}

/** Exporters keep them in `extras` by custom, and `extras` may hold anything. */
function targetNames(mesh: Field): readonly unknown[] {
  const names = (mesh.get('extras').value as { targetNames?: unknown } | null)?.targetNames;
  return Array.isArray(names) ? names : [];
}

/** The nth result holds `start` and the nth bounds of every list. */
function mergeEach(
  lists: readonly (readonly (ModelBounds | undefined)[])[],
  start: ModelBounds | null,
): (ModelBounds | null)[] {
  const merged: (ModelBounds | null)[] = [];
  for (const list of lists)
    for (const [nth, bounds] of list.entries()) merged[nth] = merge([merged[nth] ?? start, bounds]);
  return merged;
}
