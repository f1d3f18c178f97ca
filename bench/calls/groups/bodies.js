// Rigid bodies.
import assert from 'node:assert/strict';
import { Animator, assetHandle, Transform3 } from '../../../dist/index.js';
import {
  applyForce3,
  castRay3,
  Collider3,
  goLimp,
  Joint3,
  overlapShape3,
  physics3,
  Ragdoll,
  ragdolls,
  RigidBody3,
  RigidCharacter3,
} from '../../../dist/physics3.js';
import { inSquare, range, start } from '../game.js';

const DOWN = { x: 0, y: -1, z: 0 };

function placeOf(at, size, y) {
  const { x, y: z } = inSquare(at, size, 3);
  return { x, y, z };
}

const scatter = (tick, size, y, parts) =>
  range(size, (at) => tick.spawn(Transform3(placeOf(at, size, y)), Collider3, ...parts));

/** Unit boxes over a floor. */
async function yard(size, y, ...parts) {
  const floor = (tick) => void tick.spawn(Transform3({ y: -0.5 }), Collider3({ width: 500, depth: 500 }));
  const game = await start({ systems: [physics3], start: floor });
  return { game, all: game.act((tick) => scatter(tick, size, y, parts)) };
}

const castAll = (world, size) => range(size, (at) => castRay3(world, placeOf(at, size, 9), DOWN).entity);

export default {
  'bodies-spawn': {
    size: 100,
    of: 'bodies, spawned and despawned',
    async run(size, time) {
      const { game } = await yard(0);
      const all = await time(() => game.act((tick) => scatter(tick, size, 5, [RigidBody3])));
      assert.ok(game.world.get(all.at(-1), RigidBody3).velocity.y < 0);
      await time(() => game.act((tick) => tick.despawnAll([RigidBody3])));
    },
  },
  'bodies-asleep': {
    size: 50,
    of: 'bodies asleep, for 100 ticks',
    idle: true,
    async run(size, time) {
      const { game, all } = await yard(size, 0.5, RigidBody3);
      game.step(60);
      await time(() => game.step(100));
      assert.ok(game.world.get(all[0], RigidBody3).asleep);
    },
  },
  'bodies-rays': {
    size: 200,
    of: 'rays among as many colliders',
    async run(size, time) {
      const { game, all } = await yard(size, 1);
      assert.deepEqual(await time(() => castAll(game.world, size)), all);
    },
  },
  'bodies-rays-early': {
    size: 200,
    of: 'rays among as many colliders that no step has seen',
    async run(size, time) {
      const { game } = await yard(0);
      const [all, hits] = await time(() =>
        game.act((tick) => [scatter(tick, size, 1, []), castAll(tick, size)]),
      );
      assert.deepEqual(hits, all);
    },
  },
  'bodies-overlaps': {
    size: 100,
    of: 'spheres among as many colliders',
    async run(size, time) {
      const { game, all } = await yard(size, 3);
      const near = (at) => overlapShape3(game.world, { shape: 'sphere' }, placeOf(at, size, 3.2));
      assert.deepEqual((await time(() => range(size, near))).flat(), all);
    },
  },
  'bodies-forces': {
    size: 50,
    of: 'bodies, pushed in each of 20 ticks',
    async run(size, time) {
      const { game, all } = await yard(size, 5, RigidBody3);
      await time(() =>
        game.act((tick) => all.forEach((one) => applyForce3(tick, one, { x: 0, y: 20, z: 0 })), 20),
      );
      assert.ok(game.world.get(all.at(-1), Transform3).y > 5);
    },
  },
  'bodies-motors': {
    size: 30,
    of: 'hinges whose motors change in each of 20 ticks',
    async run(size, time) {
      const { game, all } = await yard(
        size,
        5,
        RigidBody3,
        Joint3({ type: 'hinge', motor: { mode: 'speed' } }),
      );
      await time(() =>
        game.act((tick) => all.forEach((one) => (tick.write(one, Joint3).motor.speed += 0.1)), 20),
      );
      assert.equal(game.world.get(all.at(-1), RigidBody3).angularVelocity.y.toFixed(1), '2.0');
    },
  },
  'bodies-ragdolls': {
    size: 5,
    of: 'ragdolls that follow a clip for 10 ticks, and then fall for 10',
    async run(size, time) {
      const game = await start({ systems: [physics3, ragdolls] });
      const parts = [Animator({ clip: 'move0' }), Ragdoll];
      const spawn = (tick, at) =>
        tick.spawn(assetHandle('model', 'puppet'), Transform3(placeOf(at * 4, size * 4, 9)), ...parts);
      const all = await time(() => game.act((tick) => range(size, (at) => spawn(tick, at))));
      await time(() => game.step(9));
      await time(() => game.act((tick) => all.forEach((one) => goLimp(tick, one))));
      await time(() => game.step(9));
      assert.ok(game.world.get(all.at(-1), Ragdoll).speed > 0.5);
    },
  },
  'bodies-characters': {
    size: 10,
    of: 'characters, walking for 20 ticks',
    async run(size, time) {
      const { game, all } = await yard(size, 0.52, RigidCharacter3({ velocity: { x: 2 } }));
      await time(() => game.step(20));
      assert.ok(game.world.get(all[0], Transform3).x > 0.5);
    },
  },
};
