export { RaySceneBuilder } from './builder.ts';
export { FRONTS_ONLY, RayCaster } from './caster.ts';
export { RAY_MAP_SLOTS } from './description.ts';
export type {
  RayImage,
  RayInstance,
  RayLight,
  RayLighting,
  RayMap,
  RayMaterial,
  RaySceneDescription,
} from './description.ts';
export { Emitters } from './emitters.ts';
export * from './layout.ts';
export { MapReader } from './maps.ts';
export { poseOf } from './mesh-tree.ts';
export { PathTracer } from './path-tracer.ts';
export type { PathKind, PathOptions } from './path-tracer.ts';
export { tracePicture } from './picture.ts';
export type { PictureOptions } from './picture.ts';
export { sceneArrays, shareScene } from './share.ts';
export { chancesOf, evenSky } from './sky.ts';
export { Surface } from './surface.ts';
export { areSame, integersOf } from './words.ts';
