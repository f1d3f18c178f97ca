import type { Param, Point } from './output.ts';

/** The shortest change of gain that makes no click, in seconds. */
export const DECLICK = 0.012;
const CURVE_STEPS = 8;

export function valueAt(points: readonly Point[], time: number): number {
  const next = points.findIndex((point) => point.time > time);
  if (next <= 0) return points.at(next)!.value;
  const [from, to] = [points[next - 1]!, points[next]!];
  return from.value + ((to.value - from.value) * (time - from.time)) / (to.time - from.time);
}

/** A value over time. It knows where it is, so a change in the middle of another starts from there. */
export class Ramp {
  #points: readonly Point[];
  #param: Param | undefined;

  constructor(value: number) {
    this.#points = [{ time: 0, value }];
  }

  get target(): number {
    return this.#points.at(-1)!.value;
  }

  drive(param: Param | undefined, now: number): void {
    this.#param = param;
    param?.follow([this.#pointAt(now), ...this.#points.filter(({ time }) => time > now)]);
  }

  jump(value: number, now: number): void {
    this.#follow([{ time: now, value }]);
  }

  glide(value: number, now: number, seconds: number = DECLICK): void {
    this.#follow([this.#pointAt(now), { time: now + Math.max(seconds, DECLICK), value }]);
  }

  /** Along a quarter of a sine, so that one sound that rises and one that falls keep their total power. */
  fade(value: number, now: number, seconds: number): void {
    if (!(seconds > DECLICK * 4)) return this.glide(value, now, seconds);
    const from = valueAt(this.#points, now);
    const points = Array.from({ length: CURVE_STEPS }, (_, step) => {
      const angle = ((step / CURVE_STEPS) * Math.PI) / 2;
      const share = value > from ? Math.sin(angle) : 1 - Math.cos(angle);
      return { time: now + (seconds * step) / CURVE_STEPS, value: from + (value - from) * share };
    });
    this.#follow([...points, { time: now + seconds, value }]);
  }

  #pointAt(time: number): Point {
    return { time, value: valueAt(this.#points, time) };
  }

  #follow(points: readonly Point[]): void {
    this.#points = points;
    this.#param?.follow(points);
  }
}
