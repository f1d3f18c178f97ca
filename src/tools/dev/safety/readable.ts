import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { destinationOf, ENGINE_ROOT, isInside, isPrivate } from '../../cook/index.ts';

/** The files that a project's server may give out: its own, the engine's code, and installed packages. */
export class Readable {
  readonly #root: string;
  #folders: Set<string> | undefined;

  constructor(root: string) {
    this.#root = root;
  }

  has(file: string): boolean {
    const real = destinationOf(file);
    if (real === undefined || isPrivate(real)) return false;
    if (isInside(this.#root, real)) return true;
    const isListed = (): boolean => [...(this.#folders ?? [])].some((folder) => isInside(folder, real));
    if (isListed()) return true;
    // A package may have been installed since.
    this.#folders = new Set(['src', 'dist'].map((folder) => join(ENGINE_ROOT, folder)));
    for (const folder of [this.#root, ENGINE_ROOT]) this.#addPackagesOf(folder);
    return isListed();
  }

  /** Each node_modules that the folder's imports search, and the packages that are linked into them. */
  #addPackagesOf(folder: string): void {
    const modules = destinationOf(join(folder, 'node_modules'));
    if (modules?.endsWith('node_modules') && existsSync(modules) && !this.#folders!.has(modules)) {
      this.#folders!.add(modules);
      for (const linked of linksIn(modules).map((link) => destinationOf(link))) {
        if (!linked || linked === ENGINE_ROOT || !existsSync(join(linked, 'package.json'))) continue;
        this.#folders!.add(linked);
        this.#addPackagesOf(linked);
      }
    }
    if (dirname(folder) !== folder) this.#addPackagesOf(dirname(folder));
  }
}

function linksIn(modules: string): string[] {
  return readdirSync(modules, { withFileTypes: true }).flatMap((entry) => {
    const path = join(modules, entry.name);
    if (entry.isSymbolicLink()) return path;
    return entry.isDirectory() && entry.name.startsWith('@') ? linksIn(path) : [];
  });
}
