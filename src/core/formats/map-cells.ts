// A chunk is text, so that it lies in JSON with no escapes and still compresses. It is a series of runs, row
// by row: twice the value, plus one if a length follows. A number is written in base 32, lowest digit first.

export const CHUNK_SIDE = 32;

/** The character codes of digit 0: as a number's last digit, and with more to come. */
const LAST = 48;
const MORE = 93;

/** Values are below 2³⁰. Empty cells at the end are left out. */
export function encodeChunk(cells: Uint32Array): string {
  const codes: number[] = [];
  const put = (value: number): void => {
    for (; value >= 32; value >>>= 5) codes.push(MORE + (value & 31));
    codes.push(LAST + value);
  };
  for (let start = 0, end = 0; start < cells.length; start = end) {
    const value = cells[start]!;
    while (cells[end] === value) end++;
    if (value === 0 && end === cells.length) break;
    put(value * 2 + (end - start > 1 ? 1 : 0));
    if (end - start > 1) put(end - start);
  }
  return String.fromCharCode(...codes);
}

export function decodeChunk(text: string): Uint32Array {
  const cells = new Uint32Array(CHUNK_SIDE * CHUNK_SIDE);
  let at = 0;
  const take = (): number => {
    let value = 0;
    for (let shift = 0; ; shift += 5) {
      const code = text.charCodeAt(at++);
      if (code >= MORE) value |= (code - MORE) << shift;
      else return value | ((code - LAST) << shift);
    }
  };
  for (let cell = 0; at < text.length;) {
    const run = take();
    if (run & 1) cells.fill(run >>> 1, cell, (cell += take()));
    else cells[cell++] = run >>> 1;
  }
  return cells;
}
