import { simulate, type TestGame } from 'tickwright/testing';
import { describe, expect, test } from 'vitest';
import project from '#project';
import { SetHandling } from '../rules/controls.ts';
import { LOCK_DELAY, MAX_RESETS } from '../rules/falling.ts';
import { cellsOf, KINDS, turnsOf, type Placement } from '../rules/pieces.ts';
import { Play, SWEEP_TICKS, Watch } from '../rules/round.ts';
import { Ended, isUnderWay, Locked, Piece, Queue, Round, Score, Scored, Well } from '../rules/state.ts';
import { HEIGHT, landingOf } from '../rules/well.ts';
import { arrange, arrangeLines, playUntil } from './play.ts';

async function started({ level = 1, seed = 1 } = {}) {
  const game = await simulate(project, { seed });
  game.send(Play, { level });
  game.until(() => game.get(Round).phase === 'falling');
  return game;
}

/** Drops the piece, waits for the next, and gives what was scored. */
function drop(game: TestGame) {
  const scored = game.listen(Scored);
  game.press('drop').step();
  game.until(() => game.get(Round).phase !== 'sweeping');
  return scored[0];
}

function sweepLines(game: TestGame, lines: number) {
  arrangeLines(game, lines);
  return drop(game);
}

describe('the queue', () => {
  test('deals all seven kinds in every bag, in the order that it shows', async () => {
    const game = await started();
    const shown = [game.get(Piece).kind, ...game.get(Queue).next.slice(0, 5)];
    const locked = game.listen(Locked);
    playUntil(game, () => locked.length === 21);
    const kinds = locked.map(({ piece }) => piece.kind);
    expect(kinds.slice(0, 6)).toEqual(shown);
    const bags = [0, 7, 14].map((first) => kinds.slice(first, first + 7));
    for (const bag of bags) expect(bag.toSorted()).toEqual(KINDS.toSorted());
    expect(new Set(bags.map(String)).size).toBe(3);
  });

  test('holds once for each piece', async () => {
    const game = await started();
    const [first, second] = [game.get(Piece).kind, game.get(Queue).next[0]];
    game.press('hold').step().press('hold').step();
    expect([game.get(Queue).held, game.get(Piece).kind]).toEqual([first, second]);
    drop(game);
    expect(game.press('hold').step().get(Piece)).toMatchObject({ kind: first, x: 4, turns: 0 });
  });
});

describe('a piece', () => {
  test.each([
    [1, 120, 2],
    [10, 27, 7],
    [15, 3, 7],
  ])('at level %i falls in %i ticks by %i rows', async (level, ticks, rows) => {
    const game = await started({ level });
    arrange(game, [], { kind: 'O', x: 4, y: 18 });
    expect(game.step(ticks).get(Piece).y).toBe(18 - rows);
  });

  test('earns a point for each row lowered, and two for each dropped to its ghost', async () => {
    const game = await started();
    arrange(game, ['....#'], { kind: 'O', x: 4, y: 18 });
    game.hold('lower').step(10).release('lower');
    const ghost = landingOf(game.get(Well).grid, game.get(Piece));
    const locked = game.listen(Locked);
    drop(game);
    expect(locked[0]!.piece).toEqual({ ...ghost, y: 1 });
    expect(game.get(Score).points).toBe(5 + 2 * 12);
  });

  test('shifts at a press, waits, and then repeats as the player has set', async () => {
    const game = await started();
    const columns = (ticks: number) => Array.from({ length: ticks }, () => game.step().get(Piece).x).join('');
    arrange(game, [], { kind: 'O', x: 4, y: 18 });
    game.hold('left');
    expect(columns(17)).toBe('33333333332211000');
    game.send(SetHandling, { delay: 4, repeat: 1 });
    game.hold('right');
    expect(columns(7)).toBe('1111234');
    game.release('right');
    expect(columns(6)).toBe('444432');
  });

  test.each(KINDS)('%s comes back to its place after four turns', (kind) => {
    const start: Placement = { kind, x: 4, y: 9, turns: 0 };
    expect([1, 2, 3, 4].reduce<Placement>((piece) => turnsOf(piece, 1)[0]!, start)).toEqual(start);
  });

  test('O turns without moving', () => {
    const start: Placement = { kind: 'O', x: 4, y: 9, turns: 0 };
    expect(cellsOf(turnsOf(start, -1)[0]!).toSorted()).toEqual(cellsOf(start).toSorted());
  });

  test('kicks off a wall, and stays put where no kick fits', async () => {
    const game = await started();
    arrange(game, [], { kind: 'I', x: 0, y: 9, turns: 1 });
    expect(cellsOf(game.press('turnLeft').step().get(Piece)).map(([x]) => x)).toEqual([0, 1, 2, 3]);
    arrange(game, Array(8).fill('.########.'), { kind: 'I', x: 0, y: 2, turns: 1 });
    expect(game.press('turnRight').step().get(Piece)).toMatchObject({ x: 0, y: 2, turns: 1 });
  });

  test('locks after half a second at rest, which fifteen moves can put off', async () => {
    const game = await started();
    const locked = game.listen(Locked);
    arrange(game, [], { kind: 'O', x: 4, y: 0 });
    game.step();
    for (let i = 0; i < MAX_RESETS; i++) game.press(i % 2 ? 'left' : 'right').step(LOCK_DELAY - 1);
    expect(locked).toHaveLength(0);
    game.press('left').step();
    expect(locked).toHaveLength(1);
  });

  test('cannot be kept alive by turning it', async () => {
    for (const kind of KINDS) {
      const game = await started();
      const locked = game.listen(Locked);
      arrange(game, [], { kind, x: 4, y: 0 });
      for (let i = 0; i < 200 && locked.length === 0; i++) game.press('turnRight').step(5);
      expect(locked, kind).toHaveLength(1);
    }
  });

  test('takes a turn that was pressed during the sweep before it', async () => {
    const game = await started();
    arrange(game, ['.#########'], { kind: 'I', x: 0, y: 9, turns: 1 });
    game.press('drop').step(3).press('turnRight').step(SWEEP_TICKS);
    expect(game.get(Piece).turns).toBe(1);
  });
});

describe('scoring', () => {
  test.each([
    [1, 100],
    [2, 300],
    [3, 500],
    [4, 800],
  ])('%i lines give %i points for each level', async (lines, points) => {
    const game = await started({ level: 3 });
    expect(sweepLines(game, lines)).toMatchObject({ points: points * 3, combo: 0, cleanSweep: false });
    expect(game.get(Well).grid[1]).toBe(1);
    expect(game.get(Well).grid[2]).toBe(0);
  });

  test('a combo ends at a piece that sweeps nothing, and back-to-back at an easy sweep', async () => {
    const game = await started();
    sweepLines(game, 4);
    expect(sweepLines(game, 4)).toMatchObject({ combo: 1, backToBack: true, points: 1250 });
    expect(sweepLines(game, 0)).toBeUndefined();
    expect(sweepLines(game, 4)).toMatchObject({ combo: 0, backToBack: true, points: 1200 });
    expect(sweepLines(game, 1)).toMatchObject({ combo: 1, backToBack: false, points: 300 });
    expect(sweepLines(game, 4)).toMatchObject({ combo: 2, backToBack: false, points: 1800 });
  });

  test.each([
    ['full', 1200, ['##........', '#...######', '##.#######'], { x: 2, y: 1, turns: 1 }, 'turnRight'],
    ['mini', 200, ['.#########'], { x: 1, y: 1, turns: 0 }, 'turnRight'],
    [
      'full',
      1600,
      ['##', '#', '#.########', '#..#######', '#.########'],
      { x: 2, y: 3, turns: 0 },
      'turnRight',
    ],
  ] as const)('a %s T-spin gives %i', async (spin, points, picture, piece, button) => {
    const game = await started();
    arrange(game, picture, { kind: 'T', ...piece });
    game.press(button).step();
    expect(drop(game)).toMatchObject({ spin, points });
  });

  test('a T that fell into its place has not spun', async () => {
    const game = await started();
    arrange(game, ['.#########'], { kind: 'T', x: 0, y: 9, turns: 1, kick: 0 });
    expect(drop(game)).toMatchObject({ spin: 'none', points: 100 });
  });

  test('emptying the well is a clean sweep', async () => {
    const game = await started();
    arrange(game, ['###....###'], { kind: 'I', x: 4, y: 9 });
    expect(drop(game)).toMatchObject({ cleanSweep: true, points: 2100 });
  });
});

describe('a round', () => {
  test('is lost when the stack passes the rim', async () => {
    const game = await started();
    const ended = game.listen(Ended);
    for (let i = 0; i < HEIGHT; i++) drop(game);
    expect(ended).toEqual([{ won: false }]);
  });

  test('is won after ten lines at each of fifteen levels, and watching it ends the same way', async () => {
    const game = await started();
    expect(game.send(Watch)).toMatchObject({ ok: false, reason: 'nothing-to-watch' });
    game.press('hold').hold('lower').step(9).release('lower');
    playUntil(game, () => !isUnderWay(game.get(Round)));
    const [round, score, well] = [game.get(Round), game.get(Score), game.get(Well)];
    expect(round.phase).toBe('won');
    expect(score.level).toBe(15);
    expect(score.lines).toBeGreaterThanOrEqual(150);

    game.send(Watch);
    game.hold('left').step(round.age);
    expect([game.get(Round), game.get(Score), game.get(Well)]).toEqual([
      { ...round, watching: true },
      score,
      well,
    ]);
  });
});
