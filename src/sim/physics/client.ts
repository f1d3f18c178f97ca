// What a step adds on a client, where only predicted bodies move and the rest are obstacles.

import { having, slotOf } from '../../core/ecs/index.ts';
import { Vec3 } from '../../core/math/index.ts';
import type { Entity } from '../../core/schema/index.ts';
import { Predicted, type ClientSide } from '../authority/index.ts';
import { mayMeet } from './design.ts';
import { placingOf } from './frames.ts';
import type { BodyEntry } from './ledger.ts';
import type { Machine } from './machine.ts';
import type { Target } from './pending.ts';
import { lift, type Pose } from './placing.ts';
import { probe, targetsNear } from './queries.ts';
import { placeBody, steerBody } from './rapier/bodies.ts';
import { contactOf, hasVolume } from './rapier/shapes.ts';

/** In metres. It is more than a character's skin. */
const NEAR = 0.03;

/** The kinematic bodies that a rollback has moved, and where to. Must come before the step moves any. */
export function findResumed(machine: Machine): [BodyEntry, Pose][] {
  return [...machine.ledger.bodies.values()]
    .filter(
      (entry) => entry.type === 'kinematic' && machine.world.isAlive(entry.entity) && machine.hasMoved(entry),
    )
    .map((entry) => [entry, placingOf(machine, entry.entity)]);
}

/** Rapier would take the way back for one step's motion, and fling whatever they touch. */
export function resume(machine: Machine, resumed: readonly [BodyEntry, Pose][]): void {
  for (const [{ handle, entity }, pose] of resumed) {
    placeBody(machine.solver, handle, pose);
    steerBody(machine.solver, handle, placingOf(machine, entity));
  }
}

/** Must come before the pushes are applied. */
export function notePushed({ world, dimension }: Machine, client: ClientSide): void {
  for (const body of world.all([dimension.Pushed])) client.touch(null, body);
}

/** Tells of the dynamic bodies that predicted ones touch, or will within a step. Rapier's contacts leave out quiet colliders. */
export function noteTouches(machine: Machine, client: ClientSide, metre: number, dt: number): void {
  const { world, dimension, ledger, pending } = machine;
  const isDynamic = (body: Entity): boolean => world.find(body, dimension.Body)?.type === 'dynamic';
  if (world.count([having(dimension.Body)]) === 0) return;
  machine.follow();
  pending.refresh();
  for (const entity of world.all([Predicted])) {
    for (const { design, piece, handle } of ledger.colliders.get(slotOf(entity))?.parts ?? []) {
      if (design.surface.trigger || !hasVolume(piece.shape)) continue;
      const mover = world.find(design.body, dimension.Body) ?? world.find(design.body, dimension.Character);
      if (!mover) continue;
      const margin = NEAR * metre + Vec3.length(lift(mover.velocity)) * dt;
      const { position, rotation } = pending.targetOf(handle).pose;
      const isMet = (target: Target): boolean =>
        pending.test(
          target,
          (rapier, placed) => !!contactOf(rapier, placed, probe(rapier, piece, position, rotation), margin),
        );
      const near = targetsNear(
        machine,
        position,
        piece.reach + margin,
        (other) =>
          other.body !== design.body &&
          !other.surface.trigger &&
          isDynamic(other.body) &&
          mayMeet(design, other),
      );
      for (const target of near) if (isMet(target)) client.touch(design.body, target.design.body);
    }
  }
}
