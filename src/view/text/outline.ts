import type { Affine } from '../../core/formats/index.ts';

/**
 * Steps from point to point, each with the x and y of up to two control points and of its end. An empty one comes
 * before the first point of each contour.
 */
export type Outline = readonly (readonly number[])[];

export interface Segment {
  readonly ax: number;
  readonly ay: number;
  readonly bx: number;
  readonly by: number;
}

export interface Bounds {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
}

/** In texels: how far a straight piece may stray from its curve, and how near two points must be to be one. */
const FLATNESS = 0.015;
const TOUCHING = 1e-4;

/** Closed contours of straight pieces, in the texels that `place` leads to. */
export function flatten(outline: Outline, [xx, yx, xy, yy, dx, dy]: Affine): Segment[] {
  const segments: Segment[] = [];
  let [ax, ay, startX, startY] = [0, 0, 0, 0];
  let starts = true;
  const lineTo = (bx: number, by: number): void => {
    if (Math.abs(bx - ax) + Math.abs(by - ay) < TOUCHING) return;
    segments.push({ ax, ay, bx, by });
    [ax, ay] = [bx, by];
  };
  for (const step of outline) {
    const [xs, ys] = [[ax], [ay]];
    for (let i = 0; i < step.length; i += 2) {
      xs.push(xx * step[i]! + xy * step[i + 1]! + dx);
      ys.push(yx * step[i]! + yy * step[i + 1]! + dy);
    }
    if (step.length === 0) lineTo(startX, startY);
    else if (starts) [ax, ay] = [(startX = xs[1]!), (startY = ys[1]!)];
    else {
      const pieces = piecesFor(xs, ys);
      for (let i = 1; i <= pieces; i++) lineTo(bezier(xs, i / pieces), bezier(ys, i / pieces));
    }
    starts = step.length === 0;
  }
  lineTo(startX, startY);
  return segments;
}

/** Wang's bound, from the largest second difference. */
function piecesFor(xs: readonly number[], ys: readonly number[]): number {
  const degree = xs.length - 1;
  let bend = 0;
  for (let i = 2; i <= degree; i++)
    bend = Math.max(
      bend,
      Math.hypot(xs[i]! - 2 * xs[i - 1]! + xs[i - 2]!, ys[i]! - 2 * ys[i - 1]! + ys[i - 2]!),
    );
  return Math.min(64, Math.ceil(Math.sqrt((degree * (degree - 1) * bend) / (8 * FLATNESS))) || 1);
}

function bezier(p: readonly number[], t: number): number {
  const s = 1 - t;
  if (p.length === 2) return p[1]!;
  if (p.length === 3) return s * s * p[0]! + 2 * s * t * p[1]! + t * t * p[2]!;
  return s * s * (s * p[0]! + 3 * t * p[1]!) + t * t * (3 * s * p[2]! + t * p[3]!);
}

/** Whole texels around the segments, with a margin. */
export function boundsOf(segments: readonly Segment[], margin: number): Bounds {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { ax, ay } of segments) {
    left = Math.min(left, ax);
    top = Math.min(top, ay);
    right = Math.max(right, ax);
    bottom = Math.max(bottom, ay);
  }
  [left, top] = [Math.floor(left) - margin, Math.floor(top) - margin];
  return { left, top, width: Math.ceil(right) + margin - left, height: Math.ceil(bottom) + margin - top };
}

/** By the non-zero rule. */
export function isInside(segments: readonly Segment[], x: number, y: number): boolean {
  let winding = 0;
  for (const { ax, ay, bx, by } of segments)
    if (ay <= y !== by <= y && ax + ((y - ay) / (by - ay)) * (bx - ax) < x) winding += by > ay ? 1 : -1;
  return winding !== 0;
}

/** Calls back for each stretch of a horizontal line that is inside. */
export function eachSpan(
  segments: readonly Segment[],
  y: number,
  visit: (from: number, to: number) => void,
): void {
  const crossings: [x: number, turn: number][] = [];
  for (const { ax, ay, bx, by } of segments)
    if (ay <= y !== by <= y) crossings.push([ax + ((y - ay) / (by - ay)) * (bx - ax), by > ay ? 1 : -1]);
  let winding = 0;
  let from = 0;
  for (const [x, turn] of crossings.sort((a, b) => a[0] - b[0])) {
    if (winding === 0) from = x;
    if ((winding += turn) === 0) visit(from, x);
  }
}

/**
 * The loops that part inside from outside, with the inside where a cross product is positive. Many fonts build a
 * letter from strokes that overlap, and a distance to an edge that is buried would leave a seam.
 */
export function boundaryOf(segments: readonly Segment[]): Segment[][] {
  const byStart = new Map<number, Segment[]>();
  const keyOf = (x: number, y: number): number => Math.round(x * 4096) * 2 ** 26 + Math.round(y * 4096);
  for (const piece of cutAtCrossings(segments)) {
    const { ax, ay, bx, by } = piece;
    const nudge = (10 * TOUCHING) / Math.hypot(bx - ax, by - ay);
    const [x, y, nx, ny] = [(ax + bx) / 2, (ay + by) / 2, (ay - by) * nudge, (bx - ax) * nudge];
    const isForwards = isInside(segments, x + nx, y + ny);
    if (isForwards === isInside(segments, x - nx, y - ny)) continue;
    const kept = isForwards ? piece : { ax: bx, ay: by, bx: ax, by: ay };
    const fellows = byStart.get(keyOf(kept.ax, kept.ay)) ?? [];
    if (!fellows.some((other) => keyOf(other.bx, other.by) === keyOf(kept.bx, kept.by)))
      byStart.set(keyOf(kept.ax, kept.ay), [...fellows, kept]);
  }
  const loops: Segment[][] = [];
  for (const starting of byStart.values()) {
    while (starting.length > 0) {
      const loop: Segment[] = [];
      for (let piece = starting.pop(); piece; piece = byStart.get(keyOf(piece.bx, piece.by))?.pop())
        loop.push(piece);
      loops.push(loop);
    }
  }
  return loops;
}

function cutAtCrossings(segments: readonly Segment[]): Segment[] {
  const sorted = segments
    .map((segment) => ({ segment, top: Math.min(segment.ay, segment.by), cuts: [] as number[][] }))
    .sort((a, b) => a.top - b.top);
  sorted.forEach(({ segment: p, cuts }, index) => {
    const [px, py] = [p.bx - p.ax, p.by - p.ay];
    const bottom = Math.max(p.ay, p.by) + TOUCHING;
    const slack = TOUCHING / Math.hypot(px, py);
    for (let other = index + 1; other < sorted.length && sorted[other]!.top <= bottom; other++) {
      const q = sorted[other]!.segment;
      const qx = q.bx - q.ax;
      const qy = q.by - q.ay;
      const cross = px * qy - py * qx;
      const t = ((q.ax - p.ax) * qy - (q.ay - p.ay) * qx) / cross;
      if (!(t > -slack && t < 1 + slack)) continue;
      const u = ((q.ax - p.ax) * py - (q.ay - p.ay) * px) / cross;
      const otherSlack = TOUCHING / Math.hypot(qx, qy);
      if (!(u > -otherSlack && u < 1 + otherSlack)) continue;
      const point = [p.ax + t * px, p.ay + t * py];
      if (t > slack && t < 1 - slack) cuts.push([t, ...point]);
      if (u > otherSlack && u < 1 - otherSlack) sorted[other]!.cuts.push([u, ...point]);
    }
  });
  const pieces: Segment[] = [];
  for (const { segment, cuts } of sorted) {
    let { ax, ay } = segment;
    for (const [, bx = 0, by = 0] of [...cuts.sort((a, b) => a[0]! - b[0]!), [1, segment.bx, segment.by]]) {
      if (Math.abs(bx - ax) + Math.abs(by - ay) < TOUCHING) continue;
      pieces.push({ ax, ay, bx, by });
      [ax, ay] = [bx, by];
    }
  }
  return pieces;
}
