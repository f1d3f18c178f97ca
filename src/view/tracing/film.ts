import { Mat4 } from '../../core/math/index.ts';
import { areSame, type RayScene } from '../../core/rays/index.ts';
import type { Viewpoint } from '../cameras/index.ts';
import type { BindingResource, ComputePipeline, Device, GpuBuffer, Texture } from '../gpu/index.ts';
import { tilesOver } from './rays-pass.ts';

/** Where `layers` and `taken` are in `Film`, of film.wesl, and its length. */
const LAYERS = 35;
const TAKEN = 36;
const FILM_WORDS = 40;

type Sums = Readonly<Record<'lightSums' | 'depthSums', Texture>>;

/** The paths that one viewpoint has had since anything last changed. */
export class Film {
  readonly width: number;
  readonly height: number;
  /** For each pixel. */
  taken = 0;
  readonly #device: Device;
  readonly #uniform: GpuBuffer;
  /** Each run reads the first, and writes the second. */
  #sums: readonly [Sums, Sums];
  #words = new Uint32Array(FILM_WORDS);
  #bounces = 0;
  #scene: RayScene | undefined;

  constructor(device: Device, width: number, height: number) {
    const sums = (): Sums => ({
      lightSums: device.createTexture({
        label: 'traced light',
        format: 'rgba32float',
        width,
        height,
        storage: true,
      }),
      depthSums: device.createTexture({
        label: 'traced depth',
        format: 'r32uint',
        width,
        height,
        storage: true,
      }),
    });
    this.width = width;
    this.height = height;
    this.#device = device;
    this.#uniform = device.createBuffer({ label: 'film', usage: 'uniform', size: 4 * FILM_WORDS });
    this.#sums = [sums(), sums()];
  }

  /** By their names in film.wesl. */
  get resources(): Record<string, BindingResource> {
    return { film: this.#uniform, ...this.#sums[0] };
  }

  /** It starts again unless all is as it was. */
  aim(scene: RayScene, { projection, view, eye, layers }: Viewpoint, bounces: number): void {
    const toClip = Mat4.multiply(projection, view);
    const words = new Uint32Array(FILM_WORDS);
    new Float32Array(words.buffer).set([...(Mat4.invert(toClip) ?? toClip), ...toClip, eye.x, eye.y, eye.z]);
    words[LAYERS] = layers;
    const isAimedAlike = areSame(words.subarray(0, TAKEN), this.#words.subarray(0, TAKEN));
    if (isAimedAlike && scene === this.#scene && bounces === this.#bounces) return;
    this.taken = 0;
    this.#words = words;
    this.#scene = scene;
    this.#bounces = bounces;
  }

  /** Gives each pixel so many more paths. `scene` has the bindings of scene.wesl and glow.wesl. */
  expose(pipeline: ComputePipeline, scene: Readonly<Record<string, BindingResource>>, paths: number): void {
    const device = this.#device;
    const [last, next] = this.#sums;
    this.#words.set([this.taken, paths, this.#bounces], TAKEN);
    device.writeBuffer(this.#uniform, 0, this.#words);
    const resources = {
      ...scene,
      ...this.resources,
      nextLightSums: next.lightSums,
      nextDepthSums: next.depthSums,
    };
    const group = device.createBindGroup({
      label: 'paths',
      layout: pipeline.descriptor.shader.groups[0]!,
      resources,
    });
    device.dispatch({ pipeline, groups: [group], workgroups: tilesOver(this) });
    group.destroy();
    this.#sums = [next, last];
    this.taken += paths;
  }

  destroy(): void {
    // So that nothing takes it for unfinished.
    this.taken = Infinity;
    for (const owned of [this.#uniform, ...this.#sums.flatMap(Object.values<Texture>)]) owned.destroy();
  }
}
