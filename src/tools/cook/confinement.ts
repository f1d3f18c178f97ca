import { lstatSync, readlinkSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import { fail } from '../../core/errors/index.ts';
import { folded, isInside } from './files.ts';

/** Holds the tokens of running servers. Only its owner may enter it, and no server gives out what is in it. */
export const PRIVATE_FOLDER = '.tickwright/private';
const MOST_LINKS = 40;

/** Where a path leads, through every link, even if its end doesn't exist yet. Undefined if it can lead nowhere. */
export function destinationOf(path: string, links = 0): string | undefined {
  try {
    return realpathSync.native(path);
  } catch (thrown) {
    if (!['ENOENT', 'ENOTDIR'].includes((thrown as NodeJS.ErrnoException).code!)) return undefined;
  }
  const folder = dirname(path) === path ? undefined : destinationOf(dirname(path), links);
  if (folder === undefined || links > MOST_LINKS) return undefined;
  const file = join(folder, basename(path));
  // A write through a link that points at nothing would make its target.
  return isLink(file) ? destinationOf(resolve(folder, readlinkSync(file)), links + 1) : file;
}

function isLink(file: string): boolean {
  try {
    return lstatSync(file).isSymbolicLink();
  } catch {
    return false;
  }
}

export function isPrivate(file: string): boolean {
  return `${folded(file).replaceAll('\\', '/')}/`.includes(`/${PRIVATE_FOLDER}/`);
}

/**
 * The file for a path from the project's folder that a page or a model gave, and that need not exist.
 * It refuses one that leaves the project, by its text or through a link. `root` is a real path.
 */
export function pathInProject(root: string, path: string): string {
  const file = typeof path === 'string' && !isAbsolute(path) ? join(root, path) : undefined;
  const real = file && isInside(root, file) ? destinationOf(file) : undefined;
  if (real === undefined || !isInside(root, real) || isPrivate(real))
    fail(
      'path-outside',
      `${JSON.stringify(path)} doesn't lead to a place inside the project.`,
      'Give a path from the project\'s folder, with no ".." and no link that leaves it.',
    );
  return file!;
}
