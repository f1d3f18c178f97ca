import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { fail } from '../../core/errors/index.ts';
import { ENGINE_PACKAGE, ENGINE_ROOT, relativePath } from '../cook/index.ts';

/** What a new project at `root` must ask npm for, to get the engine that is running. */
export function engineDependency(root: string): string {
  const installedAt = ENGINE_ROOT.indexOf(`${sep}node_modules${sep}`);
  if (installedAt < 0) return `file:${ENGINE_ROOT.replaceAll(sep, '/')}`;
  const note = npmNote(ENGINE_ROOT.slice(0, installedAt));
  if (!note) return packInto(root);
  // npm can be set to leave out a registry's address, and no other.
  if (!note.resolved || /^https?:.*\/tickwright\/-\//.test(note.resolved))
    return `^${ENGINE_PACKAGE.version}`;
  return /^git[+:]/.test(note.resolved) ? note.resolved : packInto(root);
}

interface NpmNote {
  readonly resolved?: string;
}

/** npm notes where each package came from, except in a global install. */
function npmNote(owner: string): NpmNote | undefined {
  const notes = join(owner, 'node_modules/.package-lock.json');
  if (!existsSync(notes)) return undefined;
  const { packages } = JSON.parse(readFileSync(notes, 'utf8')) as { packages: Record<string, NpmNote> };
  return packages[relativePath(owner, ENGINE_ROOT)];
}

/** The tarball that this copy came from may be gone, and a registry may not have it, so the project gets its own. */
function packInto(root: string): string {
  const vendor = join(root, 'vendor');
  mkdirSync(vendor);
  // npm needs a shell on Windows, so the path goes where it needs no quoting.
  const { status, stderr } = spawnSync('npm pack --ignore-scripts --loglevel error', {
    cwd: ENGINE_ROOT,
    env: { ...process.env, npm_config_pack_destination: vendor },
    shell: true,
    encoding: 'utf8',
  });
  const [tarball] = readdirSync(vendor);
  if (status !== 0 || !tarball) {
    const problem = `npm could not pack the engine for the new project (${stderr.trim().split('\n')[0]}).`;
    fail('pack-failed', problem, 'Check that npm is on your PATH.');
  }
  return `file:vendor/${tarball}`;
}
