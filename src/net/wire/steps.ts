/** Small enough that sums and extrapolations of steps stay exact in a double: 2^44. */
const MOST_STEPS = 0x1000_0000_0000;

/** The nearest whole number of steps. An infinity is the most that can be sent, and NaN is 0. */
export function stepsIn(value: number, step: number): number {
  const steps = Math.floor(value / step + 0.5);
  if (steps > -MOST_STEPS && steps < MOST_STEPS) return steps;
  return Number.isNaN(steps) ? 0 : Math.sign(steps) * MOST_STEPS;
}
