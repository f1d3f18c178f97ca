import { readdirSync, realpathSync, statSync } from 'node:fs';
import { join, posix, resolve } from 'node:path';
import type { AssetKind } from '../../core/assets/index.ts';
import { fail, suggest } from '../../core/errors/index.ts';
import type { FileMemo } from './file-memo.ts';
import { byName, digest, folded, isInside, isJunk, relativePath } from './files.ts';

/** The assets that an importer can refer to. */
export interface Catalog {
  assetAt(path: string): string | undefined;
  sourceOf(name: string): string | undefined;
  kindOf(name: string): AssetKind | undefined;
  assetsOf(kind: AssetKind): readonly string[];
}

export type Listing = readonly (readonly [path: string, name: string, kind: AssetKind])[];

export function catalogOf(listing: Listing): Catalog {
  const names = new Map(listing.map(([path, name]) => [path, name]));
  const paths = new Map(listing.map(([path, name]) => [name, path]));
  const kinds = new Map(listing.map(([, name, kind]) => [name, kind]));
  const byKind = new Map<AssetKind, string[]>();
  return {
    assetAt: (path) => names.get(path),
    sourceOf: (name) => paths.get(name),
    kindOf: (name) => kinds.get(name),
    assetsOf(kind) {
      if (!byKind.has(kind))
        byKind.set(kind, listing.flatMap(([, name, its]) => (its === kind ? name : [])).sort());
      return byKind.get(kind)!;
    },
  };
}

/** Something that an importer can learn from outside its source. */
export type Topic = 'bytes' | 'spelling' | 'list' | 'assetAt' | 'sourceOf' | 'kindOf' | 'assetsOf';

/** All that lies around a source, during one cook. A result holds as long as the answers that it got do. */
export class Surroundings {
  readonly root: string;
  readonly catalog: Catalog;
  readonly #boundary: string;
  readonly #memo: FileMemo;
  readonly #folders = new Map<string, ReadonlyMap<string, string>>();
  readonly #answers = new Map<string, string>();

  /** References may reach anything inside the folder `boundary`. */
  constructor(root: string, catalog: Catalog, memo: FileMemo, boundary: string = root) {
    this.root = root;
    this.catalog = catalog;
    this.#memo = memo;
    this.#boundary = boundary;
  }

  /** A short text that changes when the answer does. */
  answer(topic: Topic, subject: string): string {
    const key = `${topic} ${subject}`;
    if (!this.#answers.has(key)) this.#answers.set(key, this.#work(topic, subject));
    return this.#answers.get(key)!;
  }

  /** The path that a reference names, which may lead nowhere. */
  join(reference: string, from: string): string {
    const written = reference.replaceAll('\\', '/');
    const file = resolve(this.root, posix.dirname(from), written);
    if (/^(?:\/|[a-z]+:)/i.test(written) || written.includes('\0') || !isInside(this.#boundary, file))
      refuseOutside(`${from} refers to ${JSON.stringify(reference)}, which`);
    return relativePath(this.root, file);
  }

  /** The path from `join` as the disk spells it. Case must match even where the system doesn't mind. */
  locate(path: string, from: string): string {
    const found = this.answer('spelling', path);
    const subject = `${from} refers to ${path}, which`;
    if (found === '') {
      const beside = [...this.#entries(posix.dirname(path)).values()];
      const hint = suggest(posix.basename(path), beside);
      const remedy = hint.startsWith('Did') ? hint : 'Put the file there, or correct the reference.';
      fail('reference-missing', `${subject} isn't there.`, remedy);
    }
    if (found.normalize('NFC') !== path.normalize('NFC'))
      fail('reference-case', `${subject} is spelt ${found}.`, 'Match the case, as most servers demand.');
    this.confine(found, subject);
    return found;
  }

  /** Refuses a path that leads out, by itself or through a link. */
  confine(path: string, subject: string = path): void {
    const file = resolve(this.root, path);
    const exists = statSync(file, { throwIfNoEntry: false }) !== undefined;
    if (!isInside(this.#boundary, exists ? realpathSync.native(file) : file)) refuseOutside(subject);
  }

  list(folder: string): string[] {
    return [...this.#entries(folder).values()]
      .filter((name) => !isJunk(name))
      .sort(byName)
      .map((name) => posix.join(folder, name))
      .filter((path) => statSync(join(this.root, path), { throwIfNoEntry: false })?.isFile());
  }

  #work(topic: Topic, subject: string): string {
    if (topic === 'bytes') return this.#memo.digestOf(resolve(this.root, subject), subject);
    if (topic === 'spelling') return this.#spelling(subject);
    if (topic === 'list') return digest(JSON.stringify(this.list(subject)));
    if (topic === 'assetsOf') return digest(JSON.stringify(this.catalog.assetsOf(subject as AssetKind)));
    return this.catalog[topic](subject) ?? '';
  }

  /** Empty where nothing is there in any case. */
  #spelling(path: string): string {
    let found = '.';
    for (const part of path.split('/')) {
      const entries = this.#entries(found);
      const name =
        part === '..'
          ? part
          : (entries.get(part.normalize('NFC')) ??
            [...entries.values()].find((entry) => folded(entry) === folded(part)));
      if (name === undefined) return '';
      found = posix.join(found, name);
    }
    return statSync(join(this.root, found), { throwIfNoEntry: false }) ? found : '';
  }

  /** A folder's entries, by their names with accents in one form. */
  #entries(folder: string): ReadonlyMap<string, string> {
    if (!this.#folders.has(folder)) {
      let names: string[] = [];
      try {
        names = readdirSync(join(this.root, folder));
      } catch {
        // What is no folder holds nothing.
      }
      this.#folders.set(folder, new Map(names.map((name) => [name.normalize('NFC'), name])));
    }
    return this.#folders.get(folder)!;
  }
}

function refuseOutside(subject: string): never {
  const remedy = 'Copy the file into content/, and refer to it by a relative path.';
  return fail('reference-outside', `${subject} is outside the project.`, remedy);
}
