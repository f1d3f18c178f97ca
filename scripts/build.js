// Makes dist/, unless it is up to date. It prints nothing on standard output, since npx runs it before a verb.
import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { reachedDeclarations } from './declarations.js';
import { install } from './install.js';
import { ROOT, runTool } from './shell.js';

const DIST = join(ROOT, 'dist');
const STAMP = '.stamp';
const SETTINGS = [
  'package.json',
  'package-lock.json',
  'scripts/build.js',
  'scripts/declarations.js',
  'scripts/package.config.js',
  'scripts/served-engine.js',
  'tsconfig.build.json',
];

function filesIn(folder) {
  if (!fs.existsSync(folder)) return [];
  const paths = fs.readdirSync(folder, { recursive: true }).sort();
  return paths.filter((path) => fs.statSync(join(folder, path), { throwIfNoEntry: false })?.isFile());
}

function read(file) {
  return fs.existsSync(file) ? fs.readFileSync(file) : Buffer.alloc(0);
}

function stampOfSources() {
  const hash = createHash('sha256');
  const sources = filesIn(join(ROOT, 'src')).map((path) => join('src', path));
  for (const path of [...SETTINGS, ...sources]) hash.update(path).update(read(join(ROOT, path)));
  return hash.digest('hex');
}

async function compile(outDir) {
  const { build } = await import('vite');
  await build({ configFile: join(ROOT, 'scripts/package.config.js'), build: { outDir } });
  await (await import('./served-engine.js')).bundleServedEngine(outDir);
  if (!runTool('typescript', ['-p', 'tsconfig.build.json', '--outDir', outDir], { stdio: ['ignore', 2, 2] }))
    throw new Error('The declarations could not be written.');
  // Installing costs by the file, and half of these describe only the engine's insides.
  const reached = reachedDeclarations(outDir);
  for (const file of filesIn(outDir).map((path) => join(outDir, path)))
    if (file.endsWith('.d.ts') && !reached.has(file)) fs.rmSync(file);
  // The cooker links a game's shaders with the engine's.
  for (const path of filesIn(join(ROOT, 'src')).filter((source) => /\.(?:wesl|d\.ts)$/.test(source)))
    fs.cpSync(join(ROOT, 'src', path), join(outDir, path));
}

/** One rename for each changed file, so that a verb running meanwhile never finds one missing or half written. */
function publish(staging, stamp) {
  const made = new Set(filesIn(staging));
  for (const path of made) {
    const target = join(DIST, path);
    if (fs.existsSync(target) && read(target).equals(read(join(staging, path)))) continue;
    fs.mkdirSync(dirname(target), { recursive: true });
    fs.renameSync(join(staging, path), target);
  }
  for (const path of filesIn(DIST)) if (!made.has(path)) fs.rmSync(join(DIST, path), { force: true });
  fs.writeFileSync(join(DIST, STAMP), stamp);
}

const stamp = stampOfSources();
if (read(join(DIST, STAMP)).toString() !== stamp) {
  // `npx tickwright` or `npm pack` may be the first command in a clone.
  if (!fs.existsSync(join(ROOT, 'node_modules'))) install('.');
  // As deep as dist/, so that the source maps' relative paths hold.
  const staging = fs.mkdtempSync(join(ROOT, '.dist-'));
  try {
    await compile(staging);
    publish(staging, stamp);
  } finally {
    fs.rmSync(staging, { recursive: true, force: true });
  }
}
