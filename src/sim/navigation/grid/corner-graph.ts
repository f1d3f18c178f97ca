// Where all open cells cost the same, a shortest path need only bend beside the corners of walls. Between two such
// corners, or a corner and an end, every shortest walk is clear. (Uras, Koenig and Hernández call them subgoals.)

import type { Lattice } from './lattice.ts';

const WALL = -2;
const PLAIN = -1;

/** A part of what lies round a cell. It is swept by taking the step `advance`, and looking along the step `look`. */
interface Wedge {
  readonly advance: number;
  readonly look: number;
  /** For each cell: how many plain ones follow it along `look`. */
  readonly runs: Uint16Array;
  /** For each cell: how many advances lead to a shorter run or to a corner, or 0 if a wall comes first. */
  readonly skips: Uint16Array;
}

/** The cells beside walls' corners, and which of them lead straight to which. `x` and `y` count from the first cell. */
export class CornerGraph {
  readonly lattice: Lattice;
  readonly xs: Int32Array;
  readonly ys: Int32Array;
  /** A corner's links are those from its first to the next corner's. */
  readonly firstLinks: Int32Array;
  readonly links: Int32Array;
  readonly lengths: Float64Array;
  /** For each cell, and a rim of walls: `WALL`, `PLAIN` or a corner's number. */
  readonly #kinds: Int32Array;
  readonly #stride: number;
  readonly #wedges: readonly Wedge[];

  constructor(lattice: Lattice, width: number, height: number, isOpen: (x: number, y: number) => boolean) {
    const stride = (this.#stride = width + 2);
    const kinds = (this.#kinds = new Int32Array(stride * (height + 2)).fill(WALL));
    this.lattice = lattice;
    for (let y = 0; y < height; y++)
      for (let x = 0; x < width; x++) if (isOpen(x, y)) kinds[this.#cellAt(x, y)] = PLAIN;

    const corners: number[] = [];
    for (let cell = stride; cell < kinds.length - stride; cell++)
      if (kinds[cell] === PLAIN && this.#isCorner(cell)) kinds[cell] = corners.push(cell) - 1;
    this.xs = Int32Array.from(corners, (cell) => (cell % stride) - 1);
    this.ys = Int32Array.from(corners, (cell) => Math.floor(cell / stride) - 1);

    const hasDiagonals = lattice.steps.length === 8;
    this.#wedges = (hasDiagonals ? [1, -1, stride, -stride] : [1, -1]).flatMap((look) => {
      const runs = this.#runsAlong(look);
      const side = Math.abs(look) === 1 ? stride : 1;
      return [side, -side].map((across) => {
        const advance = hasDiagonals ? across + look : across;
        return { advance, look, runs, skips: this.#skipsAlong(advance, across, runs) };
      });
    });

    const links: number[] = [];
    this.firstLinks = new Int32Array(corners.length + 1);
    corners.forEach((cell, corner) => {
      this.#sweep(cell, links);
      this.firstLinks[corner + 1] = links.length;
    });
    this.links = Int32Array.from(links);
    this.lengths = new Float64Array(links.length);
    for (let corner = 0, link = 0; corner < corners.length; corner++)
      for (; link < this.firstLinks[corner + 1]!; link++)
        this.lengths[link] = this.distance(links[link]!, this.xs[corner]!, this.ys[corner]!);
  }

  isOpen(x: number, y: number): boolean {
    return this.#kinds[this.#cellAt(x, y)] !== WALL;
  }

  distance(corner: number, x: number, y: number): number {
    return this.lattice.length(this.xs[corner]! - x, this.ys[corner]! - y);
  }

  /** The corners that an open cell leads straight to, or itself if it is one. */
  cornersFrom(x: number, y: number): number[] {
    const cell = this.#cellAt(x, y);
    const found: number[] = [];
    if (this.#kinds[cell]! >= 0) found.push(this.#kinds[cell]!);
    else this.#sweep(cell, found);
    return found;
  }

  /** Whether a walk is clear that goes diagonally as far as it can, or else along the row, and then straight. */
  isClear(x: number, y: number, toX: number, toY: number): boolean {
    const kinds = this.#kinds;
    const hasDiagonals = this.lattice.steps.length === 8;
    for (let cell = this.#cellAt(x, y); x !== toX || y !== toY;) {
      const dx = Math.sign(toX - x);
      const dy = hasDiagonals || dx === 0 ? Math.sign(toY - y) : 0;
      if (kinds[cell + dx] === WALL || kinds[cell + dy * this.#stride] === WALL) return false;
      cell += dx + dy * this.#stride;
      if (kinds[cell] === WALL) return false;
      x += dx;
      y += dy;
    }
    return true;
  }

  #cellAt(x: number, y: number): number {
    return (y + 1) * this.#stride + x + 1;
  }

  #isCorner(cell: number): boolean {
    const kinds = this.#kinds;
    for (let row = cell - this.#stride; row <= cell + this.#stride; row += 2 * this.#stride) {
      if (kinds[row] === WALL) continue;
      if (kinds[row - 1] === WALL && kinds[cell - 1] !== WALL) return true;
      if (kinds[row + 1] === WALL && kinds[cell + 1] !== WALL) return true;
    }
    return false;
  }

  #runsAlong(look: number): Uint16Array {
    const kinds = this.#kinds;
    const runs = new Uint16Array(kinds.length);
    const last = kinds.length - 1 - this.#stride;
    for (let i = this.#stride; i <= last; i++) {
      const cell = look < 0 ? i : kinds.length - 1 - i;
      if (kinds[cell + look] === PLAIN) runs[cell] = runs[cell + look]! + 1;
    }
    return runs;
  }

  /** `across` is the part of `advance` that is not along the runs. */
  #skipsAlong(advance: number, across: number, runs: Uint16Array): Uint16Array {
    const kinds = this.#kinds;
    const skips = new Uint16Array(kinds.length);
    for (let i = 0; i < kinds.length; i++) {
      const cell = advance < 0 ? i : kinds.length - 1 - i;
      if (kinds[cell] === WALL || kinds[cell + advance] === WALL) continue;
      if (kinds[cell + across] === WALL || kinds[cell + advance - across] === WALL) continue;
      let skip = 1;
      for (let next = cell + advance; skip > 0 && kinds[next] === PLAIN && runs[next]! >= runs[cell]!;) {
        skip = skips[next] === 0 ? 0 : skip + skips[next]!;
        next = cell + skip * advance;
      }
      skips[cell] = skip;
    }
    return skips;
  }

  /** Adds each corner to which all the shortest walks from a cell are clear, and pass no other corner. */
  #sweep(start: number, found: number[]): void {
    const kinds = this.#kinds;
    const first = found.length;
    for (const { advance, look, runs, skips } of this.#wedges) {
      for (let cell = start; ; cell += skips[cell]! * advance) {
        const isEnd = cell !== start && kinds[cell] !== PLAIN;
        const corner = kinds[isEnd ? cell : cell + (runs[cell]! + 1) * look]!;
        if (corner >= 0 && !found.includes(corner, first)) found.push(corner);
        if (isEnd || skips[cell] === 0) break;
      }
    }
  }
}
