// The whole view, with no browser: it draws to a null device, and its sounds are only noted.

import { createLog, memorySink } from 'tickwright';
import { simulate, type TestGame } from 'tickwright/testing';
import { driveUi, openScreens } from 'tickwright/ui';
import { openAudio, particleCount, systemTwin } from 'tickwright/view';
import { expect, onTestFinished, test } from 'vitest';
import project from '#project';
import { Piece, Round, Score } from '../rules/state.ts';
import { arrangeLines } from './play.ts';

const settle = () => new Promise((resolve) => setTimeout(resolve, 20));

async function opened(view = { width: 960, height: 540 }) {
  const sink = memorySink();
  const game = await simulate(project, { seed: 1, view, log: createLog({ level: 'warn', sink }) });
  onTestFinished(() => expect(sink.records).toEqual([]));
  await settle();
  game.step();
  const frame = game.display!.presenter.world;
  return { game, frame, user: driveUi(game), screens: openScreens(frame) };
}

function sweepFour(game: TestGame) {
  game.until(() => game.get(Round).phase === 'falling');
  arrangeLines(game, 4);
  game.press('drop').step(10);
}

test('four lines set off ten thousand particles, and sound', async () => {
  const { game, frame, user } = await opened();
  user.click('button', 'Play');
  sweepFour(game);
  expect(particleCount(frame)).toBeGreaterThan(10_000);
  await expect.poll(() => game.step() && openAudio(frame).recording?.names).toContain('sfx/blaze');
});

test('with reduced motion there are none', async () => {
  const { game, frame, user } = await opened();
  systemTwin(frame).reducedMotion = true;
  user.click('button', 'Play');
  sweepFour(game);
  expect(particleCount(frame)).toBe(0);
});

test('a score is signed and listed, and watching the game again adds no other', async () => {
  const { game, user, screens } = await opened();
  user.click('button', 'Play');
  game.until(() => game.press('drop') && screens.top?.name === 'results');
  const score = game.get(Score);
  user.click('textbox', 'Name');
  user.type('<b>Ada');
  user.click('button', 'Watch');
  expect(game.get(Round).watching).toBe(true);
  game.until(() => screens.top?.name === 'results');
  expect(game.get(Score)).toEqual(score);
  expect(user.query('textbox')).toBeUndefined();

  user.click('button', 'Main menu');
  user.click('button', 'High scores');
  expect(user.find('listitem').children.map(({ label }) => label)).toEqual([
    '1',
    '<b>Ada',
    '0 lines',
    `${score.points}`,
  ]);
});

test('a round that was quit can be continued', async () => {
  const { game, frame, user, screens } = await opened();
  user.click('button', 'Play');
  game.step(100);
  const { kind } = game.get(Piece);
  user.press('Escape');
  user.click('button', 'Quit');
  user.click('button', 'Continue');
  expect(frame.paused).toBe(true);
  game.until(() => !frame.paused);
  expect([screens.names, game.get(Piece).kind]).toEqual([['play'], kind]);
});

test('the language changes at once', async () => {
  const { game, user } = await opened();
  user.click('button', 'Settings');
  user.click('tab', 'Display');
  user.find('spinbutton', 'Language').adjust(-1);
  await expect.poll(() => game.step() && user.query('button', 'Retour')).toBeDefined();
  user.press('Escape');
  expect(user.query('button', 'Jouer')).toBeDefined();
});

test.each([
  [320, 568],
  [412, 915],
  [740, 360],
])('at %i×%i the thumbs’ buttons are on the screen, and clear of the well', async (width, height) => {
  const { game, frame, user } = await opened({ width, height });
  user.tap('button', 'Play');
  game.step(30);
  const [from, to] = [frame.worldToScreen({ x: 0, y: 20 }), frame.worldToScreen({ x: 10, y: 0 })];
  expect(user.all('button')).toHaveLength(8);
  for (const { label, bounds } of user.all('button')) {
    const [right, bottom] = [bounds.x + bounds.width, bounds.y + bounds.height];
    expect(bounds.x >= 0 && bounds.y >= 0 && right <= width && bottom <= height, label).toBe(true);
    expect(right < from.x || bounds.x > to.x || bottom < from.y || bounds.y > to.y, label).toBe(true);
  }
});
