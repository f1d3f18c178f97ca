// All that the mesh renderer knows of effects. It holds types alone, so a game without them ships none of view/effects.

import type { AssetHandle } from '../../core/assets/index.ts';
import type { Viewpoint } from '../cameras/index.ts';
import type {
  BindGroup,
  BindingResource,
  CompiledShader,
  Device,
  GroupLayout,
  PipelineDescriptor,
  RenderPass,
} from '../gpu/index.ts';
import type { FrameGraph, Target } from '../graph/index.ts';
import type { Sun } from '../lights/index.ts';
import type { PostScene, PostSettings } from '../post/index.ts';
import type { SceneFormats } from '../shading/index.ts';
import type { DrawList } from './draw-list.ts';
import type { Stock } from './stock.ts';

/** Of the mesh shader's groups 1 and 2. */
export interface SceneLayouts {
  readonly lights: GroupLayout;
  readonly surroundings: GroupLayout;
}

/** One viewpoint's scene, before its pass is added. */
export interface SceneAccess {
  readonly graph: FrameGraph;
  /** Of the scene's targets, in pixels. */
  readonly width: number;
  readonly height: number;
  readonly layouts: SceneLayouts;
  readonly lights: BindGroup;
  readonly surroundings: BindGroup;
  /** For the pipelines of what is lit. Each is the same object until it changes. */
  readonly constants: readonly object[];
  /** In a view with effects: the layout of the group that a guest's `draw` is given, and what fits a shader to it. */
  gated?: { readonly layout: GroupLayout; fit(shader: CompiledShader): CompiledShader };
  /** What the scene's passes sample. Add to it whatever a guest does. */
  readonly reads: Target[];
  /** Of the solid meshes in the world: reversed, with one sample. Asking for it may add a pass. */
  depth: () => Target;
}

/** The parts from which a scene's passes are made. */
export interface ScenePlan extends SceneAccess {
  readonly viewpoint: Viewpoint;
  readonly sun: Sun | undefined;
  /** What `surroundings` binds, by name. */
  readonly resources: Readonly<Record<string, BindingResource>>;
  readonly world: DrawList;
  readonly hands: DrawList;
  /** The passes draw into `samples` and `depths`. Without MSAA, `samples` is `color`. */
  readonly color: Target;
  readonly samples: Target;
  readonly depths: Target;
  /** In the world, the background follows solid meshes, and guests follow blended ones. */
  readonly paint: (
    pass: RenderPass,
    list: DrawList,
    purpose: number,
    surroundings: BindGroup,
    omitsMeshes?: boolean,
  ) => void;
}

/** A view's effects, on one device. */
export interface SceneEffects {
  /** The mesh shader that they need. */
  readonly root: CompiledShader;
  /** How the prepass's pipelines differ from those of solid meshes, if any effect has a use for one. */
  readonly prepass: Partial<PipelineDescriptor> | undefined;
  /** A custom material's shader, to match `root`. */
  fit(shader: CompiledShader): CompiledShader;
  /** Once a frame, before its first viewpoint, and before `warm`. */
  update(stock: Stock, formats: SceneFormats): void;
  warm(): void;
  /** Adds the passes that come before the scene. */
  begin(plan: ScenePlan): void;
  /** Adds the scene's own passes. */
  addScene(): void;
  /** Adds those that follow the scene, and gives its new colour. */
  finish(scene: PostScene): Target;
  /** With the passes that follow the tone map. */
  extend(settings: PostSettings): PostSettings;
  noteAsset(handle: AssetHandle): void;
  endFrame(): void;
  destroy(): void;
}

export type MakeEffects = (device: Device, plain: CompiledShader) => SceneEffects;
