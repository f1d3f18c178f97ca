import type { AssetHandle } from '../../core/assets/index.ts';
import type { RayScene } from '../../core/rays/index.ts';
import type { EffectTools } from '../effects/index.ts';
import type { GpuBuffer } from '../gpu/index.ts';
import { RaySceneReader } from '../rays/index.ts';
import { overfilledBy, SceneBuffers } from './buffers.ts';

/** In texels. Maps start at the first, and are halved until they all fit. */
const LARGEST_MAP = 1024;
const SMALLEST_MAP = 32;

export interface Uploaded {
  readonly scene: RayScene;
  /** By their names in scene.wesl. */
  readonly resources: Readonly<Record<string, GpuBuffer>>;
}

const shared = /* @__PURE__ */ new WeakMap<EffectTools['stock'], TracedScene>();

/** A view's worlds on its device, for all of its effects that trace. They are disposed of together. */
export class TracedScene {
  readonly #tools: EffectTools;
  readonly #buffers: SceneBuffers;
  #imageSide = LARGEST_MAP;
  #reader: RaySceneReader | undefined;
  #uploaded: Uploaded | undefined;
  /** Each frame has new counts, so they tell it from the last. */
  #frame: unknown;

  private constructor(tools: EffectTools) {
    this.#tools = tools;
    this.#buffers = new SceneBuffers(tools.device);
  }

  static of(tools: EffectTools): TracedScene {
    if (!shared.has(tools.stock)) shared.set(tools.stock, new TracedScene(tools));
    return shared.get(tools.stock)!;
  }

  /** The same object until something changes, and undefined for a scene that is too large. No pass may be open. */
  now(): Uploaded | undefined {
    const { stock, log } = this.#tools;
    if (this.#frame === stock.counts) return this.#uploaded;
    this.#frame = stock.counts;
    const scene = this.#read();
    if (scene === this.#uploaded?.scene) return this.#uploaded;
    const overfilled = overfilledBy(scene);
    if (overfilled)
      log.warnOnce(
        `Nothing is traced, since the scene's ${overfilled} take more than 128 MiB. Use fewer or simpler distinct meshes.`,
        { code: 'tracing-too-large' },
      );
    return (this.#uploaded = overfilled ? undefined : { scene, resources: this.#buffers.upload(scene) });
  }

  readonly noteAsset = (handle: AssetHandle): void => this.#reader?.noteAsset(handle);

  readonly dispose = (): void => {
    if (!shared.delete(this.#tools.stock)) return;
    this.#reader?.stop();
    this.#buffers.destroy();
  };

  #read(): RayScene {
    const { assets, log, stages } = this.#tools;
    for (;;) {
      this.#reader ??= new RaySceneReader({ assets, log, imageSide: this.#imageSide });
      const scene = this.#reader.read(stages);
      if (overfilledBy(scene) !== 'texels' || this.#imageSide <= SMALLEST_MAP) return scene;
      this.#reader.stop();
      this.#reader = undefined;
      this.#imageSide /= 2;
    }
  }
}
