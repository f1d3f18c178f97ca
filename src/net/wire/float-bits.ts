const buffer = /* @__PURE__ */ new ArrayBuffer(8);

/** Views of the same eight bytes. Every platform that runs JavaScript is little-endian, so the low word is first. */
export const AS_DOUBLE: Float64Array = /* @__PURE__ */ new Float64Array(buffer);
export const AS_FLOAT: Float32Array = /* @__PURE__ */ new Float32Array(buffer);
export const AS_WORDS: Int32Array = /* @__PURE__ */ new Int32Array(buffer);

export const TWO_TO_32: number = 0x1_0000_0000;

/** How many bits tell this many things apart. */
export function bitsFor(choices: number): number {
  return choices <= 1 ? 0 : 32 - Math.clz32(choices - 1);
}
