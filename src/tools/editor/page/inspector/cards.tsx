import type { Card } from './api.ts';

/** By a collider's shape, those of its geometry's fields that count. */
const GEOMETRY = {
  Collider2: {
    box: ['width', 'height'],
    circle: ['radius'],
    capsule: ['height', 'radius'],
    polygon: ['points'],
    chain: ['points', 'closed'],
  },
  Collider3: {
    box: ['width', 'height', 'depth'],
    sphere: ['radius'],
    capsule: ['height', 'radius'],
    cylinder: ['height', 'radius'],
    cone: ['height', 'radius'],
    hull: ['points', 'model', 'part'],
    mesh: ['points', 'indices', 'model', 'part'],
    heightfield: ['width', 'height', 'depth', 'heights', 'columns'],
  },
};

const MATERIAL_SECTIONS = {
  Glow: ['emissive', 'emissiveStrength', 'emissiveMap'],
  Maps: ['normalMap', 'normalScale', 'metallicRoughnessMap', 'occlusionMap', 'occlusionStrength', 'picture'],
  Mapping: ['frame', 'tiling', 'offset', 'wrap'],
  Finish: ['ior', 'specular', 'specularColor', 'clearcoat', 'clearcoatRoughness', 'sheen', 'sheenRoughness'],
  Custom: ['shader', 'params', 'margin'],
};

function colliderCard(component: string, geometry: Readonly<Record<string, readonly string[]>>): Card {
  const all = Object.values(geometry).flat();
  return {
    component,
    view({ values, rowsExcept }) {
      const used = values.flatMap(({ shape }) => geometry[shape as string] ?? all);
      return rowsExcept(...all.filter((name) => !used.includes(name)));
    },
  };
}

/** The engine's components that read better than as a row for each field. */
export const BUILT_IN_CARDS: readonly Card[] = [
  {
    component: 'Transform2',
    view: ({ axes, rows }) => (
      <>
        {axes('Position', { X: 'x', Y: 'y' })}
        {rows('rotation')}
        {axes('Scale', { X: 'scaleX', Y: 'scaleY' })}
      </>
    ),
  },
  {
    component: 'Transform3',
    view: ({ axes, rows }) => (
      <>
        {axes('Position', { X: 'x', Y: 'y', Z: 'z' })}
        {rows('rotation', 'scale')}
      </>
    ),
  },
  {
    component: 'Material',
    view: ({ rowsExcept, section }) => (
      <>
        {rowsExcept(...Object.values(MATERIAL_SECTIONS).flat())}
        {Object.entries(MATERIAL_SECTIONS).map(([title, names]) => section(title, ...names))}
      </>
    ),
  },
  ...Object.entries(GEOMETRY).map(([component, geometry]) => colliderCard(component, geometry)),
];
