import type { BindGroup, GpuBuffer, Sampler, Texture } from '../resources.ts';
import type { Bound } from '../shared/stages.ts';

export type GlBuffer = GpuBuffer & { readonly handle: WebGLBuffer };
export type GlSampler = Sampler & { readonly handle: WebGLSampler };

export interface GlImage {
  /** A renderbuffer when multisampled. */
  readonly handle: WebGLTexture | WebGLRenderbuffer;
  readonly target: number;
  /** Never reused, so that it can key a framebuffer. */
  readonly id: number;
}
export type GlTexture = Texture & GlImage;

export type GlBound = Bound<GlBuffer | GlTexture | GlSampler>;

export interface GlBinding {
  readonly handle: WebGLBuffer | WebGLTexture | WebGLSampler;
  /** These two are a texture's. `levels` is as `GlState.bindTexture` takes it. */
  readonly target: number;
  readonly levels: number;
  readonly offset: number;
  readonly size: number;
  readonly dynamicIndex: number;
}

export type GlBindGroup = BindGroup & {
  /** Indexed by binding number. */
  readonly bindings: readonly GlBinding[];
};
