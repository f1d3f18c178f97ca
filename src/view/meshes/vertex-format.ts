import type { ModelAttributeName, ModelGeometry } from '../../core/formats/index.ts';
import type { VertexLayout } from '../gpu/index.ts';

/** By their locations in placing.wesl. */
const NAMES = ['position', 'normal', 'tangent', 'uv0', 'uv1', 'color', 'joints', 'weights'] as const;

export const NORMAL_BIT = 2;
export const JOINTS_BIT = 64;

/** All that a pipeline must know of a geometry. */
export interface Layout {
  readonly key: string;
  readonly topology: ModelGeometry['topology'];
  readonly vertices: VertexLayout;
  /** Bits by location: the attributes that it has, and those that its morph targets move. */
  readonly attributes: number;
  readonly morphed: number;
}

function bitsOf(names: readonly ModelAttributeName[]): number {
  return names.reduce((bits, name) => bits | (1 << NAMES.indexOf(name)), 0);
}

/** One shader serves every geometry, so an absent attribute reads the start of the vertex, and is ignored. */
export function layoutOf({ topology, stride, attributes, morphs }: ModelGeometry): Layout {
  const fed = NAMES.map((name, location) => {
    const { format = name === 'joints' ? 'uint16x2' : 'unorm16x2', offset = 0 } =
      attributes.find((attribute) => attribute.name === name) ?? {};
    return { location, format, offset } as const;
  });
  const present = bitsOf(attributes.map(({ name }) => name));
  const morphed = bitsOf(morphs?.attributes ?? []);
  return {
    key: `${topology} ${present} ${morphed} ${stride} ${fed.map(({ offset }) => offset)}`,
    topology,
    vertices: { stride, attributes: fed },
    attributes: present,
    morphed,
  };
}
