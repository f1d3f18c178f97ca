import { describeEntity, slotOf, type Reading } from '../../core/ecs/index.ts';
import { fail } from '../../core/errors/index.ts';
import { asin, atan2, clamp, PI, Quat, Vec3, wrapAngle } from '../../core/math/index.ts';
import type { Entity } from '../../core/schema/index.ts';
import { lower, type Dimension } from './dimension.ts';
import { activeAt, fieldsOf, placingOf, sameFields, type Realm } from './frames.ts';
import type { BodyEntry, JointEntry } from './ledger.ts';
import type { Machine } from './machine.ts';
import {
  IN_PLACE,
  isUsable,
  joinPoses,
  lift,
  stretched,
  toLocal,
  toWorld,
  unturned,
  UNTURNED,
  X,
  Z,
  ZERO,
  type Placing,
  type Pose,
} from './placing.ts';
import { setAsleep } from './rapier/bodies.ts';
import { angleOf } from './rapier/instance.ts';
import { addJoint, driveJoint, removeJoint, type Drive } from './rapier/joints.ts';

type Joint = Reading<Dimension['Joint']>;

/** How hard a motor holds its speed, for each unit of mass. It is stiff enough that only `maxForce` limits it. */
const SPEED_GRIP = 1e5;

/** Brings Rapier's joint for a slot up to date. Only a change to a running motor keeps the joint that there is. */
export function syncJoint(machine: Machine, slot: number): void {
  const { world, dimension, ledger, solver } = machine;
  const known = ledger.joints.get(slot);
  // A joint is in the region of its bodies, wherever its own entity is.
  const entity = activeAt({ world, dimension }, slot);
  const joint = entity === undefined ? undefined : world.find(entity, dimension.Joint);
  const bodies = joint && bodiesOf(machine, entity!, joint);
  if (entity === undefined || !joint || !bodies) {
    if (known) removeJoint(solver, known.handle);
    ledger.motors.delete(slot);
    return void ledger.joints.delete(slot);
  }

  if (joint.otherAnchor === null || joint.rest === null) fillIn(machine, entity, joint);
  const fields = fieldsOf(machine, entity, dimension.Joint);
  const hasSameBodies =
    known?.entity === entity && bodies.every((body, nth) => isAlike(body, known.bodies[nth]));
  if (hasSameBodies && sameFields(known.fields, fields)) return;
  check(entity, joint);
  const motorAt = dimension.Joint.layout.values.length + motorColumn(dimension);
  const isKept = hasSameBodies && sameFields(known.fields.slice(0, motorAt), fields.slice(0, motorAt));
  if (known && !isKept) removeJoint(solver, known.handle);

  const frames = framesOf(machine, joint, bodies[0] ?? IN_PLACE, bodies[1]);
  if (!bodies[0]) frames[0] = { ...frames[0], position: solver.rapier.local(frames[0].position) };
  const { type, min, max, length, stiffness, damping, collide, swing } = joint;
  const handle = isKept
    ? known.handle
    : addJoint(solver, {
        type,
        frames,
        length,
        stiffness,
        damping,
        collide,
        bodies: [bodies[0]?.handle ?? solver.ground, bodies[1].handle],
        limits: [
          [min, max],
          [-swing, swing],
          [-swing, swing],
        ],
      });
  if (joint.motor.mode !== 'off') driveJoint(solver, handle, type, drivesOf(joint, frames[1].rotation));
  const entry = { entity, handle, bodies, fields };
  wakeEnds(machine, entry);
  ledger.joints.set(slot, entry);
  if (joint.motor.mode === 'speed' && joint.motor.speed !== 0) ledger.motors.set(slot, entry);
  else ledger.motors.delete(slot);
}

/** Rapier takes what a slow motor moves to be at rest, and would put it to sleep. */
export function keepMotorsAwake(machine: Machine): void {
  for (const entry of machine.ledger.motors.values()) wakeEnds(machine, entry);
}

function wakeEnds({ solver }: Machine, { bodies }: JointEntry): void {
  for (const body of bodies) if (body?.type === 'dynamic') setAsleep(solver, body.handle, false);
}

/** A hinge's angle, a ball's twist or a slider's travel, from where it rests. Of any other, how far apart its anchors are. */
export function jointPosition(realm: Realm, entity: Entity): number {
  const { world, dimension } = realm;
  const joint = world.get(entity, dimension.Joint);
  if ([joint.body, joint.other].some((end) => end !== null && !world.isAlive(end))) return 0;
  const [other, body] = placingsOf(realm, entity, joint);
  const [first, second] = framesOf(
    realm,
    { ...completed(realm, entity, joint), type: joint.type, axis: joint.axis, anchor: joint.anchor },
    other,
    body,
  );
  const [from, to] = [joinPoses(other, first), joinPoses(body, second)];
  const apart = Vec3.subtract(to.position, from.position);
  if (joint.type === 'slider') return unturned(apart, from.rotation).x;
  if (joint.type !== 'hinge' && joint.type !== 'ball') return Vec3.length(apart);
  const turn = Quat.multiply(Quat.invert(from.rotation), to.rotation);
  return wrapAngle(2 * atan2(dimension.axes === 2 ? turn.z : turn.x, turn.w));
}

/** The first column of the motor's that may change while the joint stays. */
function motorColumn({ Joint }: Dimension): number {
  return Joint.layout.scalars.findIndex(({ path }) => path.endsWith('.motor.speed'));
}

function isAlike(a: BodyEntry | undefined, b: BodyEntry | undefined): boolean {
  return a?.handle === b?.handle && a?.stretch === b?.stretch;
}

/** The other, which is undefined for the world, and then the body. There are none while either is absent. */
function bodiesOf(
  machine: Machine,
  entity: Entity,
  joint: Joint,
): [BodyEntry | undefined, BodyEntry] | undefined {
  const { world, dimension, ledger } = machine;
  const ends = [joint.other, joint.body ?? entity];
  if (ends[0] === ends[1])
    refuse(entity, 'joins a body to itself', 'Give another `other`, or null for the world.');
  if (ends.some((end) => end !== null && !(world.isActive(end) && machine.admits(end)))) return undefined;
  return ends.map((end) => {
    if (end === null) return undefined;
    const problem = `joins entity ${describeEntity(end)}, which is no body`;
    return ledger.bodies.get(slotOf(end)) ?? refuse(entity, problem, `Give that a ${dimension.Body.name}.`);
  }) as [BodyEntry | undefined, BodyEntry];
}

function placingsOf(realm: Realm, entity: Entity, { body, other }: Joint): [Placing, Placing] {
  return [other === null ? IN_PLACE : placingOf(realm, other), placingOf(realm, body ?? entity)];
}

/** The fields that follow from where the bodies are, unless they were given. */
function completed(realm: Realm, entity: Entity, joint: Joint): Pick<Joint, 'otherAnchor' | 'rest'> {
  const { dimension } = realm;
  const [other, body] = placingsOf(realm, entity, joint);
  const isLoose = (joint.type === 'rope' || joint.type === 'spring') && joint.other !== null;
  const anchor = isLoose ? ZERO : toLocal(other, toWorld(body, lift(joint.anchor)));
  const rest = Quat.multiply(Quat.invert(other.rotation), body.rotation);
  return {
    otherAnchor: joint.otherAnchor ?? lower(dimension, anchor),
    rest: joint.rest ?? (dimension.axes === 2 ? (angleOf(rest) as never) : rest),
  };
}

/** They go into the component, so that a save has the joint as it was made and not as it was bent. */
function fillIn(machine: Machine, entity: Entity, joint: Joint): void {
  Object.assign(machine.world.write(entity, machine.dimension.Joint), completed(machine, entity, joint));
}

type Layout = Pick<Joint, 'type' | 'axis' | 'anchor' | 'otherAnchor' | 'rest'>;

function framesOf(
  { dimension }: Realm,
  joint: Layout,
  other: Pick<Placing, 'stretch'>,
  body: Pick<Placing, 'stretch'>,
): [Pose, Pose] {
  const rest = joint.rest as number | Quat;
  const axis = joint.type === 'slider' ? stretched(body.stretch, lift(joint.axis)) : lift(joint.axis);
  const flat = (): Quat =>
    joint.type === 'slider' ? Quat.fromAxisAngle(Z, atan2(axis.y, axis.x)) : UNTURNED;
  const rotation = dimension.axes === 2 ? flat() : Quat.between(X, axis);
  const atRest = typeof rest === 'number' ? Quat.fromAxisAngle(Z, rest) : Quat.normalize(rest);
  return [
    {
      position: stretched(other.stretch, lift(joint.otherAnchor!)),
      rotation: Quat.multiply(atRest, rotation),
    },
    { position: stretched(body.stretch, lift(joint.anchor)), rotation },
  ];
}

function drivesOf({ type, motor }: Joint, frame: Readonly<Quat>): Drive[] {
  const { mode, speed, target, stiffness, damping, maxForce } = motor;
  if (mode === 'speed')
    return [speed, 0, 0].map((each) => ({
      target: 0,
      speed: each,
      stiffness: 0,
      damping: SPEED_GRIP,
      maxForce,
    }));
  const targets = type === 'ball' ? anglesOf(motor.rotation, frame) : [target];
  return targets.map((each) => ({ target: each, speed: 0, stiffness, damping, maxForce }));
}

/** Rapier takes a ball's angle about each axis from that part of the quaternion. */
function anglesOf(rotation: Readonly<Quat>, frame: Readonly<Quat>): number[] {
  const { x, y, z, w } = Quat.multiply(Quat.invert(frame), Quat.multiply(Quat.normalize(rotation), frame));
  return [x, y, z].map((part) => 2 * asin(clamp(w < 0 ? -part : part, -1, 1)));
}

function check(entity: Entity, joint: Joint): void {
  const { anchor, otherAnchor, axis, rest, length, stiffness, damping, motor, swing = 0 } = joint;
  const finite = (name: string, value: number | Partial<Quat> | null): void => {
    if (
      !(typeof value === 'number'
        ? isUsable(value)
        : isUsable(value?.x ?? 0, value?.y ?? 0, value?.z ?? 0, value?.w ?? 0))
    )
      refuse(entity, `has a field that is not finite: ${name}`, 'Look for a division by zero.');
  };
  const positive = (name: string, value: number): void => {
    if (!(value >= 0)) refuse(entity, `has a ${name} of ${value}`, 'Give 0 or more.');
  };
  const size = (name: string, value: number): void => {
    finite(name, value);
    positive(name, value);
  };
  // Calls and no table, since a driven ragdoll changes every joint in every tick.
  size('length', length);
  size('stiffness', stiffness);
  size('damping', damping);
  size('motor.stiffness', motor.stiffness);
  size('motor.damping', motor.damping);
  finite('anchor', anchor);
  finite('otherAnchor', otherAnchor);
  finite('axis', axis);
  finite('rest', rest);
  finite('motor.speed', motor.speed);
  finite('motor.target', motor.target);
  finite('motor.rotation', motor.rotation ?? 0);
  positive('swing', swing);
  positive('motor.maxForce', motor.maxForce);
  if (!(joint.min <= joint.max))
    refuse(entity, `goes from ${joint.min} to ${joint.max}`, 'Give a min that is at most the max.');
  const angles = joint.type === 'hinge' || joint.type === 'ball' ? [joint.min, joint.max, swing] : [];
  for (const angle of angles) {
    if (Number.isFinite(angle) && Math.abs(angle) > 2 * PI)
      refuse(entity, `has a limit of ${angle}`, 'Give radians, within half a turn.');
  }
  if (Vec3.lengthSquared(lift(axis)) === 0) refuse(entity, 'has an axis of no length', 'Give a direction.');
}

function refuse(entity: Entity, problem: string, remedy: string): never {
  return fail('joint-invalid', `The joint of entity ${describeEntity(entity)} ${problem}.`, remedy);
}
