import { asset } from '../../core/assets/index.ts';
import { component, tag } from '../../core/ecs/index.ts';
import { boolean, entity, integer, list, number, string } from '../../core/schema/index.ts';

/** On the root of a spawned model. */
export const Model = /* @__PURE__ */ (() =>
  component('Model', {
    model: asset('model'),
    /** The material variant of the meshes below, by name. Empty, they have their own materials. */
    variant: string(),
    /** The entity for each of the model's nodes, which clips move. Null for one of another scene. */
    nodes: list(entity()),
  }))();

/** One of a model's meshes, at the entity's `Transform3`. */
export const Mesh = /* @__PURE__ */ (() =>
  component('Mesh', {
    model: asset('model'),
    mesh: integer(0, { min: 0 }),
    visible: boolean(true),
    castShadows: boolean(true),
    receiveShadows: boolean(true),
  }))();

/** Bends the entity's `Mesh` by one of its model's skins. The joints place it, and its own pose doesn't. */
export const Skin = /* @__PURE__ */ (() =>
  component('Skin', { skin: integer(0, { min: 0 }), joints: list(entity()) }))();

/** How much of each morph target the entity's `Mesh` takes. */
export const MorphWeights = /* @__PURE__ */ (() => component('MorphWeights', { weights: list(number()) }))();

/** One of several copies of a `Mesh`, which share their parent's `Skin` and `MorphWeights`. */
export const MeshInstance = /* @__PURE__ */ tag('MeshInstance');
