import { slotOf } from '../../core/ecs/index.ts';
import type { Vec3 } from '../../core/math/index.ts';
import { bodySlotOf, checkPlacing, designAt, type Design } from './design.ts';
import type { Piece } from './dimension.ts';
import { placingOf } from './frames.ts';
import type { Part } from './ledger.ts';
import type { Machine } from './machine.ts';
import { joinPoses, type Pose } from './placing.ts';
import { indexOf, Rapier } from './rapier/instance.ts';
import type { Placed } from './rapier/shapes.ts';
import { partsToKeep, shapeOf } from './sync-colliders.ts';
import { isNearLine, Spheres } from './spheres.ts';

/** A piece of a collider as a query must see it now. */
export interface Target {
  readonly design: Design;
  readonly piece: Piece;
  /** In the world. */
  readonly pose: Pose;
  /** Rapier's collider with the same shape, if it has one. */
  readonly handle: number | undefined;
}

/**
 * The colliders that were made, moved, changed or removed since the last step, which Rapier's broad phase doesn't know.
 * Telling it early would make a game depend on who asked what, so queries test these one by one, and change nothing.
 */
export class Pending {
  readonly #machine: Machine;
  /** By slot. A collider that has gone has none. */
  readonly #targets = new Map<number, readonly Target[]>();
  readonly #spheres = new Spheres();
  /** New shapes are made in an instance apart, where they can't reach a snapshot. */
  #annex: Rapier | undefined;
  readonly #shapes = new Map<Piece, number>();

  constructor(machine: Machine) {
    this.#machine = machine;
  }

  /** Must come before each query. */
  refresh(): void {
    const { unseen } = this.#machine.survey;
    // Not drained until all are sound, so that a bad collider fails each query alike.
    unseen.forEach((slot) => this.#examine(slot));
    unseen.drain();
  }

  clear(): void {
    this.#spheres.clear();
    if (this.#targets.size === 0) return;
    for (const piece of this.#shapes.keys()) this.#free(piece);
    this.#targets.clear();
  }

  /** The part behind one of Rapier's colliders, unless it is out of date. */
  currentPart(handle: number): Part | undefined {
    const part = this.#machine.ledger.parts[indexOf(handle)]!;
    return this.#targets.size > 0 && this.#targets.has(slotOf(part.design.entity)) ? undefined : part;
  }

  targetOf(handle: number): Target {
    const { design, piece, body, pose } = this.#machine.ledger.parts[indexOf(handle)]!;
    return { design, piece, pose: joinPoses(this.#machine.solver.poseOf(body), pose), handle };
  }

  /** The collider at a slot as it is now. */
  designAt(slot: number): Design | undefined {
    return this.#targets.has(slot)
      ? this.#targets.get(slot)![0]?.design
      : this.#machine.ledger.colliders.get(slot)?.design;
  }

  /** Those whose bounds come within `reach` of a line. */
  along(origin: Readonly<Vec3>, direction: Readonly<Vec3>, length: number, reach: number): Target[] {
    const found: Target[] = [];
    if (this.#targets.size === 0) return found;
    for (const slot of this.#spheres.along(origin, direction, length, reach)) {
      for (const target of this.#targets.get(slot) ?? []) {
        const { x, y, z } = target.pose.position;
        if (isNearLine(x, y, z, reach + target.piece.reach, origin, direction, length)) found.push(target);
      }
    }
    return found;
  }

  /** Runs a test in the instance that has the target's shape. */
  test<Result>(
    { design, piece, pose, handle }: Target,
    work: (rapier: Rapier, placed: Placed) => Result,
  ): Result {
    if (handle !== undefined) {
      const { rapier, colliders } = this.#machine.solver;
      return rapier.scope(() =>
        work(rapier, {
          pointer: rapier.hold('shape', rapier.wasm.rawcolliderset_coShape(colliders, handle)),
          pose,
        }),
      );
    }
    const annex = (this.#annex ??= new Rapier(this.#machine.build));
    annex.origin = this.#machine.ledger.origin;
    if (!this.#shapes.has(piece)) this.#shapes.set(piece, shapeOf(annex, piece, design));
    return annex.scope(() => work(annex, { pointer: this.#shapes.get(piece)!, pose }));
  }

  #examine(slot: number): void {
    const targets = this.#targetsAt(slot);
    const kept = new Set(targets?.map(({ piece }) => piece));
    for (const { piece } of this.#targets.get(slot) ?? []) if (!kept.has(piece)) this.#free(piece);
    if (targets) this.#targets.set(slot, targets);
    else this.#targets.delete(slot);
    if (targets?.length) this.#spheres.set(slot, targets);
  }

  #free(piece: Piece): void {
    const shape = this.#shapes.get(piece);
    if (this.#shapes.delete(piece)) this.#annex!.wasm.__wbg_rawshape_free(shape!, 0);
  }

  /** Undefined where Rapier has it right. */
  #targetsAt(slot: number): Target[] | undefined {
    const machine = this.#machine;
    const known = machine.ledger.colliders.get(slot);
    const design = designAt(machine, slot, known?.design ?? this.#targets.get(slot)?.[0]?.design);
    if (!design) return known && [];
    const body = machine.ledger.bodies.get(bodySlotOf(design));
    if (design === known?.design && body && !machine.hasMoved(body)) return undefined;

    const placing = placingOf(machine, design.body);
    checkPlacing(design.entity, placing);
    const frame = joinPoses(placing, design.placing);
    const kept = partsToKeep(known, design);
    return design.pieces.map((piece) => ({
      design,
      piece,
      pose: joinPoses(frame, piece.pose),
      handle: kept.get(piece.key)?.handle,
    }));
  }
}
