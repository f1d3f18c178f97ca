import type { TextureDimension, TextureFormat } from './resources.ts';

/** What `import shader from './x.wesl'` gives: plain JSON that serves every back end. */
export interface CompiledShader {
  readonly label: string;
  readonly wgsl: string;
  /** In source order. A pipeline takes the first of each stage unless it names another. */
  readonly entries: readonly ShaderEntry[];
  /** Indexed by `@group`. */
  readonly groups: readonly GroupLayout[];
  /** The names of its `override` constants, indexed by the numbers that they have in the code. */
  readonly constants: readonly string[];
}

export interface ShaderEntry {
  readonly name: string;
  readonly stage: 'vertex' | 'fragment' | 'compute';
  /** The `@location` inputs of a vertex stage. */
  readonly inputs?: readonly VertexInput[];
  /** Absent from a compute stage and from one that uses storage, which WebGL2 cannot run. */
  readonly glsl?: GlslStage;
}

export interface VertexInput {
  readonly name: string;
  readonly location: number;
  /** In WGSL's short form, such as `vec2f`. */
  readonly type: string;
}

/** A bind group fits every pipeline whose layout has the same numbers and kinds, whatever the names. */
export type GroupLayout = readonly Binding[];

export type Binding =
  | UniformBinding
  | StorageBinding
  | TextureBinding
  | SamplerBinding
  | StorageTextureBinding;

interface NamedBinding {
  readonly name: string;
  readonly binding: number;
}

export interface UniformBinding extends NamedBinding {
  readonly kind: 'uniform';
  /** Marked `@dynamic` in the shader: `setBindGroup` takes an offset for it. */
  readonly dynamic: boolean;
  readonly layout: DataLayout;
}

export interface StorageBinding extends NamedBinding {
  readonly kind: 'storage';
  readonly writable: boolean;
  readonly layout: DataLayout;
}

export interface TextureBinding extends NamedBinding {
  readonly kind: 'texture';
  readonly dimension: TextureDimension;
  /** `unfilterable-float` is marked `@unfilterable` in the shader, and takes `rgba32float` and depth. */
  readonly sampleType: 'float' | 'unfilterable-float' | 'uint' | 'depth';
  /** The only stage that sees it. Set where a shader has more textures than one stage may see. */
  readonly stage?: 'vertex' | 'fragment';
}

export interface SamplerBinding extends NamedBinding {
  readonly kind: 'sampler';
  readonly type: 'filtering' | 'non-filtering' | 'comparison';
}

export interface StorageTextureBinding extends NamedBinding {
  readonly kind: 'storage-texture';
  readonly dimension: TextureDimension;
  readonly format: TextureFormat;
}

/**
 * How a value lies in a buffer. Sizes, offsets and strides are in bytes. In a shipping build the engine's own
 * shaders have no members or elements.
 */
export interface DataLayout {
  /** `f32`, `vec3f`, `mat4x4f` and so on, or else `struct` or `array`. */
  readonly type: string;
  readonly size: number;
  readonly members?: readonly MemberLayout[];
  readonly element?: DataLayout;
  /** 0 for an array whose length is that of its buffer. */
  readonly count?: number;
  readonly stride?: number;
}

export interface MemberLayout extends DataLayout {
  readonly name: string;
  /** From the start of the enclosing struct. */
  readonly offset: number;
}

export type BindingAddress = readonly [group: number, binding: number];

export interface GlslStage {
  /**
   * GLSL ES 3.00 without its version line. A vertex stage expects the macros `CLIP_Z(position)` and `DRAW_ID`, and
   * may have the uniforms `_firstInstance` and `_baseVertex`. A constant's value is left open, as in
   * `uint(@2=7)` for the constant numbered 2, whose default is 7.
   */
  readonly source: string;
  readonly blocks: readonly { readonly name: string; readonly buffer: BindingAddress }[];
  /** GLSL joins a texture and its sampler in one uniform. A texture that is only loaded has no sampler. */
  readonly textures: readonly {
    readonly name: string;
    readonly texture: BindingAddress;
    readonly sampler?: BindingAddress;
  }[];
}
