export { meshRays, raysFeature } from './query.ts';
export type { MeshRayHit, MeshRayOptions, MeshRays } from './query.ts';
export { RaySceneReader } from './reader.ts';
export type { RaySceneOptions } from './reader.ts';
