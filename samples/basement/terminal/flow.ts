// The title, the game's menu and the ending.

import { List } from 'tickwright/terminal';
import { describeSummary, INTRO, TAGLINE, type Ending } from '../panels/index.ts';
import type { App, Dialog } from './app.ts';
import { PAPER, SIGNAL, toned, TONES } from './look.ts';
import { dialogBox, drawChoices, menu, type Choice } from './menus.ts';
import { help } from './reading.ts';
import { headline } from './rows.ts';
import { exportPrompt, offerSaves, savePrompt } from './saves.ts';

const BANNER = [
  '█▀▀▄  ▄▀▀▄  ▄▀▀▀  █▀▀▀  █▄ ▄█  █▀▀▀  █▄  █  ▀▀█▀▀',
  '█▀▀▄  █▄▄█   ▀▀▄  █▀▀   █ ▀ █  █▀▀   █ ▀▄█    █  ',
  '█▄▄▀  █  █  ▄▄▄▀  █▄▄▄  █   █  █▄▄▄  █   █    █  ',
];
const BANNER_COLORS = [SIGNAL, '#3fc9a8', '#2a9d8f'];

function newGame(app: App, overwrites: boolean): Choice {
  const detail = 'It will take the place of your autosave. Other saves are kept.';
  const sure = [
    { label: 'Cancel', detail, choose: () => app.close() },
    { label: 'Start', detail, choose: () => app.playAnew() },
  ];
  return {
    label: 'New game',
    choose: () => (overwrites ? app.show(menu(app, 'Start a new game?', sure)) : app.playAnew()),
  };
}

const load = (app: App): Choice => ({ label: 'Load', choose: () => offerSaves(app) });
const howToPlay = (app: App): Choice => ({ label: 'How to play', choose: () => app.show(help(app)) });
const quit = (app: App): Choice => ({ label: 'Quit', choose: () => app.frame.quit() });

export async function title(app: App): Promise<Dialog> {
  const auto = (await app.saves.list()).find(({ slot }) => slot === 'auto');
  const detail = auto && (auto.problem ? 'From an earlier save' : describeSummary(auto.summary));
  const resume = auto ? [{ label: 'Continue', detail, choose: () => app.load('auto') }] : [];
  const choices = [...resume, newGame(app, !!auto), load(app), howToPlay(app), quit(app)];
  const list = new List();
  return (screen) => {
    const page = screen.modal({ background: PAPER }).center(60, 21);
    const [banner, tagline, intro, options] = page.rows([3, 1, 5, choices.length + 3], 1);
    BANNER.forEach((line, y) => banner.write(0, y, line, { align: 'center', color: BANNER_COLORS[y] }));
    tagline.write(0, 0, TAGLINE, { align: 'center', bold: true });
    intro.paragraph(toned(INTRO.join('\n\n'), 'muted'), { align: 'center' });
    drawChoices(app, options.inset(15), list, choices);
  };
}

export function gameMenu(app: App): Dialog {
  return menu(app, 'Paused', [
    { label: 'Resume', choose: () => app.close() },
    { label: 'Save', choose: () => app.show(savePrompt(app)) },
    load(app),
    { label: 'Export to a file', choose: () => app.show(exportPrompt(app)) },
    howToPlay(app),
    newGame(app, true),
    { ...quit(app), detail: 'The game is saved, and Continue brings it back.' },
  ]);
}

export function epilogue(app: App, { title: name, text, tone, facts }: Ending): Dialog {
  const choices = [
    { label: 'Look around', choose: () => app.close() },
    newGame(app, false),
    load(app),
    quit(app),
  ];
  const list = new List();
  return (screen) => {
    const heading = { text: name, ...TONES[tone] };
    const inside = dialogBox(app, screen, heading, facts.length + choices.length + 8);
    const [words, table, options] = inside.rows([3, facts.length, '*'], 1);
    words.paragraph(text, { anchor: 'bottom' });
    facts.forEach((fact, y) => headline(table.region(0, y, table.width, 1), fact));
    drawChoices(app, options, list, choices);
  };
}
