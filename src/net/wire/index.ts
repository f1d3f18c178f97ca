export { BitReader } from './bit-reader.ts';
export { BitWriter } from './bit-writer.ts';
export { AssetTable, codecOf } from './codec.ts';
export type { Codec, References } from './codec.ts';
export { bitsFor } from './float-bits.ts';
export { Malformed, malformed } from './malformed.ts';
