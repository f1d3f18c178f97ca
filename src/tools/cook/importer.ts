import type { AssetEntry, AssetKind } from '../../core/assets/index.ts';
import type { Json, Path, Schema } from '../../core/schema/index.ts';

/** One file of `content/`, as its importer sees it. */
export interface ImportJob<Settings = unknown> {
  /** Relative to the project, with forward slashes, for errors. */
  readonly path: string;
  /** Absolute. */
  readonly file: string;
  readonly bytes: Uint8Array;
  /** From the sidecar, or the defaults. */
  readonly settings: Settings;
  /** Throws an error placed at a field of the sidecar. */
  rejectSetting(field: Path, problem: string, remedy: string): never;
  /**
   * The project path that `reference` leads to from the file `from`, by default this one. It takes either
   * slash, and no percent-escapes. One that is missing, is in the wrong case or leaves the project is an error.
   */
  resolve(reference: string, from?: string): string;
  /** The bytes at a path from `resolve`. The asset is cooked again when they change. */
  read(path: string): Uint8Array;
  /** The project paths of the files directly in a project folder, sorted. The asset is cooked again when the list changes. */
  list(folder: string): string[];
  /** The name of the asset that a path from `resolve` becomes, if it becomes one. */
  assetAt(path: string): string | undefined;
  /** The project path of the file that an asset is made from, if there is such an asset. */
  sourceOf(name: string): string | undefined;
  /** The kind of the asset with this name, if there is one. */
  kindOf(name: string): AssetKind | undefined;
  /** The names of all assets of a kind, sorted. The asset is cooked again when they change, so ask `kindOf` about one. */
  assetsOf(kind: AssetKind): string[];
  /** Has the asset cooked again whenever this absolute path changes. */
  dependOn(file: string): void;
  /** Stores a cooked file, and returns its name for the manifest. `extension` starts with a dot. */
  emit(extension: string, data: string | Uint8Array): string;
  /** Adds to what `tickwright inspect` says of the asset. */
  report(facts: { readonly [name: string]: Json }): void;
  /** Tells the author of something that was left out, without failing. */
  warn(message: string): void;
}

/**
 * Turns one kind of source into an asset, on a worker thread. The same job must give the same bytes.
 * To report several mistakes at once, throw `Mistakes`, as `JsonDocument.finish` does.
 */
export interface Importer<Settings = unknown> {
  readonly kind: AssetKind;
  /** In lower case, as in `.png` or `.scene.json`. The longest that fits wins, and is left out of the name. */
  readonly extensions: readonly string[];
  /** For an extension that several formats share, such as `.json`: whether this text is in its format. */
  claims?(text: string): boolean;
  /** Raise it when the output changes, so that cached results are dropped. */
  readonly version: number | string;
  /** What the sidecar may hold, beside `bundle`. */
  readonly settings: Schema<Settings, unknown>;
  cook(job: ImportJob<Settings>): Promise<AssetEntry>;
}
