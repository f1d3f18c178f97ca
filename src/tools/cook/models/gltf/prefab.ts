import type { ModelData, ModelSkin } from '../../../../core/formats/index.ts';
import { clamp, Color, PI } from '../../../../core/math/index.ts';
import type { Json } from '../../../../core/schema/index.ts';
import { DAYLIGHT } from '../../../../sim/appearance/index.ts';
import type { Field } from '../../field.ts';
import type { Collision } from './collision.ts';
import type { Pose, SceneNode } from './nodes.ts';
import type { Scene } from './scene.ts';
import type { Source } from './source.ts';

export type Fields = { readonly [key: string]: Json };

const ROOT_ID = 'root';
const idOf = ({ field }: SceneNode): string => `n${field.index}`;

/** A root, and an entity for each node and GPU instance. `model` is the asset's name. */
export function buildPrefab(
  source: Source,
  scene: Scene,
  skins: readonly ModelSkin[],
  model: string,
  extras: Collision['extras'],
): ModelData['entities'] {
  const { nodes, members, drawings } = scene;
  const lights = source.root.extension('KHR_lights_punctual').get('lights').items();
  const jointsOf = (skin: number): SceneNode[] => skins[skin]!.joints.map((joint) => nodes[joint]!);
  // A joint or an ancestor that the scene leaves out is still needed for its pose.
  const needed = new Set(members);
  for (const { skin } of drawings.values())
    if (skin !== undefined) for (const joint of jointsOf(skin)) needed.add(joint);
  for (const { parent } of needed) if (parent) needed.add(parent);

  const entities: Fields[] = [
    {
      id: ROOT_ID,
      name: model.slice(model.lastIndexOf('/') + 1),
      Transform3: {},
      Model: { model, nodes: nodes.map((node) => (needed.has(node) ? idOf(node) : null)) },
    },
  ];
  const add = (node: SceneNode): void => {
    if (!needed.has(node)) return;
    const { field, parent, pose } = node;
    const drawing = drawings.get(node);
    const { skin, weights = [], instances } = drawing ?? {};
    const extra = extras.get(node);
    const mesh = drawing && {
      ...extra,
      Mesh: { model, ...changed({ mesh: drawing.mesh }, { mesh: 0 }), ...extra?.Mesh },
    };
    const [camera, light] = [field.get('camera'), field.extension('KHR_lights_punctual').get('light')];
    entities.push({
      id: idOf(node),
      ...(field.name && { name: field.name }),
      parent: parent ? idOf(parent) : ROOT_ID,
      Transform3: transformOf(pose),
      ...(!instances && mesh),
      ...(skin !== undefined && {
        Skin: { ...changed({ skin }, { skin: 0 }), joints: jointsOf(skin).map(idOf) },
      }),
      ...(weights.length > 0 && { MorphWeights: { weights: [...weights] } }),
      ...(members.has(node) && camera.exists && { Camera3: cameraOf(camera.pick(source.list('cameras'))) }),
      ...(members.has(node) && light.exists && lightOf(light.pick(lights))),
    });
    instances?.forEach((instance, nth) =>
      entities.push({
        id: `${idOf(node)}i${nth}`,
        parent: idOf(node),
        Transform3: transformOf(instance),
        ...mesh,
        MeshInstance: {},
      }),
    );
    node.children.forEach(add);
  };
  nodes.filter(({ parent }) => !parent).forEach(add);
  return entities;
}

/** Leaves out the fields that have their defaults. */
export function changed(fields: Fields, defaults: Fields): Fields {
  return Object.fromEntries(
    Object.entries(fields).filter(([key, value]) => JSON.stringify(value) !== JSON.stringify(defaults[key])),
  );
}

function transformOf({ position, rotation, scale }: Pose): Fields {
  return changed(
    { ...position, rotation: { ...rotation }, scale: { ...scale } },
    { x: 0, y: 0, z: 0, rotation: { x: 0, y: 0, z: 0, w: 1 }, scale: { x: 1, y: 1, z: 1 } },
  );
}

const atLeastZero = (field: Field, fallback?: number): number => Math.max(0, field.number(fallback));

/** It is switched off, so that spawning a model doesn't take over the screen. */
function cameraOf(camera: Field): Fields {
  const projection = camera.get('type').choice({ perspective: 'perspective', orthographic: 'orthographic' });
  const lens = camera.get(projection);
  const size = (name: string): number => Math.abs(lens.get(name).number());
  const shape: Fields =
    projection === 'perspective'
      ? { fieldOfView: Math.min(size('yfov'), PI), aspect: atLeastZero(lens.get('aspectRatio'), 0) }
      : { projection, height: 2 * size('ymag'), aspect: size('ymag') > 0 ? size('xmag') / size('ymag') : 0 };
  const depth = { near: atLeastZero(lens.get('znear')), far: atLeastZero(lens.get('zfar'), 0) };
  return changed({ ...shape, ...depth, active: false }, { height: 10, aspect: 0, near: 0.1, far: 0 });
}

function lightOf(light: Field): Fields {
  const component = light
    .get('type')
    .choice({ directional: 'DirectionalLight', point: 'PointLight', spot: 'SpotLight' });
  const linear = light.get('color').numbers([1, 1, 1]);
  // A colour's channels end at 1, so any excess goes into the intensity.
  const peak = Math.max(1, ...linear);
  const [r, g, b] = linear.map((channel) =>
    Math.fround(Color.channelFromLinear(Math.max(0, channel) / peak)),
  );
  const angle = (name: string, fallback: number): number =>
    clamp(light.get('spot').get(name).number(fallback), 0, PI / 2);
  const fields = {
    color: { r: r!, g: g!, b: b!, a: 1 },
    intensity: atLeastZero(light.get('intensity'), 1) * peak,
    ...(component !== 'DirectionalLight' && { range: atLeastZero(light.get('range'), 0) }),
    ...(component === 'SpotLight' && {
      innerAngle: angle('innerConeAngle', 0),
      outerAngle: angle('outerConeAngle', PI / 4),
    }),
  };
  const defaults = {
    color: { r: 1, g: 1, b: 1, a: 1 },
    intensity: component === 'DirectionalLight' ? DAYLIGHT : 1,
    range: 0,
    innerAngle: 0,
    outerAngle: PI / 4,
  };
  return { [component]: changed(fields, defaults) };
}
