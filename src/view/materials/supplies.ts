import type { AssetHandle } from '../../core/assets/index.ts';
import type { Log } from '../../core/log/index.ts';

export interface MaterialAssets {
  /** A `LoadedModel`, a `LoadedImage` or a `CustomMaterial`, while it is loaded. */
  get(handle: AssetHandle): unknown;
}

/** The assets that looks are made from. It remembers which were asked for, and warns of what is wrong. */
export class Supplies {
  readonly #assets: MaterialAssets;
  readonly #log: Log;
  readonly #asked = new Set<AssetHandle>();

  constructor(assets: MaterialAssets, log: Log) {
    this.#assets = assets;
    this.#log = log;
  }

  get<Asset>(handle: AssetHandle): Asset | undefined {
    const asset = this.#assets.get(handle) as Asset | undefined;
    this.#asked.add(handle);
    if (!asset)
      this.warn(
        'asset-unloaded',
        `The ${handle.kind} "${handle.name}" is not loaded.`,
        'Load its bundle first.',
      );
    return asset;
  }

  /** Returns whether it had been asked for. */
  forget(handle: AssetHandle): boolean {
    return this.#asked.delete(handle);
  }

  warn(code: string, problem: string, remedy: string, entity?: string): void {
    this.#log.warnOnce(`${problem} ${remedy} [${code}]`, entity ? { code, entity } : { code });
  }
}
