import type { Plugin } from './api.ts';
import { assetsPlugin } from './assets/index.ts';
import { hierarchyPlugin } from './hierarchy/index.tsx';
import { keyframesPlugin } from './keyframes/index.tsx';
import { lightPlugin } from './light/index.tsx';
import { tilesPlugin } from './tiles/index.tsx';
import { playPlugin } from './play/index.ts';
import { viewportPlugin } from './viewport/index.ts';
import { inspectorPlugin } from './inspector/index.ts';

/** The editor's own panels, which are added as a project's are. Tabs and menu items keep this order. */
export const BUILT_IN: Readonly<Record<string, Plugin>> = {
  viewport: viewportPlugin,
  hierarchy: hierarchyPlugin,
  inspector: inspectorPlugin,
  assets: assetsPlugin,
  light: lightPlugin,
  play: playPlugin,
  tiles: tilesPlugin,
  keyframes: keyframesPlugin,
};
