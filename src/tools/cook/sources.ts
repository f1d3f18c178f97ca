import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { join, posix } from 'node:path';
import { fail } from '../../core/errors/index.ts';
import { dataImporter, recallParts } from './data.ts';
import type { FileMemo } from './file-memo.ts';
import { byName, folded, isInside, isJunk, MAX_SOURCE_BYTES, readLimited } from './files.ts';
import type { ImporterTable, Match } from './importer-table.ts';
import { nameFiles } from './names.ts';
import { problemOf, type Problem } from './problems.ts';
import type { Listing } from './surroundings.ts';

/** A file that becomes an asset. Paths are relative to the project, with forward slashes. */
export interface Source extends Match {
  readonly name: string;
  readonly path: string;
  readonly sidecar: string | undefined;
}

export interface Survey {
  /** In an order that is the same on every system. */
  readonly sources: readonly Source[];
  /** Files that are neither sources nor sidecars. */
  readonly others: readonly string[];
  /** Those of the others that are JSON named like an asset beside them, each with that asset's path. */
  readonly misnamed: ReadonlyMap<string, string>;
  readonly problems: readonly Problem[];
}

/** The importer for the file at a project path. */
export function matchFile(
  root: string,
  path: string,
  table: ImporterTable,
  memo: FileMemo,
): Match | undefined {
  return table.match(path, (importer) => {
    const file = join(root, path);
    const question = `${importer.kind} ${importer.extensions.join('')} ${importer.version}`;
    const ask = (): string => {
      const text = new TextDecoder().decode(readLimited(file, path, MAX_SOURCE_BYTES));
      return importer.claims!(text) ? 'claimed' : '';
    };
    return memo.recall(file, question, ask) === 'claimed';
  });
}

/** Finds what there is to cook in a folder of a project, down to `depth` folders below it. */
export function survey(
  root: string,
  folder: string,
  table: ImporterTable,
  memo: FileMemo,
  depth: number = Infinity,
): Survey {
  const problems: Problem[] = [];
  const parts = recallParts(root);
  const paths = filesUnder(root, folder, depth, problems);
  const sidecars = sidecarsAmong(paths, table);
  const found: (Match & { path: string })[] = [];
  const others: string[] = [];
  for (const path of paths.filter((one) => !table.isSidecar(one))) {
    try {
      const match = matchFile(root, path, table, memo);
      if (match) found.push({ ...match, path });
      else others.push(path);
    } catch (thrown) {
      problems.push(problemOf(path, thrown));
    }
  }

  const misnamed = misnamedAmong(found);
  const matches = found.filter(({ path, importer }) => {
    const mayBePart = importer === dataImporter || importer.kind === 'ink';
    if (!mayBePart || !(misnamed.has(path) || parts.has(folded(path)))) return true;
    others.push(path);
    return false;
  });

  const files = matches.map((match) => ({ ...match, sidecar: sidecars.get(folded(match.path)) }));
  const sources = nameFiles(files, folder === '.' ? '' : `${folder}/`, problems);
  for (const { path } of matches) sidecars.delete(folded(path));
  for (const file of sidecars.values()) {
    const problem = `${file} holds settings for ${file.slice(0, -'.json'.length)}, which isn't there.`;
    const remedy = 'Rename it to match its asset, or remove it.';
    problems.push({ file, code: 'sidecar-orphaned', problem, remedy });
  }
  return { sources, others, misnamed, problems };
}

/** The plain JSON that is named like an asset beside it, each with that asset's path. */
export function misnamedAmong(found: readonly (Match & { readonly path: string })[]): Map<string, string> {
  const stemOf = ({ path, extension }: (typeof found)[number]): string =>
    folded(path.slice(0, -extension.length));
  const owners = new Map(
    found.filter(({ importer }) => importer !== dataImporter).map((one) => [stemOf(one), one.path]),
  );
  const misnamed = found.filter((one) => one.importer === dataImporter && owners.has(stemOf(one)));
  return new Map(misnamed.map((one) => [one.path, owners.get(stemOf(one))!]));
}

/** By the folded path of the file that each is for. */
export function sidecarsAmong(paths: readonly string[], table: ImporterTable): Map<string, string> {
  const sidecars = paths.filter((path) => table.isSidecar(path));
  return new Map(sidecars.map((path) => [folded(path.slice(0, -'.json'.length)), path]));
}

/** The project paths of the files in a folder, if there is one, down to `depth` folders below it. */
export function filesUnder(
  root: string,
  folder: string,
  depth: number = Infinity,
  problems: Problem[] = [],
): string[] {
  return existsSync(join(root, folder)) ? walk(root, folder, [], depth, problems) : [];
}

/** The files at or under `path`. `above` has the real paths of the folders that led there. */
function walk(root: string, path: string, above: string[], depth: number, problems: Problem[]): string[] {
  try {
    const real = realpathSync.native(join(root, path));
    if (!isInside(root, real)) {
      const remedy = 'Copy what it points at into the project.';
      fail('link-outside', `${path} is a link that leaves the project.`, remedy);
    }
    if (!statSync(real).isDirectory()) return [path];
    if (above.some((folder) => isInside(real, folder)))
      fail('link-cycle', `${path} is a link to a folder that holds it.`, 'Remove the link.');
    if (above.length > depth) return [];
    return readdirSync(real, { withFileTypes: true })
      .filter(({ name }) => !isJunk(name))
      .sort((a, b) => byName(a.name, b.name))
      .flatMap((entry) => {
        const inner = posix.join(path, entry.name);
        return entry.isFile() ? inner : walk(root, inner, [...above, real], depth, problems);
      });
  } catch (thrown) {
    problems.push(problemOf(path, thrown));
    return [];
  }
}

export function listingOf(sources: readonly Source[]): Listing {
  return sources.map(({ path, name, importer }) => [path, name, importer.kind]);
}
