// Sight runs from centre to centre. At each depth a line touches one cell, or two if it passes exactly between them,
// and it is stopped if all that it touches are walls. That is the same from either end.

import { fail } from '../../../core/errors/index.ts';
import { CostReader, indexOf, type Cell, type Grid } from './grid.ts';
import { latticeOf } from './lattice.ts';

/** Whether no wall lies between two cells. Either may be a wall itself. */
export function lineOfSight(grid: Grid, from: Cell, to: Cell): boolean {
  const costs = new CostReader().open(grid);
  const lattice = latticeOf(grid);
  if (indexOf(grid, from) < 0 || indexOf(grid, to) < 0) return false;
  const u = lattice.u(from.column, from.row);
  const v = lattice.v(from.column, from.row);
  const du = lattice.u(to.column, to.row) - u;
  const dv = lattice.v(to.column, to.row) - v;
  for (const [aheadU, aheadV, asideU, asideV] of lattice.sectors) {
    // The two steps span a cell's area, so this is 1 or -1.
    const sign = aheadU * asideV - aheadV * asideU;
    const depth = (du * asideV - dv * asideU) * sign;
    const aside = (dv * aheadU - du * aheadV) * sign;
    if (aside < 0 || aside > depth) continue;
    const isWall = (along: number, across: number): boolean => {
      const atU = u + along * aheadU + across * asideU;
      const atV = v + along * aheadV + across * asideV;
      return costs.at(lattice.column(atU, atV), lattice.row(atU, atV)) === Infinity;
    };
    for (let along = 1; along < depth; along++) {
      const across = (along * aside) / depth;
      const upper = Math.floor(across + 0.5);
      if (isWall(along, upper) && (upper - across !== 0.5 || isWall(along, upper - 1))) return false;
    }
    break;
  }
  return true;
}

/**
 * Visits, once each, the cells within `radius` that can be seen from one: itself, the open cells to which it has a
 * `lineOfSight`, and the walls of which any part shows. The radius is a circle's, or counts steps among hexagons.
 */
export function fieldOfView(
  grid: Grid,
  from: Cell,
  radius: number,
  visit: (column: number, row: number) => void,
): void {
  const costs = new CostReader().open(grid);
  const lattice = latticeOf(grid);
  if (!(radius >= 0))
    fail('limit-invalid', `A field of view can't have the radius ${radius}.`, 'Give 0 or more.');
  if (indexOf(grid, from) < 0) return;
  const u = lattice.u(from.column, from.row);
  const v = lattice.v(from.column, from.row);
  // Only walls, and cells on a sector's edges, can be lit twice.
  const shown = new Set<number>();
  /** What is yet to be scanned: a depth, and the least and greatest slopes that are lit there. */
  const beams: number[] = [];
  visit(from.column, from.row);

  for (const [aheadU, aheadV, asideU, asideV] of lattice.sectors) {
    beams.push(1, 0, 1);
    while (beams.length > 0) {
      const high = beams.pop()!;
      const low = beams.pop()!;
      const depth = beams.pop()!;
      if (depth > radius) continue;
      let opening = -1;
      let aside = Math.max(0, Math.floor(low * depth) - 1);
      for (; (aside - 0.5) / depth <= high; aside++) {
        const near = (aside - 0.5) / depth;
        const far = (aside + 0.5) / depth;
        if (far < low) continue;
        const atU = u + depth * aheadU + aside * asideU;
        const atV = v + depth * aheadV + aside * asideV;
        const column = lattice.column(atU, atV);
        const row = lattice.row(atU, atV);
        const isWall = costs.at(column, row) === Infinity;
        if (!isWall && opening < 0) opening = Math.max(low, near);
        if (isWall && opening >= 0) {
          beams.push(depth + 1, opening, near);
          opening = -1;
        }

        const isLit = isWall ? far > low && near < high : aside / depth >= low && aside / depth <= high;
        const isNear = lattice.sides === 6 || depth * depth + aside * aside <= radius * radius;
        if (!isLit || !isNear || !costs.holds(column, row)) continue;
        const key = (row - costs.top) * costs.width + column - costs.left;
        if (shown.has(key)) continue;
        if (isWall || aside === 0 || aside === depth) shown.add(key);
        visit(column, row);
      }
      if (opening >= 0) beams.push(depth + 1, opening, high);
    }
  }
}
