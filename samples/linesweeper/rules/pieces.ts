// The seven shapes, and how they turn. Y is up, and a shape's cells are counted from its pivot.

export const KINDS = ['I', 'O', 'T', 'S', 'Z', 'J', 'L'] as const;
export type Kind = (typeof KINDS)[number];
export type Cell = readonly [x: number, y: number];

export interface Placement {
  readonly kind: Kind;
  readonly x: number;
  readonly y: number;
  /** Quarter turns clockwise, from 0 to 3. */
  readonly turns: number;
}

// prettier-ignore
const SHAPES: Record<Kind, readonly Cell[]> = {
  I: [[-1, 0], [0, 0], [1, 0], [2, 0]],
  O: [[0, 0], [1, 0], [0, 1], [1, 1]],
  T: [[-1, 0], [0, 0], [1, 0], [0, 1]],
  S: [[-1, 0], [0, 0], [0, 1], [1, 1]],
  Z: [[-1, 1], [0, 1], [0, 0], [1, 0]],
  J: [[-1, 1], [-1, 0], [0, 0], [1, 0]],
  L: [[-1, 0], [0, 0], [1, 0], [1, 1]],
};

/** A row for each of the four turns. A kick is an entry of the row left, less the same of the row entered. */
// prettier-ignore
const OFFSETS: Record<'I' | 'O' | 'others', readonly (readonly Cell[])[]> = {
  I: [
    [[0, 0], [-1, 0], [2, 0], [-1, 0], [2, 0]],
    [[-1, 0], [0, 0], [0, 0], [0, 1], [0, -2]],
    [[-1, 1], [1, 1], [-2, 1], [1, 0], [-2, 0]],
    [[0, 1], [0, 1], [0, 1], [0, -1], [0, 2]],
  ],
  O: [[[0, 0]], [[0, -1]], [[-1, -1]], [[-1, 0]]],
  others: [
    [[0, 0], [0, 0], [0, 0], [0, 0], [0, 0]],
    [[0, 0], [1, 0], [1, -1], [0, 2], [1, 2]],
    [[0, 0], [0, 0], [0, 0], [0, 0], [0, 0]],
    [[0, 0], [-1, 0], [-1, -1], [0, 2], [-1, 2]],
  ],
};

/** Where a point of a shape lies in the well. */
export function locate({ x, y, turns }: Placement, [across, up]: Cell): Cell {
  for (let i = 0; i < turns; i++) [across, up] = [up, -across];
  return [x + across, y + up];
}

export function cellsOf(piece: Placement): Cell[] {
  return SHAPES[piece.kind].map((cell) => locate(piece, cell));
}

export function moved({ kind, x, y, turns }: Placement, across: number, up: number): Placement {
  return { kind, x: x + across, y: y + up, turns };
}

/** The places that a turn tries, in order: on the spot, and then the wall kicks. */
export function turnsOf({ kind, x, y, turns: from }: Placement, way: 1 | -1): Placement[] {
  const offsets = OFFSETS[kind === 'I' || kind === 'O' ? kind : 'others'];
  const turns = (from + way + 4) % 4;
  return offsets[from]!.map(([fromX, fromY], i) => {
    const [toX, toY] = offsets[turns]![i]!;
    return { kind, x: x + fromX - toX, y: y + fromY - toY, turns };
  });
}
