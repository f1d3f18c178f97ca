import { posix } from 'node:path';
import { fail } from '../../../../core/errors/index.ts';
import { checkPath } from '../../../authoring/index.ts';
import { CONTENT_FOLDER, folded, isJunk } from '../../../cook/index.ts';
import { isUnder, type ProjectFiles } from './project-files.ts';

/** Windows takes none of these in a name, and a project should open on every system. */
const UNPORTABLE = /[<>"|?*]|[. ]$|^ |^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)/i;
const LONGEST_NAME_BYTES = 240;

/** Refuses all but `content/` and the paths in it. */
export function checkInContent(path: unknown): asserts path is string {
  checkPath(path);
  if (!isUnder(CONTENT_FOLDER, path))
    fail(
      'path-refused',
      `${path} is not in ${CONTENT_FOLDER}/.`,
      `Give a path that starts with ${CONTENT_FOLDER}/.`,
    );
}

/** The end of a file's name that says what it is. */
export function extensionOf(project: ProjectFiles, path: string): string {
  if (project.folders.has(path)) return '';
  const { length } = project.inventory.table.candidates(path)[0]?.extension ?? posix.extname(path);
  return path.slice(path.length - length);
}

/** Hands out new paths in a project, none twice. Like some file systems, it ignores case. */
export class Places {
  readonly #project: ProjectFiles;
  readonly #taken: Map<string, string>;

  /** The paths that are `leaving` are free. */
  constructor(project: ProjectFiles, leaving: Iterable<string> = []) {
    this.#project = project;
    this.#taken = new Map([...project.files, ...project.folders].map((path) => [folded(path), path]));
    for (const path of leaving) this.#taken.delete(folded(path));
  }

  /** What lies at a path, as it is spelt. */
  holderOf(path: string): string | undefined {
    return this.#taken.get(folded(path));
  }

  /** Throws if the path is taken or unusable. */
  claim(path: string): string {
    checkInContent(path);
    const isUnusable = (name: string): boolean =>
      UNPORTABLE.test(name) || isJunk(name) || Buffer.byteLength(name) > LONGEST_NAME_BYTES;
    for (let part = path; part !== CONTENT_FOLDER; part = posix.dirname(part)) {
      const holder = this.holderOf(part);
      if (holder !== undefined && (part === path || holder !== part || this.#project.files.has(part)))
        fail('file-taken', `There is a ${holder} already.`, 'Choose another name.');
      if (holder === undefined && isUnusable(posix.basename(part)))
        fail(
          'path-refused',
          `${JSON.stringify(posix.basename(part))} can't be a name on every system.`,
          'Choose a shorter or plainer one, without < > " | ? or *.',
        );
      this.#taken.set(folded(part), part);
    }
    return path;
  }

  /** Claims `bat2.png` for `bat.png`, or `level4` for `level3`: the next that shares its name with nothing. */
  claimNumbered(path: string, extension: string): string {
    const [, stem, digits] = /^(.*?)(\d{0,9})$/s.exec(path.slice(0, path.length - extension.length))!;
    const { files, folders } = this.#project;
    const stems = new Set([...files, ...folders].map((one) => folded(one).replace(/\.[^/]*$/, '')));
    for (let number = Number(digits || 1) + 1; ; number++) {
      const next = stem + String(number).padStart(digits!.length, '0');
      if (!stems.has(folded(next)) && !this.holderOf(next + extension)) return this.claim(next + extension);
    }
  }
}
