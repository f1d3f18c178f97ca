import type { AssetEntry, Manifest } from '../../core/assets/index.ts';
import type { CookedAsset } from './cook-asset.ts';

/** Whatever an asset in no bundle needs, however indirectly, leaves its own bundle and is loaded at the start. */
export function manifestOf(assets: ReadonlyMap<string, CookedAsset>): Manifest {
  const atStart = new Set([...assets.keys()].filter((name) => !assets.get(name)!.entry.bundle));
  for (const name of atStart) for (const need of assets.get(name)?.entry.needs ?? []) atStart.add(need);
  const entries = Array.from(assets, ([name, { entry }]) => {
    const { bundle: _, ...unbundled } = entry;
    return [name, atStart.has(name) ? (unbundled as AssetEntry) : entry] as const;
  });
  return { assets: Object.fromEntries(entries) };
}
