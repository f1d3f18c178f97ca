import { median } from '../support/statistics.js';

/*
 * A subject makes worlds. A world has `kinds` (position, velocity, then 26 more, each with x, y and z
 * starting at 1), spawn, add, remove, despawn, move (position += velocity), sum (of position.x), and
 * where it takes part in those rows, `others` (20 different systems), save and load.
 */

export const KINDS = 28;
export const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

const WARM_UP_MS = 300;
const MEASURE_MS = 500;

/** The median of what `run` takes, or of the times that it returns. */
function measure(run) {
  const once = () => {
    const start = performance.now();
    return run() ?? performance.now() - start;
  };
  const repeat = (least, budget) => {
    const samples = [];
    for (const end = performance.now() + budget; samples.length < least || performance.now() < end;)
      samples.push(once());
    return samples;
  };
  repeat(5, WARM_UP_MS);
  return median(repeat(11, MEASURE_MS));
}

function expect(actual, expected) {
  if (actual !== expected) throw new Error(`The result is ${actual}, and should be ${expected}`);
}

/** A game's code has seen other worlds and systems by the time that its hot loop runs. */
function seasoned(createWorld) {
  for (let i = 0; i < 8; i++) {
    const world = createWorld();
    times(300, () => world.spawn(world.kinds));
    for (let tick = 0; tick < 20; tick++) {
      world.others?.();
      world.move();
    }
  }
  return createWorld();
}

function timeMoves(world, moving) {
  let moves = 0;
  const ms = measure(() => {
    moves++;
    world.move();
  });
  expect(world.sum(), moving * (1 + moves));
  return ms;
}

export const WORKLOADS = {
  /** 100,000 entities with a position and a velocity. */
  iterate(createWorld) {
    const world = seasoned(createWorld);
    const pair = world.kinds.slice(0, 2);
    times(100_000, () => world.spawn(pair));
    return timeMoves(world, 100_000);
  },

  /** The same 100,000, scattered at random among as many that don't match. */
  scattered(createWorld) {
    const world = seasoned(createWorld);
    const [position, velocity, other] = world.kinds;
    for (let moving = 0, seed = 1; moving < 100_000;) {
      seed = (seed * 16807) % 2147483647;
      const matches = seed % 2 === 0;
      world.spawn(matches ? [position, velocity] : [velocity, other]);
      if (matches) moving++;
    }
    return timeMoves(world, 100_000);
  },

  /** 10,000 entities gain a velocity, move, lose it, and are queried again. */
  addRemove(createWorld) {
    const world = seasoned(createWorld);
    const [position, velocity, ...rest] = world.kinds;
    const entities = times(10_000, () => world.spawn([position, rest[0], rest[1]]));
    let rounds = 0;
    const ms = measure(() => {
      rounds++;
      for (const entity of entities) world.add(entity, velocity);
      world.move();
      for (const entity of entities) world.remove(entity, velocity);
      world.move();
    });
    for (const entity of entities) world.add(entity, velocity);
    expect(world.sum(), 10_000 * (1 + rounds));
    return ms;
  },

  /** 10,000 entities of two components are spawned, move, are despawned, and are queried again. */
  spawnDespawn(createWorld) {
    const world = seasoned(createWorld);
    const pair = world.kinds.slice(0, 2);
    const entities = [];
    const round = (check) => {
      for (let i = 0; i < 10_000; i++) entities[i] = world.spawn(pair);
      world.move();
      check?.(20_000);
      for (const entity of entities) world.despawn(entity);
      world.move();
      check?.(0);
    };
    const ms = measure(round);
    round((sum) => expect(world.sum(), sum));
    return ms;
  },

  /** 10,000 entities of four components are saved, changed outside the timing, and restored. */
  snapshot(createWorld) {
    const world = seasoned(createWorld);
    const four = world.kinds.slice(0, 4);
    times(10_000, () => world.spawn(four));
    return measure(() => {
      const start = performance.now();
      const saved = world.save();
      const saving = performance.now() - start;
      world.move();
      world.spawn(four);
      const again = performance.now();
      world.load(saved);
      const ms = saving + performance.now() - again;
      expect(world.sum(), 10_000);
      return ms;
    });
  },
};

/** Each measurement has a process of its own, so that no heap or JIT feedback carries over. */
export function main(subjects) {
  const [subject, workload] = process.argv.slice(2);
  process.stdout.write(String(WORKLOADS[workload](subjects[subject])));
}
