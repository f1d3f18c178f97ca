import { Mat4, Vec3 } from '../../core/math/index.ts';
import { Frustum } from '../../core/spatial/index.ts';
import { BLEND_MODES } from '../../sim/appearance/index.ts';
import { toEyeSpace, type Viewpoint } from '../cameras/index.ts';
import type { BindGroup, Pipeline, RenderPass } from '../gpu/index.ts';
import type { Target } from '../graph/index.ts';
import type { MeshStage, SceneAccess, SceneGuest } from '../meshes/index.ts';
import { blendOf, packColor } from '../render/index.ts';
import type { SceneFormats } from '../shading/index.ts';
import { Appearance, OWN_GROUP, reachOf, Runs, type Supply } from './runs.ts';
import type { ParticleShaders } from './shaders.ts';
import { POSITION, setSolidPose } from './trail.ts';

/** The rank of the shader that reads the lights. */
const SHADED = 2;

const matrix = /* @__PURE__ */ Mat4.create();
const frustum = /* @__PURE__ */ Frustum.create();
const bounds = { x: 0.5, y: 0.5, z: 0.5, w: 0.5, radius: 0.5 };

/** Draws the sources that lie in space as billboards, farthest source first. */
export class SolidParticles implements SceneGuest {
  readonly #supply: Supply;
  readonly #shaders: ParticleShaders;
  /** The highest that the game's effects had when the view started. */
  readonly #rank: number;
  readonly #stages: readonly MeshStage[];
  readonly #runs: Runs;
  readonly #spare: Appearance[] = [];
  readonly #seen: Appearance[] = [];
  readonly #pipelines: (Pipeline | undefined)[] = [];
  #formats: SceneFormats | undefined;
  #scene!: SceneAccess;
  #depth: Target | undefined;

  constructor(supply: Supply, shaders: ParticleShaders, stages: readonly MeshStage[], rank: number) {
    this.#supply = supply;
    this.#shaders = shaders;
    this.#stages = stages;
    this.#rank = rank;
    this.#runs = new Runs(supply, shaders.ranks.length - 1);
  }

  prepare(viewpoint: Viewpoint, formats: SceneFormats, scene: SceneAccess): void {
    const isSame =
      formats.color === this.#formats?.color && formats.sampleCount === this.#formats.sampleCount;
    const isLitAlike = isSame && scene.constants.every((part, i) => part === this.#scene.constants[i]);
    this.#formats = formats;
    this.#scene = scene;
    if (!isLitAlike) {
      this.#dropPipelines(isSame ? SHADED : 0);
      // Now, and not in the frame of the first spark.
      for (let rank = 0; rank <= this.#rank; rank++) this.#pipelineOf(0, rank);
    }
    const seen = this.#seen;
    seen.length = 0;
    Frustum.fromMatrix(viewpoint.projection, frustum);
    this.#supply.timelines.forEach(({ active, shown }, index) => {
      for (const source of active) {
        if (!source.isSolid || !(source.layers & viewpoint.layers)) continue;
        const appearance = (this.#spare[seen.length] ??= new Appearance());
        appearance.source = source;
        appearance.time = shown;
        if (this.#isSeen(appearance, this.#stages[index]!, viewpoint)) seen.push(appearance);
      }
    });
    seen.sort(farthestFirst);
    this.#runs.clear(viewpoint);
    for (const appearance of seen) this.#runs.add(appearance, 0, viewpoint.view);
    this.#runs.upload(this.#supply.renderer.device);
    this.#depth = this.#runs.readsDepth ? scene.depth() : undefined;
    if (this.#depth) scene.reads.push(this.#depth);
  }

  draw(pass: RenderPass, surroundings: BindGroup): number {
    pass.setBindGroup(1, this.#scene.lights);
    pass.setBindGroup(2, surroundings);
    this.#runs.draw(pass, 0, this.#runs.length, this.#pipelineOf, this.#depth?.texture);
    return this.#runs.length;
  }

  forgetImages(): void {
    this.#runs.dropGroups();
  }

  release(): void {
    this.#dropPipelines(0);
    this.#formats = undefined;
    this.#runs.release();
  }

  #isSeen(appearance: Appearance, stage: MeshStage, viewpoint: Viewpoint): boolean {
    const { source, pose } = appearance;
    const entity = stage.world.isActive(source.entity) ? source.entity : null;
    const override = entity === null ? undefined : stage.overrideOf(entity);
    if (entity === null) source.trail.at(appearance.time, pose);
    else setSolidPose(pose, stage.places.matrixOf(entity, matrix));
    toEyeSpace(
      viewpoint,
      Vec3.set(bounds, pose[POSITION]!, pose[POSITION + 1]!, pose[POSITION + 2]!),
      bounds,
    );
    bounds.radius = reachOf(appearance, this.#supply);
    Vec3.copy(viewpoint.eye, appearance.origin);
    appearance.depth = -bounds.z;
    appearance.tint = override?.tint ? packColor(override.tint) : source.tint;
    return override?.visible !== false && bounds.radius > 0 && Frustum.overlapsSphere(frustum, bounds);
  }

  readonly #pipelineOf = (blend: number, rank: number): Pipeline =>
    (this.#pipelines[rank * BLEND_MODES.length + blend] ??= this.#createPipeline(blend, rank));

  #createPipeline(blend: number, rank: number): Pipeline {
    const { layouts, constants, gated } = this.#scene;
    const isShaded = rank === SHADED;
    const shader = isShaded && gated ? gated.fit(this.#shaders.gated!) : this.#shaders.ranks[rank]!;
    const lit = isShaded ? [layouts.lights, gated?.layout ?? layouts.surroundings] : [[], []];
    return this.#supply.renderer.device.createPipeline({
      label: 'particles in space',
      shader,
      vertexEntry: 'inSpace',
      groups: [[], ...lit, shader.groups[OWN_GROUP]!],
      constants: Object.assign({}, ...constants) as Record<string, boolean>,
      colorFormats: [this.#formats!.color],
      depthFormat: this.#formats!.depth,
      sampleCount: this.#formats!.sampleCount,
      depth: { compare: 'greater', write: false },
      blend: blendOf(blend),
    });
  }

  #dropPipelines(fromRank: number): void {
    for (const pipeline of this.#pipelines.splice(fromRank * BLEND_MODES.length)) pipeline?.destroy();
  }
}

function farthestFirst(a: Appearance, b: Appearance): number {
  return b.depth - a.depth;
}
