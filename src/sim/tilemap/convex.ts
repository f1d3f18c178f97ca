import type { MapPoint } from '../../core/formats/index.ts';
import { Polygon } from '../../core/spatial/index.ts';

/** Corners are rounded to this part of a pixel, so that those which should meet are equal. */
export const STEPS_PER_PIXEL = 256;

export function snapped(x: number, y: number): MapPoint {
  // Adding 0 turns −0 into 0.
  return {
    x: Math.round(x * STEPS_PER_PIXEL) / STEPS_PER_PIXEL + 0,
    y: Math.round(y * STEPS_PER_PIXEL) / STEPS_PER_PIXEL + 0,
  };
}

export function isSamePoint(a: MapPoint, b: MapPoint): boolean {
  return a.x === b.x && a.y === b.y;
}

/** Positive where the way from `a` through `b` to `c` turns left. */
export function turnOf(a: MapPoint, b: MapPoint, c: MapPoint): number {
  return (b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x);
}

/** Cuts an outline into convex, anticlockwise parts. Of one that crosses itself, some may be lost. */
export function convexParts(outline: readonly MapPoint[]): MapPoint[][] {
  const corners = [...outline];
  if (Polygon.signedArea(corners) < 0) corners.reverse();
  const parts: MapPoint[][] = [];
  while (dropFlatCorners(corners) >= 3) {
    if (Polygon.isConvex(corners)) return [...parts, corners];
    const ear = corners.findIndex((_, at) => isEar(corners, at));
    if (ear < 0) break;
    parts.push(cornerAt(corners, ear));
    corners.splice(ear, 1);
  }
  return parts;
}

function cornerAt(corners: readonly MapPoint[], at: number): [MapPoint, MapPoint, MapPoint] {
  return [corners.at(at - 1)!, corners[at]!, corners[(at + 1) % corners.length]!];
}

/** Returns how many are left. */
function dropFlatCorners(corners: MapPoint[]): number {
  for (let at = 0; at < corners.length && corners.length >= 3; at++) {
    if (turnOf(...cornerAt(corners, at)) !== 0) continue;
    corners.splice(at, 1);
    at = -1;
  }
  return corners.length;
}

function isEar(corners: readonly MapPoint[], at: number): boolean {
  const triangle = cornerAt(corners, at);
  const isInside = (point: MapPoint): boolean =>
    !triangle.some((own) => isSamePoint(own, point)) && Polygon.contains(triangle, point);
  return turnOf(...triangle) > 0 && !corners.some(isInside);
}
