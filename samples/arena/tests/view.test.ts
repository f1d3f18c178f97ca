import { teleport, Transform3 } from 'tickwright';
import { simulate } from 'tickwright/testing';
import { driveUi } from 'tickwright/ui';
import { expect, test } from 'vitest';
import project from '#project';
import { Fighter, Intent } from '../rules/fighters.ts';

test('the mouse turns the fighter once it is captured, and a fall reaches the feed', async () => {
  const game = await simulate(project, { setup: { crowd: 0 }, view: true });
  const { mouse } = game.display.devices;
  const { x, z } = game.step(2).one(Fighter, Transform3);
  const move = () => (mouse.feedMotion(100, -50), game.step(2).one(Intent));
  expect(move().yaw).toBeCloseTo(Math.atan2(x, z));
  mouse.feedLock('locked');
  expect(move()).toMatchObject({ yaw: expect.closeTo(Math.atan2(x, z) - 0.22), pitch: expect.closeTo(0.11) });

  teleport(game.world, game.world.one([Fighter]), { y: -30 });
  const user = driveUi(game.step(3));
  expect([user.query('text', 'fell'), user.query('text', 'Back in 3')]).toEqual([
    expect.anything(),
    expect.anything(),
  ]);
});
