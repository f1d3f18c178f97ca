import { USES_ONLINE } from '#mode';
import { Parent, slotOf, type Reading } from '../../core/ecs/index.ts';
import { Vec3 } from '../../core/math/index.ts';
import type { Entity } from '../../core/schema/index.ts';
import { clientSideOf } from '../authority/index.ts';
import { refuseBoth, refuseWithout } from '../collision/index.ts';
import { Teleported } from '../transform/index.ts';
import { checkPlacing } from './design.ts';
import { lower, lowerSpin, type Dimension } from './dimension.ts';
import { activeAt, colliderKindOf, ownerOf, placingOf, refuseBody } from './frames.ts';
import type { BodyEntry } from './ledger.ts';
import type { Machine } from './machine.ts';
import { isUsable, lift, liftSpin, sameStretch, ZERO } from './placing.ts';
import { collidersOf, placeBody, setAsleep, setMotion, steerBody, tuneBody } from './rapier/bodies.ts';
import { indexOf } from './rapier/instance.ts';

type Body = Reading<Dimension['Body']>;

/** What one step's changes to bodies leave for its colliders and joints. */
export interface Aftermath {
  /** The slots of the dynamic bodies to weigh. */
  readonly unweighed: Set<number>;
  /** Bodies to remove, once their colliders have been noted as gone. */
  readonly doomed: number[];
  /** The colliders of static bodies that have appeared or moved. Rapier wakes only what already touched them. */
  readonly intruders: number[];
  /** Whether any was made, removed or scaled. */
  reshaped: boolean;
}

/** Brings Rapier's body for a slot up to date with the entity there. */
export function syncBody(
  machine: Machine,
  slot: number,
  paceOf: (entity: Entity) => number,
  aftermath: Aftermath,
): void {
  const { world, dimension, ledger } = machine;
  const entity = activeAt(machine, slot);
  const body = entity === undefined ? undefined : world.find(entity, dimension.Body);
  const type = entity === undefined ? undefined : typeOf(machine, entity, body);
  const canSleep = body?.canSleep ?? true;
  let entry = ledger.bodies.get(slot);
  if (entry && (entry.entity !== entity || entry.type !== type || entry.canSleep !== canSleep)) {
    forget(machine, entry, aftermath);
    entry = undefined;
  }
  if (entity === undefined || !type) return;

  const pace = type === 'dynamic' ? paceOf(entity) : 1;
  const isNew = !entry;
  const isMoved = !entry || machine.hasMoved(entry);
  if (isMoved) entry = place(machine, entity, entry, { type, canSleep, pace }, aftermath);
  if (type === 'dynamic') {
    const isRepaced = entry!.pace !== pace;
    if (isRepaced) ledger.bodies.set(slot, (entry = { ...entry!, pace }));
    if (isNew || isRepaced || !machine.isSeen(entry!, dimension.Body))
      drive(machine, entry!, body!, isNew || isRepaced, isMoved && !isNew, aftermath);
  }
  machine.see(entry!);
  classify(machine, entry!);
}

function typeOf(machine: Machine, entity: Entity, body: Body | undefined): BodyEntry['type'] | undefined {
  const { Character, Body, Transform } = machine.dimension;
  const isCharacter = machine.world.has(entity, Character);
  if (!body && !isCharacter)
    return colliderKindOf(machine, entity) && ownerOf(machine, entity) === undefined ? 'static' : undefined;
  if (body && isCharacter) refuseBoth('body-invalid', entity, Body.name, Character.name);
  if (!machine.world.has(entity, Transform))
    refuseWithout(entity, (body ? Body : Character).name, Transform.name);
  const isObstacle = USES_ONLINE && clientSideOf(machine.world)?.predicts(slotOf(entity)) === false;
  if (isObstacle && body?.type === 'dynamic') return 'kinematic';
  return body?.type ?? 'kinematic';
}

function forget(
  { ledger, survey, world }: Machine,
  { entity, handle }: BodyEntry,
  aftermath: Aftermath,
): void {
  const slot = slotOf(entity);
  for (const table of [ledger.bodies, ledger.placings, ledger.awkward]) table.delete(slot);
  ledger.slots[indexOf(handle)] = -1;
  aftermath.doomed.push(handle);
  aftermath.reshaped = true;
  const below = world.isAlive(entity) ? [entity as Entity] : [];
  for (const at of below) {
    survey.colliders.add(slotOf(at));
    for (const child of world.childrenOf(at)) below.push(child);
  }
}

function place(
  machine: Machine,
  entity: Entity,
  known: BodyEntry | undefined,
  { type, canSleep, pace }: Pick<BodyEntry, 'type' | 'canSleep' | 'pace'>,
  aftermath: Aftermath,
): BodyEntry {
  const { world, ledger, solver } = machine;
  const slot = slotOf(entity);
  const placing = placingOf(machine, entity);
  if (colliderKindOf(machine, entity)) checkPlacing(entity, placing);
  else checkPlacing(entity, placing, refuseBody);
  if (world.has(entity, Parent)) ledger.placings.set(slot, placing);
  else ledger.placings.delete(slot);

  if (known && type === 'kinematic' && !world.has(entity, Teleported))
    steerBody(solver, known.handle, placing);
  else if (known) placeBody(solver, known.handle, placing);
  if (known && type === 'static')
    for (const part of collidersOf(solver, known.handle)) aftermath.intruders.push(part);
  if (known && sameStretch(known.stretch, placing.stretch)) return known;
  const { stretch } = placing;
  const entry = known
    ? { ...known, stretch }
    : { entity, handle: solver.addBody(type, placing, canSleep), type, canSleep, stretch, pace };
  ledger.bodies.set(slot, entry);
  aftermath.reshaped = true;
  return entry;
}

export function motionOf(entity: Entity, body: Body): [velocity: Vec3, spin: Vec3] {
  const [velocity, spin] = [lift(body.velocity), liftSpin(body.angularVelocity)];
  if (!isUsable(velocity.x, velocity.y, velocity.z, spin.x, spin.y, spin.z))
    refuseBody(entity, 'has a velocity that is not finite', 'Look for a division by zero.');
  return [velocity, spin];
}

/** Tells Rapier of a dynamic body's fields. One whose time is scaled is given the motion that looks so. */
function drive(
  machine: Machine,
  entry: BodyEntry,
  body: Body,
  whole: boolean,
  moved: boolean,
  aftermath: Aftermath,
): void {
  const { solver, dimension } = machine;
  const { entity, handle, pace } = entry;
  const { type: settingsAt, mass: massAt, asleep: asleepAt } = machine.bodyColumns;
  const changed = (from: number, to: number): boolean =>
    whole || !machine.isSeen(entry, dimension.Body, from, to);

  const [velocity, spin] = motionOf(entity, body);
  const isPushed = changed(0, settingsAt);
  if (isPushed) setMotion(solver, handle, Vec3.scale(velocity, pace), Vec3.scale(spin, pace));
  if (changed(massAt, massAt + 1)) aftermath.unweighed.add(slotOf(entity));
  const isTuned = changed(settingsAt, asleepAt) || changed(asleepAt + 1, Infinity);
  if (isTuned) tune(machine, entry, body);
  const isStill = Vec3.lengthSquared(velocity) + Vec3.lengthSquared(spin) === 0;
  const wantsSleep = whole ? isStill : changed(asleepAt, asleepAt + 1) && !moved;
  const sleeps = body.asleep && body.canSleep && wantsSleep;
  setAsleep(solver, handle, sleeps);
  // Sleep has stopped it, and a sleeper isn't written back.
  if (sleeps && !isStill)
    Object.assign(machine.world.write(entity, dimension.Body), {
      velocity: lower(dimension, ZERO),
      angularVelocity: lowerSpin(dimension, ZERO),
    });
}

function tune({ solver }: Machine, { entity, handle, pace }: BodyEntry, body: Body): void {
  const { mass, damping, angularDamping, gravityScale, bullet } = body;
  if (!(mass > 1e-15 && isUsable(mass)))
    refuseBody(entity, `has a mass of ${mass}`, 'Give a finite mass above 0.');
  for (const [name, value] of Object.entries({ damping, angularDamping, gravityScale })) {
    if (!isUsable(value) || (value < 0 && name !== 'gravityScale'))
      refuseBody(entity, `has a ${name} of ${value}`, 'Give a finite number, and no damping below 0.');
  }
  const lock: Partial<Body['lock']> & { rotation?: boolean } = body.lock;
  const free = (locked: boolean | undefined): boolean => !locked && pace > 0;
  tuneBody(solver, handle, {
    gravityScale: gravityScale * pace * pace,
    damping: damping * pace,
    angularDamping: angularDamping * pace,
    bullet,
    moves: [lock.x, lock.y, lock.z].map(free),
    turns: [lock.rotationX, lock.rotationY, lock.rotationZ ?? lock.rotation].map(free),
  });
}

/** Decides how the body's pose gets back to its entity. */
function classify({ world, dimension, ledger }: Machine, { entity, handle, type, pace }: BodyEntry): void {
  const slot = slotOf(entity);
  let depth = 0;
  let isCarried = false;
  for (let at = world.parentOf(entity); at !== null; at = world.parentOf(at), depth++)
    isCarried ||= world.find(at, dimension.Body)?.type === 'dynamic';
  const isPlain = type === 'dynamic' && depth === 0 && pace === 1;
  while (ledger.slots.length <= indexOf(handle)) ledger.slots.push(-1);
  ledger.slots[indexOf(handle)] = isPlain ? slot : -1;
  if (isCarried || (type === 'dynamic' && !isPlain)) ledger.awkward.set(slot, depth);
  else ledger.awkward.delete(slot);
}
