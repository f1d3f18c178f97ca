import { assetHandle, type AssetHandle, type Manifest } from '../../core/assets/index.ts';
import { malformed } from './malformed.ts';

/** Numbers a game's assets alike on every machine that has the same content. */
export class AssetTable {
  readonly #manifest: Manifest;
  readonly #names: readonly string[];
  readonly #numbers: ReadonlyMap<string, number>;

  constructor(manifest: Manifest) {
    this.#manifest = manifest;
    this.#names = Object.keys(manifest.assets).sort();
    this.#numbers = new Map(this.#names.map((name, index) => [name, index + 1]));
  }

  /** From 1, with 0 for none, or for one that isn't in the content. */
  numberOf(asset: AssetHandle | null): number {
    return (asset && this.#numbers.get(asset.name)) ?? 0;
  }

  assetAt(number: number): AssetHandle | null {
    if (number === 0) return null;
    const name = this.#names[number - 1] ?? malformed('No such asset.');
    return assetHandle(this.#manifest.assets[name]!.kind, name);
  }
}
