import type { AssetHandle } from '../../core/assets/index.ts';
import type { Viewpoint } from '../cameras/index.ts';
import type { Attachment, Supplies } from '../features/index.ts';
import type { Backend, BindingResource, Capabilities, CompiledShader, RenderPass } from '../gpu/index.ts';
import type { FrameGraph, Target } from '../graph/index.ts';
import type { Sun } from '../lights/index.ts';
import type { DrawList, MeshSettings, MeshStage, Quality, SceneLayouts, Stock } from '../meshes/index.ts';
import type { PassTools } from '../post/index.ts';
import type { SceneFormats } from '../shading/index.ts';
import type { SettingRules } from './settings.ts';

/** What an effect is, as plain data, so that a bundler drops one that no game names. */
export interface EffectDefinition<Settings extends object = {}, Loaded = unknown> {
  /** The one that games know it by, for messages. */
  readonly name: string;
  /** Each hook runs for effects of a lower order first. Default 0. */
  readonly order?: number;
  /** The lowest tier at which it is on, unless `enabled` says otherwise. Default `low`. */
  readonly from?: Quality;
  /** It needs only the picture and `PassTools`, in `afterScene` or `afterToneMap`, so `postProcess2` takes it too. */
  readonly flat?: true;
  /** Without these it is left out, and the view logs `effect-unsupported`. */
  readonly needs?: readonly (keyof Capabilities)[];
  /** The names of effects that are off while it is on, since it does their work. */
  readonly replaces?: readonly string[];
  /** The `WITH_` gates of the mesh shader that it opens. */
  readonly gates?: readonly string[];
  /** The names in the mesh shader's group 2 that those gates read. */
  readonly bindings?: readonly string[];
  /** The most that it asks of `prepass()`. */
  readonly prepass?: 'normals' | 'reflectance';
  readonly settings?: SettingRules<Settings>;
  /** Fetches its shaders. It runs once for a host, whatever is edited. */
  load?(backend: Backend, supplies: Supplies): Promise<Loaded>;
  /** Runs before the first frame, and again on each new device. */
  create(tools: EffectTools<Settings>, loaded: Loaded): EffectHooks;
}

/** What an effect has for as long as its device lasts. `format` is the scene's. */
export interface EffectTools<Settings extends object = {}> extends PassTools {
  /** As they are at this moment: those that the game gave, and otherwise those of the quality tier. */
  readonly settings: Readonly<Settings>;
  readonly graphics: MeshSettings;
  /** The game's world, and then the view's. */
  readonly stages: readonly MeshStage[];
  readonly stock: Stock;
  /** Of the scene's pass, as they are at this moment. */
  readonly formats: SceneFormats;
  /** Of what `light` binds. */
  readonly layouts: SceneLayouts;
  readonly around: Attachment;
  /** Sets the gates of a shader that was imported with `?effects_wgsl` or `?effects_glsl`, to match the mesh shader's. */
  fit(this: void, shader: CompiledShader): CompiledShader;
}

/** While an effect isn't enabled, only `warm`, `noteAsset` and `dispose` run. */
export interface EffectHooks {
  /** Makes its pipelines while the game loads. */
  warm?(): void;
  /** Once a frame, before the first viewpoint. The stages are in sync with their worlds. */
  update?(): void;
  beforeScene?(context: EffectContext): void;
  /** The solid meshes and the background are drawn, and blended meshes and particles are not. */
  afterSolids?(context: SolidsContext): void;
  /** Before a game's passes. Gives the target that takes the place of `color`, or nothing if it drew over it. */
  afterScene?(context: PictureContext): Target | void;
  /** The same, at the size of the canvas's area and in its format. A camera's picture has no tone map, so it skips this. */
  afterToneMap?(context: PictureContext): Target | void;
  /** An asset has arrived, changed or gone. */
  noteAsset?(handle: AssetHandle): void;
  /** What the last frame lacked. A picture waits for it, and is drawn again. It must not reject. */
  pending?(): Promise<unknown> | undefined;
  /** Destroys what it made without `keep`. */
  dispose?(): void;
}

/** The solid meshes of the world, with one sample. prepass.wesl reads the colour targets, which are `rgba8unorm`. */
export interface Prepass {
  /** Reversed, and 0 where there is no mesh. */
  readonly depth: Target;
  /** The shading normal on the world's axes, and roughness. */
  readonly normals: Target;
  /**
   * Solid meshes read it under `WITH_SCREEN`. In `beforeScene`, draw how open each pixel is into red, or the sun's
   * visibility into green. Leave the other channels as they are.
   */
  readonly screen: Target;
  /** How much of a reflection reaches the eye, if an effect's `prepass` asks for it. It is `rgba8unorm-srgb`. */
  readonly reflectance: Target;
}

/** One viewpoint, as its passes are added. */
export interface EffectContext extends PassTools {
  readonly graph: FrameGraph;
  /** Its area has the size of the scene's targets, which is less than the canvas's under a resolution scale. */
  readonly viewpoint: Viewpoint;
  readonly width: number;
  readonly height: number;
  /** Seconds since the view started. */
  readonly time: number;
  readonly sun: Sun | undefined;
  /** Of solid meshes: reversed, with one sample. First-person meshes are in it from `afterScene` on. */
  depth(this: void): Target;
  /** Adds the pass at the first call. */
  prepass(this: void): Prepass;
  /** Gives the mesh shader its `bindings`, in this viewpoint's passes that are yet to be added. Any others hold zeros. */
  bind(this: void, resources: Readonly<Record<string, BindingResource | Target>>): void;
  /** In the `draw` of a pass that reads `lightReads`: binds the lights as group 1, and the surroundings as group 2. */
  light(this: void, pass: Pick<RenderPass, 'setBindGroup'>): void;
  readonly lightReads: readonly Target[];
}

export interface SolidsContext extends EffectContext {
  /** What the viewpoint draws: in the world, and in first person. */
  readonly lists: readonly DrawList[];
  /** Leaves the world's meshes out of the scene, which keeps its background, particles and first-person meshes. */
  omitMeshes(this: void): void;
  /** The scene so far, with one sample. It is good for passes that are added before the next `drawOver`. */
  color(this: void): Target;
  /** Adds a pass that draws into the scene and against its depth, with `formats`. It can read `color()` only with MSAA. */
  drawOver(this: void, name: string, reads: readonly Target[], draw: (pass: RenderPass) => void): void;
}

export interface PictureContext extends EffectContext {
  /** The picture so far: linear and premultiplied, with one sample, in `format`. */
  readonly color: Target;
}
