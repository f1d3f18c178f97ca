// The dialogs that are only read: help, and the whole message log.

import { clamp } from 'tickwright';
import type { Region, Text } from 'tickwright/terminal';
import { HELP, type Line } from '../panels/index.ts';
import type { App, Dialog } from './app.ts';
import { LEGEND } from './glyphs.ts';
import { keyCap, toned, TONES } from './look.ts';
import { dialogBox } from './menus.ts';

const KEYS = [
  ['1-6, Tab', 'open a panel; go between it and the map'],
  ['arrows, hjkl', 'move; with Shift, five cells; ← → change a share'],
  ['Enter, click', 'act on the row or cell, or use the tool; drag to lay cable'],
  ['b, x, f', 'build; demolish; go to the other floor'],
  ['Space, + -', 'stop time, which still lets you build; change speed'],
  ['m, Esc', 'read all messages; put the tool down, or save and quit'],
] as const;

function rowsScrolled(region: Region): number {
  const lines = +region.pressed('ArrowDown', 'j') - +region.pressed('ArrowUp', 'k');
  const pages = +region.pressed('PageDown', 'Space') - +region.pressed('PageUp');
  return lines + pages * region.height + region.wheel();
}

function reader(app: App, title: string, text: Text, anchor: 'top' | 'bottom'): Dialog {
  let scroll = 0;
  return (screen) => {
    const page = dialogBox(app, screen, [title, toned(' ↑↓ to scroll', 'muted')], screen.height - 4, 78);
    const hidden = Math.max(0, page.paragraph(text, { scroll, anchor }) - page.height);
    scroll = clamp(scroll + rowsScrolled(page) * (anchor === 'top' ? 1 : -1), 0, hidden);
  };
}

export function help(app: App): Dialog {
  const text = [
    KEYS.map(([keys, use]) => [keyCap(keys.padEnd(14)), use, '\n']),
    '\n',
    LEGEND.map(([mark, meaning], index) => [
      keyCap(mark.padEnd(4)),
      meaning.padEnd(13),
      index % 4 === 3 && '\n',
    ]),
    HELP.map(({ title, text: words }) => [
      '\n',
      { text: `${title}. `, ...TONES.warn, bold: true },
      words,
      '\n',
    ]),
  ];
  return reader(app, 'How to play', text, 'top');
}

/** Oldest first. */
export function logLines(lines: readonly Line[]): Text {
  return lines
    .map(({ time, text, tone }, age) => [toned([time, ' '], 'muted'), toned(text, tone), age > 0 && '\n'])
    .reverse();
}

export function messages(app: App): Dialog {
  return reader(app, 'Messages', logLines(app.journal.lines), 'bottom');
}
