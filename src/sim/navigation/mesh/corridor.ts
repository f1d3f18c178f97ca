import { Vec3 } from '../../../core/math/index.ts';
import { Visits } from '../visits.ts';
import { bendsOf, type Bend } from './funnel.ts';
import { pointAlong, shareAlong, turnOf } from './ground.ts';
import type { Edge, Polygons, Spot } from './polygons.ts';

// Scratch, good within one call. A node is an edge, and its note is the share of the way along it at which it is crossed.
const visits = /* @__PURE__ */ new Visits();
const here = /* @__PURE__ */ Vec3.create();
const there = /* @__PURE__ */ Vec3.create();

/** The polygons that a cheap path crosses, between two spots of one island. */
export function findCorridor(polygons: Polygons, from: Readonly<Spot>, to: Readonly<Spot>): number[] {
  if (from.polygon === to.polygon) return [from.polygon];
  let corridor = withoutLoops([from.polygon, ...search(polygons, from, to).map(({ beyond }) => beyond)]);
  // The search can pass on the wrong side of a vertex in the open, which then holds the path like a peg.
  const tried = new Set<Readonly<Vec3>>([to]);
  for (let isChanged = true; isChanged;) {
    isChanged = false;
    for (const bend of bendsOf(polygons, corridor, from, to).reverse()) {
      if (tried.has(bend.point)) continue;
      tried.add(bend.point);
      const other = roundOtherSide(polygons, corridor, bend.point);
      if (other) [corridor, isChanged] = [other, true];
    }
  }
  return corridor;
}

/** A* over the edges, each crossed where the way from the last crossing to the goal is shortest. */
function search({ all, edges }: Polygons, from: Readonly<Spot>, to: Readonly<Spot>): Edge[] {
  const goal = edges.length;
  visits.begin(goal + 1);
  const { marks, totals, parents, notes, queue, stamp } = visits;
  const offer = (node: number, parent: number, total: number, rest: number): boolean => {
    if (marks[node]! > stamp || (marks[node] === stamp && total >= totals[node]!)) return false;
    marks[node] = stamp;
    totals[node] = total;
    parents[node] = parent;
    queue.push(node, total + rest);
    return true;
  };
  for (let node = -1; node !== goal; node = queue.pop()) {
    const entry = node < 0 ? undefined : edges[node]!;
    if (entry && marks[node] !== stamp) continue;
    if (entry) marks[node] = stamp + 1;
    const polygon = entry ? entry.beyond : from.polygon;
    const total = entry ? totals[node]! : 0;
    const { edges: exits, cost } = all[polygon]!;
    if (entry) pointAlong(entry.from, entry.to, notes[node]!, here);
    else Vec3.copy(from, here);
    if (polygon === to.polygon) offer(goal, node, total + cost * Vec3.distance(here, to), 0);
    for (const exit of exits) {
      if (exit.beyond < 0 || (exit.from === entry?.to && exit.to === entry.from)) continue;
      const share = crossingOf(exit, here, to);
      pointAlong(exit.from, exit.to, share, there);
      const sum = total + cost * Vec3.distance(here, there);
      if (offer(exit.index, node, sum, Vec3.distance(there, to))) notes[exit.index] = share;
    }
  }
  return visits.trail(parents[goal]!).map((node) => edges[node]!);
}

function crossingOf({ from, to }: Edge, start: Readonly<Vec3>, goal: Readonly<Vec3>): number {
  const before = Math.abs(turnOf(from, to, start));
  const after = Math.abs(turnOf(from, to, goal));
  const share = shareAlong(from, to, start);
  return share + ((shareAlong(from, to, goal) - share) * before) / (before + after || 1);
}

/** The corridor that passes a vertex on its other side, if the ground all round it is open and costs the same. */
function roundOtherSide(
  polygons: Polygons,
  corridor: readonly number[],
  vertex: Bend['point'],
): number[] | undefined {
  const { all } = polygons;
  const touches = (edge: Edge | undefined): boolean => edge?.from === vertex || edge?.to === vertex;
  const portalAt = (at: number): Edge | undefined =>
    at + 1 < corridor.length ? polygons.portal(corridor[at]!, corridor[at + 1]!) : undefined;
  const first = corridor.findIndex((_, at) => touches(portalAt(at)));
  if (first < 0) return undefined;
  let last = first;
  while (touches(portalAt(last))) last++;

  const { cost } = all[corridor[first]!]!;
  const side = portalAt(first)!.from === vertex ? 'to' : 'from';
  const fan = [corridor[first]!];
  while (fan.at(-1) !== corridor[last]) {
    const beyond = all[fan.at(-1)!]!.edges.find((edge) => edge[side] === vertex)?.beyond ?? -1;
    if (all[beyond]?.cost !== cost || fan.includes(beyond)) return undefined;
    fan.push(beyond);
  }
  return withoutLoops([...corridor.slice(0, first), ...fan, ...corridor.slice(last + 1)]);
}

function withoutLoops(corridor: readonly number[]): number[] {
  const lasts = new Map(corridor.map((polygon, at) => [polygon, at]));
  const kept: number[] = [];
  for (let at = 0; at < corridor.length; at = lasts.get(corridor[at]!)! + 1) kept.push(corridor[at]!);
  return kept;
}
