import EasyStar from 'easystarjs';
import createPlanner from 'l1-path-finder';
import ndarray from 'ndarray';
import PathFinding from 'pathfinding';
import { measure, SIDE } from './workload.js';

const pairsOf = (numbers) =>
  Array.from({ length: numbers.length / 2 }, (_, i) => [numbers[2 * i], numbers[2 * i + 1]]);
const rowsOf = (cells) =>
  Array.from({ length: SIDE }, (_, y) => Array.from(cells.subarray(y * SIDE, (y + 1) * SIDE)));

measure({
  'l1-path-finder'(cells) {
    const planner = createPlanner(ndarray(cells, [SIDE, SIDE], [1, SIDE]));
    function find(x, y, toX, toY) {
      const path = [];
      planner.search(x, y, toX, toY, path);
      return path;
    }
    return { open: () => find, points: pairsOf };
  },

  'PathFinding.js': (cells, neighbors) => pathFindingJs('AStarFinder', cells, neighbors),
  'PathFinding.js jump points': (cells, neighbors) => pathFindingJs('JumpPointFinder', cells, neighbors),

  // With diagonals, its paths aren't the shortest.
  easystarjs(cells) {
    const finder = new EasyStar.js();
    finder.setGrid(rowsOf(cells));
    finder.setAcceptableTiles([0]);
    finder.enableSync();
    function find(x, y, toX, toY) {
      let path;
      finder.findPath(x, y, toX, toY, (found) => (path = found));
      finder.calculate();
      return path;
    }
    return { open: () => find, points: (path) => path.map(({ x, y }) => [x, y]) };
  },
});

function pathFindingJs(kind, cells, neighbors) {
  const grid = new PathFinding.Grid(rowsOf(cells));
  const { Never, OnlyWhenNoObstacles } = PathFinding.DiagonalMovement;
  const finder = new PathFinding[kind]({
    diagonalMovement: neighbors === 4 ? Never : OnlyWhenNoObstacles,
    heuristic: neighbors === 4 ? PathFinding.Heuristic.manhattan : PathFinding.Heuristic.octile,
  });
  // A search ruins its grid, and the manual says to clone one for each. Mending the nodes that it touched is faster.
  const touched = [];
  grid.getNodeAt = (x, y) => {
    touched.push(grid.nodes[y][x]);
    return grid.nodes[y][x];
  };
  const { getNeighbors } = grid;
  grid.getNeighbors = (node, movement) => {
    const found = getNeighbors.call(grid, node, movement);
    touched.push(...found);
    return found;
  };
  function find(x, y, toX, toY) {
    const path = finder.findPath(x, y, toX, toY, grid);
    for (const node of touched) {
      node.opened = node.closed = false;
      node.g = node.h = node.f = 0;
      node.parent = null;
    }
    touched.length = 0;
    return path;
  }
  return { open: () => find, points: (path) => path };
}
