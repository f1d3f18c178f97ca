import { mkdtempSync, realpathSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join, posix, resolve } from 'node:path';
import type { AssetEntry } from '../../core/assets/index.ts';
import { fail } from '../../core/errors/index.ts';
import { cookAsset, type CookedAsset } from './cook-asset.ts';
import { FileMemo } from './file-memo.ts';
import { folded, isInside, relativePath } from './files.ts';
import { ImporterTable } from './importer-table.ts';
import type { Importer } from './importer.ts';
import { IMPORTERS } from './importers.ts';
import { CONTENT_FOLDER, findProjectRoot, readConfig } from './project-folder.ts';
import { compileImporter, loadImporter } from './project-importers.ts';
import { SettingsReader } from './settings.ts';
import { listingOf, matchFile, sidecarsAmong, survey } from './sources.ts';
import { catalogOf, Surroundings, type Catalog } from './surroundings.ts';

/** How many folders up a loose file's references may reach, and how many down its neighbours are sought. */
const LOOSE_REACH = 4;

/** What `cookFile` made, held in memory. */
export interface CookedFile<Entry extends AssetEntry = AssetEntry> extends Pick<
  CookedAsset,
  'facts' | 'warnings'
> {
  readonly entry: Entry;
  /** The bytes of a cooked file that the entry names. */
  read(name: string): Uint8Array;
  /** The same, parsed as JSON. */
  json(name: string): unknown;
  /** Cooks an asset that the entry `needs`. */
  cookNeed(name: string): Promise<CookedFile>;
}

/** For `cookFile`. */
export interface CookFileOptions {
  /** Hears the absolute path of each file that the result rests on, even if cooking then fails. */
  readonly onInput?: (file: string) => void;
}

/** Cooks one file in memory, in a project's `content/` or anywhere else. Its mistakes are thrown. */
export async function cookFile(given: string, { onInput }: CookFileOptions = {}): Promise<CookedFile> {
  if (!statSync(given, { throwIfNoEntry: false })?.isFile())
    fail('file-missing', `There is no file ${given}.`, 'Name one file, such as an image, a model or a map.');
  const folder = realpathSync.native(dirname(resolve(given)));
  const project = findProjectRoot(folder);
  const inContent = project !== undefined && isInside(join(project, CONTENT_FOLDER), folder);
  const root = inContent ? project : folder;
  const table = new ImporterTable([...(project ? await importersOf(project) : []), ...IMPORTERS]);
  const memo = new FileMemo();
  const surroundings = inContent
    ? new Surroundings(root, catalogOf(listingOf(survey(root, CONTENT_FOLDER, table, memo).sources)), memo)
    : new Surroundings(root, looseCatalog(root, table, memo), memo, looseBoundary(root));
  const settings = new SettingsReader(root, inContent ? table.all : undefined);
  const noteInput = (input: string): void => onInput?.(resolve(root, input));

  async function cookAt(path: string, shown: string): Promise<CookedFile> {
    const match = matchFile(root, path, table, memo);
    if (!match) {
      const remedy = `Name a file in a format that is read: ${table.extensions.sort().join(' ')}.`;
      fail('importer-missing', `No importer reads ${shown}.`, remedy);
    }
    const sidecar = sidecarsAmong(surroundings.list(posix.dirname(path)), table).get(folded(path));
    const source = { ...match, path, sidecar };
    for (const input of [path, `${path}.json`]) noteInput(input);

    const files = new Map<string, Uint8Array>();
    const store = (name: string, data: string | Uint8Array): void =>
      void files.set(name, typeof data === 'string' ? new TextEncoder().encode(data) : new Uint8Array(data));
    const read = (name: string): Uint8Array =>
      files.get(name) ??
      fail('file-missing', `${path} made no file ${name}.`, 'Take the name from its entry.');
    const { entry, facts, warnings } = await cookAsset(source, settings.of(source), {
      surroundings,
      store,
      onDependency: ([topic, subject]) => (topic === 'bytes' || topic === 'spelling') && noteInput(subject),
    });
    return {
      entry,
      facts,
      warnings,
      read,
      json: (name) => JSON.parse(new TextDecoder().decode(read(name))),
      cookNeed: (name) => cookAt(surroundings.catalog.sourceOf(name) ?? name, name),
    };
  }
  return cookAt(relativePath(root, join(folder, basename(given))), given);
}

/** They are compiled outside the project, which may be read-only. */
async function importersOf(project: string): Promise<Importer[]> {
  const { importers = [] } = readConfig(project);
  if (importers.length === 0) return [];
  const folder = mkdtempSync(join(tmpdir(), 'tickwright-'));
  try {
    return await Promise.all(
      importers.map(async (path) => loadImporter(await compileImporter(project, path, folder))),
    );
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** The file's own folder stands in for `content/`. It may be huge, so it is surveyed only on demand. */
function looseCatalog(root: string, table: ImporterTable, memo: FileMemo): Catalog {
  const named = new Map<string, string>();
  let surveyed: Catalog | undefined;
  const nearby = (): Catalog =>
    (surveyed ??= catalogOf(listingOf(survey(root, '.', table, memo, LOOSE_REACH).sources)));
  return {
    assetAt(path) {
      const match = matchFile(root, path, table, memo);
      const name = match && path.slice(0, -match.extension.length).normalize('NFC');
      if (name !== undefined) named.set(name, path);
      return name;
    },
    sourceOf: (name) => named.get(name) ?? nearby().sourceOf(name),
    kindOf: (name) => nearby().kindOf(name),
    assetsOf: (kind) => nearby().assetsOf(kind),
  };
}

/** It stops short of the top of the disk, so that a file from a stranger can't name the system's own. */
function looseBoundary(folder: string, reach: number = LOOSE_REACH): string {
  const parent = dirname(folder);
  return reach === 0 || dirname(parent) === parent ? folder : looseBoundary(parent, reach - 1);
}
