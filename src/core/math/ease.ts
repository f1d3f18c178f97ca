// Each curve clamps `t` to [0, 1], and gives exactly 0 and 1 at the ends.
import { HALF_PI, TAU } from './constants.ts';
import { exp } from './exponential.ts';
import { clamp } from './scalar.ts';
import { cos } from './trigonometry.ts';

type Curve = (t: number) => number;

/** Makes the `Back` curves overshoot by a tenth. */
const OVERSHOOT = 1.70158;

const quad: Curve = (t) => t * t;
const cubic: Curve = (t) => t * t * t;
const quart: Curve = (t) => quad(t * t);
const quint: Curve = (t) => quart(t) * t;
const sine: Curve = (t) => 1 - cos(t * HALF_PI);
const circ: Curve = (t) => 1 - Math.sqrt(1 - t * t);
/** Doubles ten times, lowered so that it starts from 0 without a jump. */
const expo: Curve = (t) => (exp(10 * Math.LN2 * t) - 1) / 1023;
const back: Curve = (t) => t * t * (t + OVERSHOOT * (t - 1));
const elastic: Curve = (t) => expo(t) * cos(((1 - t) * TAU) / 0.3);

/** Parabolas under one gravity, each half as wide as the one after it. */
const bounce: Curve = (t) => {
  const time = 2.75 * t;
  if (time < 0.25) return time * (0.25 - time);
  if (time < 0.75) return (time - 0.25) * (0.75 - time);
  if (time < 1.75) return (time - 0.75) * (1.75 - time);
  return (time - 1.75) * (3.75 - time);
};

function easeIn(curve: Curve, t: number): number {
  if (t <= 0) return 0;
  return t >= 1 ? 1 : curve(t);
}

function easeOut(curve: Curve, t: number): number {
  return 1 - easeIn(curve, 1 - t);
}

function easeInOut(curve: Curve, t: number): number {
  return t < 0.5 ? easeIn(curve, 2 * t) / 2 : 1 - easeIn(curve, 2 - 2 * t) / 2;
}

export const linear: Curve = (t) => clamp(t, 0, 1);

export const inQuad: Curve = (t) => easeIn(quad, t);
export const outQuad: Curve = (t) => easeOut(quad, t);
export const inOutQuad: Curve = (t) => easeInOut(quad, t);

export const inCubic: Curve = (t) => easeIn(cubic, t);
export const outCubic: Curve = (t) => easeOut(cubic, t);
export const inOutCubic: Curve = (t) => easeInOut(cubic, t);

export const inQuart: Curve = (t) => easeIn(quart, t);
export const outQuart: Curve = (t) => easeOut(quart, t);
export const inOutQuart: Curve = (t) => easeInOut(quart, t);

export const inQuint: Curve = (t) => easeIn(quint, t);
export const outQuint: Curve = (t) => easeOut(quint, t);
export const inOutQuint: Curve = (t) => easeInOut(quint, t);

export const inSine: Curve = (t) => easeIn(sine, t);
export const outSine: Curve = (t) => easeOut(sine, t);
export const inOutSine: Curve = (t) => easeInOut(sine, t);

export const inCirc: Curve = (t) => easeIn(circ, t);
export const outCirc: Curve = (t) => easeOut(circ, t);
export const inOutCirc: Curve = (t) => easeInOut(circ, t);

export const inExpo: Curve = (t) => easeIn(expo, t);
export const outExpo: Curve = (t) => easeOut(expo, t);
export const inOutExpo: Curve = (t) => easeInOut(expo, t);

export const inBack: Curve = (t) => easeIn(back, t);
export const outBack: Curve = (t) => easeOut(back, t);
export const inOutBack: Curve = (t) => easeInOut(back, t);

export const inElastic: Curve = (t) => easeIn(elastic, t);
export const outElastic: Curve = (t) => easeOut(elastic, t);
export const inOutElastic: Curve = (t) => easeInOut(elastic, t);

export const inBounce: Curve = (t) => easeIn(bounce, t);
export const outBounce: Curve = (t) => easeOut(bounce, t);
export const inOutBounce: Curve = (t) => easeInOut(bounce, t);
