import { teleport, Transform3 } from 'tickwright';
import { Ragdoll, RigidCharacter3 } from 'tickwright/physics3';
import { simulate } from 'tickwright/testing';
import { expect, test } from 'vitest';
import project from '#project';
import { Bystander, Down } from '../rules/dummies.ts';
import { Hero } from '../rules/hero.ts';
import { Best, Race } from '../rules/race.ts';

const ONWARD = { x: 0, y: 1 };

async function startAt(x: number, y: number, z: number) {
  const game = await simulate(project);
  const hero = game.world.one([Hero]);
  teleport(game.world, hero, { x, y, z });
  const stepUntil = (isDone: () => boolean) => {
    for (let ticks = 0; !isDone(); ticks++, game.step()) expect(ticks).toBeLessThan(400);
  };
  return { game, hero, stepUntil, race: () => game.world.get(Race) };
}

test('a thrown ball bowls a bystander over', async () => {
  const { game } = await startAt(3.6, 0, 1);
  expect(game.step(5).world.count([Bystander, Down])).toBe(0);
  expect(game.press('throw').step(15).world.count([Bystander, Down])).toBeGreaterThan(0);
});

test('a hero who dives lies limp, and then stands again', async () => {
  const { game, hero, stepUntil } = await startAt(0, 1, -26);
  expect(game.press('dive').step(2).world.get(hero, Ragdoll).mode).toBe('limp');
  stepUntil(() => !!game.world.find(hero, RigidCharacter3)?.grounded);
  expect(game.one(Hero, Transform3).z).toBeLessThan(-27);
});

test('a wrecking ball sweeps the hero into the sea, and back to the last gate', async () => {
  const { game, hero, stepUntil, race } = await startAt(0, 1, -11);
  teleport(game.step(2).world, hero, { y: 0.7, z: -16.5 });
  stepUntil(() => game.world.has(hero, Down));
  stepUntil(() => race().falls === 1);
  expect([game.one(Hero, Transform3).z, race().gate]).toEqual([-11, 1]);
});

test('the hero bursts through the doors and the crates to the finish, and starts again', async () => {
  const { game, stepUntil, race } = await startAt(0, 1, -61);
  teleport(game.step(2).world, game.world.one([Hero]), { y: 4, z: -78 });
  game.hold('move', ONWARD);
  stepUntil(() => race().done);
  const { seconds } = race();
  expect(seconds).toSatisfy((time: number) => time > 1 && time < 3);
  game.press('restart').step();
  expect([race().seconds, game.world.get(Best).seconds]).toEqual([0, seconds]);
});
