import type { AssetHandle } from '../../core/assets/index.ts';
import { describeEntity, type WorldReader } from '../../core/ecs/index.ts';
import type { CookedModel } from '../../core/formats/index.ts';
import type { Log } from '../../core/log/index.ts';

/** What posing needs from outside its world. */
export interface PoseSource {
  /** Undefined until it has arrived. */
  model(handle: AssetHandle<'model'>): CookedModel | undefined;
  /** As `tick.read`. It may throw if the asset hasn't arrived. */
  read(handle: AssetHandle): unknown;
  readonly tickRate: number;
  tick(): number;
  readonly log: Log;
}

/** Says a thing once, naming the first entity that it was true of. */
export function warn(log: Log, world: WorldReader, slot: number, code: string, message: string): void {
  log.warnOnce(`${message} [${code}]`, { code, entity: describeEntity(world.entityAt(slot)) });
}
