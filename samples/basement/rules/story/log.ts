import { event, integer, oneOf, string, type Tick } from 'tickwright';
import { now } from './clock.ts';

const TONES = ['info', 'good', 'warn', 'bad', 'mail'] as const;
export type Tone = (typeof TONES)[number];

/** A line of the message log. The rules keep none: each view drains these once a frame. */
export const Said = event('Said', { text: string(), tone: oneOf(TONES), minute: integer() });

export function say(tick: Tick, text: string, tone: Tone = 'info'): void {
  tick.emit(Said, { text, tone, minute: now(tick) });
}
