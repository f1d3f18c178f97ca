import { chancesOf, Emitters, type RayScene, type RaySky } from '../../core/rays/index.ts';
import type { Device, GpuBuffer } from '../gpu/index.ts';
import { Shelf } from './shelf.ts';

/** In `Glow`, of glow.wesl. */
const GLOW_FLOATS = 80;
const NONE = /* @__PURE__ */ new Float32Array(0);

/** A scene's skies and its meshes that glow, as glow.wesl reads them. */
export class GlowBuffers {
  readonly #device: Device;
  readonly #uniform: GpuBuffer;
  readonly #shelf: Shelf;
  readonly #skySums = new WeakMap<RaySky, Float32Array>();
  #scene: RayScene | undefined;

  constructor(device: Device) {
    this.#device = device;
    this.#uniform = device.createBuffer({ label: 'glow', usage: 'uniform', size: 4 * GLOW_FLOATS });
    this.#shelf = new Shelf(device, 'glows');
  }

  /** Gives the buffers, by their names in the shader. */
  upload(scene: RayScene): Record<string, GpuBuffer> {
    if (scene !== this.#scene) this.#write((this.#scene = scene));
    return { glow: this.#uniform, glows: this.#shelf.buffer };
  }

  destroy(): void {
    this.#uniform.destroy();
    this.#shelf.destroy();
  }

  #write(scene: RayScene): void {
    const { sky, backdrop } = scene;
    if (!this.#skySums.has(sky)) this.#skySums.set(sky, Float32Array.from(chancesOf(sky) ?? []));
    const skySums = this.#skySums.get(sky)!;
    const { sums, triangles } = new Emitters(scene);
    const power = sums.at(-1) ?? 1;
    const isShared = backdrop.texels === sky.texels;
    const [, backdropAt, skySumsAt, sumsAt, emittersAt] = this.#shelf.hold([
      sky.texels,
      isShared ? NONE : backdrop.texels,
      skySums,
      Float32Array.from(sums, (sum) => sum / power),
      Uint32Array.from(triangles),
    ]);
    const skies = [...numbersOf(sky, 0), ...numbersOf(backdrop, isShared ? 0 : backdropAt!)];
    const lists = [skySumsAt!, skySums.length, sumsAt!, sums.length, emittersAt!, power];
    this.#device.writeBuffer(this.#uniform, 0, Float32Array.of(...skies, ...lists));
  }
}

function numbersOf({ colors, matteColors, rotation, side }: RaySky, start: number): number[] {
  return [...colors, ...matteColors, Math.cos(rotation), Math.sin(rotation), side, start];
}
