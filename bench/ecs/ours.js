import { component, float32, number, World, write } from 'tickwright';
import { KINDS, main, times } from './workloads.js';

function addVector(to, by) {
  to.x += by.x;
  to.y += by.y;
  to.z += by.z;
}

const MOVES = {
  columns(world, Position, Velocity) {
    world.columns([write(Position), Velocity], ({ x, y, z }, { x: vx, y: vy, z: vz }, start, end) => {
      for (let i = start; i < end; i++) {
        x[i] += vx[i];
        y[i] += vy[i];
        z[i] += vz[i];
      }
    });
  },
  fields(world, Position, Velocity) {
    world.each([write(Position), Velocity], (at, velocity) => {
      at.x += velocity.x;
      at.y += velocity.y;
      at.z += velocity.z;
    });
  },
  // Passing an accessor on rules out a compiled loop.
  accessors(world, Position, Velocity) {
    world.each([write(Position), Velocity], (at, velocity) => addVector(at, velocity));
  },
};

function subject(field, move) {
  let kinds;
  return () => {
    kinds ??= times(KINDS, (i) => component(`Kind${i}`, { x: field(1), y: field(1), z: field(1) }));
    const [Position, Velocity] = kinds;
    const world = new World();
    let snapshot;
    return {
      kinds,
      spawn: (list) => world.spawn(...list),
      add: (entity, kind) => world.add(entity, kind),
      remove: (entity, kind) => world.remove(entity, kind),
      despawn: (entity) => world.despawn(entity),
      move: () => move(world, Position, Velocity),
      others() {
        for (let i = 2; i < 22; i += 2) {
          world.each([write(kinds[i]), kinds[i + 1]], (a, b) => void (a.x += b.y));
          world.each([write(kinds[i + 1]), kinds[i + 2]], (a, b) => void Object.assign(a, { y: b.z + a.x }));
        }
      },
      sum: () =>
        world.all([Position, Velocity]).reduce((sum, entity) => sum + world.get(entity, Position).x, 0),
      save: () => (snapshot = world.snapshot(snapshot)),
      load: (saved) => world.restore(saved),
    };
  };
}

// The width of a field is that of the peer in the same row.
main({
  columns32: subject(float32, MOVES.columns),
  fields32: subject(float32, MOVES.fields),
  fields64: subject(number, MOVES.fields),
  accessors64: subject(number, MOVES.accessors),
});
