import {
  interleave,
  packIndices,
  type ModelAttributeName,
  type ModelBounds,
  type ModelGeometry,
} from '../../../../core/formats/index.ts';
import type { Elements } from './accessors.ts';
import { AT_ORIGIN, boundsByJoint, boundsOf } from './bounds.ts';
import { strongestFour } from './influences.ts';
import type { SourcePrimitive } from './primitive.ts';
import { flatNormals, gather, normalize, weld } from './surface.ts';
import { cornerTangents } from './tangents.ts';
import { morphedNames, packMorphs, type Attributes } from './vertices.ts';

export interface BuiltGeometry {
  readonly geometry: ModelGeometry;
  readonly targetBounds: readonly ModelBounds[];
  readonly jointBounds: readonly (ModelBounds | undefined)[];
}

/** Is told of bytes before they are allocated. */
type Spend = (bytes: number) => void;

/** `tangentSet` is the UV set that tangents must follow, if a material needs them. */
export function buildGeometry(
  primitive: SourcePrimitive,
  tangentSet: 0 | 1 | undefined,
  spend: Spend,
): BuiltGeometry {
  const { topology, corners, influences } = primitive;
  const generated =
    topology === 'triangle-list' ? generate(primitive, tangentSet, spend) : { base: {}, targets: [] };
  const { indices, firsts } = weld(
    corners,
    [generated.base, ...generated.targets].flatMap(Object.values<Elements>),
  );
  const vertices = firsts.map((corner) => corners[corner]!);
  const kept = (elements: Elements, at: Uint32Array = vertices): Elements => {
    // Once as floats, and once as it is stored.
    spend(at.length * elements.width * 8);
    return gather(elements, at);
  };

  const dropsTangents = 'normal' in generated.base;
  const select = (given: Attributes, made: Attributes = {}, wanted?: Attributes): Attributes => {
    const selected: Attributes = {};
    for (const [name, elements] of entriesOf(given))
      if ((!wanted || wanted[name]) && !(dropsTangents && (name === 'tangent' || name === 'normal')))
        selected[name] = kept(elements);
    for (const [name, elements] of entriesOf(made)) selected[name] = kept(elements, firsts);
    return selected;
  };
  const base = select(primitive.attributes, generated.base);
  const targets = primitive.targets.map((target, nth) =>
    select(target, generated.targets[nth], primitive.attributes),
  );
  if (base.normal) normalize(base.normal, 2);
  if (base.tangent) {
    const { values } = normalize(base.tangent, 0);
    for (let at = 3; at < values.length; at += 4) values[at] = values[at]! < 0 ? -1 : 1;
  }
  const sets = influences.map(({ joints, weights }) => ({ joints: kept(joints), weights: kept(weights) }));
  const skinning = sets.length > 0 ? strongestFour(sets) : undefined;
  const morphed = morphedNames(targets).length;
  spend(targets.length * vertices.length * morphed * 16);

  return {
    geometry: {
      topology,
      ...interleave({ ...base, ...skinning }, vertices.length),
      ...packIndices(indices, vertices.length),
      bounds: boundsOf(base.position!),
      ...(morphed > 0 && { morphs: packMorphs(targets, vertices.length) }),
    },
    targetBounds: targets.map(({ position }) => (position ? boundsOf(position) : AT_ORIGIN)),
    jointBounds: skinning ? boundsByJoint(base.position!, skinning) : [],
  };
}

const entriesOf = (attributes: Attributes) => Object.entries(attributes) as [ModelAttributeName, Elements][];

/** What triangles lack, for each corner. Given tangents mean nothing without the normals that they were made for. */
function generate(
  { attributes, corners, targets }: SourcePrimitive,
  tangentSet: 0 | 1 | undefined,
  spend: Spend,
): { base: Attributes; targets: Attributes[] } {
  const atCorners = (elements: Elements): Elements => {
    spend(corners.length * elements.width * 8);
    return gather(elements, corners);
  };
  const { position, normal, tangent } = attributes;
  const uvs = tangentSet === undefined || (normal && tangent) ? undefined : attributes[`uv${tangentSet}`];
  if (normal && !uvs) return { base: {}, targets: [] };

  const positions = atCorners(position);
  const normals = normal ? normalize(atCorners(normal), 2) : flatNormals(positions);
  const base = {
    ...(!normal && { normal: normals }),
    ...(uvs && { tangent: cornerTangents(positions, normals, atCorners(uvs)) }),
  };
  const turnedNormals = (target: Attributes): Attributes =>
    target.position
      ? { normal: addTo(flatNormals(addTo(atCorners(target.position), positions, 1)), normals, -1) }
      : {};
  return { base, targets: normal ? [] : targets.map(turnedNormals) };
}

function addTo(sum: Elements, { values }: Elements, times: number): Elements {
  for (let at = 0; at < values.length; at++) sum.values[at]! += values[at]! * times;
  return sum;
}
