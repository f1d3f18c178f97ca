import { Mat4, Vec3 } from '../../core/math/index.ts';
import { Frustum } from '../../core/spatial/index.ts';
import { toEyeSpace, type Viewpoint } from '../cameras/index.ts';
import type { CompiledShader, Pipeline, RenderPass } from '../gpu/index.ts';
import type { MeshStage, SceneGuest } from '../meshes/index.ts';
import { blendOf, packColor } from '../render/index.ts';
import type { SceneFormats } from '../shading/index.ts';
import { Appearance, reachOf, Runs, type Supply } from './runs.ts';
import { POSITION, setSolidPose } from './trail.ts';

const matrix = /* @__PURE__ */ Mat4.create();
const frustum = /* @__PURE__ */ Frustum.create();
const bounds = { x: 0.5, y: 0.5, z: 0.5, w: 0.5, radius: 0.5 };

/** Draws the sources that lie in space as billboards, farthest source first. */
export class SolidParticles implements SceneGuest {
  readonly #supply: Supply;
  readonly #shader: CompiledShader;
  readonly #stages: readonly MeshStage[];
  readonly #runs: Runs;
  readonly #spare: Appearance[] = [];
  readonly #seen: Appearance[] = [];
  readonly #pipelines: (Pipeline | undefined)[] = [];
  #formats: SceneFormats | undefined;

  constructor(supply: Supply, shader: CompiledShader, stages: readonly MeshStage[]) {
    this.#supply = supply;
    this.#shader = shader;
    this.#stages = stages;
    this.#runs = new Runs(supply, shader.groups[1]!);
  }

  prepare(viewpoint: Viewpoint, formats: SceneFormats): void {
    if (formats.color !== this.#formats?.color || formats.sampleCount !== this.#formats.sampleCount) {
      this.#dropPipelines();
      this.#formats = formats;
      // Now, and not in the frame of the first spark.
      this.#pipelineOf(0);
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
    this.#runs.clear(viewpoint.projection);
    for (const appearance of seen) this.#runs.add(appearance, 0, viewpoint.view);
    this.#runs.upload(this.#supply.renderer.device);
  }

  draw(pass: RenderPass): number {
    this.#runs.draw(pass, 0, this.#runs.length, this.#pipelineOf);
    return this.#runs.length;
  }

  forgetImages(): void {
    this.#runs.dropGroups();
  }

  release(): void {
    this.#dropPipelines();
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

  readonly #pipelineOf = (blend: number): Pipeline =>
    (this.#pipelines[blend] ??= this.#supply.renderer.device.createPipeline({
      label: 'particles in space',
      shader: this.#shader,
      vertexEntry: 'inSpace',
      groups: [[], this.#shader.groups[1]!],
      colorFormats: [this.#formats!.color],
      depthFormat: this.#formats!.depth,
      sampleCount: this.#formats!.sampleCount,
      depth: { compare: 'greater', write: false },
      blend: blendOf(blend),
    }));

  #dropPipelines(): void {
    for (const pipeline of this.#pipelines.splice(0)) pipeline?.destroy();
  }
}

function farthestFirst(a: Appearance, b: Appearance): number {
  return b.depth - a.depth;
}
