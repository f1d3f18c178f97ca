import { Owner, teleport, Transform3 } from 'tickwright';
import { RigidBody3, RigidCharacter3 } from 'tickwright/physics3';
import { simulate } from 'tickwright/testing';
import { expect, test } from 'vitest';
import project from '#project';
import { Bot } from '../rules/bots.ts';
import { Contender, contenderOf, fighterOf, Rename } from '../rules/contenders.ts';
import { Fighter } from '../rules/fighters.ts';
import { KILLS_TO_WIN, Round } from '../rules/match.ts';
import { Restocking } from '../rules/pickups.ts';
import { Rocket } from '../rules/weapons.ts';

/** Two players, with the second 6 m in front of the first. */
async function duel() {
  const game = await simulate(project, { setup: { crowd: 0 }, players: [0, 1] });
  const { world } = game;
  const [first, second] = [0, 1].map((player) => contenderOf(world, player));
  const [shooter, target] = [first, second].map((contender) => fighterOf(world, contender));
  teleport(world, shooter, { x: 14, y: 0.02, z: 3 });
  teleport(world, target, { x: 14, y: 0.02, z: -3 });
  return { game: game.step(2), world, first, second, shooter, target };
}

test('the rifle wears a fighter down, and the fallen come back', async () => {
  const { game, world, first, second, target } = await duel();
  game.hold('fire');
  game.until(() => !world.isAlive(target));
  expect([world.get(first, Contender).kills, world.get(second, Contender).deaths]).toEqual([1, 1]);
  game.release('fire');
  game.until(() => !!fighterOf(world, second));
  expect(world.get(fighterOf(world, second), Owner).player).toBe(1);
});

test('a rocket flies, hurts and throws', async () => {
  const { game, world, shooter, target } = await duel();
  game.press('launch').step(2);
  expect([world.count([Rocket]), world.get(shooter, Fighter).rockets]).toEqual([1, 1]);
  game.until(() => world.count([Rocket]) === 0);
  expect(world.get(target, Fighter).health).toBeLessThan(40);
  expect(world.get(target, RigidCharacter3).velocity.z).toBeLessThan(-5);
});

test('a fighter pushes a crate', async () => {
  const { game, world } = await duel();
  const crate = world.first([RigidBody3]);
  teleport(world, crate, { x: 14, y: 0.6, z: 1.5 });
  game.hold('move', { x: 0, y: 1 }).step(25);
  expect(world.get(crate, Transform3).z).toBeLessThan(0.5);
});

test('a pad throws a fighter onto a tower, where there are rockets', async () => {
  const { game, world, shooter } = await duel();
  teleport(world, shooter, { x: 10.5, y: 0.3, z: 10.5 });
  game.hold('look', { x: (-3 * Math.PI) / 4, y: 0 }).hold('move', { x: 0, y: 1 });
  game.until(() => world.count([Restocking]) > 0);
  expect(world.get(shooter, Fighter).rockets).toBe(5);
});

test('a round ends at the winning kill, and the next starts from nothing', async () => {
  const { game, world, first } = await duel();
  world.write(first, Contender).kills = KILLS_TO_WIN;
  expect(game.step(2).world.get(Round).phase).toBe('over');
  game.until(() => world.get(Round).phase === 'fighting');
  expect(world.get(first, Contender).kills).toBe(0);
});

test('bots fill the seats, fight, and give way to a player', async () => {
  const game = await simulate(project);
  expect(game.step(6).world.count([Bot])).toBe(5);
  game.until(() => game.all(Contender).some(({ kills }) => kills > 0), 900);
  game.join(1);
  game.send(Rename, { name: ' Ada ' });
  expect(game.step(2).world.count([Contender])).toBe(6);
  expect(game.world.get(contenderOf(game.world, 0), Contender).name).toBe('Ada');
});
