// The grid, as plain functions that the rules, the view and the tests all use.

import { cellsOf, KINDS, moved, type Cell, type Kind, type Placement } from './pieces.ts';

export const WIDTH = 10;
export const HEIGHT = 20;
/** A piece may stick out above the rim. */
export const ROWS = HEIGHT + 4;

/** Row after row from the floor. A cell is 0, or the mark of the piece that filled it. */
export type Grid = ArrayLike<number>;

/** Each piece has a mark of its own, so that the view can draw its cells joined. */
export const markOf = (kind: Kind, serial: number): number => 1 + KINDS.indexOf(kind) + KINDS.length * serial;
export const kindOf = (mark: number): Kind => KINDS[(mark - 1) % KINDS.length]!;

/** The walls, the floor and the ceiling count as filled. */
export function isFilled(grid: Grid, [x, y]: Cell): boolean {
  return x < 0 || x >= WIDTH || y < 0 || y >= ROWS || grid[y * WIDTH + x] !== 0;
}

export function fits(grid: Grid, piece: Placement): boolean {
  return !cellsOf(piece).some((cell) => isFilled(grid, cell));
}

/** Where the piece would come to rest, which is where its ghost is drawn. */
export function landingOf(grid: Grid, piece: Placement): Placement {
  let rows = 0;
  while (fits(grid, moved(piece, 0, -rows - 1))) rows++;
  return moved(piece, 0, -rows);
}

export function countInRow(grid: Grid, y: number): number {
  let count = 0;
  for (let x = 0; x < WIDTH; x++) if (grid[y * WIDTH + x] !== 0) count++;
  return count;
}

/** From the floor up. */
export function fullRows(grid: Grid): number[] {
  return Array.from({ length: ROWS }, (_, y) => y).filter((y) => countInRow(grid, y) === WIDTH);
}

export function stackHeight(grid: Grid): number {
  let height = ROWS;
  while (height > 0 && countInRow(grid, height - 1) === 0) height--;
  return height;
}

export function removeFullRows(grid: Uint16Array): void {
  for (const y of fullRows(grid).reverse()) grid.copyWithin(y * WIDTH, (y + 1) * WIDTH).fill(0, -WIDTH);
}
