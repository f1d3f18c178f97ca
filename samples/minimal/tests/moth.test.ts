import { Transform2, Vec2 } from 'tickwright';
import { simulate } from 'tickwright/testing';
import { expect, test } from 'vitest';
import project from '#project';
import { Bat, GOAL, Moth, Round, Spark } from '../rules/index.ts';

test('the moth flies 90 pixels a second', async () => {
  const game = await simulate(project);
  game.hold('move', { x: 0, y: 1 }).step(30);
  expect(game.one(Moth, Transform2).y).toBeCloseTo(45);
});

test('gathering every spark wins', async () => {
  const game = await simulate(project, { seed: 3 });
  game.until(() => {
    game.hold('move', Vec2.normalize(Vec2.subtract(game.one(Spark, Transform2), game.one(Moth, Transform2))));
    return game.get(Round).state !== 'playing';
  });
  expect(game.get(Round)).toEqual({ sparks: GOAL, state: 'won' });
});

test('a bat ends the round, and Space starts another', async () => {
  const game = await simulate(project);
  game.world.spawn(Bat({ velocity: { x: -50 } }), Transform2({ x: 20 }));
  expect(game.step(30).get(Round).state).toBe('lost');
  expect(game.press('again').step().get(Round).state).toBe('playing');
});
