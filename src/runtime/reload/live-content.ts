import type { AssetHandle } from '../../core/assets/index.ts';
import { Content, type ContentSource } from '../../sim/simulation/index.ts';

/** Content whose source can be replaced under a running simulation. */
export class LiveContent extends Content {
  /** Data that is read in place of an asset's own, by its name, as while an editor paints a map. */
  readonly standIns: Map<string, unknown> = new Map();
  #present: Content;

  constructor(source: ContentSource) {
    super({ ...source });
    this.#present = this.#open();
  }

  replace({ manifest, data, enter, spawnPrefab }: ContentSource): void {
    Object.assign(this.source, { manifest, data, enter, spawnPrefab });
    this.#present = this.#open();
  }

  override get bundles(): Content['bundles'] {
    return this.#present.bundles;
  }

  override read(handle: AssetHandle): unknown {
    return this.standIns.get(handle?.name) ?? this.readOwn(handle);
  }

  readOwn(handle: AssetHandle): unknown {
    return this.#present.read(handle);
  }

  override forget(bundle: string): void {
    this.#present.forget(bundle);
  }

  #open(): Content {
    return new Content(this.source, (file, name) => this.textOf?.(file, name));
  }
}
