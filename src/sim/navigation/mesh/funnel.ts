import type { Vec3 } from '../../../core/math/index.ts';
import { edgeDistance, turnOf } from './ground.ts';
import { HAIR, type Polygons } from './polygons.ts';

/** A bend in a taut path. */
export interface Bend {
  /** One of the mesh's own vertices, or the path's end. */
  point: Readonly<Vec3>;
  /** The place in the corridor of a polygon that it touches, from which the path goes on. */
  at: number;
}

/** Rounding mustn't bend a path round a vertex that is in line with it. In square metres. */
const IN_LINE = 1e-9;

/**
 * The first bend of the shortest path through a corridor of polygons, from a point in the one `at`. The view through
 * each portal narrows a funnel, and the path bends where one side would cross the other.
 */
export function firstBend(
  polygons: Polygons,
  corridor: readonly number[],
  at: number,
  from: Readonly<Vec3>,
  end: Readonly<Vec3>,
  out: Bend,
): Bend {
  let left: Readonly<Vec3> | undefined;
  let right = end;
  let leftAt = 0;
  let rightAt = 0;
  for (let next = at + 1; next <= corridor.length; next++) {
    const portal =
      next < corridor.length ? polygons.portal(corridor[next - 1]!, corridor[next]!)! : undefined;
    const nextLeft = portal ? portal.from : end;
    const nextRight = portal ? portal.to : end;
    if (!left) {
      // From on a portal, it is as good as passed.
      if (edgeDistance(nextLeft, nextRight, from) < HAIR) continue;
      left = nextLeft;
      right = nextRight;
      leftAt = rightAt = next;
      continue;
    }
    if (turnOf(from, left, nextLeft) >= 0) {
      if (turnOf(from, right, nextLeft) > IN_LINE) return bendAt(right, rightAt, out);
      left = nextLeft;
      leftAt = next;
    }
    if (turnOf(from, right, nextRight) <= 0) {
      if (turnOf(from, left, nextRight) < -IN_LINE) return bendAt(left, leftAt, out);
      right = nextRight;
      rightAt = next;
    }
  }
  return bendAt(end, corridor.length - 1, out);
}

/** All the bends, and then the end. */
export function bendsOf(
  polygons: Polygons,
  corridor: readonly number[],
  from: Readonly<Vec3>,
  end: Readonly<Vec3>,
): Bend[] {
  const bends: Bend[] = [];
  for (let last: Bend = { point: from, at: 0 }; bends.length === 0 || last.point !== end; bends.push(last))
    last = firstBend(polygons, corridor, last.at, last.point, end, { point: end, at: 0 });
  return bends;
}

function bendAt(point: Readonly<Vec3>, at: number, out: Bend): Bend {
  out.point = point;
  out.at = at;
  return out;
}
