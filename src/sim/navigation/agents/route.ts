import { Vec3 } from '../../../core/math/index.ts';
import type { Tick } from '../../schedule/index.ts';
import { findCorridor } from '../mesh/corridor.ts';
import { firstBend, type Bend } from '../mesh/funnel.ts';
import { groundDistance } from '../mesh/ground.ts';
import { createSpot, HAIR } from '../mesh/polygons.ts';
import { NavArrived, NavBlocked } from './components.ts';
import type { Walker } from './walker.ts';

/** How many polygons ahead an agent looks for its corridor, when it has been pushed off it. */
const LOOK_AHEAD = 8;
/** In metres: how near counts as there. */
const THERE = 0.01;
/** One that has caught up sets off again when its target is this much further, so that it doesn't stutter. */
const LEASH = 0.25;

// Scratch, good within one call.
const end = /* @__PURE__ */ createSpot();
const bend: Bend = { point: end, at: 0 };

/** Keeps a walker's corridor good for where it stands and where it goes. Says whether that took a search. */
export function updateRoute(walker: Walker, maySearch: boolean): boolean {
  const { agent, reading, mesh, spot, goal } = walker;
  const { route } = agent;
  if (!walker.hasGoal) {
    agent.status = 'idle';
    route.at = -1;
    return false;
  }
  const isNewGoal = !Vec3.equals(goal, route.goal);
  if (agent.status === 'idle' || (isNewGoal && agent.follow === null)) agent.status = 'moving';
  if (route.at >= 0) rejoin(walker);
  if (route.at >= 0 && !isNewGoal) return false;

  const complete = mesh.findEnd(spot, goal, end);
  const isOnWay = route.at >= 0 && reading.route.corridor.at(-1) === end.polygon;
  const searches = !isOnWay && spot.polygon !== end.polygon;
  if (searches && !maySearch) return false;
  if (!isOnWay) {
    route.corridor = findCorridor(mesh.polygons, spot, end);
    route.at = 0;
  }
  // A new bake may have opened the way.
  if (agent.status === 'blocked' && complete) agent.status = 'moving';
  route.complete = complete;
  Vec3.copy(goal, route.goal);
  Vec3.copy(end, route.end);
  return searches;
}

/** Finds the walker's place in its corridor, or a way back in that is one polygon long, or else gives it up. */
function rejoin({ agent: { route }, reading, mesh, spot }: Walker): void {
  const { corridor } = reading.route;
  if (corridor[route.at] === spot.polygon) return;
  const last = Math.min(route.at + LOOK_AHEAD, corridor.length - 1);
  const first = Math.max(0, route.at - LOOK_AHEAD);
  const found = corridor.lastIndexOf(spot.polygon, last);
  route.at = found;
  for (let at = last; found < 0 && at >= first; at--) {
    if (!mesh.polygons.portal(spot.polygon, corridor[at]!)) continue;
    route.corridor = [spot.polygon, ...corridor.slice(at)];
    route.at = 0;
    return;
  }
}

/** Sets the velocity that a walker would take if it were alone, and notes when it is there. */
export function steer(tick: Tick, walker: Walker): void {
  const { agent, mesh, spot, wish, step } = walker;
  const { route } = agent;
  Vec3.set(wish, 0, 0, 0);
  walker.isSettled = agent.status === 'arrived' || agent.status === 'blocked';
  if (route.at < 0 || (walker.isSettled && agent.follow === null)) return;

  Vec3.copy(route.end, end);
  const { point } = firstBend(mesh.polygons, walker.reading.route.corridor, route.at, spot, end, bend);
  const ahead = groundDistance(spot, point);
  const remaining = (walker.remaining = ahead + Vec3.distance(point, end) - agent.stopDistance);
  if (walker.isSettled) {
    if (remaining <= route.leeway + LEASH) return;
    agent.status = 'moving';
    walker.isSettled = false;
  }
  // Until its turn to plan comes, the corridor leads to an earlier goal.
  if (remaining <= THERE && Vec3.equals(walker.goal, route.goal)) return settle(tick, walker);
  if (remaining <= 0 || ahead < HAIR) return;
  // The most from which it can stop in time, braking a tick at a time.
  const braking = agent.acceleration * step;
  const stoppable = Math.sqrt((braking * braking) / 4 + 2 * agent.acceleration * remaining) - braking / 2;
  const speed = Math.min(walker.speed, stoppable, remaining / step);
  Vec3.set(wish, ((point.x - spot.x) * speed) / ahead, 0, ((point.z - spot.z) * speed) / ahead);
}

export function settle(tick: Tick, walker: Walker): void {
  const { agent, entity } = walker;
  const { route } = agent;
  agent.status = route.complete ? 'arrived' : 'blocked';
  route.leeway = Math.max(0, walker.remaining);
  Vec3.set(walker.wish, 0, 0, 0);
  tick.emit(route.complete ? NavArrived : NavBlocked, { entity });
}
