import type { Vec3 } from '../../core/math/index.ts';
import type { Rect } from '../../core/spatial/index.ts';
import type { Graphics } from '../../view/screens/index.ts';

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

/** What the panel and the view share. It outlasts a reload. */
export interface Showing {
  readonly choices: Choices;
  /** Where the orbit camera was last, and the size of what it was looking at. Clearing it frames the subject again. */
  orbit?: { yaw: number; pitch: number; distance: number; target: Vec3; size: number } | undefined;
  /** The same for an image or a map. */
  sheet?: { x: number; y: number; zoom: number } | undefined;
  /** Whether the sky or the environment is seen, in place of the background. */
  sky?: boolean;
  /** How far the clip has played, in seconds. */
  played?: number;
}
