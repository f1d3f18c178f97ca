import { FLIP_DIAGONAL, FLIP_X, FLIP_Y } from '../../../core/formats/index.ts';
import { GID_MASK } from './painted.ts';

/** A rectangle of global tile ids, row by row. Where it has 0 it paints nothing, unless it has nothing else. */
export interface Brush {
  readonly columns: number;
  readonly rows: number;
  readonly gids: readonly number[];
}

export type BrushTurn = 'flipX' | 'flipY' | 'clockwise' | 'anticlockwise';

export const ERASER: Brush = { columns: 1, rows: 1, gids: [0] };

/** Moves its tiles, and flips or turns each. */
export function turned(brush: Brush, turn: BrushTurn): Brush {
  if (turn === 'clockwise') return turned(transposed(brush), 'flipX');
  if (turn === 'anticlockwise') return turned(transposed(brush), 'flipY');
  const { columns, rows, gids } = brush;
  const mirrored = gids.map((_, at) => {
    const [column, row] = [at % columns, Math.floor(at / columns)];
    const from =
      turn === 'flipX' ? row * columns + columns - 1 - column : (rows - 1 - row) * columns + column;
    return withFlips(gids[from]!, (flips) => flips ^ (turn === 'flipX' ? FLIP_X : FLIP_Y));
  });
  return { columns, rows, gids: mirrored };
}

/** A tile's axes are swapped before its other flips, so swapping them afterwards swaps those too. */
function transposed({ columns, rows, gids }: Brush): Brush {
  const swap = (flips: number): number =>
    (flips & FLIP_X ? FLIP_Y : 0) | (flips & FLIP_Y ? FLIP_X : 0) | (~flips & FLIP_DIAGONAL);
  const moved = gids.map((_, at) => withFlips(gids[(at % rows) * columns + Math.floor(at / rows)]!, swap));
  return { columns: rows, rows: columns, gids: moved };
}

function withFlips(gid: number, change: (flips: number) => number): number {
  return gid && ((change(gid >>> 28) << 28) | (gid & GID_MASK)) >>> 0;
}
