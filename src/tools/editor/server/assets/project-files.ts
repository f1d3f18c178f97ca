import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { CONFIG_FILE } from '../../../../runtime/config/index.ts';
import { Workspace, type Master } from '../../../authoring/index.ts';
import {
  bakedPathOf,
  CONTENT_FOLDER,
  digest,
  lightPathOf,
  Inventory,
  isJunk,
  MAX_SOURCE_BYTES,
  pathInProject,
  readLimited,
  type Importer,
} from '../../../cook/index.ts';
import { mayMention, mentionsIn, textOfFile } from './file-mentions.ts';
import type { Mention } from './mention.ts';

/** Beside `content/`, these hold nothing that is authored against it. */
const PASSED_OVER = /(?:^|\/)node_modules$|^(?:dist|public|coverage)$/;

/** What each file mentioned when it was last read, with its stamp then. */
export type MentionMemo = Map<string, { readonly stamp: string; readonly mentions: readonly Mention[] }>;

export function isUnder(folder: string, path: string): boolean {
  return path === folder || path.startsWith(`${folder}/`);
}

/** The files and folders below one of the project's, in order. It follows no link. */
export function walk(root: string, top: string): { files: string[]; folders: string[] } {
  const files: string[] = [];
  const folders = [top];
  for (const folder of folders) {
    for (const entry of readdirSync(pathInProject(root, folder || '.'), { withFileTypes: true })) {
      const path = folder ? `${folder}/${entry.name}` : entry.name;
      if (isJunk(entry.name) || PASSED_OVER.test(path)) continue;
      if (entry.isDirectory()) folders.push(path);
      else if (entry.isFile()) files.push(path);
    }
  }
  return { files: files.sort(), folders: folders.slice(1).sort() };
}

/** A project's files at one moment. An open document counts as it stands, saved or not. */
export class ProjectFiles {
  readonly root: string;
  readonly master: Master;
  readonly inventory: Inventory;
  readonly files: ReadonlySet<string>;
  readonly folders: ReadonlySet<string>;
  readonly #memo: MentionMemo;
  readonly #broken = new Map<string, boolean>();

  constructor(root: string, master: Master, importers: readonly Importer[], memo: MentionMemo = new Map()) {
    const { files, folders } = walk(root, '');
    this.root = root;
    this.master = master;
    this.inventory = new Inventory(root, importers);
    this.files = new Set(files);
    this.folders = new Set(folders);
    this.#memo = memo;
    for (const path of memo.keys()) if (!this.files.has(path)) memo.delete(path);
  }

  has(path: string): boolean {
    return this.files.has(path) || this.folders.has(path);
  }

  /** A file or a folder's files, with what is named after each: a sidecar, and what was baked from it. */
  filesOf(path: string): string[] {
    if (this.folders.has(path)) return [...this.files].filter((file) => isUnder(path, file));
    return [path, ...this.companionsOf(path).filter((file) => this.files.has(file))];
  }

  companionsOf(path: string): string[] {
    const sidecar = this.inventory.table.isSidecar(`${path}.json`) ? [`${path}.json`] : [];
    if (/\.scene\.json$/i.test(path)) return [...sidecar, lightPathOf(path)];
    return /\.navmesh\.json$/i.test(path) ? [...sidecar, bakedPathOf(path)] : sidecar;
  }

  bytesOf(path: string): Buffer {
    return readLimited(pathInProject(this.root, path), path, MAX_SOURCE_BYTES);
  }

  textOf(path: string): string {
    const open = this.master.get(path);
    return open?.dirty ? open.text : textOfFile(path, this.bytesOf(path));
  }

  /** Whether the workspace would refuse to edit it. */
  isBroken(path: string): boolean {
    if (!this.#broken.has(path)) {
      const document = this.master.get(path) ?? new Workspace({ [path]: this.textOf(path) }).get(path)!;
      this.#broken.set(path, document.kind === 'broken' || document.conflict !== undefined);
    }
    return this.#broken.get(path)!;
  }

  *mentions(): Generator<[file: string, mention: Mention]> {
    for (const path of this.files) {
      const isForeignJson = path.endsWith('.json') && !isUnder(CONTENT_FOLDER, path) && !path.includes('/');
      if (!mayMention(path) || (isForeignJson && path !== CONFIG_FILE)) continue;
      for (const mention of this.#mentionsOf(path)) yield [path, mention];
    }
  }

  #mentionsOf(path: string): readonly Mention[] {
    const stats = statSync(join(this.root, path), { throwIfNoEntry: false });
    if (!stats || stats.size > MAX_SOURCE_BYTES) return [];
    const isData = this.inventory.sources.get(path)?.importer.kind === 'data';
    const version = this.master.get(path)?.dirty
      ? digest(this.textOf(path))
      : `${stats.ino} ${stats.size} ${stats.ctimeMs}`;
    const stamp = `${isData} ${version}`;
    if (this.#memo.get(path)?.stamp !== stamp)
      this.#memo.set(path, { stamp, mentions: mentionsIn(path, this.textOf(path), isData) });
    return this.#memo.get(path)!.mentions;
  }
}
