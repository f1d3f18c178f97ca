import type { Vec3 } from '../../core/math/index.ts';
import { boxesOf, Buckets, heightOn, turnOf } from '../../sim/navigation/index.ts';
import type { Triangle } from './solids.ts';

export interface Crossing {
  readonly y: number;
  readonly facesUp: boolean;
}

/** Gives a function that lists, from the lowest up, where a vertical line passes through some triangles. */
export function plumbLine(triangles: readonly Triangle[]): (point: Readonly<Vec3>) => Crossing[] {
  const lying = triangles.filter((triangle) => turnOf(...triangle) !== 0);
  const buckets = new Buckets(boxesOf(lying));
  return (point) => {
    const square = buckets.rowOf(point.z) * buckets.columns + buckets.columnOf(point.x);
    const crossings: Crossing[] = [];
    for (let at = buckets.firsts[square]!; at < buckets.firsts[square + 1]!; at++) {
      const [a, b, c] = lying[buckets.items[at]!]!;
      const y = heightOn(a, b, c, point);
      if (!Number.isNaN(y)) crossings.push({ y, facesUp: turnOf(a, b, c) < 0 });
    }
    // The two sides of a thin sheet are at one height, give or take rounding, and its underside is the lower.
    const heightOf = ({ y, facesUp }: Crossing): number => y + (facesUp ? 1e-6 : 0);
    return crossings.sort((a, b) => heightOf(a) - heightOf(b));
  };
}
