export { BundleKeeper } from './bundle-keeper.ts';
export { readFromDisk } from './disk.ts';
export type { AssetGroup } from './group.ts';
export { AssetLibrary } from './library.ts';
export type { AssetReader, FileRequest } from './library.ts';
export { unavailable } from './unavailable.ts';
