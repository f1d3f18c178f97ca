import type { Vec3 } from '../../../../core/math/index.ts';
import type { Choices } from '../exhibit.ts';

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
