import { Mat4, Quat, Vec3 } from '../../../src/core/math/index.ts';
import { RaySceneBuilder } from '../../../src/core/rays/index.ts';
import { primitiveOf } from '../../../src/view/geometry/index.ts';

export const sceneOf = (instances, lighting = {}) => new RaySceneBuilder().build({ instances, ...lighting });

export const placed = (position = [0, 0, 0], scale = [1, 1, 1], turn = [0, 0, 0]) =>
  Mat4.compose(Vec3.create(...position), Quat.fromEuler(...turn), Vec3.create(...scale));

export const shape = (name, material, ...pose) => ({
  geometry: primitiveOf(name),
  material,
  matrix: placed(...pose),
});

/** With no specular layer, so that closed forms hold. */
export const matte = (albedo, more) => ({ baseColor: [albedo, albedo, albedo, 1], specular: 0, ...more });

export function imageOf(width, height, texelAt) {
  const texels = Array.from({ length: width * height }, (_, at) =>
    texelAt(at % width, Math.floor(at / width)),
  );
  return { width, height, pixels: Uint8Array.from(texels.flat()) };
}

export const mapOf = (image, { wrap = 'repeat', filter = 'linear', ...more } = {}) => ({
  image,
  srgb: false,
  uvSet: 0,
  sampler: { magFilter: filter, minFilter: filter, mipmapFilter: null, wrapU: wrap, wrapV: wrap },
  ...more,
});
