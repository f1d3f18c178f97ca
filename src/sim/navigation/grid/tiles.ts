import type { Tile, TileGrid } from '../../tilemap/index.ts';
import type { Grid } from './grid.ts';

/** How `gridOfTiles` turns tiles into costs, and which steps it allows. */
export interface TileGridOptions {
  /** The default is 4, or 6 on a hexagonal map. */
  readonly neighbors?: Grid['neighbors'];
  /** Lets a diagonal step pass one wall, though never between two. */
  readonly cutCorners?: boolean;
  /** From the cell's topmost tile and its IntGrid number. By default only an empty cell is open. */
  readonly cost?: (tile: Tile | undefined, value: number, column: number, row: number) => number;
}

/** A layer of a map as a grid to search. It reads the layer as it is during each search. */
export function gridOfTiles(
  tiles: TileGrid,
  { neighbors, cutCorners, cost = costOfEmpty }: TileGridOptions = {},
): Grid {
  const { column: left, row: top, columns: width, rows: height } = tiles.bounds;
  const { orientation, stagger } = tiles.data.grid;
  return {
    left,
    top,
    width,
    height,
    stagger,
    cutCorners,
    neighbors: neighbors ?? (orientation === 'hexagonal' ? 6 : 4),
    costAt: (column, row) => cost(tiles.tileAt(column, row), tiles.valueAt(column, row), column, row),
  };
}

function costOfEmpty(tile: Tile | undefined, value: number): number {
  return tile || value !== 0 ? Infinity : 1;
}
