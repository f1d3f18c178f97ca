import { AreaLight, PointLight, Transform3, Vec3 } from 'tickwright';
import { simulate } from 'tickwright/testing';
import { driveUi } from 'tickwright/ui';
import { expect, test } from 'vitest';
import project from '#project';
import { Sun } from '../rules/day.ts';
import { heightAt } from '../rules/island.ts';
import { Keeper, Moves, RUN } from '../rules/keeper.ts';
import { Lantern, ToggleLantern } from '../rules/lanterns.ts';
import { SetLamp, UseDoor } from '../rules/study.ts';

test('the keeper runs to the shore, and no farther', async () => {
  const game = await simulate(project);
  game.hold('move', { x: 0, y: -1 }).hold('run').step(240);
  expect(game.one(Keeper, Moves).pace).toBe(RUN);
  expect(heightAt(game.one(Keeper, Transform3))).toBeCloseTo(0.1, 1);
});

test('a wave ends by itself', async () => {
  const game = await simulate(project);
  expect(game.press('wave').step().one(Keeper, Moves).state).toBe('wave');
  expect(game.step(120).one(Keeper, Moves).state).toBe('roam');
});

test('the sun sets when the clock is put forward', async () => {
  const game = await simulate(project);
  const height = () => Vec3.rotate({ x: 0, y: 0, z: 1 }, game.one(Sun, Transform3).rotation).y;
  expect(height()).toBeGreaterThan(0);
  game.hold('clock', 1).step(60);
  expect(height()).toBeLessThan(0);
});

test('a lantern goes out and is lit again', async () => {
  const game = await simulate(project);
  const target = game.world.first([Lantern]);
  const { intensity } = game.world.get(target, PointLight);
  for (const expected of [0, intensity]) {
    void game.send(ToggleLantern, { target });
    expect(game.step().world.get(target, PointLight).intensity).toBe(expected);
  }
});

test('the whole scene is drawn in few calls', async () => {
  const game = await simulate(project, { view: { width: 320, height: 180 } });
  const { meshes } = game.step(2).display.presenter.stats;
  expect(meshes.meshes).toBeGreaterThan(50);
  expect(meshes.lamps).toBeGreaterThan(20);
  expect(meshes.draws).toBeLessThan(60);
});

test('the study takes the place of the island, and gives it back', async () => {
  const game = await simulate(project, { view: { width: 320, height: 180 } });
  const { presenter } = game.step(2).display;
  const outside = presenter.stats.meshes.meshes;
  void game.send(UseDoor, {});
  game.hold('clock', 1).step(2);
  expect([game.world.count([Keeper]), presenter.stats.meshes.lamps]).toEqual([0, 1]);
  void game.send(SetLamp, { isLit: false });
  expect(game.step().world.count([AreaLight])).toBe(0);
  void game.send(UseDoor, {});
  game.hold('clock', 0).step(2);
  expect([game.world.count([Keeper]), presenter.stats.meshes.meshes]).toEqual([1, outside]);
});

test("the study's switches change what is drawn", async () => {
  const game = await simulate(project, { view: { width: 1280, height: 1200 } });
  const user = driveUi(game.step());
  user.click('button', 'Enter the study');
  game.step(2);
  user.click('button', 'Effects');
  const passes = () => game.step(2).display.device.frame.passes.map(({ label }) => label);
  for (const [name, pass] of [
    ['Light shafts', 'fog light'],
    ['Colour grade', 'colour grade'],
    ['Outline', 'outline paint'],
    ['Ink lines', 'ink lines'],
  ]) {
    const wasDrawn = passes().includes(pass);
    user.click('switch', name);
    expect(passes().includes(pass), name).toBe(!wasDrawn);
  }
});
