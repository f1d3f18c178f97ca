import type { AssetHandle } from '../../core/assets/index.ts';
import { SlotSet } from '../../core/ecs/index.ts';
import { Box3 } from '../../core/spatial/index.ts';
import { Mesh } from '../../sim/appearance/index.ts';
import { grown, Table, Watch } from '../render/index.ts';
import type { SlotMatrices } from './slot-matrices.ts';
import type { Posing } from './source.ts';

/** A world's meshes, none of which is deformed. That is all there is to it in a game with no model. */
export class RigidMeshes {
  /** Of joints and weights. */
  readonly table: Table;
  jointsAt: Int32Array = new Int32Array(0);
  weightsAt: Int32Array = new Int32Array(0);
  bounds: Float32Array = new Float32Array(0);
  layoutVersion = 0;
  /** The meshes whose matrices this writes, since their joints place them. */
  readonly skinned: SlotSet = new SlotSet();
  readonly meshes: Watch;
  /** Whether there is work for `update`, other than from poses. */
  anyStale = false;
  protected readonly posing: Posing;

  constructor(posing: Posing, table: Table = new Table('deforms')) {
    this.posing = posing;
    this.table = table;
    this.meshes = new Watch(posing.world, Mesh);
  }

  /** Slots that gain or lose a mesh go into the tree's `forgotten`. */
  sync(): void {
    this.anyStale ||= this.meshes.changes.any;
    this.meshes.drain(this.posing.tree.forgotten, false);
  }

  noteAsset(_handle: AssetHandle): void {}

  update(_jumped: SlotSet, _reposed: SlotSet, { stretch }: SlotMatrices): void {
    const { length } = this.jointsAt;
    this.jointsAt = grown(this.jointsAt, stretch.length).fill(-1, length);
    this.weightsAt = grown(this.weightsAt, stretch.length).fill(-1, length);
    this.anyStale = false;
  }

  boxOf(_slot: number, out: Box3): Box3 {
    return Box3.clear(out);
  }

  stop(): void {
    this.meshes.stop();
    this.table.release();
  }
}
