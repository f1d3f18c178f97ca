/** An atlas is at most this many cells along a side. */
export const ATLAS_CELLS = 32;

/**
 * Hands out square tiles of an atlas. Cells are numbered along a Z-order curve, on which every aligned
 * run of 4ⁿ is a square, and the first 2ⁿ are a square or two side by side.
 */
export class Tiles {
  readonly #taken = new Uint8Array(ATLAS_CELLS * ATLAS_CELLS);

  /** The first cell of a free tile among `capacity` cells, or -1. `side` is a power of two. */
  take(side: number, capacity: number): number {
    const taken = this.#taken;
    const cells = side * side;
    for (let first = 0; first + cells <= capacity; first += cells) {
      let end = first;
      while (end < first + cells && !taken[end]) end++;
      if (end < first + cells) continue;
      taken.fill(1, first, end);
      return first;
    }
    return -1;
  }

  free(first: number, side: number): void {
    this.#taken.fill(0, first, first + side * side);
  }

  clear(): void {
    this.#taken.fill(0);
  }
}

export function columnOf(cell: number): number {
  let column = 0;
  for (let bit = 0; cell >> (2 * bit) > 0; bit++) column |= ((cell >> (2 * bit)) & 1) << bit;
  return column;
}

export function rowOfCell(cell: number): number {
  return columnOf(cell >> 1);
}
