import type { Manifest } from '../../core/assets/index.ts';
import { isCellName } from '../../core/formats/index.ts';
import { changedAssets } from '../../runtime/reload/index.ts';

/** Other assets may name one of these, but what it holds can't make them faulty. */
const SELF_CONTAINED: readonly string[] = ['scene', 'map', 'tuning', 'keyframes', 'image', 'sound', 'data'];

/** The assets that are still good if they were before, so that saving one file doesn't check every scene again. */
export function unaffectedAssets(before: Manifest, after: Manifest): Set<string> {
  const changed = changedAssets(before, after);
  const reachesOthers =
    Object.entries(before.assets).some(([name, { kind }]) => after.assets[name]?.kind !== kind) ||
    changed.some(([name, { kind }]) => isCellName(name) || !SELF_CONTAINED.includes(kind));
  const unaffected = new Set(reachesOthers ? [] : Object.keys(after.assets));
  for (const [name] of changed) unaffected.delete(name);
  return unaffected;
}
