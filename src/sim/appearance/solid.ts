export type { ModelData } from '../../core/formats/index.ts';
export { Camera3 } from './solid-camera.ts';
export { DirectionalLight, Environment, PointLight, SpotLight } from './solid-light.ts';
export { Mesh, MeshInstance, Model, MorphWeights, Skin } from './solid-mesh.ts';
