import { expect, test } from 'vitest';
import {
  ContactBegan,
  copy,
  on,
  online,
  Owner,
  predict,
  Random,
  rewind,
  system,
  tag,
} from '../../../src/index.ts';
import { write } from '../../../src/index.ts';
import { clientOf, serverOf } from './mirror.ts';

const Target = tag('Target');

/** What every collision system must do online. `d` is one in the form of the physics tests' dimensions. */
export function describeMovers(d) {
  const Character = d.RigidCharacter;
  const hero = (world, player, x) =>
    world.spawn(Owner({ player }), d.at(x, 0.52), d.ball(0.5), Character({ stepHeight: 0.3 }));
  const run = (speedOf) =>
    system('run', [write(Character)], (tick, character) => {
      character.velocity.x = speedOf(tick);
      if (character.grounded && tick.number % 50 === 0) character.velocity.y = 4;
    });

  test(`${d.name}: a mover among static geometry is the same to the bit on its client`, () => {
    const server = serverOf({ systems: predict([run((tick) => tick.random.range(-2, 8)), d.physics]) });
    const random = new Random(3);
    for (let x = -2; x < 14; x++) {
      server.world.spawn(d.at(x, -0.5), d.box(1, 1));
      if (x > 1) server.world.spawn(d.at(x, random.range(-0.3, 0), random.range(-0.4, 0.4)), d.box(1.3, 0.4));
    }
    const own = hero(server.world, 1, 0);
    server.step();
    const { client, world, twin } = clientOf(server, 1);
    for (let tick = 0; tick < 150; tick++) {
      server.step();
      client.predict();
      const { ground, ...state } = copy(server.world.get(own, Character));
      expect(copy(world.get(twin(own), Character))).toEqual({ ...state, ground: ground && twin(ground) });
      expect(copy(world.get(twin(own), d.Transform))).toEqual(copy(server.world.get(own, d.Transform)));
    }
    expect(server.world.get(own, d.Transform).x).toBeGreaterThan(3);
  });

  test(`${d.name}: a client moves nothing else, until it predicts the body that it touches`, () => {
    const heard = [];
    const hear = on('hear', ContactBegan, (_, { bodyA, bodyB }) => heard.push(bodyA, bodyB));
    const server = serverOf({ systems: predict([run(() => 2), d.physics, hear]) });
    const spawn = (...parts) => server.world.spawn(...parts);
    spawn(d.at(0, -0.5), d.box(60, 1));
    const own = hero(server.world, 0, 0);
    const crate = spawn(d.at(1.5, 0.5), d.box(1, 1, { quiet: true }), d.RigidBody);
    const others = [
      hero(server.world, 1, -9),
      spawn(d.at(9, 5), d.box(1, 1), d.RigidBody),
      spawn(d.at(20, 0.5), d.box(1, 1), d.RigidBody({ type: 'kinematic', velocity: { x: 1 } })),
    ];
    server.step();
    const { client, world, twin } = clientOf(server, 0);
    const poses = () => [crate, ...others].map((entity) => copy(world.get(twin(entity), d.Transform)));
    const before = poses();
    heard.length = 0;
    let last;
    for (let tick = 0; tick < 30; tick++) {
      last = client.predict();
      if (tick === 0) expect(last.touches).toEqual([]);
    }
    expect(poses()).toEqual(before);
    expect(world.get(twin(own), d.Transform).x).toBeCloseTo(0.5, 1);
    // A rigid character's push counts besides its touch, since the body may be out of reach by the end of the step.
    const touchers = d.name === 'collide' ? [twin(own)] : [twin(own), null];
    expect(new Set(last.touches.map(([by]) => by))).toEqual(new Set(touchers));
    expect(new Set(last.touches.map(([, body]) => body))).toEqual(new Set([twin(crate)]));
    expect(heard).toContain(twin(own));
    for (const other of others) expect(heard).not.toContain(twin(other));

    client.setPredicted(twin(crate), true);
    for (let tick = 0; tick < 15; tick++) client.predict();
    expect(poses()[0].x).toBeGreaterThan(1.6);
    client.setPredicted(twin(crate), false);
    const left = poses();
    client.predict();
    expect(poses()).toEqual(left);
  });

  test(`${d.name}: a pushed body stays near the server's, also after going back`, () => {
    const server = serverOf({ systems: predict([run(() => 2), d.physics]) });
    server.world.spawn(d.at(0, -0.5), d.box(60, 1));
    const own = hero(server.world, 0, 0);
    const crate = server.world.spawn(d.at(1.2, 0.5), d.box(1, 1), d.RigidBody);
    for (let tick = 0; tick < 20; tick++) server.step();
    const { client, world, twin, take } = clientOf(server, 0);
    client.setPredicted(twin(crate), true);
    for (let tick = 0; tick < 12; tick++) client.predict();
    for (const entity of [own, crate]) take(entity);
    client.setTick(server.tick);
    for (let tick = 0; tick < 20; tick++) {
      server.step();
      client.predict();
    }
    const { x } = server.world.get(crate, d.Transform);
    expect(x).toBeGreaterThan(1.6);
    expect(Math.abs(world.get(twin(crate), d.Transform).x - x)).toBeLessThan(0.01);
  });

  test(`${d.name}: a rewound ray meets a target where the shooter saw it, and leaves no trace`, () => {
    let distances;
    const shoot = system('shoot', (tick) => {
      const distanceFor = (player) =>
        rewind(tick, player, (past) => d.castRay(past, { x: -1, y: 0, z: 0 }, { x: 1, y: 0, z: 0 }).distance);
      if (tick.viewDelays) distances = [0, 1, 2, 3].map((player) => Number(distanceFor(player).toFixed(3)));
    });
    const definition = {
      start(tick) {
        const body = d.RigidBody({ type: 'kinematic', velocity: { x: 60 } });
        tick.spawn(Target, Owner({ player: 3 }), d.at(0, 0), d.box(2, 2), body);
      },
      systems: [d.physics, shoot],
      online: online({ replicate: [], rewind: { targets: [Target], limit: 0.1 } }),
    };
    const [server, plain] = [serverOf(definition), serverOf(definition)];
    const step = (viewDelays) => {
      server.step({ viewDelays });
      const seen = distances;
      plain.step();
      return seen;
    };
    for (let tick = 0; tick < 19; tick++) step();
    // Within the limit, at the present, beyond the limit, and the target's own player.
    expect(step([2.25, 0, 50, 4])).toEqual([17.75, 20, 14, 20]);
    step();
    expect(server.hash()).toBe(plain.hash());
  });
}
