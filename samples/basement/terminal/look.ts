import type { BoxOptions, Style, Text } from 'tickwright/terminal';
import type { Tone } from '../panels/index.ts';

export const PAPER = '#0b0f16';
export const RAISED = '#18212e';
export const LINE = '#56657d';
/** All that is the player's has this colour. */
export const SIGNAL = '#5ef0c0';

/** Each differs by more than its colour where that matters, since there may be none. */
export const TONES: Readonly<Record<Tone, Style>> = {
  plain: { color: '#e4ebf5' },
  info: { color: '#c2cddd' },
  muted: { color: '#8f9db3' },
  good: { color: '#7be0a0' },
  warn: { color: '#f5c35c' },
  bad: { color: '#ff7d75', bold: true },
  mail: { color: '#8fc1ff' },
};

export const SELECTED: Style = { background: '#17463f', bold: true };

export function toned(text: Text, tone: Tone = 'plain'): Text {
  return { text, ...TONES[tone] };
}

export function keyCap(key: string): Text {
  return { text: key, color: SIGNAL, bold: true };
}

/** The box that has the keys is heavier too, which shows with no colour. */
export function borderOf(focused: boolean): BoxOptions {
  return focused ? { border: 'heavy', color: SIGNAL } : { color: LINE };
}
