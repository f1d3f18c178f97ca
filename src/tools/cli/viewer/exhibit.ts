import type { AssetHandle, Manifest } from '../../../core/assets/index.ts';
import type { Choices } from '../../exhibit/index.ts';

export type { Choices };

export const EXHIBIT_FILE = 'exhibit.json';
export const FILES_FOLDER = 'files';
/** Answers with a `Status`. */
export const STATUS_FILE = 'status.json';

/** One file, cooked with all that it needs, as the viewer's page is given it. */
export interface Exhibit {
  readonly title: string;
  readonly manifest: Manifest;
  readonly data: Readonly<Record<string, string>>;
  readonly subject: Pick<AssetHandle<'model' | 'environment' | 'image' | 'map'>, 'kind' | 'name'>;
  /** The name of the one that lights a model. */
  readonly environment: string | undefined;
  readonly clips: readonly { readonly name: string; readonly duration: number }[];
  readonly variants: readonly string[];
  readonly cameras: readonly { readonly id: string; readonly name: string }[];
  readonly levels: readonly string[];
  readonly choices: Choices;
}

export interface Status {
  /** It rises with each cook that succeeds. */
  readonly version: number;
  /** Why the file, as it is now, can't be shown. */
  readonly problem?: string | undefined;
}
