export const SIDE = 512;
/** A finder goes over its trips at least twice, and for so many milliseconds. Its best round counts. */
const DURATION = 600;

function randomFrom(seed) {
  return (count) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return Math.floor((seed / 2 ** 32) * count);
  };
}

function fill(cells, x, y, width, height, value) {
  for (let row = y; row < Math.min(y + height, SIDE); row++)
    cells.fill(value, row * SIDE + x, row * SIDE + Math.min(x + width, SIDE));
}

/** Each puts walls, which are 1, on open ground. */
export const GRIDS = {
  /** Blocks of up to 20 by 20, which cover about a fifth. */
  town(cells, random) {
    for (let i = 0; i < 400; i++) fill(cells, random(SIDE), random(SIDE), 4 + random(17), 4 + random(17), 1);
  },
  /** Of 16 by 16, with a door in four walls out of five. */
  rooms(cells, random) {
    for (let y = 0; y < SIDE; y += 16) {
      for (let x = 0; x < SIDE; x += 16) {
        fill(cells, x + 15, y, 1, 16, 1);
        fill(cells, x, y + 15, 16, 1, 1);
        if (random(5) > 0) fill(cells, x + 15, y + random(14), 1, 2, 0);
        if (random(5) > 0) fill(cells, x + random(14), y + 15, 2, 1, 0);
      }
    }
  },
  /** Passages three cells wide, with one way between any two places. */
  maze(cells, random) {
    cells.fill(1);
    fill(cells, 0, 0, 3, 3, 0);
    for (const trail = [[0, 0]]; trail.length > 0;) {
      const [x, y] = trail.at(-1);
      const ways = [
        [x + 4, y],
        [x - 4, y],
        [x, y + 4],
        [x, y - 4],
      ].filter(([a, b]) => a >= 0 && b >= 0 && a < SIDE && b < SIDE && cells[b * SIDE + a] === 1);
      if (ways.length === 0) trail.pop();
      else {
        const [a, b] = ways[random(ways.length)];
        fill(cells, Math.min(x, a), Math.min(y, b), 3 + Math.abs(a - x), 3 + Math.abs(b - y), 0);
        trail.push([a, b]);
      }
    }
  },
  /** A fifth of the cells, each by itself. */
  scatter(cells, random) {
    for (let cell = 0; cell < cells.length; cell++) cells[cell] = Number(random(5) === 0);
  },
};

/** Pairs of cells that a path joins, as [x, y, x, y]. */
function tripsOn(cells, random, count) {
  const joined = [cells.indexOf(0, SIDE * (SIDE / 2) + SIDE / 2)];
  const seen = cells.slice();
  seen[joined[0]] = 1;
  for (const cell of joined) {
    for (const next of [
      cell % SIDE > 0 && cell - 1,
      (cell + 1) % SIDE > 0 && cell + 1,
      cell - SIDE,
      cell + SIDE,
    ]) {
      if (seen[next] !== 0) continue;
      seen[next] = 1;
      joined.push(next);
    }
  }
  if (joined.length < cells.length / 3) throw new Error('The middle of the grid is walled in');
  const place = (cell) => [cell % SIDE, Math.floor(cell / SIDE)];
  return Array.from({ length: count }, () => [0, 1].flatMap(() => place(joined[random(joined.length)])));
}

/** Walks a path of [x, y] cell by cell, and throws if it isn't a legal one for the trip. */
function lengthOf(path, trip, cells, neighbors) {
  const isOpen = (x, y) => cells[y * SIDE + x] === 0;
  const points = String(path[0]) === String(trip.slice(0, 2)) ? path : path.toReversed();
  if (String([points[0], points.at(-1)]) !== String(trip))
    throw new Error(`The path of ${trip} has other ends`);
  let [x, y] = trip;
  let length = 0;
  for (const [toX, toY] of points) {
    while (x !== toX || y !== toY) {
      const [dx, dy] = [Math.sign(toX - x), Math.sign(toY - y)];
      const isLegal =
        isOpen(x + dx, y + dy) && isOpen(x + dx, y) && isOpen(x, y + dy) && (neighbors === 8 || !dx || !dy);
      if (!isLegal) throw new Error(`The path of ${trip} takes a forbidden step at ${x}, ${y}`);
      [x, y, length] = [x + dx, y + dy, length + Math.hypot(dx, dy)];
    }
  }
  return length;
}

/**
 * Measures the finder that the command line names on each grid, and prints the result. A finder takes the cells and the
 * number of neighbours, and gives `open()`, which is timed once for each batch of trips and gives `find(x, y, x, y)`, and
 * `points(path)`, which isn't timed.
 */
export function measure(finders) {
  const [name, neighbors, count, ...grids] = process.argv.slice(2);
  const results = [];
  for (const grid of grids) {
    const random = randomFrom(7);
    const cells = new Uint8Array(SIDE * SIDE);
    GRIDS[grid](cells, random);
    const trips = tripsOn(cells, random, Number(count));
    const started = performance.now();
    const { open, points } = finders[name](cells, Number(neighbors));
    const prepare = performance.now() - started;
    let search = Infinity;
    for (let round = 0, spent = 0; round < 2 || spent < DURATION; round++) {
      const start = performance.now();
      const find = open();
      for (const [x, y, toX, toY] of trips)
        if (!find(x, y, toX, toY)) throw new Error('A path was not found');
      const time = performance.now() - start;
      [search, spent] = [Math.min(search, time / trips.length), spent + time];
    }
    const find = open();
    const lengths = trips.map((trip) => lengthOf(points(find(...trip)), trip, cells, Number(neighbors)));
    results.push({ prepare, search, lengths });
  }
  process.stdout.write(JSON.stringify(results));
}
