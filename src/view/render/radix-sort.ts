const MOST_DIGIT_BITS = 11;
const offsets = /* @__PURE__ */ new Int32Array(1 << MOST_DIGIT_BITS);

/**
 * Sorts the first `count` items of `order` by `keys[item]`, and keeps equal ones in order. Keys count as
 * unsigned, and none is above `highest`. Returns whichever of `order` and `spare` then holds the result.
 */
export function radixSort(
  keys: Int32Array,
  highest: number,
  order: Int32Array,
  spare: Int32Array,
  count: number,
): Int32Array {
  const bits = 32 - Math.clz32(highest);
  const digitBits = Math.ceil(bits / Math.ceil(bits / MOST_DIGIT_BITS));
  let [from, to] = [order, spare];
  for (let shift = 0; shift < bits; shift += digitBits) {
    sortByDigit(keys, shift, (1 << digitBits) - 1, from, to, count);
    [from, to] = [to, from];
  }
  return from;
}

function sortByDigit(
  keys: Int32Array,
  shift: number,
  mask: number,
  from: Int32Array,
  to: Int32Array,
  count: number,
): void {
  offsets.fill(0, 0, mask + 1);
  for (let i = 0; i < count; i++) offsets[(keys[from[i]!]! >>> shift) & mask]!++;
  for (let digit = 0, total = 0; digit <= mask; digit++) {
    const size = offsets[digit]!;
    offsets[digit] = total;
    total += size;
  }
  for (let i = 0; i < count; i++) {
    const item = from[i]!;
    to[offsets[(keys[item]! >>> shift) & mask]!++] = item;
  }
}
