// What the next step does with each limb: carry it, pull it, or let it fall.

import type { Writing } from '../../../core/ecs/index.ts';
import { atan2, Quat, Vec3, wrapAngle } from '../../../core/math/index.ts';
import type { Entity } from '../../../core/schema/index.ts';
import type { Tick } from '../../schedule/index.ts';
import { Transform3 } from '../../transform/index.ts';
import { RigidBody3 } from '../bodies.ts';
import { Joint3 } from '../joints.ts';
import { posed, ZERO, type Pose } from '../placing.ts';
import { Ragdoll } from './components.ts';
import { refuse, type Figure } from './figure.ts';
import { poseOf } from './limbs.ts';

type Role = 'kinematic' | 'driven' | 'limp';

/** How a limb's clips move it, in the world. */
interface Course {
  readonly pose: Pose;
  readonly velocity: Vec3;
  readonly spin: Vec3;
}

/** Of a joint's motor at full strength, and of the pull that holds a limb in place at full balance. In 1/s². */
const JOINT_STIFFNESS = 20_000;
const HOLD_STIFFNESS = 250;
/** What resists the turning of a limp joint, in 1/s. */
const LIMP_DAMPING = 12;
/** A motor's target is left until it is this far out, in radians, since telling Rapier costs more than all the rest. */
const NOTICEABLE = 0.02;

/** Sets each limb's body and joint for its ragdoll's mode. `dt` is the ragdoll's own step. */
export function steerLimbs(figure: Figure, limbs: readonly Entity[], dt: number): void {
  const { tick, root, skeleton } = figure;
  const { strength, balance } = tick.get(root, Ragdoll);
  const roles = rolesOf(figure);
  let courses: Course[] | undefined;
  let shown: Pose[] | undefined;
  const courseOf = (limb: number): Course => (courses ??= coursesOf(figure))[limb]!;

  limbs.forEach((limb, nth) => {
    const role = roles[nth]!;
    const type = role === 'kinematic' ? role : 'dynamic';
    const gravityScale = role === 'driven' ? 1 - balance : 1;
    const body = tick.get(limb, RigidBody3);
    if (body.gravityScale !== gravityScale) tick.write(limb, RigidBody3).gravityScale = gravityScale;
    if (body.type !== type) {
      const { velocity, spin } = type === 'dynamic' ? courseOf(nth) : { velocity: ZERO, spin: ZERO };
      Object.assign(tick.write(limb, RigidBody3), { type, velocity, angularVelocity: spin, asleep: false });
    }
    if (role === 'kinematic') {
      const { position, rotation } = (shown ??= figure.limbsAt(figure.shown))[nth]!;
      return void Object.assign(tick.write(limb, Transform3), position, { rotation });
    }
    if (role === 'driven' && balance > 0)
      hold(tick.write(limb, RigidBody3), poseOf(tick, limb), courseOf(nth), balance, dt);

    if (!tick.has(limb, Joint3)) return;
    const stiffness = role === 'driven' ? JOINT_STIFFNESS * strength * strength : 0;
    const { motor } = tick.get(limb, Joint3);
    if (motor.mode !== 'target' || motor.stiffness !== stiffness) {
      const damping = Math.max(LIMP_DAMPING, Math.sqrt(stiffness));
      Object.assign(tick.write(limb, Joint3).motor, { mode: 'target', stiffness, damping });
    }
    if (stiffness > 0) aim(tick, limb, courseOf(skeleton.limbs[nth]!.parent).pose, courseOf(nth).pose);
  });
}

function rolesOf(figure: Figure): Role[] {
  const ragdoll = figure.tick.get(figure.root, Ragdoll);
  for (const name of ['strength', 'balance', 'weight'] as const) {
    if (!(ragdoll[name] >= 0 && ragdoll[name] <= 1))
      refuse(figure.root, `has a ${name} of ${ragdoll[name]}`, 'Give a number from 0 to 1.');
  }
  const loose = ragdoll.loose.map((name) => figure.limbAt(name));
  const roles: Role[] = [];
  figure.skeleton.limbs.forEach(({ parent }, nth) =>
    roles.push(loose.includes(nth) ? 'limp' : (roles[parent] ?? (ragdoll.mode as Role))),
  );
  return roles;
}

function coursesOf(figure: Figure): Course[] {
  const { tick, root, skeleton } = figure;
  const carried = tick.get(root, Ragdoll).velocity;
  const before = figure.limbsAt(figure.playedBefore);
  return figure.limbsAt(figure.played).map((pose, nth) => {
    const { offset } = skeleton.limbs[nth]!.capsule;
    const middle = Vec3.scale(offset, figure.scale);
    const travel = Vec3.subtract(posed(pose, middle), posed(before[nth]!, middle));
    const spin = Vec3.scale(turnBetween(before[nth]!.rotation, pose.rotation), 1 / tick.dt);
    return { pose, velocity: Vec3.addScaled(carried, travel, 1 / tick.dt), spin };
  });
}

/** A critically damped spring, stepped implicitly so that it is stable at any tick rate. */
function hold(
  body: Writing<typeof RigidBody3>,
  now: Pose,
  course: Course,
  balance: number,
  dt: number,
): void {
  const stiffness = HOLD_STIFFNESS * balance * balance;
  const damping = 2 * Math.sqrt(stiffness);
  const pull = (velocity: Vec3, gap: Vec3, wanted: Vec3): void => {
    const pushed = Vec3.addScaled(Vec3.subtract(velocity, wanted), gap, stiffness * dt);
    Vec3.addScaled(wanted, pushed, 1 / (1 + damping * dt + stiffness * dt * dt), velocity);
  };
  pull(body.velocity, Vec3.subtract(course.pose.position, now.position), course.velocity);
  pull(body.angularVelocity, turnBetween(now.rotation, course.pose.rotation), course.spin);
}

function aim(tick: Tick, limb: Entity, parent: Pose, own: Pose): void {
  const { type, motor, rest, axis } = tick.get(limb, Joint3);
  const turn = Quat.multiply(Quat.invert(Quat.multiply(parent.rotation, rest!)), own.rotation);
  if (type === 'ball') {
    if (Quat.angleBetween(Quat.copy(motor.rotation), turn) > NOTICEABLE)
      tick.write(limb, Joint3).motor.rotation = turn;
    return;
  }
  const target = wrapAngle(2 * atan2(Vec3.dot(turn, axis), turn.w));
  if (Math.abs(target - motor.target) > NOTICEABLE) tick.write(limb, Joint3).motor.target = target;
}

function turnBetween(from: Readonly<Quat>, to: Readonly<Quat>): Vec3 {
  return Quat.toScaledAxis(Quat.multiply(to, Quat.invert(from)));
}
