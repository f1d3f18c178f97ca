import type { ModelAttributeName } from '../../../../core/formats/index.ts';
import type { Accessors, Elements } from './accessors.ts';
import type { DracoMesh } from './draco.ts';
import type { Field } from '../../field.ts';
import type { Influences } from './influences.ts';
import type { Source } from './source.ts';
import { cornerCount, listCorners, MODES, type Mode } from './topology.ts';
import type { Attributes } from './vertices.ts';

/** A primitive's numbers as the file has them. Other primitives may share its arrays. */
export interface SourcePrimitive {
  readonly topology: Mode['topology'];
  /** The vertex at each corner of each point, line or triangle. */
  readonly corners: Uint32Array;
  readonly attributes: Attributes & { readonly position: Elements };
  readonly influences: readonly Influences[];
  readonly targets: readonly Attributes[];
}

const SEMANTICS: readonly (readonly [string, ModelAttributeName, widths: readonly number[]])[] = [
  ['POSITION', 'position', [3]],
  ['NORMAL', 'normal', [3]],
  ['TANGENT', 'tangent', [4]],
  ['TEXCOORD_0', 'uv0', [2]],
  ['TEXCOORD_1', 'uv1', [2]],
  ['COLOR_0', 'color', [3, 4]],
];

/** Undefined if it draws nothing. */
export function readPrimitive(
  source: Source,
  accessors: Accessors,
  primitive: Field,
  draco: DracoMesh | undefined,
): SourcePrimitive | undefined {
  const own = primitive.get('attributes');
  if (!own.get('POSITION').exists) return undefined;
  let vertexCount: number | undefined;
  const read = (holder: Field, semantic: string, widths: readonly number[]): Elements => {
    const reference = holder.get(semantic);
    const elements = accessors.floats(
      reference,
      widths,
      holder === own ? draco?.attributes.get(semantic) : undefined,
    );
    vertexCount ??= elements.count;
    if (elements.count !== vertexCount)
      reference.reject(`has ${elements.count} elements for ${vertexCount} vertices.`);
    return elements;
  };
  const readAll = (holder: Field): Attributes =>
    Object.fromEntries(
      SEMANTICS.filter(([semantic]) => holder.get(semantic).exists).map(([semantic, name, widths]) => [
        name,
        // A morph target can't change a tangent's handedness.
        read(holder, semantic, name === 'tangent' && holder !== own ? [3] : widths),
      ]),
    );

  const attributes = readAll(own) as SourcePrimitive['attributes'];
  const targets = primitive.get('targets').items().map(readAll);
  const influences: Influences[] = [];
  for (let set = 0; own.get(`JOINTS_${set}`).exists; set++) {
    const joints = read(own, `JOINTS_${set}`, [4]);
    const type = own.get(`JOINTS_${set}`).pick(source.list('accessors'));
    type.get('componentType').choice({ 5121: true, 5123: true });
    if (type.get('normalized').flag()) type.reject("joints can't be normalised.");
    influences.push({ joints, weights: read(own, `WEIGHTS_${set}`, [4]) });
  }

  // Draco always gives separate triangles, even of a strip.
  const mode = draco ? MODES[4]! : primitive.get('mode').choice(MODES, 4);
  const reference = primitive.get('indices');
  const indices = draco?.indices ?? (reference.exists ? accessors.indices(reference) : undefined);
  const { count } = attributes.position;
  const length = indices?.length ?? count;
  // The corners themselves, and the tables that weld them.
  source.spend(cornerCount(mode, length) * 20, primitive);
  const corners = listCorners(mode, indices, length);
  const stray = corners.find((vertex) => vertex >= count);
  if (stray !== undefined) reference.reject(`names vertex ${stray}, but there are only ${count}.`);
  return corners.length > 0
    ? { topology: mode.topology, corners, attributes, influences, targets }
    : undefined;
}
