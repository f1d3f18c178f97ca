import type { AssetHandle, Manifest } from '../../../core/assets/index.ts';
import type { Rect } from '../../../core/spatial/index.ts';
import type { Graphics } from '../../../view/screens/index.ts';

export const EXHIBIT_FILE = 'exhibit.json';
export const FILES_FOLDER = 'files';
/** Answers with a `Status`. */
export const STATUS_FILE = 'status.json';

/** How an asset is shown. What is left out has its default. */
export interface Choices {
  toneMap?: Graphics['toneMap'] | undefined;
  exposure?: number | undefined;
  debug?: Graphics['debug'] | undefined;
  /** A colour, in place of the sky or the environment. */
  background?: `#${string}` | undefined;
  /** In radians, as an orbit camera's. */
  angle?: { readonly yaw: number; readonly pitch: number } | undefined;
  clip?: string | undefined;
  /** In seconds. With it, the clip stands still. */
  time?: number | undefined;
  variant?: string | undefined;
  /** The id of the node with one of the file's cameras. */
  camera?: string | undefined;
  /** The name of one of a map's. */
  level?: string | undefined;
  /** Without it, a map's layers lie as they are laid out. */
  parallax?: boolean | undefined;
  /** The part of a map that is in sight at first, in its world. */
  area?: Rect | undefined;
}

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
