import { clamp } from 'tickwright';
import { button, type Region, type Text } from 'tickwright/terminal';
import { LAST_LEVEL, Round, Score, Tape } from '../rules/state.ts';
import { FOAM, INK, LAMP, MINT, MIST } from '../shared/palette.ts';
import { clock, NAME_LENGTH } from '../shared/scores.ts';
import type { App } from './app.ts';
import { drawLarge } from './letters.ts';
import { caption, PANEL } from './play.ts';

type Choice = readonly [label: Text, choose: () => void];

const NOBODY = 'Keeper';

export function drawTitle(app: App, screen: Region): void {
  const { frame } = app;
  const { firstLevel } = app.values;
  const [name, tagline, body] = screen.center(screen.width, 18).rows([3, 2, '*']);
  drawLarge(name, [
    { text: 'LINE', color: FOAM },
    { text: 'SWEEPER', color: LAMP },
  ]);
  tagline.write(0, 0, 'Keep the light until dawn', { color: MIST, italic: true, align: 'center' });
  const hint = app.trouble || '↑ ↓ choose  ← → first level  enter go  q quit';
  screen.write(0, screen.height - 1, ` ${hint} `, { color: MIST, align: 'center' });

  const step = +screen.pressed('ArrowRight') - +screen.pressed('ArrowLeft');
  if (step !== 0) app.set({ firstLevel: clamp(firstLevel + step, 1, LAST_LEVEL) });
  if (screen.pressed('q')) frame.quit();
  const choices = [
    app.canContinue && (['Continue', () => app.show('play')] as const),
    [app.canContinue ? 'New game' : 'Play', () => app.play()] as const,
    [`First level ‹ ${firstLevel} ›`, () => app.set({ firstLevel: (firstLevel % LAST_LEVEL) + 1 })] as const,
    ['High scores', () => app.show('scores')] as const,
    frame.game.get(Tape).complete && (['Watch last game', () => app.watch()] as const),
    ['Quit', () => frame.quit()] as const,
  ].filter((choice) => choice !== false);
  drawMenu(
    app,
    body
      .center(28, choices.length + 4)
      .box(PANEL)
      .inset(2, 1),
    choices,
  );
}

export function drawScores(app: App, screen: Region): void {
  const [table, back] = dialog(screen, 'High scores', 46, 16).rows(['*', 1]);
  const { scores } = app.values;
  if (scores.length === 0) table.paragraph('No scores yet. The first night is yours.', { color: MIST });
  scores.forEach(({ name, lines, points }, y) => {
    const [rank, who, swept, score] = table.region(0, y).columns([2, '*', 9, 9], 2);
    rank.write(0, 0, y + 1, { color: MIST, align: 'right' });
    who.write(0, 0, name || NOBODY);
    swept.write(0, 0, `${lines} ${lines === 1 ? 'line ' : 'lines'}`, { color: MIST, align: 'right' });
    score.write(0, 0, points.toLocaleString('en'), { color: LAMP, bold: true, align: 'right' });
  });
  if (button(back.center(10, 1), 'Back', { keys: ['Enter', 'Escape'], color: LAMP, inverse: true }))
    app.show('title');
}

export function drawPause(app: App, screen: Region): void {
  const body = dialog(screen, 'Paused', 22, 8);
  if (body.pressed('Escape', 'p')) app.show('play');
  drawMenu(app, body, [
    ['Resume', () => app.show('play')],
    ['Restart', () => app.play()],
    ['Main menu', () => app.show('title')],
    ['Quit', () => app.frame.quit()],
  ]);
}

export function drawResults(app: App, screen: Region): void {
  const { game, host } = app.frame;
  const { phase, age } = game.get(Round);
  const { points, level, lines, fours, spins, bestCombo } = game.get(Score);
  const body = dialog(screen, phase === 'won' ? 'Sunrise!' : 'The light went out', 40, 16);
  const [score, facts, choices] = body.rows([2, 5, 3], 1);

  score.write(0, 0, points.toLocaleString('en'), { color: LAMP, bold: true, align: 'center' });
  if (app.rank !== undefined) {
    const rank = app.rank === 0 ? 'Your best yet' : `Number ${app.rank + 1} of your best`;
    score.write(0, 1, rank, { color: MINT, align: 'center' });
  }
  const time = clock(age, host.project.tickRate);
  const figures = {
    Level: level,
    Lines: lines,
    Time: time,
    'Full beams': fours,
    'T-spins': spins,
    'Best combo': bestCombo,
  };
  const columns = facts.columns(['*', '*', '*']);
  Object.entries(figures).forEach(([name, value], i) => {
    const figure = columns[i % 3]!.region(0, i < 3 ? 0 : 3);
    figure.paragraph([{ text: name, color: MIST }, '\n', { text: value, bold: true }], { align: 'center' });
  });

  if (app.page === 'signing') return drawSigning(app, choices);
  if (body.pressed('Escape')) app.show('title');
  drawMenu(app, choices.inset(7), [
    ['Play again', () => app.play()],
    ['Watch', () => app.watch()],
    ['Main menu', () => app.show('title')],
  ]);
}

function drawSigning(app: App, region: Region): void {
  const field = region.inset(7).box({ color: LAMP, title: 'Your name', footer: 'enter' }).inset(1);
  const before = app.name.value;
  const isDone = app.name.draw(field, { placeholder: NOBODY, maxLength: NAME_LENGTH });
  // An emoji is one character to the field, and several to the settings.
  if (app.name.value.length > NAME_LENGTH) app.name.value = before;
  if (app.name.value !== before) app.sign();
  if (isDone || region.pressed('Escape')) app.show('results');
}

function dialog(screen: Region, title: string, width: number, height: number): Region {
  screen.tint({ dim: true });
  const frame = screen.center(width, height).modal();
  return frame.box({ color: MIST, background: INK, title: caption(title) }).inset(2, 1);
}

function drawMenu({ menu }: App, region: Region, choices: readonly Choice[]): void {
  const highlight = { color: LAMP, inverse: true };
  menu.draw(region, choices, ([label]) => label, { highlight })?.[1]();
}
