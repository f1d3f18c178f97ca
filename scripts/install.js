import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readJson, ROOT, run } from './shell.js';

/** npm keeps a list of what it installed, which is compared with what the lockfile asks for. */
function packagesAreCurrent() {
  if (!existsSync(join(ROOT, 'node_modules/.package-lock.json'))) return false;
  const installed = readJson('node_modules/.package-lock.json').packages;
  return Object.entries(readJson('package-lock.json').packages).every(([path, { version, optional }]) => {
    if (path === '') return true;
    // An optional package is usually one for another system.
    if (!installed[path]) return optional;
    return installed[path].version === version && existsSync(join(ROOT, path));
  });
}

/** Installs the packages if they are missing or stale, and builds. Exits if either fails. */
export function installAndBuild() {
  const install = 'npm ci --include=dev --ignore-scripts --no-audit --no-fund';
  if (!packagesAreCurrent() && !run(install, [], { shell: true })) process.exit(1);
  if (!run(process.execPath, ['scripts/build.js'])) process.exit(1);
}
