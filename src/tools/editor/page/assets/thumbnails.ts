import type { AssetEntry } from '../../../../core/assets/index.ts';
import { messageOf } from '../../../../core/errors/index.ts';
import { Hasher } from '../../../../core/schema/index.ts';
import type { EditedProject, Editor } from '../api.ts';
import { assetsFor } from './exhibit.ts';
import { hasPicture, photograph } from './photograph.ts';

/** Raise it when the pictures change, so that those on disk are drawn again. */
const VERSION = 1;
const MOST_HELD = 2000;

interface Job {
  readonly project: EditedProject;
  readonly name: string;
  readonly assets: Readonly<Record<string, AssetEntry>>;
  readonly listeners: Set<(address: string | undefined) => void>;
}

/** Changes with all that goes into an asset's picture, since cooked files are named by their bytes. */
export function pictureKeyOf(assets: Job['assets']): string {
  const hasher = new Hasher();
  hasher.string(JSON.stringify([VERSION, Object.values(assets)]));
  return hasher.finish();
}

/** Makes pictures one at a time, and only of the assets that are still in sight when their turn comes. */
export class Thumbnails {
  readonly #editor: Editor;
  /** By key, the least recently used first. Undefined for one that couldn't be drawn. */
  readonly #held = new Map<string, string | undefined>();
  readonly #jobs = new Map<string, Job>();
  /** Images have a line of their own, so that they don't wait for the engine. */
  readonly #turns = { images: Promise.resolve(), drawn: Promise.resolve() };

  constructor(editor: Editor) {
    this.#editor = editor;
  }

  /** `listener` hears the picture's address, or that there is none. It returns what withdraws the request. */
  request(
    project: EditedProject,
    name: string,
    listener: (address: string | undefined) => void,
  ): (() => void) | undefined {
    const assets = assetsFor(project.manifest, [name]);
    if (!hasPicture(name, assets)) return void listener(undefined);
    const key = pictureKeyOf(assets);
    if (this.#held.has(key)) return void listener(this.#hold(key, this.#held.get(key)));
    if (!this.#jobs.has(key)) {
      const job = { project, name, assets, listeners: new Set<typeof listener>() };
      this.#jobs.set(key, job);
      void this.#make(key, job);
    }
    const { listeners } = this.#jobs.get(key)!;
    listeners.add(listener);
    return () => void listeners.delete(listener);
  }

  async #make(key: string, job: Job): Promise<void> {
    const { server, log } = this.#editor;
    const { project, name, assets, listeners } = job;
    const finish = (picture?: Blob): void => {
      const address = this.#hold(key, picture && URL.createObjectURL(picture));
      this.#jobs.delete(key);
      for (const listener of listeners) listener(address);
    };
    const kept = await server.call('assets.thumbnail', key).catch(() => undefined);
    if (kept?.bytes) return finish(new Blob([kept.bytes.slice()], { type: 'image/png' }));

    const line = assets[name]!.kind === 'image' ? 'images' : 'drawn';
    this.#turns[line] = this.#turns[line].then(async () => {
      if (listeners.size === 0) return void this.#jobs.delete(key);
      try {
        const picture = await photograph(project, name, assets);
        finish(picture);
        const bytes = new Uint8Array(await picture.arrayBuffer());
        return void server.call('assets.keepThumbnail', { key, bytes }).catch(() => {});
      } catch (error) {
        log.info(`${name} has no thumbnail. ${messageOf(error)}`);
        return finish();
      }
    });
  }

  #hold(key: string, address: string | undefined): string | undefined {
    this.#held.delete(key);
    this.#held.set(key, address);
    for (const [oldest, dropped] of this.#held) {
      if (this.#held.size <= MOST_HELD) break;
      this.#held.delete(oldest);
      if (dropped) URL.revokeObjectURL(dropped);
    }
    return address;
  }
}
