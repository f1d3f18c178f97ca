import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import sharp from 'sharp';
import { ROOT } from '../../scripts/shell.js';
import { CACHE, readText } from '../checkout.js';

export const PICTURE = { width: 960, height: 540 };

/** What `shot` is told. It draws every tick in software, so each sample runs only until it has settled. */
const USUAL_SHOT = ['--ticks', '1'];
const SHOTS = {
  linesweeper: ['--ticks', '30'],
  basement: ['--ticks', '20'],
  story: ['--ticks', '40'],
  platformer: ['--ticks', '20'],
  'local-multiplayer': ['--ticks', '20'],
};

function tickwright(...args) {
  return promisify(execFile)(process.execPath, ['bin/tickwright.js', ...args], { cwd: ROOT });
}

function keyOf({ root, files }, recipe) {
  const hash = createHash('sha256').update(JSON.stringify(recipe));
  for (const path of files.filter((file) => !/^tests\/.*\.ts$|\.md$/.test(file)))
    hash.update(path).update(fs.readFileSync(join(ROOT, root, path)));
  return hash.digest('hex');
}

/** Makes `out` unless it was made from `key`. The key is written last, so an interrupted run is done again. */
export async function cached(out, key, make) {
  const note = `${out}.key`;
  if (fs.existsSync(out) && fs.existsSync(note) && fs.readFileSync(note, 'utf8') === key) return;
  fs.rmSync(note, { force: true });
  await make();
  fs.writeFileSync(note, key);
}

export const buildOf = ({ folder }) => join(CACHE, 'builds', folder);
export const pictureOf = ({ folder }) => join(CACHE, 'pictures', `${folder}.webp`);

/** A build holds the engine, so it follows both the sample and the engine. */
export function makeBuild(sample) {
  const out = buildOf(sample);
  return cached(out, keyOf(sample, readText('dist/.stamp')), async () => {
    console.error(`Building ${sample.root}`);
    // In this process, which loads the tools once for all the samples.
    const { buildProject } = await import('../../dist/vite.js');
    await buildProject(join(ROOT, sample.root), { out });
  });
}

/** A picture follows the sample alone: most changes to the engine move no pixel, and pictures are slowest to make. */
export async function makePicture(sample) {
  const shot = pictureOf(sample).replace(/webp$/, 'png');
  const recipe = ['--size', `${PICTURE.width}x${PICTURE.height}`, ...(SHOTS[sample.folder] ?? USUAL_SHOT)];
  const key = keyOf(sample, recipe);
  await cached(shot, key, () => {
    console.error(`Taking a picture of ${sample.root}`);
    return tickwright('shot', sample.root, '--out', shot, ...recipe);
  });
  await cached(pictureOf(sample), key, () => sharp(shot).webp({ quality: 86 }).toFile(pictureOf(sample)));
}
