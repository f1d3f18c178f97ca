// Grids by their cells' positions in the plane, with none of the engine's tables.
import fc from 'fast-check';

const stagger = fc.record({ axis: fc.constantFrom('x', 'y'), index: fc.constantFrom('odd', 'even') });

export function grids({ costs = [1, 1, 1, 2, 3.5, Infinity, Infinity], side = 9, square = false } = {}) {
  const size = fc.integer({ min: 1, max: side });
  return fc
    .record({
      width: size,
      height: size,
      left: fc.integer({ min: -3, max: 3 }),
      top: fc.integer({ min: -3, max: 3 }),
      neighbors: square ? fc.constantFrom(4, 8) : fc.constantFrom(4, 6, 8),
      cutCorners: square ? fc.constant(false) : fc.boolean(),
      stagger: square ? fc.constant(undefined) : fc.option(stagger, { nil: undefined, freq: 2 }),
      kinds: fc.array(fc.nat(costs.length - 1), { minLength: side * side, maxLength: side * side }),
    })
    .map(({ kinds, ...shape }) => ({
      ...shape,
      costs,
      cells: Uint8Array.from(kinds.slice(0, shape.width * shape.height)),
    }));
}

export function cellsOf({ width, height, left = 0, top = 0 }) {
  return Array.from({ length: width * height }, (_, i) => ({
    column: left + (i % width),
    row: top + Math.floor(i / width),
  }));
}

export const indexIn = ({ width, left = 0, top = 0 }, { column, row }) => (row - top) * width + column - left;
export const costIn = (grid, cell) => grid.costs[grid.cells[indexIn(grid, cell)]];

/** Cells that share a side are 1 apart. */
function positionOf(grid, { column, row }) {
  const { axis, index } = grid.stagger ?? (grid.neighbors === 6 ? { axis: 'y', index: 'odd' } : {});
  if (!axis) return [column, row];
  const [line, place] = axis === 'y' ? [row, column] : [column, row];
  const along = place + (Math.abs(line % 2) === (index === 'odd' ? 1 : 0) ? 0.5 : 0);
  return grid.neighbors === 6 ? [along, (line * Math.sqrt(3)) / 2] : [along * Math.SQRT2, line / Math.SQRT2];
}

export function gapBetween(grid, a, b) {
  const [[ax, ay], [bx, by]] = [positionOf(grid, a), positionOf(grid, b)];
  return Math.round(Math.hypot(ax - bx, ay - by) * 1e9) / 1e9;
}

/** For each cell's index, the legal steps from it: the index that each leads to, and its length. */
export function stepsOf(grid) {
  const cells = cellsOf(grid);
  const open = cells.filter((cell) => costIn(grid, cell) < Infinity);
  return cells.map((from) => {
    const near = open
      .map((to) => ({ to, length: gapBetween(grid, from, to) }))
      .filter(({ length }) => length < 1.5);
    const sides = near.filter(({ length }) => length === 1);
    const isPassable = (to) =>
      sides.filter((side) => gapBetween(grid, side.to, to) === 1).length >= (grid.cutCorners ? 1 : 2);
    const diagonals = near.filter(({ to, length }) => grid.neighbors === 8 && length > 1 && isPassable(to));
    return [...sides, ...diagonals].map(({ to, length }) => ({
      to: indexIn(grid, to),
      length,
      cost: length * costIn(grid, to),
    }));
  });
}

/** Bellman and Ford's search. */
export function totalsFrom(steps, start, weigh = ({ cost }) => cost) {
  const totals = steps.map((_, cell) => (cell === start ? 0 : Infinity));
  for (let changed = true; changed;) {
    changed = false;
    steps.forEach((ways, from) => {
      for (const step of ways) {
        const total = totals[from] + weigh(step, from);
        if (total < totals[step.to] - 1e-9) [totals[step.to], changed] = [total, true];
      }
    });
  }
  return totals;
}

/** What a list of cells costs to walk, or NaN if it takes a step that isn't legal. */
export function costOfWalk(grid, steps, cells) {
  const indices = cells.map((cell) => indexIn(grid, cell));
  return indices
    .slice(1)
    .reduce((sum, to, i) => sum + steps[indices[i]].find((step) => step.to === to)?.cost, 0);
}

/** A grid from rows of text, in which `#` is a wall and a digit is a cost. */
export function drawn(rows, more = {}) {
  const costs = [...rows.join('')].map((mark) => (mark === '#' ? Infinity : Number(mark) || 1));
  return {
    width: rows[0].length,
    height: rows.length,
    costAt: (column, row) => costs[row * rows[0].length + column],
    ...more,
  };
}
