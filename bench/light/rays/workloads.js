import { IcosahedronGeometry, TorusKnotGeometry } from 'three';

const SIDE = 256;

/** The same numbers for every side. */
function randomFrom(seed) {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

const arraysOf = ({ attributes, index }) => ({
  positions: attributes.position.array,
  indices: Uint32Array.from(
    index?.array ?? { length: attributes.position.count },
    (given, at) => given ?? at,
  ),
});

/** Rooms of thin walls, with a floor and no roof, and fine things standing in them: triangles of very unlike sizes. */
function rooms() {
  const random = randomFrom(2);
  const positions = [];
  const quad = (a, b, c, d) => positions.push(...a, ...b, ...c, ...a, ...c, ...d);
  const ball = new IcosahedronGeometry(1, 6).attributes.position.array;
  quad([0, 0, 0], [0, 0, 40], [40, 0, 40], [40, 0, 0]);
  for (let x = 0; x < 40; x += 4) {
    for (let z = 0; z < 40; z += 4) {
      for (const side of [0, 0.2]) {
        quad([x, 0, z + side], [x + 3, 0, z + side], [x + 3, 3, z + side], [x, 3, z + side]);
        quad([x + side, 0, z], [x + side, 0, z + 3], [x + side, 3, z + 3], [x + side, 3, z]);
      }
      const size = 0.2 + 0.6 * random();
      const centre = [x + 1 + 2 * random(), size, z + 1 + 2 * random()];
      ball.forEach((part, at) => positions.push(centre[at % 3] + size * part));
    }
  }
  return arraysOf({
    attributes: { position: { array: Float32Array.from(positions), count: positions.length / 3 } },
  });
}

/** Leaves at every angle, in clumps, which rays get deep into. */
function leaves() {
  const random = randomFrom(3);
  const near = (point, by) => point.map((part) => part + by * (random() + random() - 1));
  const positions = [];
  for (let clump = 0; clump < 200; clump++) {
    const centre = near([0, 0, 0], 5);
    for (let leaf = 0; leaf < 500; leaf++) {
      const stalk = near(centre, 0.8);
      positions.push(...stalk, ...near(stalk, 0.15), ...near(stalk, 0.15));
    }
  }
  return arraysOf({
    attributes: { position: { array: Float32Array.from(positions), count: positions.length / 3 } },
  });
}

const MESHES = { knot: () => arraysOf(new TorusKnotGeometry(1, 0.4, 500, 100)), rooms, leaves };
export const MESH_NAMES = Object.keys(MESHES);

/** One of `MESH_NAMES`, or the path of a JSON file of positions and indices. */
export function meshOf(name) {
  if (name in MESHES) return MESHES[name]();
  // Our side is built as for a browser, which drops an import of it.
  const { readFileSync } = process.getBuiltinModule('node:fs');
  const { positions, indices } = JSON.parse(readFileSync(name, 'utf8'));
  return { positions: Float32Array.from(positions), indices: Uint32Array.from(indices) };
}

const unit = (vector) => vector.map((part) => part / Math.hypot(...vector));

/** Six numbers for each ray. `camera` rays fill a picture row by row, and `scattered` ones leave its surfaces at random. */
export function raysOf({ positions, indices }) {
  const [least, most] = [Math.min, Math.max].map((pick) =>
    [0, 1, 2].map((axis) =>
      positions.reduce((best, part, at) => (at % 3 === axis ? pick(best, part) : best), positions[axis]),
    ),
  );
  const size = Math.hypot(...most.map((part, axis) => part - least[axis]));
  const [back, right, up] = [
    [2, 2, 3],
    [3, 0, -2],
    [-4, 13, -6],
  ].map(unit);
  const eye = back.map((part, axis) => (least[axis] + most[axis]) / 2 + 0.6 * size * part);
  const camera = Array.from({ length: SIDE * SIDE }, (_, pixel) => {
    const [x, y] = [pixel % SIDE, Math.floor(pixel / SIDE)].map((part) => 0.6 * ((part + 0.5) / SIDE - 0.5));
    return [...eye, ...unit(back.map((part, axis) => x * right[axis] - y * up[axis] - part))];
  });
  const random = randomFrom(1);
  const scattered = Array.from({ length: SIDE * SIDE }, () => {
    const first = 3 * Math.floor((random() * indices.length) / 3);
    const [height, turn] = [2 * random() - 1, 2 * Math.PI * random()];
    const radius = Math.sqrt(1 - height * height);
    const direction = [radius * Math.cos(turn), height, radius * Math.sin(turn)];
    const centre = (axis) =>
      [0, 1, 2].reduce((sum, nth) => sum + positions[3 * indices[first + nth] + axis] / 3, 0);
    return [...direction.map((part, axis) => centre(axis) + 1e-4 * size * part), ...direction];
  });
  return { camera: Float64Array.from(camera.flat()), scattered: Float64Array.from(scattered.flat()) };
}

/**
 * Prints a side's times. `build` takes a mesh, and gives what casts some rays and adds up, for each hit, its
 * distance, its point and the size of its normal.
 */
export function measure(name, build) {
  const least = (runs, work) => {
    let best = { time: Infinity };
    for (let run = 0; run < runs; run++) {
      const before = process.cpuUsage();
      const result = work();
      const { user, system } = process.cpuUsage(before);
      if (user + system < best.time) best = { time: user + system, result };
    }
    return best;
  };
  const mesh = meshOf(name);
  const { time, result: cast } = least(2, () =>
    build({ positions: mesh.positions, indices: mesh.indices.slice() }),
  );
  const casts = Object.entries(raysOf(mesh)).map(([kind, rays]) => {
    const { time: taken, result } = least(3, () => cast(rays));
    return [kind, { nanoseconds: (6000 * taken) / rays.length, ...result }];
  });
  console.log(JSON.stringify({ buildMilliseconds: time / 1000, ...Object.fromEntries(casts) }));
}
