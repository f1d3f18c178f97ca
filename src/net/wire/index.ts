export { AssetTable } from './asset-table.ts';
export { BitReader } from './bit-reader.ts';
export { BitWriter } from './bit-writer.ts';
export { codecOf } from './codec.ts';
export type { Codec, References } from './codec.ts';
export { bitsFor } from './float-bits.ts';
export { Malformed, malformed } from './malformed.ts';
export { stepsIn } from './steps.ts';
