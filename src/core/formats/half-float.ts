export const LARGEST_HALF = 65504;
const SUBNORMALS_IN_ONE = 16777216;
const float = /* @__PURE__ */ new Float32Array(1);
const floatBits = /* @__PURE__ */ (() => new Uint32Array(float.buffer))();

/** The bits of the nearest half float, for a value from 0 to `LARGEST_HALF`. */
export function floatToHalf(value: number): number {
  if (value < 1 / 16384) return Math.round(value * SUBNORMALS_IN_ONE);
  float[0] = value;
  // Rounds 23 bits of fraction to 10, and moves the exponent's bias from 127 to 15.
  return ((floatBits[0]! + 0x1000) >>> 13) - ((127 - 15) << 10);
}

export function halfToFloat(half: number): number {
  const exponent = (half >> 10) & 31;
  const fraction = half & 1023;
  const sign = half >> 15 ? -1 : 1;
  if (exponent === 31) return fraction ? NaN : sign * Infinity;
  return (sign * (exponent ? (1024 + fraction) * (1 << (exponent - 1)) : fraction)) / SUBNORMALS_IN_ONE;
}
