import { DEFAULT_SHADOWS, type ShadowSettings } from '../lights/index.ts';
import { DEFAULT_ANISOTROPY } from '../materials/index.ts';
import { DEFAULT_POST, type PostSettings } from '../post/index.ts';

/** mesh.wesl knows them by their places. */
export const DEBUG_VIEWS = ['none', 'normals', 'overdraw', 'cascades', 'clusters'] as const;
export type DebugView = (typeof DEBUG_VIEWS)[number];

export interface MeshSettings extends PostSettings {
  /** Four samples for each pixel. */
  readonly msaa: boolean;
  /** From 1 to 16. Unlike the others, it is read only once for each device. */
  readonly anisotropy: number;
  readonly shadows: ShadowSettings;
  readonly debug: DebugView;
}

export const DEFAULT_MESH_SETTINGS: MeshSettings = {
  ...DEFAULT_POST,
  msaa: true,
  anisotropy: DEFAULT_ANISOTROPY,
  shadows: DEFAULT_SHADOWS,
  debug: 'none',
};
