import { describe, expect, it } from 'vitest';
import { Pacer } from '../../../src/runtime/game/index.ts';

/** The ticks of each frame, and where the picture stands after it, in ticks. */
function play(times, speed) {
  const pacer = new Pacer(60);
  let total = 0;
  const frames = times.map((time) => {
    const ticks = pacer.advance(time, speed);
    return { ticks, shown: (total += ticks) + pacer.alpha };
  });
  return { total, ticks: frames.map(({ ticks }) => ticks), shown: frames.map(({ shown }) => shown) };
}
const display = (hertz, seconds) =>
  Array.from({ length: hertz * seconds + 1 }, (_, i) => 5000 + (i * 1000) / hertz);

describe('the pace of ticks', () => {
  it.each([30, 60, 120, 144])('is the same on a %i Hz display, with even motion between ticks', (hertz) => {
    const { total, shown } = play(display(hertz, 10));
    expect(total).toBe(600);
    for (let i = 1; i < shown.length; i++) expect(shown[i] - shown[i - 1]).toBeCloseTo(60 / hertz, 9);
  });

  it('is one a frame at 60 Hz, though timestamps are rounded to milliseconds', () => {
    expect(new Set(play(display(60, 10).map(Math.round)).ticks.slice(1))).toEqual(new Set([1]));
  });

  it('resumes after a hidden tab or a sleep without simulating the gap', () => {
    expect(play([0, 17, 3_600_000, 3_600_017]).ticks).toEqual([0, 1, 0, 1]);
    const pacer = new Pacer(60);
    pacer.advance(0);
    pacer.skipGap();
    expect([pacer.advance(500), pacer.dt]).toEqual([0, 0]);
  });

  it('slows down, and owes nothing afterwards, when ticks cost more than they last', () => {
    expect(play([0, 200, 400, 600, 617, 633]).ticks).toEqual([0, 5, 5, 5, 1, 1]);
  });

  it('follows the speed, and ignores a clock that runs backwards', () => {
    expect([0, 0.5, 2].map((speed) => play(display(60, 1), speed).total)).toEqual([0, 30, 120]);
    expect(play([100, 50, 67]).ticks).toEqual([0, 0, 1]);
  });
});
