import type { Log } from '../../core/log/index.ts';

export const MAX_GAIN = 16;
const DAY = 86_400;

const LIMITS = {
  volume: [0, MAX_GAIN],
  level: [0, MAX_GAIN],
  pitch: [1 / 16, 16],
  pan: [-1, 1],
  fade: [0, DAY],
  delay: [0, DAY],
  offset: [0, DAY],
  cooldown: [0, DAY],
  range: [0, 1e18],
  near: [0, 1e18],
  priority: [-1e9, 1e9],
  instances: [1, Infinity],
  voices: [1, 256],
  duck: [0, 1],
  attack: [0, 60],
  release: [0, 60],
  frequency: [10, 24_000],
  q: [0.01, 100],
  seconds: [0.01, 10],
  mix: [0, 4],
  feedback: [0, 0.95],
  threshold: [-100, 0],
  ratio: [1, 20],
} as const;

export type Quantity = keyof typeof LIMITS;

/** Gives a number that is within its limits. One NaN in Web Audio would throw, or silence a bus for good. */
export type Tame = (quantity: Quantity, value: number | undefined, fallback: number, of: string) => number;

export function tamer(log: Log): Tame {
  return (quantity, value, fallback, of) => {
    if (value === undefined) return fallback;
    const [min, max] = LIMITS[quantity];
    if (value >= min && value <= max) return value;
    log.warnOnce(`The ${quantity} of "${of}" is out of range. Give ${min} to ${max}.`, {
      code: 'audio-value-invalid',
      value,
    });
    return value < min ? min : value > max ? max : fallback;
  };
}
