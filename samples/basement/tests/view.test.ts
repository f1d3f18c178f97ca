// The graphical view, with no browser: it draws to a null device.

import { createLog, memorySink } from 'tickwright';
import { simulate } from 'tickwright/testing';
import { driveUi, openScreens } from 'tickwright/ui';
import { systemTwin } from 'tickwright/view';
import { expect, onTestFinished, test } from 'vitest';
import project from '#project';
import { mapOf, PANELS } from '../panels/index.ts';
import { Allocation, allMachines } from '../rules/compute/index.ts';
import { hasCable } from '../rules/power/index.ts';
import { Clock, Ending, TIME } from '../rules/story/index.ts';

async function begun() {
  const sink = memorySink();
  const view = { width: 1280, height: 720 };
  const game = await simulate(project, { seed: 1, view, log: createLog({ level: 'warn', sink }) });
  onTestFinished(() => expect(sink.records).toEqual([]));
  const frame = game.display!.presenter.world;
  systemTwin(frame).reducedMotion = true;
  const user = driveUi(game);
  // A click would run a tick first, and the game would then start over with another seed.
  user.find('button', 'New game').activate();
  user.click('button', 'Begin');
  game.step(2);

  const { home } = mapOf(game.world);
  const near = (across: number, down: number) => ({ column: home.column + across, row: home.row + down });
  const pointOf = ({ column, row }: typeof home) => frame.worldToScreen({ x: column, y: -row });
  const settle = async () => {
    await new Promise((resolve) => setTimeout(resolve));
    game.step();
  };
  return { game, frame, user, near, pointOf, settle, screens: openScreens(frame) };
}

test('the mouse lays a run of cable and builds at its end, and a refusal is told in the rules’ words', async () => {
  const { game, user, near, pointOf } = await begun();
  user.click('button', 'Cable');
  user.drag(pointOf(near(1, 0)), pointOf(near(4, 1)), 'mouse', 1);
  game.step();
  expect([near(1, 0), near(2, 0), near(4, 0), near(4, 1)].map((cell) => hasCable(game.world, cell))).toEqual([
    true,
    true,
    true,
    true,
  ]);

  user.click('button', 'Desktop');
  user.drag(pointOf(near(5, 1)), pointOf(near(5, 1)));
  game.step();
  expect(allMachines(game.world)).toHaveLength(2);

  user.drag(pointOf(near(14, 1)), pointOf(near(14, 1)));
  game.step();
  expect(allMachines(game.world)).toHaveLength(2);
  expect(user.query('text', 'Take a camera to see there first.')).toBeDefined();
});

test('the keys alone stop time, build, share compute out and change the speed', async () => {
  const { game, frame, user, near, screens } = await begun();
  const press = (...keys: Parameters<typeof user.press>[0][]) => keys.forEach((key) => user.press(key));
  press('Space', 'KeyE', 'ArrowRight', 'Enter', 'Escape', 'Period');
  expect([game.world.isPaused(TIME), hasCable(game.world, near(1, 0)), screens.names, frame.speed]).toEqual([
    true,
    true,
    ['play'],
    2,
  ]);

  const { job } = game.get(Allocation);
  press('Digit2', 'Tab', 'Tab', 'Tab', 'Enter', 'Escape', 'Escape');
  expect([game.get(Allocation).job, screens.names]).toEqual([job - 5, ['play', 'pause']]);
});

test('the log has the first task, and every panel shows its rows', async () => {
  const { game, user } = await begun();
  expect(user.all('text').filter(({ label }) => label.startsWith('New task'))).not.toEqual([]);
  for (const panel of PANELS) {
    user.click('tab', panel.title);
    const labels = user
      .all('button')
      .map(({ label }) => label)
      .join('\n');
    for (const { label } of panel.sections(game.world).flatMap(({ rows }) => rows))
      expect(labels).toContain(label);
  }
});

test('a row that is picked takes the cursor to its place', async () => {
  const { user } = await begun();
  user.click('tab', 'Machines');
  user
    .all('button')
    .find(({ label }) => label.startsWith('Uplink'))!
    .activate();
  user.click('tab', 'Job');
  expect(user.query('heading', 'COMMS ROOM')).toBeDefined();
});

test('an ending leads to a saved game, or to a new one', async () => {
  const { game, user, screens, settle } = await begun();
  user.click('button', 'Menu');
  user.click('button', 'Saved games');
  user.click('button', 'Save now');
  await settle();
  screens.pop();
  screens.pop();

  const lose = () => {
    game.step(50).world.write(Ending).outcome = 'contained';
    game.step();
    expect(screens.names).toEqual(['play', 'ending']);
  };
  lose();
  user.click('button', 'Saved games');
  await settle();
  user.click('button', 'Load Save 1');
  await settle();
  expect([screens.names, game.get(Ending).outcome]).toEqual([['play'], null]);

  lose();
  user.click('button', 'New game');
  expect([screens.names, game.get(Ending).outcome]).toEqual([['play', 'intro'], null]);
  expect(game.get(Clock).ticks).toBeLessThan(5);
});
