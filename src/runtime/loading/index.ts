export { loadAssets } from './load-assets.ts';
export type { AssetReader } from './load-assets.ts';
export { readFromDisk } from './disk.ts';
