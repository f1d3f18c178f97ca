import { readdirSync, realpathSync, statSync, existsSync } from 'node:fs';
import { extname, join } from 'node:path';
import { fail } from '../../core/errors/index.ts';
import { isInside } from './files.ts';
import type { Importer } from './importer.ts';
import { problemOf, type Problem } from './problems.ts';
import { CONTENT_FOLDER } from './project-folder.ts';

/** Hidden files, and what editors, archivers and operating systems leave behind. */
const JUNK = /^(?:\..*|.*~|~\$.*|__MACOSX|Thumbs\.db|desktop\.ini)$/is;

/** A file that becomes an asset. Paths are relative to the project, with forward slashes. */
export interface Source {
  readonly name: string;
  readonly path: string;
  readonly sidecar: string | undefined;
  readonly importer: Importer;
}

export interface Survey {
  /** In an order that is the same on every system. */
  readonly sources: readonly Source[];
  /** Files that no importer reads. */
  readonly ignored: readonly string[];
  readonly problems: readonly Problem[];
}

/** Finds what there is to cook in a project's `content/`. */
export function survey(root: string, importers: ReadonlyMap<string, Importer>): Survey {
  const problems: Problem[] = [];
  const paths = existsSync(join(root, CONTENT_FOLDER)) ? walk(root, CONTENT_FOLDER, [], problems) : [];
  const importerOf = (path: string): Importer | undefined => importers.get(extname(path).toLowerCase());
  const isSidecar = (path: string): boolean => /\.json$/i.test(path) && !!importerOf(path.slice(0, -5));
  const sidecars = new Map(paths.filter(isSidecar).map((path) => [folded(path.slice(0, -5)), path]));

  const sources: Source[] = [];
  const names = new NameTable();
  for (const path of paths) {
    const importer = importerOf(path);
    if (!importer) continue;
    // macOS and Windows may spell the same accented name with different code points.
    const name = path.slice(CONTENT_FOLDER.length + 1, -extname(path).length).normalize('NFC');
    const sidecar = sidecars.get(folded(path));
    sidecars.delete(folded(path));
    const rival = names.claim(name, path);
    if (rival === undefined) sources.push({ name, path, sidecar, importer });
    else {
      const problem = `${path} and ${rival} would have the same name in \`content\`.`;
      const remedy = 'Rename one: names leave out the extension, and must differ by more than case.';
      problems.push({ file: path, code: 'asset-name-taken', problem, remedy });
    }
  }
  for (const file of sidecars.values()) {
    const problem = `${file} holds settings for ${file.slice(0, -5)}, which isn't there.`;
    problems.push({
      file,
      code: 'sidecar-orphaned',
      problem,
      remedy: 'Rename it to match its asset, or remove it.',
    });
  }
  return { sources, ignored: paths.filter((path) => !importerOf(path) && !isSidecar(path)), problems };
}

/** The files at or under `path`. `above` has the real paths of the folders that led there. */
function walk(root: string, path: string, above: readonly string[], problems: Problem[]): string[] {
  try {
    const real = realpathSync.native(join(root, path));
    if (!isInside(root, real))
      fail(
        'link-outside',
        `${path} is a link that leaves the project.`,
        'Copy what it points at into the project.',
      );
    if (!statSync(real).isDirectory()) return [path];
    if (above.some((folder) => isInside(real, folder)))
      fail('link-cycle', `${path} is a link to a folder that holds it.`, 'Remove the link.');
    return readdirSync(real)
      .filter((entry) => !JUNK.test(entry))
      .sort((a, b) => (a.normalize('NFC') < b.normalize('NFC') ? -1 : 1))
      .flatMap((entry) => walk(root, `${path}/${entry}`, [...above, real], problems));
  } catch (thrown) {
    problems.push(problemOf(path, thrown));
    return [];
  }
}

function folded(text: string): string {
  return text.normalize('NFC').toLowerCase();
}

/** An asset can't share its name with another, or with a folder, on a system that ignores case. */
class NameTable {
  readonly #assets = new Map<string, string>();
  /** Each folder's name, with a file that lies in it. */
  readonly #folders = new Map<string, string>();

  /** Returns the path of the file that is in the way, if there is one. */
  claim(name: string, path: string): string | undefined {
    const key = folded(name);
    const folders = [...key.matchAll(/\//g)].map(({ index }) => key.slice(0, index));
    const rival =
      this.#folders.get(key) ?? [key, ...folders].map((taken) => this.#assets.get(taken)).find(Boolean);
    if (rival !== undefined) return rival;
    this.#assets.set(key, path);
    for (const folder of folders) this.#folders.set(folder, path);
    return undefined;
  }
}
