// Rapier stops whatever has been slow for a while, even in empty space. So each body that is about to sleep is looked
// at, and one that moves with nothing to rest on starts its wait again.

import { having } from '../../core/ecs/index.ts';
import { Vec3 } from '../../core/math/index.ts';
import type { BodyEntry } from './ledger.ts';
import type { Machine } from './machine.ts';
import { collidersOf, setAsleep } from './rapier/bodies.ts';

/** How many seconds Rapier lets a body be slow. It sleeps once all that it touches have waited as long. */
const PATIENCE = 0.5;
/** The most seconds between two looks at the bodies, unless one step is longer. */
const WATCH = 0.2;
/** In metres or radians a second. Damping never quite stops a body, so below this it counts as stopped. */
const STOPPED = 1e-4;

/** Must come just before a step. */
export function keepDriftersAwake(machine: Machine, gravity: Vec3, metre: number, dt: number): void {
  const { ledger, solver } = machine;
  if ((ledger.unwatched += dt) < WATCH) return;
  ledger.unwatched = dt;
  // Those that could sleep before the next look, with some to spare for the rounding in Rapier's sum.
  const drowsy = slowBodies(machine, PATIENCE - 1.1 * Math.max(WATCH, dt));
  let joined: Set<number | undefined> | undefined;
  const isHeld = ({ handle }: BodyEntry): boolean =>
    collidersOf(solver, handle).some((collider) => solver.isTouching(collider)) ||
    (joined ??= new Set(
      [...ledger.joints.values()].flatMap(({ bodies }) => bodies.map((body) => body?.handle)),
    )).has(handle);

  for (const entry of drowsy) {
    const { handle, pace } = entry;
    // In a restless heap, a body may wait for long. It was found to be held as its time ran out.
    if (hasWeight(machine, entry, gravity) && (solver.slowFor(handle) >= PATIENCE || isHeld(entry))) continue;
    const speed = Vec3.length(solver.velocityOf(handle)) / metre + Vec3.length(solver.spinOf(handle));
    if (speed > STOPPED * pace) setAsleep(solver, handle, false);
  }
}

/** The dynamic bodies that are awake, and that have been slow for longer than some seconds. */
function slowBodies({ world, dimension, ledger, solver }: Machine, seconds: number): BodyEntry[] {
  const slow: BodyEntry[] = [];
  world.runs([having(dimension.Body)]).forEachSlot((slot) => {
    const entry = ledger.bodies.get(slot);
    if (entry?.type === 'dynamic' && solver.slowFor(entry.handle) > seconds && !solver.isAsleep(entry.handle))
      slow.push(entry);
  });
  return slow;
}

/** Without it, a body may brush against something but doesn't rest on it. */
function hasWeight({ world, dimension }: Machine, { entity }: BodyEntry, { x, y, z }: Vec3): boolean {
  const { gravityScale, lock } = world.get(entity, dimension.Body);
  return gravityScale !== 0 && ((x !== 0 && !lock.x) || (y !== 0 && !lock.y) || (z !== 0 && !lock.z));
}
