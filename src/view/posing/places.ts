import { USES_MODELS, USES_OVERRIDE3 } from '#mode';
import type { AssetHandle } from '../../core/assets/index.ts';
import { Runs, slotOf, SlotSet, type TrackedWorld } from '../../core/ecs/index.ts';
import { Mat4, Vec3 } from '../../core/math/index.ts';
import type { Entity } from '../../core/schema/index.ts';
import type { Box3 } from '../../core/spatial/index.ts';
import type { Table } from '../render/index.ts';
import { MATRIX, toMat4 } from './affine.ts';
import { createPuppets } from './animation.ts';
import { Deformers } from './deformers.ts';
import { Locals, type PoseOverride } from './locals.ts';
import { Motion } from './motion.ts';
import type { Puppets } from './puppets.ts';
import { RigidMeshes } from './rigid.ts';
import { SlotMatrices } from './slot-matrices.ts';
import { addAll, deleteAll, keepOnly, runsOfBoth } from './slot-sets.ts';
import type { PoseSource, Posing } from './source.ts';
import { Tree } from './tree.ts';

/** Where one world's entities are drawn. It only reads that world. `update` may replace any array here. */
export class Places {
  /** The meshes whose matrix or deformation the last update may have changed. */
  readonly moved: Runs = new Runs();
  readonly #posing: Posing;
  #puppets: Puppets | undefined;
  readonly #deformers: RigidMeshes;
  readonly #slots = new SlotMatrices();
  /** Since the last update: the slots that gained or lost a transform or a parent, and all with another local pose. */
  readonly #jumped = new SlotSet();
  readonly #reposed = new SlotSet();
  #anyReposed = false;
  readonly #justJumped = new SlotSet();
  readonly #plain = new SlotSet();
  readonly #runs = new Runs();

  /** A world that doesn't tick is drawn as it is. */
  constructor(world: TrackedWorld, ticks: boolean, source: PoseSource) {
    const motion = new Motion(world, ticks);
    const locals = new Locals(world, motion, source.log);
    this.#posing = { world, source, motion, locals, tree: new Tree(locals), animatedNodes: new Map() };
    this.#deformers = USES_MODELS ? new Deformers(this.#posing) : new RigidMeshes(this.#posing);
  }

  /** How much of the last tick's motion is not yet shown, from 0 to 1. */
  get lag(): number {
    return this.#posing.motion.lag;
  }

  set lag(lag: number) {
    this.#posing.motion.lag = lag;
  }

  /** Three texels for each slot: the rows of its mesh's world matrix, with the translation relative to the origin. */
  get matrices(): Table {
    return this.#slots.table;
  }

  /** By slot: no less than the matrix's greatest stretch; negative if it mirrors, and 0 if it can't be drawn. */
  get stretch(): Float32Array {
    return this.#slots.stretch;
  }

  /** Joint matrices, of three texels each, which apply before a slot's own; and morph weights, four to a texel. */
  get deforms(): Table {
    return this.#deformers.table;
  }

  /** By slot: the first texel of its joints in `deforms`, or -1. */
  get jointsAt(): Int32Array {
    return this.#deformers.jointsAt;
  }

  /** The same, for its morph weights. */
  get weightsAt(): Int32Array {
    return this.#deformers.weightsAt;
  }

  /** Rises when either of those changes. */
  get layoutVersion(): number {
    return this.#deformers.layoutVersion;
  }

  /** Four numbers for each slot that has either: a sphere round its present pose, before the slot's matrix. */
  get deformedBounds(): Float32Array {
    return this.#deformers.bounds;
  }

  /** Catches up with the world. It must run between a change there and any other call. */
  sync(): void {
    const { motion, locals } = this.#posing;
    const anyJumped = motion.sync(this.#justJumped);
    if (anyJumped) {
      locals.findHolders();
      if (USES_MODELS) addAll(this.#jumped, this.#justJumped);
      this.#justJumped.clear();
    }
    this.#puppets ??= createPuppets(this.#posing);
    this.#puppets?.sync(anyJumped);
    this.#deformers.sync();
  }

  /** Makes the present the pose to move from. */
  keep(): void {
    this.#posing.motion.keep();
  }

  /** From any entity's coordinates to the world's, as it is drawn. One that has gone is at the origin. */
  matrixOf(entity: Entity, out: Mat4 = Mat4.create()): Mat4 {
    const { world, tree } = this.#posing;
    if (!world.isAlive(entity)) return Mat4.identity(out);
    this.#refresh();
    tree.resolve(slotOf(entity));
    return toMat4(tree.matrices, slotOf(entity) * MATRIX, out);
  }

  /** Has gained each slot for which an answer of `matrixOf` may have gone stale. It serves one caller, who clears it. */
  staleMatrices(): SlotSet {
    this.#refresh();
    return this.#posing.tree.undrained;
  }

  /** The box that `deformedBounds` goes round, as of the last update. It is empty for a mesh that isn't deformed. */
  deformedBox(slot: number, out: Box3): Box3 {
    return this.#deformers.boxOf(slot, out);
  }

  /** Adds to what was asked for the entity since `clearOverrides`. */
  override(entity: Entity, override: PoseOverride): void {
    if (!USES_OVERRIDE3) return;
    const { world, motion, locals } = this.#posing;
    const { offset, rotation, turn, scale } = override;
    if (!world.isAlive(entity) || (offset ?? rotation ?? turn ?? scale) === undefined) return;
    const slot = slotOf(entity);
    locals.overrides.set(slot, { ...locals.overrides.get(slot), ...override });
    motion.noteChanged(slot);
  }

  clearOverrides(): void {
    const { motion, locals } = this.#posing;
    if (locals.overrides.size === 0) return;
    for (const slot of locals.overrides.keys()) motion.noteChanged(slot);
    locals.overrides.clear();
  }

  /** Call it when an asset arrives, changes or goes. */
  noteAsset(handle: AssetHandle): void {
    if (handle.kind !== 'model') return;
    this.#puppets?.noteAsset(handle);
    this.#deformers.noteAsset(handle);
  }

  /** Brings the tables up to date for every mesh that has changed, or for all if the origin has. */
  update(origin: Readonly<Vec3>): void {
    const slots = this.#slots;
    const deformers = this.#deformers;
    const { holders } = deformers.meshes;
    const stale = this.#posing.tree.forgotten;
    this.#refresh();
    this.moved.clear();
    if (!Vec3.equals(origin, slots.origin)) {
      Vec3.copy(origin, slots.origin);
      addAll(stale, holders);
    } else if (!this.#anyReposed && !deformers.anyStale) {
      return;
    }
    if (USES_MODELS) addAll(stale, this.#reposed);
    slots.resize(holders.end());
    deformers.update(this.#jumped, this.#reposed, slots);
    const { bounds, length } = runsOfBoth(stale, holders, this.moved);
    for (let run = 0; run < length; run += 2) slots.table.touch(bounds[run]! * 3, bounds[run + 1]! * 3);
    if (length > 0) this.#writeMatrices(stale, holders);
    stale.clear();
    if (USES_MODELS) for (const set of [this.#jumped, this.#reposed]) set.clear();
    this.#anyReposed = false;
  }

  /** Ends the tracking of the world, and frees the tables' textures. */
  stop(): void {
    this.#posing.motion.stop();
    this.#puppets?.stop();
    this.#deformers.stop();
    this.matrices.release();
  }

  /** Brings local poses up to date, and forgets the world matrices that came from their old ones. */
  #refresh(): void {
    const { motion, locals, tree } = this.#posing;
    motion.followLag();
    this.#puppets?.refresh();
    if (!motion.anyChanged) return;
    locals.forget(motion.changed);
    tree.forget(motion.changed);
    // Only what deforms tells the two apart.
    addAll(USES_MODELS ? this.#reposed : tree.forgotten, motion.changed);
    motion.changed.clear();
    motion.anyChanged = false;
    this.#anyReposed = true;
  }

  #writeMatrices(stale: SlotSet, meshes: SlotSet): void {
    const { motion, locals } = this.#posing;
    const plain = this.#plain;
    deleteAll(stale, this.#deformers.skinned);
    plain.copy(stale);
    deleteAll(plain, motion.parents.holders);
    deleteAll(plain, locals.animated);
    for (const slot of locals.overrides.keys()) plain.delete(slot);
    keepOnly(plain, motion.transforms.holders);
    deleteAll(stale, plain);

    let { bounds, length } = runsOfBoth(plain, meshes, this.#runs);
    for (let run = 0; run < length; run += 2) {
      const end = bounds[run + 1]!;
      for (let slot = bounds[run]!; (slot = this.#slots.writePlain(motion, slot, end)) < end;)
        stale.add(slot++);
    }
    ({ bounds, length } = runsOfBoth(stale, meshes, this.#runs));
    for (let run = 0; run < length; run += 2) this.#writeInvolved(bounds[run]!, bounds[run + 1]!);
  }

  #writeInvolved(start: number, end: number): void {
    const { tree } = this.#posing;
    for (let slot = start; slot < end; slot++) {
      tree.resolve(slot);
      this.#slots.write(slot, tree.matrices, slot * MATRIX);
    }
  }
}
