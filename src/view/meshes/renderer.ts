import type { AssetHandle } from '../../core/assets/index.ts';
import type { TrackedWorld } from '../../core/ecs/index.ts';
import type { Box3 } from '../../core/spatial/index.ts';
import type { Viewpoint } from '../cameras/index.ts';
import type { ColorAttachment, Device } from '../gpu/index.ts';
import type { FrameGraph } from '../graph/index.ts';
import type { LightStats } from '../lights/index.ts';
import type { PoseSource } from '../posing/index.ts';
import { Painter } from './painter.ts';
import type { MeshHit } from './picking.ts';
import { MeshStage } from './stage.ts';
import { cookedOf, type MeshCounts, type StockOptions } from './stock.ts';

export interface MeshRendererOptions extends StockOptions {
  readonly poses: Omit<PoseSource, 'model' | 'log'>;
}

/** What the last frame took. */
export type MeshStats = Readonly<MeshCounts & LightStats>;

/** Draws the meshes of several worlds, from any number of viewpoints. */
export class MeshRenderer {
  readonly stages: MeshStage[] = [];
  readonly #options: MeshRendererOptions;
  /** To be warmed again on a new device. It is undefined until anything has been. */
  #warmed: Set<AssetHandle> | undefined;
  #painter: Painter;
  #isDisposed = false;

  constructor(device: Device, options: MeshRendererOptions) {
    this.#options = options;
    this.#painter = new Painter(device, options, this.stages);
  }

  get device(): Device {
    return this.#painter.stock.device;
  }

  /** `rebuild` replaces it. */
  get graph(): FrameGraph {
    return this.#painter.graph;
  }

  get stats(): MeshStats {
    return { ...this.#painter.stock.counts, ...this.#painter.lights.stats };
  }

  /** A world that `ticks` is drawn between its last two states. Add the game's before the view's. */
  addStage(world: TrackedWorld, ticks: boolean): MeshStage {
    const { assets, log, poses } = this.#options;
    const stage = new MeshStage(world, ticks, {
      ...poses,
      model: (handle) => cookedOf(assets, handle),
      log,
    });
    this.stages.push(stage);
    return stage;
  }

  /**
   * Uploads these models, and makes every pipeline that they, these custom materials, the common `Material`s and
   * the worlds as they stand can need. It does all that at once, and resolves when the GPU has caught up.
   */
  warm(assets: Iterable<AssetHandle>): Promise<void> {
    if (this.#isDisposed) return Promise.resolve();
    const handles = [...assets];
    this.#warmed = new Set([...(this.#warmed ?? []), ...handles]);
    this.#painter.warm(handles);
    return this.device.idle();
  }

  /** `time` is for games' materials and passes, in seconds. The worlds are read at the frame's first `draw`. */
  beginFrame(time: number): void {
    this.#painter.beginFrame(time);
  }

  /** Into its area of the canvas texture, or into its picture. Draw pictures before what shows them. `clear` is for all of the canvas. */
  draw(viewpoint: Viewpoint, clear?: ColorAttachment['clear']): void {
    this.#painter.draw(viewpoint, clear);
  }

  /** Frees what is no longer used. It doesn't present. */
  endFrame(): void {
    this.#painter.endFrame();
  }

  /** The mesh that covers a pixel of the canvas, with everything placed as it was last drawn. */
  pick(viewpoint: Viewpoint, x: number, y: number): Promise<MeshHit | undefined> {
    return this.#isDisposed ? Promise.resolve(undefined) : this.#painter.pick(viewpoint, x, y);
  }

  /** Round all that a camera could see in the worlds as they stand, first-person meshes aside. */
  bounds(): Box3 | undefined {
    const { extents } = this.#painter.stock;
    this.#painter.update();
    return extents.inWorld(extents.findSeen());
  }

  /** Call it when an asset arrives, changes or goes. The next frame shows it, or frees what it held. */
  noteAsset(handle: AssetHandle): void {
    for (const { places } of this.stages) places.noteAsset(handle);
    if (!this.#options.assets.get(handle)) this.#warmed?.delete(handle);
    this.#painter.noteAsset(handle);
  }

  /** Makes every GPU object again, from the worlds and assets as they now are. */
  rebuild(device: Device): void {
    const { timed } = this.graph;
    this.#painter.destroy();
    this.#painter = new Painter(device, this.#options, this.stages);
    this.graph.timed = timed;
    if (this.#warmed) this.#painter.warm(this.#warmed);
  }

  /** Destroys its GPU objects and stops following the worlds. The device stays the host's. */
  dispose(): void {
    this.#isDisposed = true;
    this.#painter.destroy();
    for (const { places } of this.stages.splice(0)) places.stop();
  }
}
