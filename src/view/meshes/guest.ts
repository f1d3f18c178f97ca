import type { Viewpoint } from '../cameras/index.ts';
import type { BindGroup, RenderPass } from '../gpu/index.ts';
import type { SceneFormats } from '../shading/index.ts';
import type { SceneAccess } from './scene.ts';

/** What a feature draws in each viewpoint's scene pass, after the meshes and against their depth, which is reversed. */
export interface SceneGuest {
  /** No pass is open, so it can upload. Its pipelines must have these formats. */
  prepare(viewpoint: Viewpoint, formats: SceneFormats, scene: SceneAccess): void;
  /** For the viewpoint last prepared, in linear light before the tone map. Returns how many draws it made. */
  draw(pass: RenderPass, surroundings: BindGroup): number;
}
