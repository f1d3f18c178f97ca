import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readJson, ROOT, run } from './shell.js';

/** npm keeps a list of what it installed, which is compared with what the lockfile asks for. */
function packagesAreCurrent(folder) {
  if (!existsSync(join(ROOT, folder, 'node_modules/.package-lock.json'))) return false;
  const installed = readJson(`${folder}/node_modules/.package-lock.json`).packages;
  return Object.entries(readJson(`${folder}/package-lock.json`).packages).every(
    ([path, { version, optional }]) => {
      if (path === '') return true;
      // An optional package is usually one for another system.
      if (!installed[path]) return optional;
      return installed[path].version === version && existsSync(join(ROOT, folder, path));
    },
  );
}

/** Installs a folder's packages if they are missing or stale. Standard output is left to the caller's results. */
export function install(folder) {
  // Under `npm run -s` it would otherwise fail without a word.
  const command =
    'npm ci --include=dev --include=optional --ignore-scripts --no-audit --no-fund --loglevel=warn';
  const options = { shell: true, cwd: join(ROOT, folder), stdio: ['ignore', 2, 2] };
  if (packagesAreCurrent(folder)) return;
  console.error(`Installing the packages of ${options.cwd}`);
  if (!run(command, [], options)) process.exit(1);
}

/** Exits if either fails, or if this Node is too old. */
export function installAndBuild() {
  // It came with just the releases that `engines` names.
  if (!process.features.require_module) {
    console.error(
      `Tickwright needs Node ${readJson('package.json').engines.node}, and this is ${process.version}.`,
    );
    process.exit(1);
  }
  install('.');
  if (!run(process.execPath, ['scripts/build.js'])) process.exit(1);
}
