import { component, tag } from '../../core/ecs/index.ts';
import { string } from '../../core/schema/index.ts';

/** On each entity that a scene's file gave. `scene` is the scene's key, and `id` a path of ids. */
export const Authored = /* @__PURE__ */ (() =>
  component('$Authored', { scene: string(), id: string(), name: string() }))();

/** On each entity below the root of a prefab that the rules spawned. */
export const Inner = /* @__PURE__ */ (() => component('$Inner', { id: string(), name: string() }))();

/** On an entity that the rules have made part of a scene. */
export const Joined = /* @__PURE__ */ (() => component('$Joined', { scene: string() }))();

/** An entity with this tag stays, with its descendants, when its scene goes. */
export const Persistent = /* @__PURE__ */ tag('Persistent');
