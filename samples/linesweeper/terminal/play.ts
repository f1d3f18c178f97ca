// The well, and the trays and figures beside it. A cell of the well is two columns wide, which makes it square.

import { Color } from 'tickwright';
import type { Paint, Region, Text } from 'tickwright/terminal';
import { cellsOf, type Kind } from '../rules/pieces.ts';
import { PREVIEWS } from '../rules/queue.ts';
import { COUNT_TICKS, SWEEP_TICKS } from '../rules/round.ts';
import { LINES_A_LEVEL } from '../rules/scoring.ts';
import { Piece, Queue, Round, Score, Well } from '../rules/state.ts';
import { fullRows, HEIGHT, kindOf, landingOf, stackHeight, WIDTH } from '../rules/well.ts';
import { CORAL, FOAM, GLASS, INK, LAMP, MINT, MIST, SPENT } from '../shared/palette.ts';
import { clock } from '../shared/scores.ts';
import type { App } from './app.ts';
import { drawLarge } from './letters.ts';

export const BOARD = { width: 2 * WIDTH + 34, height: HEIGHT + 2 };
export const PANEL = { color: SPENT, background: INK };

const DANGER_HEIGHT = HEIGHT - 4;
const DARK = Color.parse(INK);
const KEYS = [
  ['← →', 'move'],
  ['↑ z', 'turn'],
  ['↓', 'lower'],
  ['space', 'drop'],
  ['c', 'hold'],
  ['esc', 'pause'],
];

export function drawPlay(app: App, screen: Region): void {
  const { game } = app.frame;
  const { next, held, mayHold } = game.get(Queue);
  const [left, well, right] = screen.center(BOARD.width, BOARD.height).columns(['*', 2 * WIDTH + 2, '*'], 1);
  const [hold, figures] = left.rows([6, '*']);

  const tray = hold.box({ ...PANEL, title: caption('Hold') });
  if (held) drawPreview(tray.region(0, 1), held, mayHold ? GLASS[held] : SPENT);
  drawFigures(app, figures.box(PANEL).inset(1));
  drawWell(app, well);
  const queue = right.region(0, 0, right.width, 3 * PREVIEWS + 3).box({ ...PANEL, title: caption('Next') });
  next.slice(0, PREVIEWS).forEach((kind, i) => drawPreview(queue.region(0, 1 + 3 * i), kind, GLASS[kind]));

  const legend = KEYS.map(([keys, verb]) => [{ text: keys, color: LAMP }, ` ${verb}  `]);
  screen.write(0, screen.height - 1, ['  ', legend], { color: MIST, align: 'center' });
}

export function caption(text: string): Text {
  return { text, color: FOAM };
}

function drawWell({ frame, callouts }: App, region: Region): void {
  const { grid } = frame.game.get(Well);
  const { phase, wait, watching } = frame.game.get(Round);
  const well = region.box({
    border: 'heavy',
    color: stackHeight(grid) >= DANGER_HEIGHT ? CORAL : MIST,
    background: INK,
    footer: watching && { text: 'Replay', color: LAMP },
  });
  const block = (x: number, y: number, text: string, color: Paint): void =>
    void well.write(2 * x, HEIGHT - 1 - y, text, { color });

  for (let y = 0; y < HEIGHT; y++) {
    for (let x = 0; x < WIDTH; x++) {
      const mark = grid[y * WIDTH + x]!;
      if (mark === 0) block(x, y, ' ·', '#263d50');
      // Every other piece is darker, so that two of a kind stay apart.
      else block(x, y, '██', Color.lerp(phase === 'lost' ? SPENT : GLASS[kindOf(mark)], DARK, shadeOf(mark)));
    }
  }
  if (phase === 'falling') {
    const piece = frame.game.get(Piece);
    for (const [x, y] of cellsOf(landingOf(grid, piece))) block(x, y, '░░', GLASS[piece.kind]);
    for (const [x, y] of cellsOf(piece)) block(x, y, '██', GLASS[piece.kind]);
  } else if (phase === 'sweeping') {
    const beam = Math.round((1 - wait / SWEEP_TICKS) * well.width);
    for (const y of fullRows(grid)) block(0, y, `${' '.repeat(beam)}░▒▓█`.slice(4), FOAM);
  } else if (phase === 'counting' && wait > 0) {
    drawLarge(well.region(0, 7), [{ text: `${Math.ceil((3 * wait) / COUNT_TICKS)}`, color: LAMP }]);
  }
  callouts.draw(well.region(0, 5));
}

function shadeOf(mark: number): number {
  return mark % 2 === 0 ? 0.1 : 0.22;
}

function drawPreview(region: Region, kind: Kind, color: Paint): void {
  const cells = cellsOf({ kind, x: 0, y: 0, turns: 0 });
  const columns = cells.map(([x]) => x);
  const middle = region.width / 2 - (Math.min(...columns) + Math.max(...columns) + 1);
  for (const [x, y] of cells) region.write(middle + 2 * x, 1 - y, '██', { color });
}

function drawFigures({ frame, values }: App, region: Region): void {
  const { points, level, lines } = frame.game.get(Score);
  const figures = [
    ['Score', points, LAMP],
    ['Best', Math.max(points, values.scores[0]?.points ?? 0), FOAM],
    ['Time', clock(frame.game.get(Round).age, frame.host.project.tickRate), FOAM],
    ['Lines', lines, FOAM],
  ] as const;
  figures.forEach(([name, value, color], i) => {
    region.write(0, 3 * i, name, { color: MIST });
    region.write(0, 3 * i + 1, value.toLocaleString('en'), { color, bold: true, align: 'right' });
  });
  region.write(0, 12, 'Level', { color: MIST });
  region.write(0, 12, level, { color: MINT, bold: true, align: 'right' });
  region.region(0, 13, region.width, 1).bar((lines % LINES_A_LEVEL) / LINES_A_LEVEL, { color: MINT });
}
