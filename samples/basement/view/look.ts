import { createTheme } from 'tickwright/ui';
import type { Tone } from '../panels/index.ts';

export type Hex = `#${string}`;

export const INK = '#070a10';
/** All that is the player's has this colour. */
export const SIGNAL = '#5ef0c0';

export const TONES: Readonly<Record<Tone, Hex>> = {
  plain: '#e4ebf5',
  info: '#c2cddd',
  muted: '#8f9db3',
  good: '#7be0a0',
  warn: '#f5c35c',
  bad: '#ff7d75',
  mail: '#8fc1ff',
};

export const THEME = createTheme({
  size: 14,
  radius: 6,
  colors: {
    background: INK,
    surface: '#10161f',
    well: '#0a0e15',
    wash: '#18212e',
    line: '#232f40',
    outline: '#75849b',
    control: '#223043',
    controlHover: '#2e4059',
    controlPressed: '#1a2534',
    text: TONES.plain,
    muted: TONES.muted,
    accent: SIGNAL,
    accentHover: '#9af7da',
    onAccent: INK,
    danger: TONES.bad,
    selection: '#17463f',
    focus: TONES.warn,
    backdrop: '#04060ad8',
  },
  parts: { tab: () => ({ padding: [0, 7], grow: 1, size: 13 }), tabBar: () => ({ gap: 0 }) },
});

/** The style of a small heading. */
export const CAPTION = { size: 11, bold: true, letterSpacing: 0.08, color: 'muted' } as const;
/** The style of a button among the panels' rows. */
export const SMALL = { size: 13, minHeight: 28, minWidth: 30, padding: [2, 9] } as const;
