import { DEVELOPMENT, USES_ONLINE } from '#mode';
import { having, slotOf } from '../../core/ecs/index.ts';
import { fail } from '../../core/errors/index.ts';
import { Quat, Vec3 } from '../../core/math/index.ts';
import type { Entity } from '../../core/schema/index.ts';
import { clientSideOf } from '../authority/index.ts';
import { BODY_TYPES, refuseGravity } from '../collision/index.ts';
import type { Tick } from '../schedule/index.ts';
import { hasTimeScales, dtOf } from '../timers/index.ts';
import { walkCharacters } from './characters.ts';
import { findResumed, notePushed, noteTouches, resume } from './client.ts';
import { Touches } from './contacts.ts';
import { designAt } from './design.ts';
import { keepDriftersAwake } from './drifting.ts';
import { placingOf, setPose } from './frames.ts';
import type { Machine } from './machine.ts';
import { isUsable, lift } from './placing.ts';
import { applyPushes, dropForce } from './pushes.ts';
import { endForces, setAsleep } from './rapier/bodies.ts';
import { moveOrigin, regroup } from './regroup.ts';
import type { Engine } from './regions.ts';
import { motionOf, syncBody, type Aftermath } from './sync-bodies.ts';
import { syncCollider, wakeNear, weigh } from './sync-colliders.ts';
import { keepMotorsAwake, syncJoint } from './sync-joints.ts';
import { undoTunnelling } from './tunnels.ts';
import { writeBack } from './write-back.ts';

const KINEMATIC = /* @__PURE__ */ BODY_TYPES.indexOf('kinematic');

interface Settings {
  readonly gravity: Vec3;
  readonly metre: number;
  readonly substeps: number;
}

/** One tick of physics: what the rules changed goes to Rapier, it steps, and what it changed comes back. */
export function step(engine: Engine, tick: Tick): void {
  const regions = engine.regionsOf(tick);
  const first = regions.machines[0]!;
  const { world, dimension } = regions;
  const dt = longestStep(first, tick);
  if (dt === 0) return world.all([dimension.Pushed]).forEach((entity) => dropForce(dimension, world, entity));
  if (DEVELOPMENT) regions.machines.forEach(noticeReloadedAssets);
  const settings = settingsOf(first);
  const client = USES_ONLINE ? clientSideOf(tick) : undefined;
  regions.begin();
  const origins = regroup(regions, settings.metre);
  const { machines } = regions;
  const resumed = USES_ONLINE && client?.resumed ? machines.map(findResumed) : undefined;
  moveKinematicBodies(machines[0]!, tick);
  for (const machine of machines) walkCharacters(machine, tick, settings.gravity, settings.metre);
  if (USES_ONLINE && client) notePushed(machines[0]!, client);

  for (const [nth, machine] of machines.entries()) {
    machine.follow();
    machine.pending.clear();
    // Not before the characters have walked, since the broad phase lags a step behind it.
    if (origins?.has(machine)) moveOrigin(machine, origins.get(machine)!);
    stepRegion(machine, tick, dt, settings, resumed?.[nth]);
  }
  regions.end();
  if (USES_ONLINE && client) for (const machine of machines) noteTouches(machine, client, settings.metre, dt);
}

function stepRegion(
  machine: Machine,
  tick: Tick,
  dt: number,
  { gravity, metre, substeps }: Settings,
  resumed: ReturnType<typeof findResumed> | undefined,
): void {
  const { world, dimension, ledger, survey } = machine;
  if (USES_ONLINE && resumed) resume(machine, resumed);
  const { solver } = machine;
  const touches = new Touches(machine, metre, dt);
  const paceOf = (entity: Entity): number => dtOf(tick, entity) / dt;
  if (hasTimeScales(tick) || ledger.awkward.size > 0) {
    for (const [slot, { entity, type, pace }] of ledger.bodies)
      if (type === 'dynamic' && pace !== paceOf(entity)) survey.bodies.add(slot);
  }
  const aftermath: Aftermath = { unweighed: new Set(), doomed: [], intruders: [], reshaped: false };
  survey.bodies.drain((slot) => syncBody(machine, slot, paceOf, aftermath));
  survey.colliders.drain((slot) => syncCollider(machine, slot, touches.departed, aftermath));
  // Only now, since Rapier's broad phase keeps a collider's pairs for ever if a new one takes its place in the same step.
  for (const collider of touches.departed.keys()) solver.removeCollider(collider);
  survey.unseen.drain();
  for (const body of aftermath.doomed) solver.removeBody(body);
  for (const collider of aftermath.intruders) wakeNear(machine, collider);
  for (const slot of aftermath.unweighed) weigh(machine, slot, metre);
  if (aftermath.reshaped)
    world.runs([having(dimension.Joint)]).forEachSlot((slot) => survey.joints.add(slot));
  survey.joints.drain((slot) => syncJoint(machine, slot));
  keepMotorsAwake(machine);
  wakeIfGravityChanged(machine, gravity);

  const pushed = applyPushes(machine);
  keepDriftersAwake(machine, gravity, metre, dt);
  solver.step({ dt, gravity, metre, substeps, mayMeet: touches.mayMeet }, touches.note);
  for (const body of pushed) endForces(solver, body);
  touches.report();
  undoTunnelling(machine, dt);
  writeBack(machine);
  machine.end();
}

/** Rapier takes one step for all, so it is that of whatever has the fastest time. */
function longestStep({ world, dimension }: Machine, tick: Tick): number {
  let longest = dtOf(tick);
  if (!hasTimeScales(tick)) return longest;
  for (const kind of [dimension.Body, dimension.Character])
    world
      .runs([having(kind)])
      .forEachSlot((slot) => (longest = Math.max(longest, dtOf(tick, world.entityAt(slot)))));
  return longest;
}

/** A reload of content changes a map or a model under a world that goes on. */
function noticeReloadedAssets({ world, dimension, ledger, survey }: Machine): void {
  for (const slot of ledger.sourced) {
    const { entity, source } = ledger.colliders.get(slot)!.design;
    if (!survey.colliders.has(slot) && dimension.sourceOf(world, entity) !== source) survey.mark(slot);
  }
}

function settingsOf(machine: Machine): Settings {
  const { world, dimension } = machine;
  const { Gravity, Settings } = dimension;
  const gravity = lift(world.get(Gravity));
  const { metre, substeps } = world.get(Settings);
  if (!isUsable(gravity.x, gravity.y, gravity.z)) refuseGravity(Gravity.name);
  if (!(metre >= 0 && isUsable(metre) && substeps >= 1 && substeps <= 64)) {
    const problem = `${Settings.name} has a metre of ${metre} and ${substeps} substeps.`;
    fail('physics-invalid', problem, 'Give a finite metre, 0 or more, and from 1 to 64 substeps.');
  }
  return { gravity, metre: metre || chooseMetre(machine, Vec3.length(gravity)), substeps };
}

/** Takes the median body for a metre across, if it is too large to have been measured in them. */
function chooseMetre(machine: Machine, gravity: number): number {
  const { world, dimension } = machine;
  const bodies = world.all([having(dimension.Body)]);
  const moving = bodies.filter((body) => world.get(body, dimension.Body).type === 'dynamic');
  const reaches = [...moving, ...world.all([having(dimension.Character)])]
    .flatMap((body) => [body, ...world.childrenOf(body)])
    .flatMap((entity) => {
      const design = designAt(machine, slotOf(entity), undefined);
      return design && !design.surface.trigger ? design.pieces.slice(0, 1).map(({ reach }) => reach) : [];
    });
  if (reaches.length === 0) return 1;
  const median = reaches.sort((a, b) => a - b)[reaches.length >> 1]!;
  const isInPixels = median > largestInMetres(gravity);
  return (world.write(dimension.Settings).metre = isInPixels ? Math.round(2 * median) : 1);
}

/** How far a body may reach from its middle. Gravity tells a lorry from a sprite, and a crate from a pellet. */
function largestInMetres(gravity: number): number {
  if (gravity > 150) return 0.5;
  return gravity > 0 && gravity <= 30 ? 7 : 3;
}

/** Their transforms are moved here, and Rapier follows those as it does any that the rules move. */
function moveKinematicBodies(machine: Machine, tick: Tick): void {
  const { world, dimension } = machine;
  const { Body, Transform } = dimension;
  const types = machine.columnsOf(Body)[machine.bodyColumns.type]!;
  const { bounds, length } = world.runs([having(Body), having(Transform)]);
  for (let run = 0; run < length; run += 2) {
    for (let slot = bounds[run]!; slot < bounds[run + 1]!; slot++)
      if (types[slot] === KINEMATIC) moveKinematic(machine, world.entityAt(slot), tick);
  }
}

function moveKinematic(machine: Machine, entity: Entity, tick: Tick): void {
  if (USES_ONLINE && clientSideOf(tick)?.predicts(slotOf(entity)) === false) return;
  const [velocity, spin] = motionOf(entity, machine.world.get(entity, machine.dimension.Body));
  const dt = dtOf(tick, entity);
  const turn = Vec3.length(spin) * dt;
  if (turn === 0 && Vec3.lengthSquared(velocity) * dt === 0) return;
  const { position, rotation } = placingOf(machine, entity);
  const pose = {
    position: Vec3.addScaled(position, velocity, dt),
    rotation: Quat.normalize(Quat.multiply(Quat.fromAxisAngle(spin, turn), rotation)),
  };
  setPose(machine, entity, pose, turn > 0);
}

function wakeIfGravityChanged({ ledger, solver }: Machine, gravity: Vec3): void {
  if (ledger.gravity && !Vec3.equals(ledger.gravity, gravity)) {
    for (const { type, handle } of ledger.bodies.values())
      if (type === 'dynamic') setAsleep(solver, handle, false);
  }
  ledger.gravity = gravity;
}
