import { readLevel } from 'tickwright';
import { createTheme, type Props } from 'tickwright/ui';
import type { Frame } from 'tickwright/view';
import { content } from '#content';
import { LEVELS } from '../rules/levels.ts';

export const INK = '#2a1b33';
const TICKS_A_SECOND = 60;

export const THEME = createTheme({
  radius: 0,
  colors: {
    surface: INK,
    control: '#4b3358',
    controlHover: '#644573',
    controlPressed: '#3d2849',
    text: '#fff4e0',
    muted: '#d5bfd9',
    accent: '#ffc145',
    accentHover: '#ffd77f',
    onAccent: INK,
    focus: '#7fe8d6',
    backdrop: '#1a1022c8',
  },
});

/** The game's own screens are in its pixels. The ready-made ones keep the theme's font and size. */
export const PIXELS = { font: content.pixels, size: 8 } satisfies Props;
export const OUTLINED = { ...PIXELS, outline: { color: INK, width: 0.125 } } satisfies Props;
export const SLIM = { ...PIXELS, minHeight: 0, height: 15, padding: [0, 6] } satisfies Props;

/** As in 1:07.25. */
export function clockOf(ticks: number): string {
  const seconds = ticks / TICKS_A_SECOND;
  return `${Math.floor(seconds / 60)}:${(seconds % 60).toFixed(2).padStart(5, '0')}`;
}

export const titleOf = (frame: Frame, level: number): string =>
  String(readLevel(frame, LEVELS[level]!).properties.title);
