import type { AssetHandle } from '../../core/assets/index.ts';
import type { TickwrightError } from '../../core/errors/index.ts';

/** Assets that were asked for together. They stay loaded until every group that holds them is released. */
export interface AssetGroup {
  /** Counts of files. */
  readonly loaded: number;
  readonly total: number;
  /** Of the files that have arrived, and of those whose size the server has told so far. */
  readonly bytes: number;
  readonly totalBytes: number;
  readonly done: boolean;
  /** The first failure, which names its asset. `retry` clears it. */
  readonly error: TickwrightError | undefined;
  /** Rejects on a failure or a cancellation. Ask for it again after a `retry`. */
  readonly ready: Promise<void>;
  /** Called whenever a file arrives or fails. */
  onProgress?(group: AssetGroup): void;
  /** Cancels and frees whatever no other group holds. */
  release(): void;
}

/** Loading for the view and the page. None of it can affect play. */
export interface Assets {
  /** Those assets, or a bundle, with all that they need. */
  load(what: string | readonly AssetHandle[]): AssetGroup;
  /** The bytes of an asset's file, while it is loaded. What is drawn goes to the renderer instead. */
  get(
    handle: AssetHandle<Exclude<AssetHandle['kind'], 'image' | 'shader' | 'model' | 'material' | 'pass'>>,
  ): Uint8Array | undefined;
  /** Tries again whatever has failed. */
  retry(): void;
}
