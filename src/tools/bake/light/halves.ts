import { floatToHalf, LARGEST_HALF } from '../../../core/formats/index.ts';

export function halvesOf(values: Float32Array): Uint16Array {
  return Uint16Array.from(
    values,
    (value) => floatToHalf(Math.min(Math.abs(value), LARGEST_HALF)) | (value < 0 ? 0x8000 : 0),
  );
}
