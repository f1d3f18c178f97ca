// The terminal view, with no terminal: keys go in, and the screen is read as text.

import { memoryStorage } from 'tickwright/saves';
import { Encoder } from 'tickwright/terminal';
import { simulateTerminal } from 'tickwright/testing';
import { expect, test } from 'vitest';
import project from '#project';
import { Piece, Queue, Round, Score, Well } from '../rules/state.ts';
import view from '../terminal/index.ts';
import { arrangeLines } from './play.ts';

const opened = (options = {}) => simulateTerminal(project, view, { seed: 1, ...options });

async function playing(options = {}) {
  const game = await opened(options);
  return game.press('Enter').until(() => game.get(Round).phase === 'falling');
}

test('the title chooses a first level, and writes nothing while it waits', async () => {
  const game = await opened();
  const encoder = new Encoder();
  expect(encoder.encode(game.grid)).toContain('Keep the light until dawn');
  expect(encoder.encode(game.step(30).grid)).toBe('');
  game.press('ArrowRight', 'ArrowRight').click('Play').until('Next');
  expect(game.get(Score).level).toBe(3);
});

test('the keys move, turn, hold and drop, and a move takes few bytes', async () => {
  const game = await playing();
  const { x, kind } = game.get(Piece);
  const encoder = new Encoder();
  encoder.encode(game.grid);
  game.press('ArrowLeft');
  expect(game.get(Piece).x).toBe(x - 1);
  expect(encoder.encode(game.grid).length).toBeLessThan(300);
  expect(game.press('ArrowUp').get(Piece).turns).toBe(1);
  expect(game.press('c').get(Queue).held).toBe(kind);
  expect(game.press('Space').get(Well).pieces).toBe(1);
});

test('a pause holds the round, and its keys do not reach the piece', async () => {
  const game = await playing();
  game.press('Escape').until('Paused');
  const { tick } = game;
  game.press('ArrowDown', 'ArrowUp', 'Space').step(10);
  expect(game.tick).toBe(tick);
  game.press('Enter').step(5);
  expect(game.tick).toBeGreaterThan(tick);
  expect([game.get(Piece).turns, game.get(Well).pieces]).toEqual([0, 0]);
});

test('a score is called out, signed, and kept for the next visit', async () => {
  const storage = memoryStorage();
  const game = await playing({ storage });
  arrangeLines(game, 4);
  game.press('Space').until('Full beam!');
  while (game.get(Round).phase !== 'lost') game.press('Space');
  game.until('Your name').step().type('Ada 灯台').press('Enter').until('Play again');
  const points = game.get(Score).points.toLocaleString('en');
  await game.settle();
  await game.close();

  const again = await opened({ storage });
  again.click('High scores').until('Back');
  expect(again.text()).toMatch(new RegExp(`1 +Ada 灯台 +4 lines +${points} `));
});

test('a round that was left is offered again', async () => {
  const storage = memoryStorage();
  const game = await playing({ storage });
  game.press('Space').press('Escape').step().click('Quit');
  expect(game.hasQuit).toBe(true);
  const hash = game.hash();
  await game.close();

  const again = await opened({ storage });
  expect(again.step(10).hash()).toBe(hash);
  again.click('Continue').until('Next');
});
