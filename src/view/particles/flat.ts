import { slotOf } from '../../core/ecs/index.ts';
import type { Entity } from '../../core/schema/index.ts';
import { BLEND_MODES, Hud } from '../../sim/appearance/index.ts';
import type { Shot } from '../cameras/index.ts';
import type { CompiledShader, Pipeline, RenderPass } from '../gpu/index.ts';
import {
  blendOf,
  colorOf,
  FORMAT,
  Guest,
  packColor,
  type Batch,
  type Drawer,
  type Stage,
} from '../render/index.ts';
import { Appearance, OWN_GROUP, reachOf, Runs, type Supply } from './runs.ts';
import { POSITION, scaleOf, setFlatPose } from './trail.ts';

const CORNER = { x: 0, y: 0 };
const matrix = /* @__PURE__ */ Float64Array.of(1, 0, 0, 1, 0, 0);
const standing = { layer: 0, ySort: false, kind: 0 };

/** Gives each source one place among the sprites. Unlike a plain guest's, a source can outlive its entity, or have none. */
class Places extends Guest {
  readonly #supply: Supply;
  /** A frame takes them in turn. */
  readonly #styles: number[] = [];
  readonly #byStyle = new Map<number, Appearance>();
  taken = 0;

  constructor(supply: Supply, drawer: Drawer) {
    super(supply.renderer, drawer);
    this.#supply = supply;
  }

  appearanceAt(instance: number): Appearance {
    return this.#byStyle.get(this.styleAt(instance))!;
  }

  override gather(index: number, shot: Shot): void {
    const { renderer, timelines } = this.#supply;
    const timeline = timelines[index];
    if (!timeline) return;
    for (const source of timeline.active) {
      if (source.isSolid) continue;
      const style = (this.#styles[this.taken] ??= renderer.wardrobe.styles.create(0));
      let appearance = this.#byStyle.get(style);
      if (!appearance) this.#byStyle.set(style, (appearance = new Appearance()));
      appearance.source = source;
      appearance.time = timeline.shown;
      if (this.#add(appearance, style, renderer.stages[index]!, shot)) this.taken++;
    }
  }

  /** Returns whether the style was used. */
  #add(appearance: Appearance, style: number, stage: Stage, shot: Shot): boolean {
    const { instances, wardrobe } = this.#supply.renderer;
    const { source, pose, origin } = appearance;
    const { projection } = shot;
    const slot = stage.world.isActive(source.entity) ? slotOf(source.entity!) : -1;
    if (slot < 0) source.trail.at(appearance.time, pose);
    else this.#readPose(appearance, stage, slot);
    if ((source.hud !== undefined) !== shot.hud) return false;

    // A trail knows nothing of a HUD's anchor, which moves with the screen's size.
    const { screen } = stage.placements;
    const shiftX = (source.hud ?? CORNER).x * screen.width;
    const shiftY = (source.hud ?? CORNER).y * screen.height;
    if (slot >= 0) {
      pose[POSITION]! -= shiftX;
      pose[POSITION + 1]! -= shiftY;
    }
    const reach = reachOf(appearance, this.#supply);
    if (!(reach > 0)) return false;
    const { stepsPerUnit } = projection;
    matrix[4] = pose[POSITION]! + shiftX;
    matrix[5] = pose[POSITION + 1]! + shiftY;
    origin.x = projection.snapped(Math.round(matrix[4] * stepsPerUnit)) / stepsPerUnit - shiftX;
    origin.y = projection.snapped(Math.round(matrix[5] * stepsPerUnit)) / stepsPerUnit - shiftY;
    const tint = slot >= 0 && stage.overrides.size > 0 ? stage.overrides.get(slot)?.tint : undefined;
    appearance.tint = tint ? packColor(colorOf(tint)) : source.tint;

    standing.layer = source.layer;
    standing.ySort = source.ySort;
    // With no entity, a pointer passes through it.
    this.place(style, 0, standing);
    if (slot >= 0) {
      wardrobe.styles.reach[style] = reach / Math.max(scaleOf(pose), 1e-9);
      this.gatherSlot(stage, slot, style, source.layer, shot);
    } else {
      instances.reserve(1);
      instances.addPlaced(matrix, 0, style, reach);
    }
    return true;
  }

  #readPose({ source, pose }: Appearance, { placements, looks, world }: Stage, slot: number): void {
    placements.resolve(slot);
    const { matrices: m } = placements;
    const at = slot * 6;
    setFlatPose(pose, m[at]!, m[at + 1]!, m[at + 2]!, m[at + 3]!, m[at + 4]!, m[at + 5]!);
    if (!placements.onHud[slot]) return void (source.hud = undefined);
    let root = source.entity as Entity;
    while (!looks.huds.holders.has(slotOf(root))) root = world.parentOf(root)!;
    const { x, y } = world.get(root, Hud).anchor;
    if (source.hud?.x !== x || source.hud.y !== y) source.hud = { x, y };
  }
}

/** Draws the sources that lie in the plane. */
export class FlatParticles implements Drawer {
  readonly #supply: Supply;
  /** By rank. */
  readonly #shaders: readonly CompiledShader[];
  readonly #places: Places;
  readonly #runs: Runs;
  /** By batch, and one more. */
  readonly #firstDraws: number[] = [];
  readonly #pipelines: (Pipeline | undefined)[] = [];

  constructor(supply: Supply, shaders: readonly CompiledShader[]) {
    this.#supply = supply;
    this.#shaders = shaders;
    this.#places = new Places(supply, this);
    this.#runs = new Runs(supply, Math.min(shaders.length - 1, 1));
  }

  /** Call it in each frame, once the timelines are filled. */
  startFrame(): void {
    this.#places.taken = 0;
    this.#places.wantsHud = this.#supply.timelines.some(({ active }) => active.some(({ hud }) => hud));
  }

  prepare(batches: readonly Batch[]): void {
    const runs = this.#runs;
    runs.clear();
    for (const { index, first, count } of batches) {
      this.#firstDraws[index] = runs.split();
      for (let instance = first; instance < first + count; instance++)
        runs.add(this.#places.appearanceAt(instance), instance);
    }
    this.#firstDraws[batches.length] = runs.length;
    runs.upload(this.#supply.renderer.device);
  }

  draw(pass: RenderPass, { index }: Batch): void {
    this.#runs.draw(pass, this.#firstDraws[index]!, this.#firstDraws[index + 1]!, this.pipelineOf);
  }

  readonly pipelineOf = (blend: number, rank: number): Pipeline =>
    (this.#pipelines[rank * BLEND_MODES.length + blend] ??= this.#supply.renderer.device.createPipeline({
      label: 'particles',
      shader: this.#shaders[rank]!,
      vertexEntry: 'inPlane',
      groups: [this.#places.layout, [], [], this.#shaders[rank]!.groups[OWN_GROUP]!],
      colorFormats: [FORMAT],
      blend: blendOf(blend),
    }));

  forgetImages(): void {
    this.#runs.dropGroups();
  }

  release(): void {
    for (const pipeline of this.#pipelines.splice(0)) pipeline?.destroy();
    this.#runs.release();
  }
}
