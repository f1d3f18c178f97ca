import { findPath, prepareGrid } from 'tickwright';
import { measure, SIDE } from './workload.js';

const points = ({ cells }) => cells.map(({ column, row }) => [column, row]);

measure({
  prepared(cells, neighbors) {
    const grid = { width: SIDE, height: SIDE, cells, neighbors };
    prepareGrid(grid);
    return {
      // As a tick must, it asks again, which compares every cell.
      open() {
        const prepared = prepareGrid(grid);
        return (column, row, toColumn, toRow) =>
          prepared.findPath({ column, row }, { column: toColumn, row: toRow }, { turns: true });
      },
      points,
    };
  },
  plain(cells, neighbors) {
    const grid = { width: SIDE, height: SIDE, cells, neighbors };
    const find = (column, row, toColumn, toRow) =>
      findPath(grid, { column, row }, { column: toColumn, row: toRow });
    return { open: () => find, points };
  },
});
