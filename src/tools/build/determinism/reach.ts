import { existsSync, readdirSync, readFileSync, realpathSync, type Dirent } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import { normalizePath, type ResolvedConfig } from 'vite';
import { CONFIG_FILE } from '../../../runtime/config/index.ts';
import {
  ENGINE_ROOT,
  findProjectRoot,
  isInside,
  relativePath,
  STATE_FOLDER,
  traceRules,
} from '../../cook/index.ts';

export const SCRIPT: RegExp = /\.[cm]?[jt]sx?(?:\?|$)/;

export const VIEW_FOLDERS: readonly string[] = ['view', 'terminal'];

/** How many folders down an app's games are looked for. */
const SEARCH_DEPTH = 4;

export function isVitest({ plugins }: Pick<ResolvedConfig, 'plugins'>): boolean {
  return plugins.some(({ name }) => name.startsWith('vitest'));
}

export function fileOf(id: string): string {
  return normalizePath(id.replace(/\?.*/, ''));
}

export function isInstalled(file: string): boolean {
  return file.includes('/node_modules/');
}

/** Whether a file is the game's own, and not a package's. */
export function belongsTo(root: string, file: string): boolean {
  return isInside(root, file) && !isInstalled(`/${relativePath(root, file)}`);
}

/** The files of a game's own rules. Any of the view's that they import are left out, as the import is the mistake. */
export async function ownRules(root: string): Promise<string[]> {
  const { files } = await traceRules(root);
  return files.filter(
    (file) =>
      SCRIPT.test(file) &&
      belongsTo(root, file) &&
      !VIEW_FOLDERS.some((folder) => isInside(join(root, folder), file)),
  );
}

/** An app's folder may hold another user's, such as a database's. */
function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

/** The folder of the installed package that a file is in, or else nothing. */
function packageOf(file: string): string {
  return /^.*\/node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? '';
}

/** A package with files of its own for development or production counts whole, since the trace takes neither. */
function withModalPackages(files: readonly string[]): Set<string> {
  const modal = [...new Set(files.map(packageOf))].filter((folder) => {
    const settings = join(folder, 'package.json');
    return (
      folder &&
      existsSync(settings) &&
      /"(?:development|production)"\s*:/.test(readFileSync(settings, 'utf8'))
    );
  });
  return new Set([...files, ...modal]);
}

/** Which files the rules of the known games reach. It has to be known beforehand, as the view may load one first. */
export class Reach {
  readonly #games = new Map<string, Promise<Set<string>> | undefined>();
  /** Found while resolving: Vitest's conditions, or an app's aliases, may lead to other files than the trace saw. */
  readonly #followed = new Set<string>();

  addGame(root: string): void {
    if (!this.#games.has(root)) this.#games.set(root, undefined);
  }

  addGamesUnder(folder: string, depth: number = SEARCH_DEPTH): void {
    if (existsSync(join(folder, CONFIG_FILE))) return this.addGame(realpathSync.native(folder));
    for (const entry of depth > 0 ? entriesOf(folder) : []) {
      if (entry.isDirectory() && !/^(?:\.|node_modules$)/.test(entry.name))
        this.addGamesUnder(join(folder, entry.name), depth - 1);
    }
  }

  /** The game in whose folder a file lies, which is known from then on. */
  gameOf(file: string): string | undefined {
    const root = isAbsolute(file) ? findProjectRoot(dirname(file)) : undefined;
    if (!root || !belongsTo(root, file)) return undefined;
    this.addGame(root);
    return root;
  }

  follow(file: string): void {
    this.#followed.add(file);
  }

  /** After an edit, which may have changed what is imported. */
  forget(): void {
    for (const root of this.#games.keys()) this.#games.set(root, undefined);
  }

  async includes(file: string): Promise<boolean> {
    if (!isAbsolute(file) || file.includes(`/${STATE_FOLDER}/`)) return false;
    if (['src', 'dist'].some((folder) => isInside(join(ENGINE_ROOT, folder), file))) return false;
    this.gameOf(file);
    for (const [root, known] of this.#games) {
      const files =
        known ?? traceRules(root).then((graph) => withModalPackages(graph.files.map(normalizePath)));
      this.#games.set(root, files);
      if ((await files).has(file) || (await files).has(packageOf(file))) return true;
    }
    return this.#followed.has(file);
  }

  async among(files: Iterable<string>): Promise<string[]> {
    const reached: string[] = [];
    for (const file of files) if (await this.includes(file)) reached.push(file);
    return reached;
  }
}
