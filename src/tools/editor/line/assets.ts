// What the Assets panel and the server say to each other. Paths are the project's, such as `content/hero.png`.

import type { Json } from '../../../core/schema/index.ts';
import type { SchemaSketch } from './schema-sketch.ts';

/** The cooker takes no larger file. */
export const MOST_FILE_BYTES: number = 128 * 2 ** 20;
export const MOST_IMPORT_BYTES: number = 2 ** 30;
export const MOST_IMPORT_FILES = 2000;

export interface ListedFile {
  readonly path: string;
  /** An asset's name, or else the path. */
  readonly name: string;
  /** As in the manifest, or else `file` or `folder`. */
  readonly kind: string;
  /** The end of the file's name that a rename keeps. */
  readonly extension: string;
  readonly size: number;
  readonly problems?: readonly string[];
  readonly warnings?: readonly string[];
}

/** A place that refers to a file. */
export interface Use {
  readonly file: string;
  readonly line: number;
  /** As it is written there. */
  readonly text: string;
  /** Why it may not be a reference, or can't be mended. */
  readonly doubt?: string | undefined;
}

export interface ImportSettings {
  readonly schema: SchemaSketch;
  /** What holds where the sidecar is silent: the importer's defaults, under the project's patterns. */
  readonly inherited: Readonly<Record<string, Json>>;
  readonly sidecar: string;
  readonly hasSidecar: boolean;
}

export interface FileDetails {
  readonly facts: Readonly<Record<string, Json>>;
  readonly uses: readonly Use[];
  readonly settings?: ImportSettings | undefined;
}

/** Files and folders alike may be moved, deleted and duplicated. */
export type AssetChange =
  | { readonly kind: 'move'; readonly moves: readonly (readonly [from: string, to: string])[] }
  | { readonly kind: 'delete' | 'duplicate'; readonly paths: readonly string[] }
  | { readonly kind: 'create'; readonly path: string; readonly text: string }
  | { readonly kind: 'import'; readonly upload: string; readonly folder: string; readonly clash?: Clash };

/** What to do with an imported file whose place is taken. */
export type Clash = 'replace' | 'keep';

export interface ChangeOutcome {
  /** False if nothing has changed, since there are `broken` uses, `clashes` or `missing` files to agree to. */
  readonly done: boolean;
  /** Where the files now are. */
  readonly paths: readonly string[];
  readonly mended: readonly Use[];
  /** The uses that would be left pointing at nothing. */
  readonly broken: readonly Use[];
  /** Assets that stay where they are and yet change their names. */
  readonly renamed: readonly (readonly [from: string, to: string])[];
  readonly clashes: readonly string[];
  /** What imported files refer to, and didn't come with them. */
  readonly missing: readonly Use[];
}

export interface AssetCalls {
  /** Every folder and file under `content/`, but for sidecars. */
  'assets.list'(): readonly ListedFile[];
  'assets.details'(path: string): FileDetails;
  /** One step of the history, which mends what refers to the files. `agreed` passes over `broken` and `missing`. */
  'assets.change'(request: { change: AssetChange; agreed?: boolean }): ChangeOutcome;
  'assets.makeFolder'(path: string): void;
  /** Keeps a file for an import. `upload` is any new id of letters and digits. */
  'assets.stage'(file: { upload: string; path: string; bytes: Uint8Array }): void;
  'assets.dropStaged'(upload: string): void;
  /** `key` is a hash in hexadecimal. */
  'assets.thumbnail'(key: string): { bytes?: Uint8Array };
  'assets.keepThumbnail'(thumbnail: { key: string; bytes: Uint8Array }): void;
}

/** Keys as code writes them, as in `.enemies['big bat']`. */
export function chainOf(keys: readonly string[]): string {
  const isWord = (key: string): boolean => /^[\p{ID_Start}$_][\p{ID_Continue}$]*$/u.test(key);
  return keys.map((key) => (isWord(key) ? `.${key}` : `['${key.replace(/['\\]/g, '\\$&')}']`)).join('');
}
