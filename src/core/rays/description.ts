import type { ModelGeometry, ModelMaterial, ModelTexture } from '../formats/index.ts';
import type { Vec3 } from '../math/index.ts';
import type { RaySky } from './layout.ts';

/** RGBA rows from the top, with straight alpha. */
export interface RayImage {
  readonly width: number;
  readonly height: number;
  readonly pixels: Uint8Array;
}

export interface RayMap extends Omit<ModelTexture, 'image'> {
  readonly image: RayImage;
}

export const RAY_MAP_SLOTS = [
  'transmission',
  'baseColor',
  'metallicRoughness',
  'normal',
  'emissive',
] as const;

/** glTF's material, with its meanings. What is left out is as in a `Material` that sets nothing. */
export interface RayMaterial extends Partial<Omit<ModelMaterial, 'alphaMode' | 'textures'>> {
  readonly alphaMode?: ModelMaterial['alphaMode'] | 'add';
  readonly maps?: { readonly [Slot in (typeof RAY_MAP_SLOTS)[number]]?: RayMap | undefined };
}

/** Geometries and images are known by their identity, so give the same objects again and never write to them. */
export interface RayInstance {
  readonly geometry: ModelGeometry;
  /** Column-major, from the mesh to the world. One that has no inverse leaves the instance out. */
  readonly matrix?: ArrayLike<number>;
  readonly material?: RayMaterial;
  /** Of `SEEN`, `CASTS_SHADOWS` and `RECEIVES_SHADOWS`. It has all three by default. */
  readonly flags?: number;
  readonly layers?: number;
  readonly slot?: number;
}

type Point = Readonly<Vec3>;

/** `color` is linear, and multiplied by the intensity. A light casts shadows unless it says otherwise. */
export type RayLight = { readonly color: Point; readonly castsShadows?: boolean } & (
  | { readonly kind: 'directional'; readonly toLight: Point }
  | {
      readonly kind: 'lamp';
      readonly position: Point;
      readonly range?: number;
      /** A spot's. `back` is of unit length, against the way it shines. */
      readonly cone?: { readonly back: Point; readonly innerAngle: number; readonly outerAngle: number };
    }
  | {
      readonly kind: 'rectangle';
      readonly position: Point;
      readonly range?: number;
      readonly halfWidth: Point;
      readonly halfHeight: Point;
    }
);

export interface RayLighting {
  readonly lights?: readonly RayLight[];
  /** Black by default. */
  readonly sky?: RaySky;
  /** The sky by default. */
  readonly backdrop?: RaySky;
}

/** What a `RaySceneBuilder` makes a scene from. */
export interface RaySceneDescription<Instance extends RayInstance = RayInstance> extends RayLighting {
  readonly instances: readonly Instance[];
}
