import * as bitecs from 'bitecs';
import * as koota from 'koota';
import * as miniplex from 'miniplex';
import { KINDS, main, times } from './workloads.js';

const CAPACITY = 1 << 18;
const newColumns = () => ({
  x: new Float32Array(CAPACITY),
  y: new Float32Array(CAPACITY),
  z: new Float32Array(CAPACITY),
});

function addColumns({ x, y, z }, { x: vx, y: vy, z: vz }, count) {
  for (let i = 0; i < count; i++) {
    x[i] += vx[i];
    y[i] += vy[i];
    z[i] += vz[i];
  }
}

function plainArrays() {
  const kinds = times(KINDS, newColumns);
  let count = 0;
  return {
    kinds,
    spawn(list) {
      for (const { x, y, z } of list) x[count] = y[count] = z[count] = 1;
      return count++;
    },
    move: () => addColumns(kinds[0], kinds[1], count),
    sum: () => kinds[0].x.reduce((sum, x) => sum + x, 0),
  };
}

function bitecsWorld() {
  const world = bitecs.createWorld();
  const kinds = times(KINDS, newColumns);
  const moving = kinds.slice(0, 2);
  function add(entity, kind) {
    bitecs.addComponent(world, entity, kind);
    kind.x[entity] = kind.y[entity] = kind.z[entity] = 1;
  }
  return {
    kinds,
    add,
    spawn(list) {
      const entity = bitecs.addEntity(world);
      for (const kind of list) add(entity, kind);
      return entity;
    },
    remove: (entity, kind) => bitecs.removeComponent(world, entity, kind),
    despawn: (entity) => bitecs.removeEntity(world, entity),
    move() {
      const [{ x, y, z }, { x: vx, y: vy, z: vz }] = moving;
      const entities = bitecs.query(world, moving);
      for (let i = 0; i < entities.length; i++) {
        const entity = entities[i];
        x[entity] += vx[entity];
        y[entity] += vy[entity];
        z[entity] += vz[entity];
      }
    },
    sum: () => [...bitecs.query(world, moving)].reduce((sum, entity) => sum + moving[0].x[entity], 0),
  };
}

const traits = times(KINDS, () => koota.trait({ x: 1, y: 1, z: 1 }));

// Neither koota nor miniplex has a snapshot of its own, so each copies its entities' data.
function kootaWorld() {
  const world = koota.createWorld();
  const [Position, Velocity] = traits;
  const four = traits.slice(0, 4);
  const step = ([at, velocity]) => {
    at.x += velocity.x;
    at.y += velocity.y;
    at.z += velocity.z;
  };
  return {
    kinds: traits,
    spawn: (list) => world.spawn(...list),
    move: () => void world.query(Position, Velocity).updateEach(step, { changeDetection: 'never' }),
    others() {
      for (let i = 2; i < 22; i += 2) {
        world.query(traits[i], traits[i + 1]).updateEach(([a, b]) => void (a.x += b.y));
        world
          .query(traits[i + 1], traits[i + 2])
          .updateEach(([a, b]) => void Object.assign(a, { y: b.z + a.x }));
      }
    },
    sum: () => world.query(Position, Velocity).reduce((sum, entity) => sum + entity.get(Position).x, 0),
    save: () => world.query(Position).map((entity) => four.map((trait) => entity.get(trait))),
    load(saved) {
      world.reset();
      for (const values of saved) world.spawn(...four.map((trait, i) => trait(values[i])));
    },
  };
}

const cloneFour = ({ k0, k1, k2, k3 }) => ({ k0: { ...k0 }, k1: { ...k1 }, k2: { ...k2 }, k3: { ...k3 } });

function miniplexWorld() {
  const world = new miniplex.World();
  const moving = world.with('k0', 'k1').connect();
  return {
    kinds: times(KINDS, (i) => `k${i}`),
    spawn: (list) => world.add(Object.fromEntries(list.map((kind) => [kind, { x: 1, y: 1, z: 1 }]))),
    move() {
      for (const { k0: at, k1: velocity } of moving.entities) {
        at.x += velocity.x;
        at.y += velocity.y;
        at.z += velocity.z;
      }
    },
    sum: () => moving.entities.reduce((sum, { k0 }) => sum + k0.x, 0),
    save: () => world.entities.map(cloneFour),
    load(saved) {
      world.clear();
      for (const entity of saved) world.add(cloneFour(entity));
    },
  };
}

main({ arrays: plainArrays, bitecs: bitecsWorld, koota: kootaWorld, miniplex: miniplexWorld });
