import { Owner, teleport, Transform3, Vec3 } from 'tickwright';
import { RigidBody3 } from 'tickwright/physics3';
import { simulateOnline } from 'tickwright/testing';
import { expect, test } from 'vitest';
import project from '#project';
import { eyeOf, Fighter } from '../rules/fighters.ts';
import { Blast, Rocket, Shot } from '../rules/weapons.ts';

const fighterOf = ({ world }, player: number) =>
  world.all([Fighter]).find((one) => world.find(one, Owner)?.player === player);

/** Two players on a slow link, with the second 6 m in front of the first. */
async function duel(loss = 0) {
  const match = await simulateOnline(project, { setup: { crowd: 0 }, latency: 150, loss });
  const { server } = match;
  teleport(server.world, fighterOf(server, 0), { x: 14, y: 0.02, z: 3 });
  teleport(server.world, fighterOf(server, 1), { x: 14, y: 0.02, z: -3 });
  return { match: match.settle(), server, shooter: match.clients[0], target: match.clients[1] };
}

test('a shot hits a runner where the shooter saw it, and strays alike on both machines', async () => {
  const { match, server, shooter, target } = await duel();
  const [predicted, real] = [shooter.listen(Shot), server.listen(Shot)];
  target.hold('move', { x: -0.7, y: 0 });
  match.step(40);
  const [own, seen] = [0, 1].map((player) => eyeOf(shooter.world, fighterOf(shooter, player)));
  expect(Vec3.distance(seen, eyeOf(server.world, fighterOf(server, 1)))).toBeGreaterThan(0.5);

  shooter.hold('look', { x: Math.atan2(own.x - seen.x, own.z - seen.z), y: -0.08 }).press('fire');
  match.step(2);
  expect([predicted.length, real.length]).toEqual([1, 0]);
  match.settle();
  expect(real).toMatchObject([{ hit: fighterOf(server, 1) }]);
  expect(predicted).toHaveLength(1);
  expect(Vec3.distance(predicted[0].to, real[0].to)).toBeLessThan(0.02);
});

test('a rocket shows at once and bursts once, and only its owner knows how many are left', async () => {
  const { match, server, shooter, target } = await duel(0.1);
  const blasts = match.clients.map((client) => client.listen(Blast));
  shooter.hold('look', { x: 0.3, y: 0 }).press('launch');
  match.step(2);
  expect([shooter.count(Rocket), server.count(Rocket)]).toEqual([1, 0]);
  match.until(() => server.count(Rocket) === 1).step(10);
  expect(shooter.count(Rocket)).toBe(1);
  match.until(() => server.count(Rocket) === 0).settle();
  expect(blasts.map(({ length }) => length)).toEqual([1, 1]);
  const rocketsOn = (machine) => machine.get(fighterOf(machine, 0), Fighter).rockets;
  expect([server, shooter, target].map(rocketsOn)).toEqual([1, 1, 2]);
});

test('a crate gives way before the server has heard of the push', async () => {
  const { match, server, shooter } = await duel();
  const crate = server.world.first([RigidBody3]);
  teleport(server.world, crate, { x: 14, y: 0.56, z: 1.9 });
  match.settle();
  const seen = () => shooter.all(RigidBody3, Transform3).find(({ x, z }) => Math.hypot(x - 14, z) < 2.5);
  shooter.hold('move', { x: 0, y: 1 });
  match.until(() => seen().z < 1.85, 60);
  expect(server.get(crate, Transform3).z).toBeCloseTo(1.9, 1);
});
