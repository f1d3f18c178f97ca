export { decodeEnvironment, decodeModel, PACKED } from './model-file.ts';
export type { PackedHeader, PackedKind } from './model-file.ts';
export type * from './model-material.ts';
export type * from './model-parts.ts';
