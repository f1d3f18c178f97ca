import { checkOptions, fail } from '../../../core/errors/index.ts';
import { cellAt, cellCenter, type MapGrid } from '../../../core/formats/index.ts';
import type { Vec2 } from '../../../core/math/index.ts';
import { Rect } from '../../../core/spatial/index.ts';
import { checkSize, indexOf, type Cell, type GridShape } from './grid.ts';
import { staggerOf } from './lattice.ts';

/** How large a grid's cells are in the world, and where it lies. */
export interface PlaceOptions {
  /** A cell's width and height, 1 by default. For hexagons, one number makes them regular, with neighbours that far apart. */
  readonly cellSize?: number | Readonly<Vec2>;
  /** The middle of the whole grid. By default it is the origin, where a camera starts. */
  readonly center?: Readonly<Vec2>;
}

/** A grid's place in the plane. Columns run to the right and rows downward, as in a tile layer. */
export interface PlacedGrid {
  /** The rectangle round all of its cells, as a camera's `bounds` takes it. */
  readonly bounds: Readonly<Rect>;
  /** The cell that holds a point of the world. It may lie outside the grid. */
  cellAt(point: Readonly<Vec2>): Cell;
  /** The middle of a cell, in the world. */
  centerOf(cell: Cell): Vec2;
  /** A cell's place in `cells` or in a flow field, or undefined outside the grid. */
  indexOf(cell: Cell): number | undefined;
}

/** Maps round to whole pixels, so cells are worked out at a size that divides evenly, and then scaled. */
const UNITS = 4;

/** Converts between points of the world and the cells of a board that has no map. It holds no state, so make it once. */
export function placeGrid(grid: GridShape, options: PlaceOptions = {}): PlacedGrid {
  checkOptions('grid-invalid', 'placeGrid()', options, ['cellSize', 'center']);
  checkSize(grid);
  const { width, height, left = 0, top = 0 } = grid;
  const shape = { width, height, left, top };
  const { cellSize = 1, center = { x: 0, y: 0 } } = options;
  const tiling = tilingOf(grid);
  const size = typeof cellSize === 'number' ? regularSize(cellSize, tiling) : cellSize;
  if (![size?.x, size?.y].every((side) => Number.isFinite(side) && side > 0))
    fail('grid-invalid', "A grid's `cellSize` is no size.", 'Give a number above 0, or { x, y }.');
  if (![center?.x, center?.y].every(Number.isFinite))
    fail('grid-invalid', "A grid's `center` is no point.", 'Give { x, y } in finite numbers.');

  const extent = extentOf(tiling, shape);
  const middle = Rect.center(extent);
  const [scaleX, scaleY] = [size.x / UNITS, size.y / UNITS];
  const { x: centerX, y: centerY } = center;
  return {
    bounds: Rect.fromCenter(center, extent.width * scaleX, extent.height * scaleY),
    cellAt: ({ x, y }) =>
      cellAt(tiling, (x - centerX) / scaleX + middle.x, (y - centerY) / scaleY + middle.y),
    centerOf({ column, row }) {
      const { x, y } = cellCenter(tiling, column, row);
      return { x: (x - middle.x) * scaleX + centerX, y: (y - middle.y) * scaleY + centerY };
    },
    indexOf(cell) {
      const index = indexOf(shape, cell);
      return index < 0 ? undefined : index;
    },
  };
}

function tilingOf(grid: GridShape): MapGrid {
  const square = {
    orientation: 'orthogonal',
    cellWidth: UNITS,
    cellHeight: UNITS,
    order: 'right-down',
  } as const;
  const stagger = staggerOf(grid);
  if (!stagger) return square;
  return grid.neighbors === 6
    ? { ...square, orientation: 'hexagonal', stagger: { ...stagger, side: UNITS / 2 } }
    : { ...square, orientation: 'staggered', stagger: { ...stagger, side: 0 } };
}

function regularSize(size: number, { stagger }: MapGrid): Vec2 {
  const tipToTip = stagger?.side ? (size * 2) / Math.sqrt(3) : size;
  return stagger?.axis === 'x' ? { x: tipToTip, y: size } : { x: size, y: tipToTip };
}

/** Of any two lines one is shifted, so the first two and the last reach as far as any. */
function extentOf(tiling: MapGrid, { width, height, left = 0, top = 0 }: GridShape): Rect {
  const ends = (first: number, count: number) =>
    [0, 1, count - 1].filter((nth) => nth >= 0 && nth < count).map((nth) => first + nth);
  const centers = ends(left, width).flatMap((column) =>
    ends(top, height).map((row) => cellCenter(tiling, column, row)),
  );
  return Rect.grow(Rect.fromPoints(centers), centers.length > 0 ? UNITS / 2 : 0);
}
