// A player that is good enough to win.

import { cellsOf, moved, turnsOf, type Placement } from '../rules/pieces.ts';
import { fits, fullRows, landingOf, removeFullRows, ROWS, WIDTH, type Grid } from '../rules/well.ts';

type Button = 'left' | 'right' | 'turnRight' | 'turnLeft' | 'drop';
const TURNS = [undefined, 'turnRight', 'turnRight', 'turnLeft'] as const;

/** The next press towards the best place that the piece can reach from where it is. */
export function nextPress(grid: Grid, piece: Placement, level: number): Button {
  const bold = level < 10;
  let best = { cost: Infinity, first: 'drop' as Button };
  let turned: Placement | undefined = piece;
  for (let turns = 0; turns < 4 && turned; turns++) {
    for (const way of [-1, 1]) {
      for (let steps = 0; fits(grid, moved(turned, way * steps, 0)); steps++) {
        const cost =
          costOf(grid, landingOf(grid, moved(turned, way * steps, 0)), bold) + (turns + steps) / 1000;
        const first = TURNS[turns] ?? (steps === 0 ? 'drop' : way < 0 ? 'left' : 'right');
        if (cost < best.cost) best = { cost, first };
      }
    }
    turned = turnsOf(turned, 1).find((place) => fits(grid, place));
  }
  return best.first;
}

/** It likes a low, flat stack with no holes, and when bold it keeps the last column for four lines. */
function costOf(before: Grid, piece: Placement, bold: boolean): number {
  const grid = Uint16Array.from(before);
  for (const [x, y] of cellsOf(piece)) grid[y * WIDTH + x] = 1;
  const lines = fullRows(grid).length;
  removeFullRows(grid);
  let holes = 0;
  const heights = Array.from({ length: WIDTH }, (_, x) => {
    let height = ROWS;
    while (height > 0 && grid[(height - 1) * WIDTH + x] === 0) height--;
    for (let y = 0; y < height; y++) if (grid[y * WIDTH + x] === 0) holes++;
    return height;
  });
  const saving = bold && holes === 0 && Math.max(...heights) < 9;
  const steps = heights
    .slice(1, saving ? -1 : WIDTH)
    .reduce((sum, h, x) => sum + Math.abs(h - heights[x]!), 0);
  const blocking = saving && lines < 4 && cellsOf(piece).some(([x]) => x === WIDTH - 1);
  return (
    16 * holes + 1.5 * steps + piece.y + (blocking ? 10 : 0) + (saving ? 0 : 10) - (lines === 4 ? 40 : lines)
  );
}
