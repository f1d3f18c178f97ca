import type { AssetHandle } from '../../core/assets/index.ts';
import type { Reading } from '../../core/ecs/index.ts';
import { AmbientLight2 } from '../../sim/appearance/index.ts';
import type { Shot } from '../cameras/index.ts';
import type { Attachment, Hooks } from '../features/index.ts';
import { Keeper } from '../post/index.ts';
import { DEBUG_LAYER, lightOf, STYLE_MASK, type ShotPlanner, type Stage } from '../render/index.ts';
import { Casters } from './casters.ts';
import { DIRECTIONALS, Lamps, POINTS } from './lamps.ts';
import { LightPainter } from './painter.ts';
import type { LightShaders } from './shaders.ts';
import { Surfaces } from './surfaces.ts';

type Ambient = Reading<typeof AmbientLight2>;

const AMBIENTS = [AmbientLight2] as const;
const DEFAULT_AMBIENT = /* @__PURE__ */ (() =>
  AmbientLight2.schema.accept({}, AmbientLight2.layout.root.intake) as Ambient)();
/** A merge of nothing ends a picture, and leaves it to be read. */
const NOWHERE = { left: 0, top: 0, width: 0, height: 0 };

/**
 * Lights each camera's lit layers. They are drawn into a picture of their own, and again as surfaces if any image has a
 * map, so no shader that draws colours knows of lights.
 */
export class Lighting implements Hooks, ShotPlanner {
  readonly #around: Attachment;
  readonly #shaders: LightShaders;
  /** The game's and the view's. */
  readonly #stages: readonly Stage[];
  readonly #keeper = new Keeper();
  readonly #lamps = new Lamps();
  readonly #casters: Casters;
  #painter!: LightPainter;
  #surfaces!: Surfaces;
  /** There is none while the worlds have no 2D light. */
  #ambient: Ambient | undefined;

  constructor(around: Attachment, shaders: LightShaders) {
    this.#around = around;
    this.#shaders = shaders;
    this.#stages = around.renderer.stages.slice(0, 2);
    this.#casters = new Casters(around);
    this.#open();
    around.renderer.lighting = this;
  }

  afterUpdate(): void {
    this.#surfaces.endFrame();
    this.#keeper.endFrame();
    this.#ambient = undefined;
    for (const { world } of this.#stages) {
      const entity = world.first(AMBIENTS);
      if (entity) this.#ambient = world.get(entity, AmbientLight2);
      else if (world.first(POINTS) ?? world.first(DIRECTIONALS)) this.#ambient ??= DEFAULT_AMBIENT;
    }
  }

  addShot(shot: Shot, ints: Int32Array, start: number, end: number, time: number): void {
    const { plan } = this.#around.renderer;
    const ambient = this.#ambient;
    if (!ambient || shot.hud) return plan.addShot(shot, ints, start, end, time);
    const first = this.#firstFrom(ambient.minLayer, ints, start, end);
    const last = this.#firstFrom(Math.min(ambient.maxLayer + 1, DEBUG_LAYER), ints, first, end);
    plan.addShot(shot, ints, start, first, time);
    if (first < last) {
      const { area } = shot.projection;
      const hasSurfaces = this.#surfaces.areNeeded;
      if (hasSurfaces) plan.call(area, this.#surfaces.prepare);
      plan.add('open', area, 0, 0);
      const firstStep = plan.length;
      plan.addShot(shot, ints, first, last, time);
      if (hasSurfaces) {
        const endStep = plan.length;
        plan.add('open', area, 0, 0);
        this.#surfaces.copySteps(firstStep, endStep);
        plan.add('merge', NOWHERE, 0, 0);
      }
      plan.add('merge', NOWHERE, 0, 0);
      plan.call(area, () => this.#light(shot, ambient, hasSurfaces));
    }
    plan.addShot(shot, ints, last, end, time);
  }

  noteAsset(handle: AssetHandle): void {
    if (handle.kind === 'image') this.#surfaces.noteAsset(handle);
  }

  rebuild(): void {
    this.dispose();
    this.#open();
  }

  dispose(): void {
    this.#surfaces.destroy();
    this.#keeper.drop(() => true);
    this.#lamps.table.release();
  }

  #open(): void {
    const { renderer, assets, log } = this.#around;
    const supply = { device: renderer.device, keep: this.#keeper.keep, assets, log };
    this.#surfaces = new Surfaces(renderer, this.#shaders, supply);
    this.#painter = new LightPainter(supply, this.#shaders);
    this.#painter.warm();
  }

  #light({ projection }: Shot, ambient: Ambient, hasSurfaces: boolean): void {
    const { pictures } = this.#around.renderer.painter;
    const colors = pictures[0]!.texture;
    const { fullScale } = this.#painter;
    const gain = ambient.intensity / fullScale;
    const [red, green, blue] = lightOf(ambient.color);
    this.#lamps.gather(this.#stages, projection, colors, fullScale);
    this.#casters.addEdges(this.#lamps, this.#stages, projection);
    this.#painter.draw(this.#lamps, {
      area: projection.area,
      colors,
      surfaces: hasSurfaces ? pictures[1]!.texture : undefined,
      ambient: [red * gain, green * gain, blue * gain],
    });
  }

  /** The first of some ordered instances that is on this layer or a higher one. A group's members go by its layer. */
  #firstFrom(layer: number, ints: Int32Array, start: number, end: number): number {
    const { styles } = this.#around.renderer.wardrobe;
    let [low, high] = [start, end];
    while (low < high) {
      const middle = (low + high) >> 1;
      let style = ints[middle * 4 + 3]! & STYLE_MASK;
      while (styles.group[style] !== 0) style = Math.abs(styles.group[style]!);
      if (styles.layer[style]! < layer) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
