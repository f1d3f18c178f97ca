import { existsSync } from 'node:fs';
import { fail, messageOf, TickwrightError } from '../../../core/errors/index.ts';
import { textOf } from '../../../runtime/config/index.ts';
import { destinationOf, pathInProject, readLimited, relativePath, STATE_FOLDER } from '../../cook/index.ts';
import { checkPath, isInTrash } from '../document/paths.ts';
import type { DiskAction } from '../operations/transaction.ts';
import type { Disk } from '../sync/master.ts';
import { commit } from './commit.ts';

const MAX_DOCUMENT_BYTES = 128 * 2 ** 20;

/** The losing side of each conflict and each revert is kept here. */
export const BACKUP_FOLDER: string = `${STATE_FOLDER}/backups`;

/** A project's folder, and nothing that a link leads to outside it. */
export class ProjectDisk implements Disk {
  readonly #root: string;

  /** `root` is a real path. */
  constructor(root: string) {
    this.#root = root;
  }

  read(path: string): string | undefined {
    return explained(`${path} can't be read`, () => {
      const file = authoredFile(this.#root, path);
      if (!existsSync(file)) return undefined;
      const bytes = readLimited(file, path, MAX_DOCUMENT_BYTES);
      // The decoder drops a BOM, which has to be saved again.
      return (bytes.toString('utf8', 0, 3) === '\uFEFF' ? '\uFEFF' : '') + textOf(path, bytes);
    });
  }

  commit(actions: readonly DiskAction[]): void {
    const paths = actions.flatMap((action) => ('write' in action ? action.write : [action.move, action.to]));
    explained(`Nothing was saved of ${paths.slice(0, 3).join(', ')}`, () => {
      for (const path of paths) if (!this.#staysInTrash(path)) authoredFile(this.#root, path);
      commit(this.#root, actions);
    });
  }

  backUp(path: string, text: string): void {
    const folder = `${new Date().toISOString().replaceAll(':', '-')}-${crypto.randomUUID().slice(0, 4)}`;
    explained(`${path} can't be backed up`, () =>
      commit(this.#root, [{ write: `${BACKUP_FOLDER}/${folder}/${path}`, text, isNew: true }]),
    );
  }

  #staysInTrash(path: string): boolean {
    return isInTrash(path) && isInTrash(realPathOf(this.#root, path));
  }
}

/** The file for a project's path. A link may no more lead into .git or node_modules than a path may. */
export function authoredFile(root: string, path: string): string {
  checkPath(realPathOf(root, path));
  return pathInProject(root, path);
}

function realPathOf(root: string, path: string): string {
  return relativePath(root, destinationOf(pathInProject(root, path))!);
}

function explained<Result>(what: string, work: () => Result): Result {
  try {
    return work();
  } catch (cause) {
    if (cause instanceof TickwrightError) throw cause;
    return fail(
      'disk-failed',
      `${what}: ${messageOf(cause)}.`,
      'Check the permissions and the free space, and try again.',
      { cause },
    );
  }
}
