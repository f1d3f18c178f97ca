import type { AssetEntry, Manifest } from '../../core/assets/index.ts';
import { compareValues } from '../../core/schema/index.ts';

/** The assets that are new or different, by name. A cooked file's name changes with its bytes. */
export function changedAssets(before: Manifest, after: Manifest): [string, AssetEntry][] {
  return Object.entries(after.assets).filter(([name, entry]) => compareValues(before.assets[name], entry));
}
