import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Random } from '../../../src/core/math/index.ts';
import {
  breadthFirst,
  eachInReach,
  fieldOfView,
  findPath,
  floodFill,
  flowField,
  flowStep,
  gridDistance,
  lineOfSight,
  prepareGrid,
} from '../../../src/sim/navigation/index.ts';
import { codeOf, thrownBy } from '../../support/errors.ts';
import {
  cellsOf,
  costIn,
  costOfWalk,
  drawn,
  gapBetween,
  grids,
  indexIn,
  stepsOf,
  totalsFrom,
} from './reference.ts';

const at = (column, row) => ({ column, row });
const isClose = (a, b) => a === b || Math.abs(a - b) < 1e-3;

function holds(arbitrary, check, numRuns = 50) {
  const property = fc.property(arbitrary, fc.nat(), (grid, pick) => {
    const cells = cellsOf(grid);
    check({
      grid,
      cells,
      start: pick % cells.length,
      from: cells[pick % cells.length],
      steps: stepsOf(grid),
    });
  });
  fc.assert(property, { seed: 6, numRuns });
}

/** The goals whose paths are wrong. */
function wrongPaths({ grid, cells, start, from, steps }, find) {
  const totals = totalsFrom(steps, start);
  return cells.filter((to, goal) => {
    const path = find(from, to);
    if (!path) return totals[goal] !== Infinity;
    const ends = [path.cells[0], path.cells.at(-1)].map((cell) => indexIn(grid, cell));
    const costs = [path.cost, costOfWalk(grid, steps, path.cells)];
    return String(ends) !== String([start, goal]) || !costs.every((cost) => isClose(cost, totals[goal]));
  });
}

describe('findPath', () => {
  it('finds a legal path of the least cost, on every kind of grid', () => {
    holds(grids(), (scene) =>
      expect(wrongPaths(scene, (from, to) => findPath(scene.grid, from, to))).toEqual([]),
    );
  });

  it('gives the same path whatever was searched before, and however the grid is given', () => {
    holds(
      grids(),
      ({ grid, cells, from }) => {
        const first = findPath(grid, from, cells.at(-1));
        flowField({ width: 40, height: 30, cells: new Uint8Array(1200), neighbors: 8 }, from);
        const asked = [];
        const costAt = (column, row) => (asked.push(`${column} ${row}`), costIn(grid, at(column, row)));
        expect(findPath({ ...grid, cells: undefined, costs: undefined, costAt }, from, cells.at(-1))).toEqual(
          first,
        );
        expect(new Set(asked).size).toBe(asked.length);
      },
      30,
    );
  });

  it('keeps to a limit, and with `nearest` ends as near as it can', () => {
    holds(grids(), ({ grid, cells, start, from, steps }) => {
      const totals = totalsFrom(steps, start);
      const to = cells.at(-1);
      expect(findPath(grid, from, to, { limit: 5.25 }) !== undefined).toBe(totals.at(-1) <= 5.25);
      const path = findPath(grid, from, to, { limit: 5.25, nearest: true });
      const gaps = cells.filter((_, i) => totals[i] <= 5.25).map((cell) => gridDistance(grid, cell, to));
      expect(gridDistance(grid, path.cells.at(-1), to)).toBe(Math.min(...gaps));
      expect(path.cost).toBeCloseTo(totals[indexIn(grid, path.cells.at(-1))], 3);
    });
  });

  it('lists only the turns when asked', () => {
    const { cells, cost } = findPath(drawn(['....', '###.', '....']), at(0, 0), at(0, 2), { turns: true });
    expect([cells, cost]).toEqual([[at(0, 0), at(3, 0), at(3, 2), at(0, 2)], 8]);
    const hexagons = drawn(['...', '...', '...', '...'], { neighbors: 6 });
    expect(findPath(hexagons, at(0, 0), at(1, 3), { turns: true }).cells).toEqual([at(0, 0), at(1, 3)]);
  });

  it('can be called from inside another search', () => {
    const inner = drawn(['...', '.#.', '...']);
    const costAt = (column, row) => findPath(inner, at(0, 0), at(column, row))?.cells.length ?? Infinity;
    expect(findPath({ width: 3, height: 3, costAt }, at(0, 0), at(2, 2)).cost).toBe(2 + 3 + 4 + 5);
  });

  it('has no path to or from outside, and explains what is no grid, cell or cost', () => {
    const grid = { width: 2, height: 1, cells: [0, 1] };
    expect([findPath(grid, at(0, 0), at(0, 1)), findPath(grid, at(-1, 0), at(0, 0))]).toEqual([
      undefined,
      undefined,
    ]);
    const codeFor = (more, to = at(1, 0), options = {}) =>
      codeOf(() => findPath({ ...grid, ...more }, at(0, 0), to, options));
    for (const wrong of [
      { width: 3 },
      { width: NaN },
      { cells: undefined },
      { neighbors: 5 },
      { stagger: { axis: 'z' } },
    ])
      expect(codeFor(wrong)).toBe('grid-invalid');
    expect(codeFor({ width: 5000, height: 5000 })).toBe('grid-too-large');
    expect([codeFor({}, { x: 1, y: 0 }), codeFor({}, at(0.5, 0))]).toEqual(['cell-invalid', 'cell-invalid']);
    expect(codeFor({}, at(1, 0), { limit: NaN })).toBe('limit-invalid');
    for (const cost of [0, NaN, true]) expect(codeFor({ costs: [1, cost] })).toBe('cost-invalid');
    expect(thrownBy(() => findPath({ ...grid, costs: [1] }, at(0, 0), at(1, 0))).message).toContain(
      'column 1, row 0, which holds 1,',
    );
  });
});

describe('prepareGrid', () => {
  it.each([
    ['crowded', grids({ costs: [2, 2, Infinity], side: 12, square: true })],
    ['open', grids({ costs: [...Array(11).fill(1), Infinity], side: 16, square: true })],
    ['weighted or staggered', grids()],
  ])('finds paths of the least cost on %s grids', (_, arbitrary) => {
    holds(
      arbitrary,
      (scene) => {
        const { grid, cells, from } = scene;
        const prepared = prepareGrid(grid);
        expect(wrongPaths(scene, (start, to) => prepared.findPath(start, to))).toEqual([]);
        const options = { limit: 9.25, nearest: true };
        expect(prepared.findPath(from, cells[0], options).cost).toBeCloseTo(
          findPath(grid, from, cells[0], options).cost,
          3,
        );
      },
      50,
    );
  });

  it('joins legs that are in line when it lists turns', () => {
    const prepared = prepareGrid(drawn(['.......', '.#.#.#.', '######.']));
    expect(prepared.findPath(at(0, 0), at(6, 2), { turns: true }).cells).toEqual([
      at(0, 0),
      at(6, 0),
      at(6, 2),
    ]);
  });

  it.each([Uint8Array, Int16Array])(
    'is done again only when a cell or a setting changes, in a %o',
    (Numbers) => {
      const grid = { width: 5, height: 1, cells: new Numbers(5) };
      const open = prepareGrid(grid);
      expect(prepareGrid({ ...grid, cells: new Numbers(5) })).toBe(open);
      for (const other of [{ neighbors: 8 }, { width: 1, height: 5 }, { costs: [2] }, { left: 1 }])
        expect(prepareGrid({ ...grid, ...other })).not.toBe(prepareGrid(grid));
      for (const wall of [2, 4]) {
        grid.cells.fill(0)[wall] = 1;
        expect(prepareGrid(grid).findPath(at(0, 0), at(4, 0))).toBeUndefined();
      }
      expect(open.findPath(at(0, 0), at(4, 0)).cost).toBe(4);
    },
  );
});

describe('searches by steps', () => {
  const canEnter = (column, row, fromColumn, fromRow) =>
    (column + 2 * row + 3 * fromColumn + fromRow + 100) % 5 > 0;

  it('take the fewest that a rule allows', () => {
    holds(grids(), ({ grid, cells, start, from, steps }) => {
      const weigh = ({ to }, cell) =>
        canEnter(cells[to].column, cells[to].row, cells[cell].column, cells[cell].row) ? 1 : Infinity;
      const totals = totalsFrom(steps, start, weigh);
      expect(cells.map((to) => breadthFirst(grid, from, to, { canEnter })?.cost ?? Infinity)).toEqual(totals);
      const path = breadthFirst(grid, from, (column) => column === grid.left, { canEnter });
      expect(path?.cost ?? Infinity).toBe(
        Math.min(...totals.filter((_, i) => cells[i].column === grid.left)),
      );
      if (path) expect(costOfWalk(grid, steps, path.cells)).not.toBeNaN();

      const filled = [];
      const count = floodFill(
        grid,
        from,
        (column, row, taken) => filled.push([indexIn(grid, at(column, row)), taken]),
        { canEnter, limit: 3 },
      );
      const expected =
        costIn(grid, from) === Infinity ? [] : [...totals.entries()].filter(([, total]) => total <= 3);
      expect([count, filled.toSorted(([a], [b]) => a - b)]).toEqual([expected.length, expected]);
    });
  });
});

describe('searches by cost', () => {
  it('visit what is in reach once, cheapest first', () => {
    holds(grids(), ({ grid, start, from, steps }) => {
      const costs = [];
      eachInReach(grid, from, 6.25, (column, row, cost) => costs.push(cost));
      const expected = totalsFrom(steps, start)
        .filter((total) => total <= 6.25)
        .sort((a, b) => a - b);
      expect(costs).toEqual(expected.map((total) => expect.closeTo(total, 3)));
    });
  });

  it('make a field that leads from every cell to its nearest goal by a cheapest path', () => {
    holds(grids({ side: 7 }), ({ grid, cells, start, steps }) => {
      const goals = [start, 0].filter((goal) => costIn(grid, cells[goal]) < Infinity);
      const field = flowField(grid, [cells[start], cells[0]], {
        out: new Float64Array(cells.length).fill(7),
      });
      const wrong = cells.filter((cell, i) => {
        if (costIn(grid, cell) === Infinity) return field[i] !== Infinity;
        const totals = totalsFrom(steps, i);
        const least = Math.min(...goals.map((goal) => totals[goal]));
        const walk = [cell];
        for (let next; (next = flowStep(grid, field, walk.at(-1)));) walk.push(next);
        return (
          !isClose(field[i], least) || !isClose(costOfWalk(grid, steps, walk), least === Infinity ? 0 : least)
        );
      });
      expect(wrong).toEqual([]);
    });
  });

  it('spread walkers evenly over equally cheap steps, and over no others', () => {
    const grid = drawn(['.....', '.#.#.', '.....', '.#.#.', '.....']);
    const field = flowField(grid, [at(2, 0), at(0, 2), at(4, 2)]);
    const random = new Random(1);
    const taken = {};
    for (let walker = 0; walker < 900; walker++) {
      const { column, row } = flowStep(grid, field, at(2, 2), random);
      taken[`${column},${row}`] = (taken[`${column},${row}`] ?? 0) + 1;
    }
    expect(Object.keys(taken).sort()).toEqual(['1,2', '2,1', '3,2']);
    for (const count of Object.values(taken)) expect(Math.abs(count - 300)).toBeLessThan(45);
  });

  it('have a walker wait at a wall that its field is too old to know', () => {
    const field = flowField(drawn(['....']), at(3, 0));
    expect(flowStep(drawn(['..#.']), field, at(1, 0))).toBeUndefined();
    expect(codeOf(() => flowStep(drawn(['...']), field, at(0, 0)))).toBe('field-invalid');
  });
});

describe('sight', () => {
  const seenFrom = (grid, from, radius) => {
    const seen = [];
    fieldOfView(grid, from, radius, (column, row) => seen.push(indexIn(grid, at(column, row))));
    return seen;
  };

  it('is the same from either end, and a field of view holds the open cells that a line reaches, once each', () => {
    holds(grids({ costs: [1, 1, 1, 1, Infinity], side: 11 }), ({ grid, cells, from }) => {
      const seen = seenFrom(grid, from, Infinity);
      expect(new Set(seen).size).toBe(seen.length);
      const wrong = cells.filter((to, i) => {
        const isClear = lineOfSight(grid, from, to);
        return (
          isClear !== lineOfSight(grid, to, from) ||
          (costIn(grid, to) < Infinity && isClear !== seen.includes(i))
        );
      });
      expect(wrong).toEqual([]);
    });
  });

  it('covers a disc of open ground', () => {
    for (const shape of [{}, { stagger: { axis: 'x', index: 'even' } }, { neighbors: 6 }]) {
      const grid = { width: 15, height: 15, cells: new Uint8Array(225), ...shape };
      const measure = shape.neighbors ? gridDistance : gapBetween;
      const disc = cellsOf(grid).flatMap((cell, i) => (measure(grid, at(7, 7), cell) <= 4.5 ? i : []));
      expect(seenFrom(grid, at(7, 7), 4.5).sort((a, b) => a - b)).toEqual(disc);
    }
  });

  it("shows a room's walls, and leaves a shadow behind a pillar", () => {
    const rows = ['#########.', '#.......#.', '#..#....#.', '#.......#.', '#########.'];
    const seen = seenFrom(drawn(rows), at(1, 2), 20);
    const shown = rows.map((row, y) =>
      [...row].map((mark, x) => (seen.includes(y * 10 + x) ? mark : ' ')).join(''),
    );
    expect(shown).toEqual(['######### ', '#.....    ', '#..#      ', '#.....    ', '######### ']);
  });
});
