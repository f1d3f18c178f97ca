import type { Runs } from '../../../core/ecs/index.ts';
import { Body2 } from '../components.ts';
import { DRIVEN, DYNAMIC } from '../space/part.ts';
import { BOX, Probe } from '../space/probe.ts';
import { POSE_COLUMNS, POSITION_COLUMNS, ROLES, type Space } from '../space/space.ts';
import { Flight } from './flight.ts';
import { Mover } from './mover.ts';
import { refuseMotion, type Step } from './step.ts';

// Scratch, good within one call.
const flight = /* @__PURE__ */ new Flight();
const mover = /* @__PURE__ */ new Mover();
const probe = /* @__PURE__ */ new Probe();

/** Kinematic bodies go first, so that dynamic ones meet them where they end up. */
export function moveBodies(step: Step): void {
  const { space } = step;
  const runs = step.tick.runs([Body2]);
  if (runs.length === 0) return;
  space.bodies.announce(runs);
  space.transforms.announce(runs, POSITION_COLUMNS);
  space.clearings.beginStep(space);
  moveEach(step, runs, DRIVEN);
  moveEach(step, runs, DYNAMIC);
}

function moveEach(step: Step, { bounds, length }: Runs, role: number): void {
  const { type } = step.bodies;
  const wanted = ROLES.indexOf(role);
  for (let run = 0; run < length; run += 2) {
    for (let slot = bounds[run]!, end = bounds[run + 1]!; slot < end; slot++) {
      if (type[slot] === wanted) moveBody(step, slot, role);
    }
  }
}

function moveBody(step: Step, slot: number, role: number): void {
  const { space, bodies } = step;
  const seconds = step.secondsOf(slot);
  if (seconds === 0) return;
  const fromX = bodies.velocity.x[slot]!;
  const fromY = bodies.velocity.y[slot]!;
  const spin = bodies.angularVelocity[slot]!;
  let vx = fromX;
  let vy = fromY;
  if (role === DYNAMIC) {
    const pull = bodies.gravityScale[slot]! * seconds;
    const kept = 1 / (1 + bodies.damping[slot]! * seconds);
    vx = (vx + step.gravityX * pull) * kept;
    vy = (vy + step.gravityY * pull) * kept;
  }
  // The mean of the two velocities follows a parabola exactly, at any tick rate.
  const dx = ((fromX + vx) * seconds) / 2;
  const dy = ((fromY + vy) * seconds) / 2;
  const mass = bodies.mass[slot]!;
  if (!(dx * dx + dy * dy + spin * spin < Infinity && mass > 0 && mass < Infinity)) refuseBody(step, slot);
  if (spin !== 0) {
    space.at.rotation[slot]! += spin * seconds;
    space.transforms.announce(slot, POSE_COLUMNS);
    space.follow(slot);
  }

  probe.towardX = dx;
  probe.towardY = dy;
  if (moveIfClear(space, slot, role)) {
    bodies.velocity.x[slot] = vx;
    bodies.velocity.y[slot] = vy;
    return;
  }
  flight.dx = dx;
  flight.dy = dy;
  flight.vx = vx;
  flight.vy = vy;
  flight.ax = (vx - fromX) / seconds;
  flight.ay = (vy - fromY) / seconds;
  flight.seconds = seconds;
  if (role === DYNAMIC) flight.fly(step, slot);
  else flight.drive(step, slot);
  bodies.velocity.x[slot] = flight.vx;
  bodies.velocity.y[slot] = flight.vy;
}

/** Moves a dynamic body as far as walls let it, and leaves its velocity alone. */
export function nudgeBody({ space, tick }: Step, slot: number, dx: number, dy: number): void {
  probe.towardX = dx;
  probe.towardY = dy;
  if (moveIfClear(space, slot, DYNAMIC)) return;
  mover.begin(space, tick.entityAt(slot), undefined, false).slide(dx, dy);
  mover.finish();
}

/** What most bodies take: a short step, which `probe` holds, of one collider with nothing near that could stop it. */
function moveIfClear(space: Space, slot: number, role: number): boolean {
  if (!space.isLone(slot)) return false;
  const { trees, at } = space;
  const { boxes } = trees[role]!;
  const { towardX: dx, towardY: dy } = probe;
  const reachX = Math.abs(dx);
  const reachY = Math.abs(dy);
  probe.minX = boxes[slot * BOX]! - reachX;
  probe.minY = boxes[slot * BOX + 1]! - reachY;
  probe.maxX = boxes[slot * BOX + 2]! + reachX;
  probe.maxY = boxes[slot * BOX + 3]! + reachY;
  // The probe is the box and two steps, and the box must be two steps across.
  if (4 * reachX > probe.maxX - probe.minX || 4 * reachY > probe.maxY - probe.minY) return false;
  if (role === DYNAMIC && !space.clearings.isClear(space, slot, probe)) return false;
  at.x[slot]! += dx;
  at.y[slot]! += dy;
  space.shift(slot, role);
  return true;
}

function refuseBody({ tick, bodies }: Step, slot: number): never {
  const mass = bodies.mass[slot]!;
  return mass > 0 && mass < Infinity
    ? refuseMotion(tick.entityAt(slot), 'has a velocity, damping or gravity that is not finite')
    : refuseMotion(tick.entityAt(slot), `has a mass of ${mass}`, 'Give a finite mass above 0.');
}
