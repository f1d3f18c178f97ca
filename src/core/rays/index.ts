export type { RayImage, RayInstance, RayLight, RayMap, RayMaterial, RaySceneDescription } from './description.ts';
export type { RayScene, RaySky } from './layout.ts';
