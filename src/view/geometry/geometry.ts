import { fail } from '../../core/errors/index.ts';
import { interleave, packIndices, type ModelBounds, type ModelGeometry } from '../../core/formats/index.ts';
import { shapeGeometry, type Primitive } from '../../sim/appearance/index.ts';
import { smoothNormals, unitLength } from './normals.ts';

type Field = 'positions' | 'normals' | 'tangents' | 'uvs' | 'colors';

/** A reading of `Geometry`, or the like. */
export type GeometryData = { readonly [Name in Field | 'indices']?: ArrayLike<number> } & {
  readonly topology?: keyof typeof TOPOLOGIES;
};

const TOPOLOGIES = {
  triangles: ['triangle-list', 3],
  lines: ['line-list', 2],
  points: ['point-list', 1],
} as const;

const primitives: { [Shape in Primitive]?: ModelGeometry } = {};

/** The same object every time. */
export function primitiveOf(shape: Primitive): ModelGeometry {
  return (primitives[shape] ??= geometryOf(shapeGeometry(shape), shape)!);
}

/** Checks and packs a copy of a mesh, or gives nothing for one with no vertices. `name` is for errors. */
export function geometryOf(data: GeometryData, name: string): ModelGeometry | undefined {
  const { positions = [], indices: given = [], topology: kind = 'triangles' } = data;
  const count = positions.length / 3;
  if (count === 0) return undefined;
  const refuse = (code: string, problem: string, remedy: string): never =>
    fail(`geometry-${code}`, `The Geometry of ${name} has ${problem}.`, remedy);

  function attribute(field: Field, ...widths: number[]) {
    const values = data[field];
    if (!values?.length) return undefined;
    const width = values.length / count;
    if (!widths.includes(width) || count % 1 > 0) {
      const remedy = `Give ${widths.join(' or ')} for each ${count % 1 > 0 ? 'vertex' : `of its ${count} vertices`}.`;
      refuse('length', `${values.length} numbers in ${field}`, remedy);
    }
    for (let i = 0; i < values.length; i++)
      if (!Number.isFinite(values[i]))
        refuse('value', `${values[i]} in ${field}[${i}]`, 'Give finite numbers.');
    return { values, width };
  }

  const position = attribute('positions', 3);
  const [topology, corners] = TOPOLOGIES[kind];
  const indices = new Uint32Array(given.length || count);
  if (indices.length % corners > 0) {
    const what = given.length > 0 ? 'indices' : 'vertices and no indices';
    refuse('length', `${indices.length} ${what}`, `Give a multiple of ${corners} for ${kind}.`);
  }
  for (let i = 0; i < indices.length; i++) {
    const index = (indices[i] = given[i] ?? i);
    if (index >= count)
      refuse('index', `${index} in indices[${i}]`, `Its vertices run from 0 to ${count - 1}.`);
  }

  const normals = attribute('normals', 3)?.values;
  const directions = normals
    ? Float32Array.from(normals)
    : corners === 3 && smoothNormals(positions, indices);
  const sources = {
    position,
    normal: directions ? { values: unitLength(directions), width: 3 } : undefined,
    tangent: normals && attribute('tangents', 4),
    uv0: attribute('uvs', 2),
    color: attribute('colors', 3, 4),
  };
  return {
    topology,
    ...interleave(sources, count),
    ...packIndices(indices, count),
    bounds: boundsOf(positions),
  };
}

function boundsOf(positions: ArrayLike<number>): ModelBounds {
  const bounds: [...ModelBounds] = [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity];
  for (let i = 0; i < positions.length; i++) {
    const axis = i % 3;
    bounds[axis] = Math.min(bounds[axis]!, positions[i]!);
    bounds[axis + 3] = Math.max(bounds[axis + 3]!, positions[i]!);
  }
  return bounds;
}
