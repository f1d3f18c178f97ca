// Each walker scores a fan of velocities by the headway that they lose, and by how soon they would hit someone.
// It expects one who is also walking to do half of the swerving.

import { cos, PI, sin, Vec3 } from '../../../core/math/index.ts';
import { groundDistance } from '../mesh/ground.ts';
import type { Walker } from './walker.ts';

/** Collisions further off than this many seconds are ignored. */
const HORIZON = 1.5;
/** Against a cost of 1 for standing still: that of a collision this instant, and of leaving the present velocity. */
const COLLISION_COST = 1.5;
const CHANGE_COST = 0.1;
/** All keep to the right, so that two don't mirror each other, and a crowd wheels rather than jams. */
const LEFT_COST = 0.4;
/** Steering keeps this much more room than pushing does. */
const ELBOW_ROOM = 1.1;
/** After so many seconds of getting nowhere a walker stops giving way, and then it squeezes past. */
const PUSHY = 1.5;
const SQUEEZING = 2.5;
const PUSHY_PACE = 0.5;
/** In seconds of getting nowhere, beside a crowd that has stopped at its goal. */
const PATIENCE = 0.25;
/** Times the step, it is the share of an overlap that a tick undoes. */
const STIFFNESS = 40;

/** A velocity as a multiple of the wish, along it and to its right. */
const FAN = /* @__PURE__ */ (() =>
  [1, 0.5]
    .flatMap((pace) =>
      [0, 1, -1, 2, -2, 4, -4, 6, -6, 9, -9].map((turn) => ({
        along: pace * cos((turn * PI) / 18),
        aside: pace * sin((turn * PI) / 18),
      })),
    )
    .concat({ along: 0, aside: 0 }))();

/** Sets a walker's `choice`, from what all were doing as the tick began. */
export function chooseVelocity(walker: Walker): void {
  const { wish, velocity, choice, agent } = walker;
  const pace = Vec3.length(wish);
  Vec3.copy(wish, choice);
  if (pace === 0 || !walker.gives) return;
  if (agent.stalled > PUSHY || walker.squeezes) return void Vec3.scale(wish, PUSHY_PACE, choice);
  const horizon = Math.min(HORIZON, walker.remaining / pace);
  if (timeToHit(walker, wish.x, wish.z, horizon) >= horizon) return;
  let least = Infinity;
  for (const { along, aside } of FAN) {
    const x = wish.x * along - wish.z * aside;
    const z = wish.z * along + wish.x * aside;
    const change =
      Math.sqrt((x - velocity.x) * (x - velocity.x) + (z - velocity.z) * (z - velocity.z)) / pace;
    let cost = 1 - along + CHANGE_COST * change + (aside < 0 ? LEFT_COST : 0);
    if (cost >= least) continue;
    const nearness = 1 - timeToHit(walker, x, z, horizon) / horizon;
    cost += COLLISION_COST * nearness;
    if (cost >= least) continue;
    least = cost;
    Vec3.set(choice, x, 0, z);
  }
}

function timeToHit(walker: Walker, x: number, z: number, horizon: number): number {
  const { spot, velocity, neighbors } = walker;
  let soonest = horizon;
  for (let i = 0; i < walker.neighborCount; i++) {
    const other = neighbors[i]!;
    const isWalking = other.wish.x !== 0 || other.wish.z !== 0;
    const reach = (walker.radius + other.radius) * ELBOW_ROOM;
    // There is no going round one who stands on the goal.
    if (!isWalking && groundDistance(other.spot, walker.goal) < reach) continue;
    const share = isWalking && other.gives ? 1 : 0;
    const closingX = x + share * (x - velocity.x) - other.velocity.x;
    const closingZ = z + share * (z - velocity.z) - other.velocity.z;
    const apartX = other.spot.x - spot.x;
    const apartZ = other.spot.z - spot.z;
    const closing = closingX * apartX + closingZ * apartZ;
    if (closing <= 0) continue;
    const rate = closingX * closingX + closingZ * closingZ;
    const clearance = apartX * apartX + apartZ * apartZ - reach * reach;
    const discriminant = closing * closing - rate * clearance;
    if (discriminant <= 0) continue;
    // With one that it touches already, the harder it presses the worse.
    const time =
      clearance > 0
        ? (closing - Math.sqrt(discriminant)) / rate
        : horizon * (1 - closing / (reach * walker.speed));
    soonest = Math.min(soonest, Math.max(0, time));
  }
  return soonest;
}

/** Sets a walker's `push`, which takes it out of those that it overlaps. */
export function pushApart(walker: Walker): void {
  const { spot, push, neighbors, agent } = walker;
  Vec3.set(push, 0, 0, 0);
  let isTouching = false;
  for (let i = 0; i < walker.neighborCount && walker.gives; i++) {
    const other = neighbors[i]!;
    const distance = groundDistance(spot, other.spot);
    const overlap = walker.radius + other.radius - distance;
    if (overlap <= 0) continue;
    isTouching = true;
    // One that never gives way is a wall.
    if ((walker.squeezes || other.squeezes) && other.gives) continue;
    const amount = overlap * (other.gives ? 0.5 : 1) * Math.min(1, STIFFNESS * walker.step);
    // Two on the very same spot part along a line that each pair has to itself.
    const angle = distance > 0 ? 0 : walker.index + other.index + (walker.index < other.index ? 0 : PI);
    push.x += amount * (distance > 0 ? (spot.x - other.spot.x) / distance : cos(angle));
    push.z += amount * (distance > 0 ? (spot.z - other.spot.z) / distance : sin(angle));
  }
  // It goes on until it is through, or the first headway would have it pushed back.
  agent.route.squeezes = isTouching && agent.stalled > (walker.squeezes ? 0 : SQUEEZING);
}

/** Whether a walker is up against what it follows, or a crowd that has stopped where it is going. */
export function isKeptOff(walker: Walker): boolean {
  const { agent, spot, goal, neighbors } = walker;
  for (let i = 0; i < walker.neighborCount; i++) {
    const other = neighbors[i]!;
    const reach = (walker.radius + other.radius) * ELBOW_ROOM;
    const distance = groundDistance(spot, other.spot);
    if (other.entity === agent.follow && distance < reach) return true;
    const sharesGoal = other.hasGoal && Vec3.distance(other.goal, goal) < reach;
    // Of several who press for one spot, none would ever have it.
    if (sharesGoal && distance < reach && walker.remaining < walker.radius) return true;
    const holdsGoal = sharesGoal && other.isSettled;
    const standsOnGoal = !other.gives && groundDistance(other.spot, goal) < reach;
    if ((holdsGoal || standsOnGoal) && distance < 1.5 * reach && agent.stalled > PATIENCE) return true;
  }
  return false;
}
