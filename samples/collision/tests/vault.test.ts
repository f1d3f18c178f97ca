import { Shape, teleport, Transform2 } from 'tickwright';
import { simulate } from 'tickwright/testing';
import { expect, test } from 'vitest';
import project from '#project';
import { Heist } from '../rules/index.ts';
import { Ball, Door, Thief } from '../rules/room.ts';

async function startingAt(x: number, y: number) {
  const game = await simulate(project);
  teleport(game.world, game.world.one([Thief]), { x, y });
  return game;
}

test('water stops the thief, and not a ball', async () => {
  const game = await startingAt(-70, 90);
  game.hold('move', { x: 1, y: 0 }).step(30).press('throw').step(12);
  expect(game.one(Thief, Transform2).x).toBeCloseTo(-45);
  expect(game.one(Ball, Transform2).x).toBeGreaterThan(35);
});

test('the door is shut until a crate is on the plate, and then the gem can be taken', async () => {
  const game = await startingAt(-70, -70);
  game.hold('move', { x: 1, y: 0 }).until(() => game.world.count([Door]) === 0);
  game.step(10).hold('move', { x: 0, y: 1 });
  game.until(() => game.one(Thief, Transform2).y > -5);
  game.hold('move', { x: 1, y: 0 }).until(() => game.get(Heist).gems === 1);
  expect(game.step().world.count([Door])).toBe(1);
});

test('the view marks where a ball would strike', async () => {
  const game = await simulate(project, { view: true });
  game.step(2);
  const { world } = game.display.presenter;
  const mark = world.get(world.one([Shape]), Transform2);
  expect([mark.x, mark.y]).toEqual([expect.closeTo(-43), -20]);
});
