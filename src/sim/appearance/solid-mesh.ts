import { asset } from '../../core/assets/index.ts';
import { component, tag } from '../../core/ecs/index.ts';
import { boolean, color, entity, integer, list, number, oneOf, string } from '../../core/schema/index.ts';

/** Each fits a cube of 1 m about the origin. A plane faces up, and a quad faces +Z. */
export const PRIMITIVES = ['box', 'sphere', 'cylinder', 'cone', 'capsule', 'torus', 'plane', 'quad'] as const;
export type Primitive = (typeof PRIMITIVES)[number];

/** On the root of a spawned model. */
export const Model = /* @__PURE__ */ (() =>
  component('Model', {
    model: asset('model'),
    /** The material variant of the meshes below, by name. Empty, they have their own materials. */
    variant: string(),
    /** The entity for each of the model's nodes, which clips move. Null for one of another scene. */
    nodes: list(entity()),
  }))();

const showingFields = () => ({
  /** Multiplies the base colour. Its alpha fades the mesh. */
  tint: color(),
  visible: boolean(true),
  castShadows: boolean(true),
  receiveShadows: boolean(true),
  /** No camera sees it, though its shadow falls. */
  shadowOnly: boolean(),
  /** Drawn in front of the world, so that it never sinks into a wall. */
  firstPerson: boolean(),
});

/** Triangles at the entity's `Transform3`: those of `geometry`, or else of `model`, or else a `shape`. */
export const Mesh = /* @__PURE__ */ (() =>
  component('Mesh', {
    shape: oneOf(PRIMITIVES),
    model: asset('model'),
    /** Which of the model's meshes. */
    mesh: integer(0, { min: 0 }),
    /** An entity of the same world that has a `Geometry`. An entity with one of its own needn't name itself. */
    geometry: entity(),
    /** A bit for each layer that it is on. A camera sees it if they share one. */
    layers: integer(1),
    ...showingFields(),
  }))();

/** Changes how the meshes of an entity and its descendants are drawn, such as all those of a model. */
export const MeshGroup = /* @__PURE__ */ (() =>
  component('MeshGroup', {
    /** Stands in for their own layers, unless it is 0. */
    layers: integer(),
    ...showingFields(),
  }))();

/** Bends the entity's `Mesh` by one of its model's skins. The joints place it, and its own pose doesn't. */
export const Skin = /* @__PURE__ */ (() =>
  component('Skin', { skin: integer(0, { min: 0 }), joints: list(entity()) }))();

/** How much of each morph target the entity's `Mesh` takes. */
export const MorphWeights = /* @__PURE__ */ (() => component('MorphWeights', { weights: list(number()) }))();

/** One of several copies of a `Mesh`, which share their parent's `Skin` and `MorphWeights`. */
export const MeshInstance = /* @__PURE__ */ tag('MeshInstance');
