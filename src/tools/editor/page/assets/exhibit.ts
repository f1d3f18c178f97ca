// A game with no rules that shows one asset, for thumbnails and previews.

import {
  assetHandle,
  type AssetEntry,
  type AssetKind,
  type Manifest,
} from '../../../../core/assets/index.ts';
import { RESERVED_KEYS, type AuthoredEntity } from '../../../../core/formats/index.ts';
import type { Bag } from '../../../../core/schema/index.ts';
import { mount, type MountedGame, type MountOptions } from '../../../../hosts/browser/index.ts';
import { spawnPrefab } from '../../../../sim/scene/index.ts';
import { rules } from '../../../../sim/simulation/index.ts';
import { Transform2 } from '../../../../sim/transform/index.ts';
import type { View } from '../../../../view/screens/index.ts';
import type { EditedProject } from '../api.ts';

const DRAWN_KINDS: readonly AssetKind[] = ['image', 'model', 'material', 'prefab', 'environment', 'shader'];
const FLAT = ['Transform2', 'Sprite', 'SpriteShader', 'Shape', 'DrawGroup', 'Mask'];
const SOLID = ['Transform3', 'Mesh', 'MeshGroup', 'Geometry', 'Material', 'Model', 'MorphWeights'];
/** What a prefab keeps of itself. Its cameras would take over the picture, and the game's own components aren't here. */
const KEPT_KEYS: ReadonlySet<string> = new Set([...RESERVED_KEYS, ...FLAT, ...SOLID]);

export interface ExhibitOptions extends Pick<MountOptions, 'manual' | 'translucent' | 'onError'> {
  /** A flat prefab to put at the origin, which a view can't spawn for itself. */
  readonly prefab?: string | undefined;
}

/** These assets and all that is drawn with them, in no bundle. */
export function assetsFor({ assets }: Manifest, names: readonly string[]): Record<string, AssetEntry> {
  const found: Record<string, AssetEntry> = Object.create(null);
  const wanted = new Set(names.filter((name) => Object.hasOwn(assets, name)));
  for (const name of wanted) {
    const entry = assets[name]!;
    const kinds = entry.kind === 'map' ? ['image'] : DRAWN_KINDS;
    const needs = (entry.needs ?? []).filter((need) => kinds.includes(assets[need]?.kind as AssetKind));
    found[name] = { ...entry, needs, bundle: undefined };
    for (const need of needs) wanted.add(need);
  }
  return found;
}

export async function mountExhibit(
  element: Element,
  project: EditedProject,
  assets: Readonly<Record<string, AssetEntry>>,
  view: View,
  { prefab, ...options }: ExhibitOptions,
): Promise<MountedGame> {
  const { files } = project;
  const data: Record<string, string> = {};
  for (const { kind, data: file } of Object.values(assets)) {
    if (!file) continue;
    const text = project.data?.[file] ?? (await (await fetch(files[file]!)).text());
    data[file] = kind === 'prefab' ? looksOf(text) : text;
  }
  const identity = { id: 'editor-preview', name: 'Preview', tickRate: 60, fingerprint: '' };
  const spawning = rules({
    start: (tick) => void (prefab && tick.spawn(assetHandle('prefab', prefab), Transform2({ x: 0, y: 0 }))),
  });
  const exhibit = { ...identity, rules: spawning, spawnPrefab, manifest: { assets }, data, files };
  const backend = (new URLSearchParams(location.search).get('backend') ??
    undefined) as MountOptions['backend'];
  return mount(element, { ...exhibit, view: async () => view }, { backend, ...options });
}

function looksOf(prefab: string): string {
  const kept = (changes: Bag): Bag =>
    Object.fromEntries(Object.entries(changes).filter(([key]) => KEPT_KEYS.has(key)));
  const entities = (JSON.parse(prefab) as { entities: AuthoredEntity[] }).entities.map((entity) => {
    const overrides = Object.entries(entity.overrides ?? {}).map(([id, changes]) => [id, kept(changes)]);
    return kept({ ...entity, ...(entity.overrides && { overrides: Object.fromEntries(overrides) }) });
  });
  return JSON.stringify({ entities });
}
