import { assetHandle, type AssetHandle, type Manifest } from '../../core/assets/index.ts';
import { messageOf } from '../../core/errors/index.ts';
import type { AssetGroup, Assets } from '../features/index.ts';
import { DEFAULT_FONTS } from './default-font/facts.ts';
import { Face, type FontFacts } from './face.ts';

export type Problem = [code: string, message: string];

/** Something that is fetched when it is first wanted. */
export class Lazy<Value> {
  value: Value | undefined;
  failed = false;
  readonly #library: FontLibrary;
  readonly #name: string;
  readonly #fetch: () => Promise<Value>;
  #asked = false;

  constructor(library: FontLibrary, name: string, fetch: () => Promise<Value>) {
    this.#library = library;
    this.#name = name;
    this.#fetch = fetch;
  }

  want(): Value | undefined {
    if (!this.#asked) {
      this.#asked = true;
      this.#library.follow(
        this.#fetch().then(
          (value) => (this.value = value),
          (error: unknown) => {
            this.failed = true;
            this.#library.noteFailure(this.#name, error);
          },
        ),
      );
    }
    return this.value;
  }
}

export interface Font {
  readonly facts: FontFacts;
  /** Undefined while it is on its way, and null if it can't be had. */
  open(): Face | null | undefined;
}

/** The game's fonts, the engine's, and the code that only some scripts need. It lasts as long as the host. */
export class FontLibrary {
  /** Rises when anything arrives, fails or changes. */
  version = 0;
  /** For whoever has a log. */
  readonly problems: Problem[] = [];
  readonly unicode = new Lazy(this, "Unicode's tables", () => import('./unicode.ts'));
  readonly shaper = new Lazy(this, 'The shaper', () => import('./shaper.ts'));
  /** Regular, then bold. */
  readonly defaults: readonly Font[] = DEFAULT_FONTS.map(({ facts, fetch }) => {
    const face = new Lazy(this, 'The default font', async () => {
      const file = Uint8Array.from(atob((await fetch()).default), (byte) => byte.charCodeAt(0));
      return new Face(facts, file);
    });
    return { facts, open: () => face.want() ?? (face.failed ? null : undefined) };
  });
  /** The game's, in the order of their names. */
  fonts: ReadonlyMap<AssetHandle, Font> = new Map();
  readonly #assets: Assets;
  readonly #groups = new Map<AssetHandle, AssetGroup>();
  readonly #awaited = new Set<Promise<unknown>>();
  #manifest: Manifest | undefined;

  constructor(assets: Assets, manifest: Manifest) {
    this.#assets = assets;
    this.read(manifest);
  }

  /** Resolves when all that has been asked for so far has arrived or failed. */
  get pending(): Promise<unknown> | undefined {
    return this.#awaited.size > 0 ? Promise.all(this.#awaited) : undefined;
  }

  /** Follows an edit. */
  read(manifest: Manifest): void {
    if (manifest === this.#manifest) return;
    this.#manifest = manifest;
    const fonts = new Map<AssetHandle, Font>();
    for (const name of Object.keys(manifest.assets).sort()) {
      const entry = manifest.assets[name]!;
      if (entry.kind === 'font') fonts.set(assetHandle('font', name), this.#fontOf(name, entry));
    }
    this.fonts = fonts;
    this.version++;
  }

  /**
   * Asks for what the content shows will be needed. A host that can't wait between frames asks for all that could be.
   */
  preload(everything: boolean): Promise<unknown> | undefined {
    const fonts = [...this.fonts.values()].filter(({ facts }) => facts.preload);
    for (const font of fonts) font.open();
    if (everything || !fonts.some(({ facts }) => covers(facts, 0x61) && !facts.requires))
      for (const font of this.defaults) font.open();
    const needs = (everything ? [...this.fonts.values()] : fonts).map(({ facts }) => facts.requires);
    if (everything || needs.some(Boolean)) this.unicode.want();
    if (needs.includes('shaper')) this.shaper.want();
    return this.pending;
  }

  follow(arrival: Promise<unknown>): void {
    const awaited = arrival.then(() => {
      this.#awaited.delete(awaited);
      return this.version++;
    });
    this.#awaited.add(awaited);
  }

  noteFailure(what: string, error: unknown): void {
    const message = `${what} could not be loaded, so some text is drawn without it: ${messageOf(error)}`;
    this.problems.push(['text-unavailable', message]);
  }

  #fontOf(name: string, facts: FontFacts): Font {
    const handle = assetHandle('font', name);
    const assets = this.#assets;
    let face: Face | null | undefined;
    let opened: Uint8Array | undefined;
    const open = (): Face | null | undefined => {
      let group = this.#groups.get(handle);
      if (!group) {
        this.#groups.set(handle, (group = assets.load([handle])));
        if (!group.done)
          this.follow(group.ready.catch((error) => this.noteFailure(`The font "${name}"`, error)));
      }
      const file = assets.get(handle);
      if (!file) return face ?? (group.error ? null : undefined);
      if (file === opened) return face;
      try {
        return (face = new Face(facts, (opened = file)));
      } catch (error) {
        this.noteFailure(`The font "${name}"`, error);
        return (face = null);
      }
    };
    return { facts, open };
  }
}

/** Whether a font may have a character. */
export function covers({ coverage }: FontFacts, code: number): boolean {
  for (let i = 0; i < coverage.length && coverage[i]! <= code; i += 2)
    if (code <= coverage[i + 1]!) return true;
  return false;
}
