import type { Plugin } from './api.ts';
import { playPlugin } from './play/index.ts';

/** The editor's own panels, which are added as a project's are. Tabs and menu items keep this order. */
export const BUILT_IN: Readonly<Record<string, Plugin>> = {
  // viewport: viewportPlugin,
  // hierarchy: hierarchyPlugin,
  // inspector: inspectorPlugin,
  // assets: assetsPlugin,
  play: playPlugin,
  // tiles: tilesPlugin,
  // keyframes: keyframesPlugin,
};
