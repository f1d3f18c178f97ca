import { readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { CookedAsset } from './cook-asset.ts';
import type { FileMemo } from './file-memo.ts';
import { writeAtomically } from './files.ts';
import { STATE_FOLDER } from './project-folder.ts';
import type { Surroundings } from './surroundings.ts';

export const CACHE_FOLDER: string = `${STATE_FOLDER}/cache`;

/** An unused file stays this long, for a return to another branch. */
const KEEP_UNUSED_MS = 24 * 60 * 60 * 1000;

/** Cooked files named by their bytes, and a record of each result named by what went into it. */
export class Cache {
  /** The names of all that this cook found or made. */
  readonly used: Set<string> = new Set();
  readonly #made = new Set<string>();
  readonly #folder: string;
  readonly #memo: FileMemo;

  constructor(root: string, memo: FileMemo) {
    this.#folder = join(root, CACHE_FOLDER);
    this.#memo = memo;
  }

  /** A record that is damaged, incomplete or out of date is a miss. */
  find(key: string, surroundings: Surroundings): CookedAsset | undefined {
    try {
      const asset = JSON.parse(this.text(`${key}.record`)) as CookedAsset;
      const whole = asset.files.every((name) =>
        name.startsWith(this.#memo.digestOf(join(this.#folder, name), name)),
      );
      const fresh = asset.dependencies.every(
        ([topic, subject, answer]) => surroundings.answer(topic, subject) === answer,
      );
      if (!whole || !fresh) return undefined;
      this.#use(key, asset);
      return asset;
    } catch {
      return undefined;
    }
  }

  remember(key: string, asset: CookedAsset): void {
    writeAtomically(join(this.#folder, `${key}.record`), JSON.stringify(asset));
    for (const name of asset.files) this.#made.add(name);
    this.#use(key, asset);
  }

  /** Spares the next cook from reading the files that this one made. */
  vouchForNewFiles(): void {
    for (const name of this.#made) this.#memo.digestOf(join(this.#folder, name), name);
  }

  text(name: string): string {
    return readFileSync(join(this.#folder, name), 'utf8');
  }

  /** Deletes old files that neither this cook nor those in `spared` use. */
  prune(spared: ReadonlySet<string>): void {
    for (const name of readdirSync(this.#folder)) {
      if (this.used.has(name) || spared.has(name)) continue;
      const file = join(this.#folder, name);
      const written = statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
      if (Date.now() - written > KEEP_UNUSED_MS) rmSync(file, { force: true });
    }
  }

  #use(key: string, { files }: CookedAsset): void {
    for (const name of [`${key}.record`, ...files]) this.used.add(name);
  }
}
