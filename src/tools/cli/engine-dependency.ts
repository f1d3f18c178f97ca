import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve, sep } from 'node:path';
import { fail } from '../../core/errors/index.ts';
import { ENGINE_PACKAGE, relativePath } from '../cook/index.ts';

const INSTALLED = 'node_modules/tickwright';

/** What a new project at `root` must ask npm for, to get the copy of the engine in the folder `engine`. */
export function engineDependency(root: string, engine: string): string {
  const installedAt = engine.indexOf(`${sep}node_modules${sep}`);
  if (installedAt < 0) return `file:${engine.replaceAll(sep, '/')}`;
  const owner = engine.slice(0, installedAt);
  const note = npmNote(owner, engine);
  if (!note) return packInto(root, engine);
  // npm can be set to leave out a registry's address, and no other.
  if (!note.resolved || /^https?:.*\/tickwright\/-\//.test(note.resolved))
    return `^${ENGINE_PACKAGE.version}`;
  if (/^git[+:]/.test(note.resolved)) return note.resolved;
  const tarball = sourceTarball(owner, note);
  if (!tarball) return packInto(root, engine);
  const dependency = copyInto(root, tarball);
  lendLockfile(owner, root, { ...note, resolved: dependency });
  return dependency;
}

interface NpmNote {
  readonly resolved?: string;
  readonly integrity?: string;
  readonly dependencies?: object;
  readonly devDependencies?: object;
}

/** npm notes where each package came from, except in a global install. */
function npmNote(owner: string, engine: string): NpmNote | undefined {
  return notesIn(join(owner, 'node_modules/.package-lock.json'))[relativePath(owner, engine)];
}

/** By each package's folder. */
function notesIn(lockfile: string): Record<string, NpmNote | undefined> {
  return (existsSync(lockfile) && JSON.parse(readFileSync(lockfile, 'utf8')).packages) || {};
}

/** The tarball on this machine that the engine was installed from, unless it has gone or changed since. */
function sourceTarball(owner: string, { resolved, integrity }: NpmNote): Buffer | undefined {
  const file = resolve(owner, resolved!.replace(/^file:/, ''));
  if (!resolved!.startsWith('file:') || !statSync(file, { throwIfNoEntry: false })?.isFile())
    return undefined;
  const bytes = readFileSync(file);
  return integrity === `sha512-${createHash('sha512').update(bytes).digest('base64')}` ? bytes : undefined;
}

/** The project keeps a tarball of its own, since a teammate has no other way to that engine. */
function copyInto(root: string, tarball: Buffer): string {
  const path = `vendor/tickwright-${ENGINE_PACKAGE.version}.tgz`;
  mkdirSync(join(root, 'vendor'));
  writeFileSync(join(root, path), tarball);
  return `file:${path}`;
}

/**
 * Starts the project's lockfile from that of a folder that holds the engine alone, as npx's does. Then `npm install`
 * neither unpacks the tarball an extra time to read it, nor looks up the same packages again, which saves it a third.
 */
function lendLockfile(owner: string, root: string, engine: NpmNote): void {
  const notes = notesIn(join(owner, 'package-lock.json'));
  const asked = Object.keys({ ...notes['']?.dependencies, ...notes['']?.devDependencies });
  if (asked.join() !== 'tickwright' || notes[INSTALLED]?.integrity !== engine.integrity) return;
  const lockfile = { lockfileVersion: 3, packages: { ...notes, '': {}, [INSTALLED]: engine } };
  writeFileSync(join(root, 'package-lock.json'), `${JSON.stringify(lockfile, null, 2)}\n`);
}

/** As `copyInto`, from the installed files, which takes seconds. */
function packInto(root: string, engine: string): string {
  const vendor = join(root, 'vendor');
  mkdirSync(vendor);
  // npm needs a shell on Windows, so the path goes where it needs no quoting.
  const { status, stderr } = spawnSync('npm pack --ignore-scripts --loglevel error', {
    cwd: engine,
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
