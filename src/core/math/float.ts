// Exact operations on doubles. JavaScript never fuses a multiply with an add, so they hold everywhere.

const bits = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(8));

const SMALLEST_NORMAL = 2.2250738585072014e-308;
const TWO_TO_54 = 18014398509481984;
/** 2^27 + 1, which splits a double into halves whose products are exact (Veltkamp). */
const SPLITTER = 134217729;

/** floor(log2(x)) for a positive, finite `x`. */
export function exponentOf(x: number): number {
  const subnormal = x < SMALLEST_NORMAL;
  bits.setFloat64(0, subnormal ? x * TWO_TO_54 : x, true);
  return (bits.getUint32(4, true) >>> 20) - (subnormal ? 1077 : 1023);
}

/** 2^n for a whole `n` from −1022 to 1023. */
export function powerOfTwo(n: number): number {
  bits.setUint32(0, 0, true);
  bits.setUint32(4, (n + 1023) << 20, true);
  return bits.getFloat64(0, true);
}

/** x · 2^n for a whole `n` within ±2044, so that it reaches the subnormals and infinity. */
export function timesPowerOfTwo(x: number, n: number): number {
  if (n >= -1022 && n <= 1023) return x * powerOfTwo(n);
  const half = n >> 1;
  return x * powerOfTwo(half) * powerOfTwo(n - half);
}

/** What rounding dropped from `sum`, the computed a + b (Knuth). */
export function sumError(a: number, b: number, sum: number): number {
  const fromB = sum - a;
  return a - (sum - fromB) + (b - fromB);
}

/** What rounding dropped from `product`, the computed a · b (Dekker). Factors must be under 1e300. */
export function productError(a: number, b: number, product: number): number {
  const wideA = a * SPLITTER;
  const wideB = b * SPLITTER;
  const highA = wideA - (wideA - a);
  const highB = wideB - (wideB - b);
  const lowA = a - highA;
  const lowB = b - highB;
  return highA * highB - product + highA * lowB + lowA * highB + lowA * lowB;
}

/** (a + aTail) / (b + bTail), rounded about once. Each tail is within an ulp of its head. */
export function divideExtended(a: number, aTail: number, b: number, bTail: number): number {
  const quotient = a / b;
  const back = quotient * b;
  return quotient + (a - back - productError(quotient, b, back) + aTail - quotient * bTail) / b;
}

/** True for −0 as well. */
export function isNegative(x: number): boolean {
  return x < 0 || 1 / x < 0;
}
