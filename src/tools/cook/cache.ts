import { existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { digest, writeAtomically } from './files.ts';
import type { AssetEntry } from './importer.ts';
import { STATE_FOLDER } from './project-folder.ts';

export const CACHE_FOLDER: string = `${STATE_FOLDER}/cache`;

/** An unused file stays this long, for a cook running beside this one or a return to another branch. */
const KEEP_UNUSED_MS = 24 * 60 * 60 * 1000;

export interface CookedAsset {
  readonly entry: AssetEntry;
  /** The names of its files in the cache. */
  readonly files: readonly string[];
  /** The digest of each other file that went into it, by path from the project. */
  readonly dependencies: Readonly<Record<string, string>>;
}

/** Cooked files named by their bytes, and a record of each result named by what went into it. */
export class Cache {
  readonly #root: string;
  readonly #folder: string;
  readonly #used = new Set<string>();

  constructor(root: string) {
    this.#root = root;
    this.#folder = join(root, CACHE_FOLDER);
  }

  /** A record that is damaged, incomplete or out of date is a miss. */
  find(key: string): CookedAsset | undefined {
    try {
      const asset = JSON.parse(readFileSync(join(this.#folder, `${key}.record`), 'utf8')) as CookedAsset;
      const whole = asset.files.every((name) => name.startsWith(this.digestOf(`${CACHE_FOLDER}/${name}`)));
      const fresh = Object.entries(asset.dependencies).every(([path, was]) => this.digestOf(path) === was);
      if (!whole || !fresh) return undefined;
      for (const name of [`${key}.record`, ...asset.files]) this.#used.add(name);
      return asset;
    } catch {
      return undefined;
    }
  }

  remember(key: string, asset: CookedAsset): void {
    this.#write(`${key}.record`, JSON.stringify(asset));
  }

  /** Returns the file's name. */
  store(extension: string, data: string | Uint8Array): string {
    return this.#write(digest(data) + extension, data);
  }

  /** Of a file, by its path from the project. */
  digestOf(path: string): string {
    const file = resolve(this.#root, path);
    return existsSync(file) ? digest(readFileSync(file)) : 'missing';
  }

  /** Deletes old files that this cook neither found nor made. */
  prune(): void {
    for (const name of readdirSync(this.#folder)) {
      if (this.#used.has(name)) continue;
      const file = join(this.#folder, name);
      const written = statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
      if (Date.now() - written > KEEP_UNUSED_MS) rmSync(file, { force: true });
    }
  }

  #write(name: string, data: string | Uint8Array): string {
    writeAtomically(join(this.#folder, name), data);
    this.#used.add(name);
    return name;
  }
}
