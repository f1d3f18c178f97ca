import { Platformer, Transform2 } from 'tickwright';
import { simulate } from 'tickwright/testing';
import { expect, test } from 'vitest';
import project from '#project';

test('the hero runs the way that it is steered', async () => {
  const game = await simulate(project);
  const { x } = game.one(Platformer, Transform2);
  game.hold('move', { x: 1, y: 0 }).step(10);
  expect(game.one(Platformer, Transform2).x).toBeGreaterThan(x + 5);
});

test('a hero that falls off is put back', async () => {
  const game = await simulate(project);
  game.world.write(game.world.one([Platformer]), Transform2).y = -2000;
  expect(game.step().one(Platformer, Transform2).y).toBeCloseTo(0, 0);
});
