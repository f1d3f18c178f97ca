import type { AssetKind, Manifest } from '../../core/assets/index.ts';
import type { Path, Schema } from '../../core/schema/index.ts';

export type AssetEntry = Manifest['assets'][string];

/** One file of `content/`, as its importer sees it. */
export interface ImportJob<Settings = unknown> {
  /** Relative to the project, for errors. */
  readonly path: string;
  /** Absolute. */
  readonly file: string;
  readonly bytes: Uint8Array;
  /** From the sidecar, or the defaults. */
  readonly settings: Settings;
  /** Throws an error placed at a field of the sidecar. */
  rejectSetting(field: Path, problem: string, remedy: string): never;
  /** Has the asset cooked again whenever this other file changes. */
  dependOn(file: string): void;
  /** Stores a cooked file, and returns its name for the manifest. `extension` starts with a dot. */
  emit(extension: string, data: string | Uint8Array): string;
}

/** Turns one kind of source into an asset. The same job must give the same bytes. */
export interface Importer<Settings = unknown> {
  readonly kind: AssetKind;
  /** Raise it when the output changes, so that cached results are dropped. */
  readonly version: number;
  /** What the sidecar may hold. */
  readonly settings: Schema<Settings, unknown>;
  cook(job: ImportJob<Settings>): Promise<AssetEntry>;
}
