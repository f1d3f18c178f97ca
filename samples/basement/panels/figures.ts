// Numbers, as the player reads them.

import type { Price } from '../rules/building/index.ts';
import { HOUR } from '../rules/story/index.ts';

/** With one decimal while that still matters. */
export function amount(value: number): string {
  return String(value < 20 ? Math.round(value * 10) / 10 : Math.round(value));
}

export function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}

export function duration(minutes: number): string {
  const whole = Math.max(0, Math.ceil(minutes));
  return whole < HOUR ? `${whole}m` : `${Math.floor(whole / HOUR)}h${String(whole % HOUR).padStart(2, '0')}`;
}

export function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? '' : 's'}`;
}

export function price({ cost, parts }: Price): string {
  return parts > 0 ? `$${cost} + ${count(parts, 'part')}` : `$${cost}`;
}
