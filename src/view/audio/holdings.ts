import {
  failUnknownBundle,
  type AssetHandle,
  type Manifest,
  type SoundEntry,
} from '../../core/assets/index.ts';
import type { SoundGroup } from './api.ts';
import { soundIn, type Clip, type Clips } from './clips.ts';

/** Handles, a bundle's name, or nothing for all that is in no bundle. */
type Wanted = string | readonly AssetHandle[] | undefined;

/** The sounds among some assets and all that they need, but for those that are streamed. */
export function soundsAmong(manifest: Manifest, wanted: Wanted): [string, SoundEntry][] {
  const { assets } = manifest;
  const names = new Set(
    typeof wanted === 'object'
      ? wanted.map(({ name }) => name)
      : Object.keys(assets).filter((name) => assets[name]!.bundle === wanted),
  );
  for (const name of names) for (const need of assets[name]?.needs ?? []) names.add(need);
  return [...names].flatMap((name) => {
    const entry = soundIn(manifest, name);
    return entry && !entry.stream ? [[name, entry]] : [];
  });
}

function bundlesOf({ assets }: Manifest): string[] {
  return [...new Set(Object.values(assets).flatMap(({ bundle }) => bundle ?? []))];
}

interface Holding {
  readonly wanted: Wanted;
  clips: Clip[];
}

/** What one view keeps decoded: the sounds in no bundle, those of the game's bundles, and what it asks for. */
export class Holdings {
  readonly #clips: Clips;
  readonly #all = new Set<Holding>();
  readonly #ofBundles = new Map<string, SoundGroup>();
  #manifest: Manifest;

  constructor(clips: Clips, manifest: Manifest) {
    this.#clips = clips;
    this.#manifest = manifest;
    this.#hold(undefined);
  }

  load(wanted: string | readonly AssetHandle[]): SoundGroup {
    const bundles = bundlesOf(this.#manifest);
    if (typeof wanted === 'string' && !bundles.includes(wanted)) failUnknownBundle(wanted, bundles);
    return this.#hold(wanted);
  }

  followBundles(bundles: readonly string[]): void {
    for (const bundle of bundles)
      if (!this.#ofBundles.has(bundle)) this.#ofBundles.set(bundle, this.#hold(bundle));
    for (const [bundle, group] of this.#ofBundles) {
      if (bundles.includes(bundle)) continue;
      group.release();
      this.#ofBundles.delete(bundle);
    }
  }

  followEdit(manifest: Manifest): void {
    this.#manifest = manifest;
    for (const holding of this.#all) this.#exchange(holding, this.#clipsOf(holding.wanted));
  }

  dispose(): void {
    for (const holding of this.#all) this.#exchange(holding, []);
    this.#all.clear();
  }

  #hold(wanted: Wanted): SoundGroup {
    const holding = { wanted, clips: this.#clipsOf(wanted) };
    this.#all.add(holding);
    return {
      ready: Promise.all(holding.clips.map(({ settled }) => settled)).then(() => undefined),
      release: () => {
        this.#all.delete(holding);
        this.#exchange(holding, []);
      },
    };
  }

  #clipsOf(wanted: Wanted): Clip[] {
    return soundsAmong(this.#manifest, wanted).map(([name, entry]) => this.#clips.hold(name, entry));
  }

  #exchange(holding: Holding, clips: Clip[]): void {
    for (const clip of holding.clips) this.#clips.release(clip, false);
    holding.clips = clips;
  }
}
