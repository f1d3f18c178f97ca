export { asset, AssetSchema } from './asset-schema.ts';
export { assetById, assetHandle } from './handle.ts';
export type { AssetHandle, AssetKind } from './handle.ts';
export type { ImageEntry, ImageFrame, Manifest, ShaderEntry } from './manifest.ts';
