import {
  asset,
  color,
  component,
  entity,
  integer,
  list,
  map,
  optional,
  rules,
  tag,
  union,
  vec2,
} from 'tickwright';
import { canonicalText, Preview, schemasOf, Workspace } from '../../../src/tools/authoring/index.ts';
import { sourceOf } from '../../sim/scene/staging.ts';

component('Paint', { tint: color(), coats: integer(1, { min: 0 }), offset: vec2(), decal: asset('image') });
component('Wire', {
  to: entity(),
  others: list(entity()),
  weights: map(entity(), integer()),
  spare: optional(entity()),
  order: union({ wait: {}, follow: { leader: entity() } }),
});
tag('Rusty');

const RULES = rules({});

export const SCENE = 'content/level.scene.json';
export const fileOf = (prefab) => `content/${prefab}.prefab.json`;

/** A lamp, a guard who carries one, and a variant of the guard. */
export const PREFABS = {
  'lamp.prefab': [
    { id: 'lamp', Transform2: {}, Wire: { to: 'bulb' } },
    { id: 'bulb', parent: 'lamp', Transform2: { y: 1 }, Paint: { tint: '#f80', coats: 2 } },
  ],
  'guard.prefab': [
    { id: 'guard', name: 'Guard', Transform2: { y: 2 }, Paint: { coats: 3, offset: { x: 1, y: 2 } } },
    { id: 'hand', parent: 'guard', Transform2: { x: 1 }, Wire: { to: 'torch/bulb', others: ['guard'] } },
    { id: 'torch', parent: 'hand', prefab: 'lamp', overrides: { bulb: { Paint: { coats: 5 } } } },
    { id: 'hat', parent: 'guard', active: false, Rusty: {} },
  ],
  'captain.prefab': [{ id: 'captain', prefab: 'guard', overrides: { hat: { active: true } } }],
};

export function projectOf(files, more = {}) {
  return { id: 'test', name: 'Test', tickRate: 60, files: {}, rules: RULES, ...sourceOf(files), ...more };
}

/** A preview of a scene with these entities. Every file is open, unless `closed` names it. */
export function previewOf(entities, { prefabs = PREFABS, closed = [] } = {}) {
  const files = { ...prefabs, 'level.scene': entities };
  const texts = Object.entries(files)
    .filter(([name]) => !closed.includes(name))
    .map(([name, list]) => [`content/${name}.json`, canonicalText(name.split('.')[1], { entities: list })]);
  const workspace = new Workspace(Object.fromEntries(texts));
  const project = projectOf(files);
  workspace.schemas = schemasOf(project);
  const preview = new Preview(workspace, SCENE, project);
  const apply = (edit) => {
    workspace.apply(edit);
    return edit.select;
  };
  const run = (...operations) => workspace.apply({ name: 'Test', operations, checkValues: false });
  return { workspace, project, preview, apply, run };
}

/** Every path, parents first and siblings in order. */
export function pathsOf(source, top = null) {
  return source.childrenOf(top).flatMap((path) => [path, ...pathsOf(source, path)]);
}
