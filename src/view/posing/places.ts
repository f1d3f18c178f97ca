import type { AssetHandle } from '../../core/assets/index.ts';
import { Runs, slotOf, SlotSet, type WorldReader } from '../../core/ecs/index.ts';
import { Mat4, Vec3 } from '../../core/math/index.ts';
import type { Entity } from '../../core/schema/index.ts';
import { Mesh } from '../../sim/appearance/index.ts';
import { grown, Watch, type Table } from '../render/index.ts';
import { MATRIX, toMat4 } from './affine.ts';
import { Locals, type PoseOverride } from './locals.ts';
import { Motion } from './motion.ts';
import { SlotMatrices } from './slot-matrices.ts';
import { addAll, runsOfBoth } from './slot-sets.ts';
import type { PoseSource } from './source.ts';
import { SparseTable } from './sparse-table.ts';
import { Tree } from './tree.ts';

/** Where one world's entities are drawn. It only reads that world. `update` may replace any array here. */
export class Places {
  /** The meshes whose matrix or deformation the last update may have changed. */
  readonly moved: Runs = new Runs();
  readonly deforms: Table = new SparseTable('deforms');
  jointsAt: Int32Array = new Int32Array(0);
  weightsAt: Int32Array = new Int32Array(0);
  deformedBounds: Float32Array = new Float32Array(0);
  layoutVersion = 0;
  readonly #world: WorldReader;
  readonly #motion: Motion;
  readonly #locals: Locals;
  readonly #tree: Tree;
  readonly #slots = new SlotMatrices();
  readonly #meshes: Watch;
  readonly #jumped = new SlotSet();
  readonly #plain = new SlotSet();
  readonly #runs = new Runs();
  #anyStale = false;

  constructor(world: WorldReader, ticks: boolean, source: PoseSource) {
    this.#world = world;
    this.#motion = new Motion(world, ticks);
    this.#locals = new Locals(world, this.#motion, source.log);
    this.#tree = new Tree(this.#locals);
    this.#meshes = new Watch(world, Mesh);
  }

  get lag(): number {
    return this.#motion.lag;
  }

  set lag(lag: number) {
    this.#motion.lag = lag;
  }

  get matrices(): Table {
    return this.#slots.table;
  }

  get stretch(): Float32Array {
    return this.#slots.stretch;
  }

  sync(): void {
    if (this.#motion.sync(this.#jumped)) {
      this.#locals.findHolders();
      this.#jumped.clear();
    }
    this.#anyStale ||= this.#meshes.changes.anyAddedOrRemoved;
    this.#meshes.drain(this.#tree.forgotten, false);
  }

  keep(): void {
    this.#motion.keep();
  }

  matrixOf(entity: Entity, out: Mat4 = Mat4.create()): Mat4 {
    if (!this.#world.isAlive(entity)) return Mat4.identity(out);
    this.#refresh();
    this.#tree.resolve(slotOf(entity));
    return toMat4(this.#tree.matrices, slotOf(entity) * MATRIX, out);
  }

  override(entity: Entity, override: PoseOverride): void {
    if (!this.#world.isAlive(entity)) return;
    const { overrides } = this.#locals;
    const slot = slotOf(entity);
    overrides.set(slot, { ...overrides.get(slot), ...override });
    this.#motion.noteChanged(slot);
  }

  clearOverrides(): void {
    const { overrides } = this.#locals;
    for (const slot of overrides.keys()) this.#motion.noteChanged(slot);
    overrides.clear();
  }

  noteAsset(_handle: AssetHandle): void {}

  update(origin: Readonly<Vec3>): void {
    const slots = this.#slots;
    const tree = this.#tree;
    const stale = tree.forgotten;
    const { holders } = this.#meshes;
    this.#refresh();
    this.moved.clear();
    if (!Vec3.equals(origin, slots.origin)) {
      Vec3.copy(origin, slots.origin);
      addAll(stale, holders);
    } else if (!this.#anyStale) return;
    slots.resize(holders.end());
    const { length } = this.jointsAt;
    this.jointsAt = grown(this.jointsAt, holders.end()).fill(-1, length);
    this.weightsAt = grown(this.weightsAt, holders.end()).fill(-1, length);
    const { transforms, parents } = this.#motion;
    const plain = this.#plain;
    plain.copy(transforms.holders);
    parents.holders.runs(this.#runs).forEachSlot((slot) => plain.delete(slot));
    for (const slot of this.#locals.overrides.keys()) plain.delete(slot);
    const moved = runsOfBoth(stale, holders, this.moved);
    for (let run = 0; run < moved.length; run += 2)
      slots.table.touch(moved.bounds[run]! * 3, moved.bounds[run + 1]! * 3);
    moved.forEachSlot((slot) => {
      if (plain.has(slot) && slots.writePlain(this.#motion, slot, slot + 1) > slot) return;
      tree.resolve(slot);
      slots.write(slot, tree.matrices, slot * MATRIX);
    });
    stale.clear();
    this.#anyStale = false;
  }

  stop(): void {
    this.#motion.stop();
    this.#meshes.stop();
    this.matrices.release();
    this.deforms.release();
  }

  #refresh(): void {
    const motion = this.#motion;
    motion.followLag();
    if (!motion.anyChanged) return;
    this.#tree.forget(motion.changed);
    addAll(this.#tree.forgotten, motion.changed);
    motion.changed.clear();
    motion.anyChanged = false;
    this.#anyStale = true;
  }
}
