import { floatToHalf, LARGEST_HALF } from '../../../core/formats/index.ts';

export function halvesOf(values: Float32Array): Uint16Array {
  return Uint16Array.from(
    values,
    (value) => floatToHalf(Math.min(Math.abs(value), LARGEST_HALF)) | (value < 0 ? 0x8000 : 0),
  );
}

export function joined(parts: readonly Float32Array[]): Float32Array {
  const whole = new Float32Array(parts.reduce((length, part) => length + part.length, 0));
  let filled = 0;
  for (const part of parts) {
    whole.set(part, filled);
    filled += part.length;
  }
  return whole;
}
