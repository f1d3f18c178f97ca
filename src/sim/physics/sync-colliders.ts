import { Vec3 } from '../../core/math/index.ts';
import { refuseShape } from '../collision/index.ts';
import { bodySlotOf, designAt, mayMeet, type Design } from './design.ts';
import type { Piece } from './dimension.ts';
import type { ColliderEntry, Part } from './ledger.ts';
import type { Machine } from './machine.ts';
import { joinPoses, posed, samePose } from './placing.ts';
import { collidersOf, setAsleep, weighBody } from './rapier/bodies.ts';
import { indexOf, type Rapier } from './rapier/instance.ts';
import { allNear } from './rapier/search.ts';
import { makeShape } from './rapier/shapes.ts';
import type { Aftermath } from './sync-bodies.ts';
import { coreOf, isSolid } from './tunnels.ts';

/** Brings Rapier's colliders for a slot up to date. `departed` takes those that the caller must remove, by handle. */
export function syncCollider(
  machine: Machine,
  slot: number,
  departed: Map<number, Part>,
  aftermath: Aftermath,
): void {
  const { ledger, solver } = machine;
  const known = ledger.colliders.get(slot);
  const design = designAt(machine, slot, known?.design);
  const body = design && ledger.bodies.get(bodySlotOf(design))!.handle;
  if (design === known?.design && body === known?.body) return;

  const kept = design && body === known?.body ? partsToKeep(known, design) : new Map<string, Part>();
  for (const part of known?.parts ?? []) {
    if (kept.get(part.piece.key) === part) continue;
    departed.set(part.handle, part);
    ledger.parts[indexOf(part.handle)] = undefined;
  }
  for (const changed of [known?.design, design]) if (changed) aftermath.unweighed.add(bodySlotOf(changed));
  if (design?.source === undefined) ledger.sourced.delete(slot);
  else ledger.sourced.add(slot);
  if (!design) return void ledger.colliders.delete(slot);

  const isStatic = ledger.bodies.get(bodySlotOf(design))!.type === 'static';
  const parts = design.pieces.map((piece): Part => {
    const pose = joinPoses(design.placing, piece.pose);
    const earlier = kept.get(piece.key);
    const isMoved = earlier && !samePose(earlier.pose, pose);
    if (isMoved) solver.moveCollider(earlier.handle, pose);
    const handle = earlier?.handle ?? addPart(machine, body!, design, piece, pose);
    if (isStatic && (isMoved || !earlier)) aftermath.intruders.push(handle);
    while (ledger.parts.length < indexOf(handle)) ledger.parts.push(undefined);
    return (ledger.parts[indexOf(handle)] = { handle, design, piece, body: body!, pose });
  });
  ledger.colliders.set(slot, { design, body: body!, parts });
}

/** The parts whose shapes and surfaces a new design leaves as they are, by their pieces' keys. */
export function partsToKeep(known: ColliderEntry | undefined, design: Design): Map<string, Part> {
  if (known?.design.fields !== design.fields) return new Map();
  const keys = new Set(design.pieces.map(({ key }) => key));
  return new Map(
    known.parts.filter(({ piece }) => keys.has(piece.key)).map((part) => [part.piece.key, part]),
  );
}

/** The caller frees it. */
export function shapeOf(rapier: Rapier, { shape }: Piece, design?: Design): number {
  const pointer = makeShape(rapier, shape);
  return pointer || refuseShape(design?.entity, 'is too thin to have an inside', 'Spread its points out.');
}

function addPart(
  { solver }: Machine,
  body: number,
  design: Design,
  piece: Piece,
  pose: Part['pose'],
): number {
  const { rapier } = solver;
  const { surface } = design;
  const oneWay = piece.oneWay && { filtered: true, quiet: false };
  const own = piece.filling ? { groups: 0, meets: 0 } : oneWay;
  return rapier.scope(() =>
    solver.addCollider(body, rapier.hold('shape', shapeOf(rapier, piece, design)), pose, {
      ...surface,
      ...own,
    }),
  );
}

export function wakeNear({ ledger, solver }: Machine, collider: number): void {
  const part = ledger.parts[indexOf(collider)];
  if (part?.handle !== collider || part.design.surface.trigger || part.piece.filling) return;
  const center = posed(solver.poseOf(part.body), part.pose.position);
  const isKnown = (other: number): boolean => ledger.parts[indexOf(other)]?.handle === other;
  for (const other of solver.rapier.scope(() => allNear(solver, center, part.piece.reach, isKnown))) {
    const { design, body } = ledger.parts[indexOf(other)]!;
    const isDynamic = ledger.bodies.get(bodySlotOf(design))!.type === 'dynamic';
    if (isDynamic && solver.isAsleep(body) && mayMeet(design, part.design)) setAsleep(solver, body, false);
  }
}

export function weigh({ world, dimension, ledger, solver }: Machine, slot: number, metre: number): void {
  const entry = ledger.bodies.get(slot);
  if (entry?.type !== 'dynamic') return;
  const parts = collidersOf(solver, entry.handle).map((handle) => ledger.parts[indexOf(handle)]!);
  const solid = parts.filter(isSolid);
  while (ledger.strides.length <= indexOf(entry.handle)) ledger.strides.push(Infinity);
  ledger.strides[indexOf(entry.handle)] = solid.reduce(
    (least, { piece }) => Math.min(least, coreOf(piece) / 2),
    Infinity,
  );
  const radius = parts.reduce(
    (most, { pose, piece }) => Math.max(most, Vec3.length(pose.position) + piece.reach),
    0,
  );
  const { mass } = world.get(entry.entity, dimension.Body);
  weighBody(
    solver,
    entry.handle,
    mass,
    solid.map(({ handle }) => handle),
    radius || metre / 2,
  );
}
