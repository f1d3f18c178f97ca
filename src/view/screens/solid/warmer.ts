import { assetHandle, type AssetHandle, type Manifest } from '../../../core/assets/index.ts';
import type { MeshRenderer } from '../../meshes/index.ts';

/** The kinds that bring pipelines of their own. */
const COMPILED: readonly string[] = ['model', 'material', 'pass'];

/** Has each asset uploaded and compiled as it arrives, so that play never has to. */
export class Warmer {
  readonly #renderer: MeshRenderer;
  readonly #manifest: () => Manifest;
  readonly #isLoaded: (handle: AssetHandle) => boolean;
  /** Those that have arrived before the images that they need. */
  readonly #waiting = new Set<AssetHandle>();

  constructor(renderer: MeshRenderer, manifest: () => Manifest, isLoaded: (handle: AssetHandle) => boolean) {
    this.#renderer = renderer;
    this.#manifest = manifest;
    this.#isLoaded = isLoaded;
  }

  /** All that is loaded, and what any scene needs. */
  warmAll(): Promise<void> {
    for (const [name, { kind }] of Object.entries(this.#manifest().assets))
      this.#want(assetHandle(kind, name));
    return this.#renderer.warm(this.#takeReady());
  }

  noteAsset(handle: AssetHandle): void {
    this.#want(handle);
    const ready = this.#takeReady();
    if (ready.length > 0) void this.#renderer.warm(ready);
  }

  #want(handle: AssetHandle): void {
    if (COMPILED.includes(handle.kind) && this.#isLoaded(handle)) this.#waiting.add(handle);
    else this.#waiting.delete(handle);
  }

  #takeReady(): AssetHandle[] {
    const { assets } = this.#manifest();
    const hasArrived = (name: string): boolean =>
      !assets[name]?.file || this.#isLoaded(assetHandle(assets[name].kind, name));
    return [...this.#waiting].filter(
      (handle) => (assets[handle.name]?.needs ?? []).every(hasArrived) && this.#waiting.delete(handle),
    );
  }
}
