import type { AssetHandle } from '../../../core/assets/index.ts';
import type { KindFinder } from '../../../core/ecs/index.ts';
import { TickwrightError } from '../../../core/errors/index.ts';
import type { AssetCheck, KeyframesData, Mistake } from '../../../core/formats/index.ts';
import { trackOf } from '../../../sim/animation/index.ts';

/** The tracks that the rules couldn't play. */
export function keyframeMistakes(
  { tracks }: KeyframesData,
  findKind: KindFinder,
  checkAsset: AssetCheck,
): Mistake[] {
  return tracks.flatMap((data, index): Mistake[] => {
    const path = ['tracks', index];
    try {
      const channels = data.keys.length > 0 ? trackOf(data, findKind).channels : [];
      const named = channels.flatMap(({ schema, keys }) => (schema.kind === 'asset' ? keys : []));
      return named.flatMap(({ value }) => {
        const complaint = value ? checkAsset(value as AssetHandle) : undefined;
        return complaint ? { ...complaint, path } : [];
      });
    } catch (thrown) {
      if (!(thrown instanceof TickwrightError)) throw thrown;
      return [{ path, code: thrown.code, problem: thrown.problem, remedy: thrown.remedy }];
    }
  });
}
