export { RaySceneReader } from './reader.ts';
export type { RaySceneOptions } from './reader.ts';
