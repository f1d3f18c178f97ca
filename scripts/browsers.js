import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { run, runTool } from './shell.js';

/** The Debian package for each of the other JavaScript engines' shells, and for Redis. */
const PROGRAMS = {
  js102: 'libmozjs-102-dev',
  jsc: 'libjavascriptcoregtk-4.0-bin',
  'redis-server': 'redis-server',
};

/** Standard output may be a benchmark's JSON. */
const stdio = ['inherit', 2, 2];

/** The file of a command, if a folder on PATH has it. */
export function onPath(command) {
  const files = (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, command));
  return files.find((file) => existsSync(file));
}

const CAN_USE_APT = process.getuid?.() === 0 && existsSync('/etc/debian_version');

/** Ubuntu's package is a stub that asks for a snap, and would then be found in place of a real browser. */
const aptHasChromium = () => CAN_USE_APT && !/^ID=ubuntu$/m.test(readFileSync('/etc/os-release', 'utf8'));

/** One at a time, since a release that lacks one package would otherwise install none. */
function aptInstall(packages) {
  if (packages.length === 0 || !CAN_USE_APT) return;
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  run('apt-get', ['update', '-qq'], { env, stdio });
  for (const name of packages)
    run('apt-get', ['install', '-y', '-qq', '--no-install-recommends', name], { env, stdio });
}

/** Gets a Chromium, and says whether there is one. The other programs' tests are skipped where they can't be had. */
export async function installBrowsers() {
  const { findChromium } = await import('../dist/tools/testing/chromium.js');
  const others = Object.entries(PROGRAMS).flatMap(([command, name]) => (onPath(command) ? [] : [name]));
  aptInstall([...(aptHasChromium() && !(await findChromium()) ? ['chromium'] : []), ...others]);
  if (await findChromium()) return true;
  // A bare container lacks the libraries that Playwright's Chromium links to.
  runTool('playwright-core', ['install', '--no-shell', ...(CAN_USE_APT ? ['--with-deps'] : []), 'chromium'], {
    stdio,
  });
  if (await findChromium()) return true;
  console.error(
    'No Chromium could be installed. Install one, or Chrome or Edge, or name one in TICKWRIGHT_CHROMIUM.',
  );
  return false;
}
