import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeFiles } from '../support/builds.js';
import { row } from '../support/statistics.js';
import { CASES } from './cases.js';
import { compare, coveredPixels, encode, isWithin, SIZE } from './compare.js';
import { BACKENDS, openSides } from './sides.js';
import { stageModel } from './staged-model.js';

const CORPUS = process.env.TICKWRIGHT_CORPUS;

const figures = ({ mean, p95 }) => ({ mean, p95 });
const told = ({ mean, p95 }) => `${mean.toFixed(2)} (${p95})`.padEnd(11);

export function describe({ name, webgpu, webgl2, tolerance, mistaken, failures }) {
  const line = `${name.padEnd(19)} webgpu ${told(webgpu)} webgl2 ${told(webgl2)} allowed ${told(tolerance)}`;
  return [`${line} with wrong ${mistaken.mistake} ${told(mistaken)}`.trimEnd(), ...failures].join(
    '\n  FAILED: ',
  );
}

export async function* rows({ scratch, wanted, pictures }) {
  const cases = CASES.filter(({ name }) => wanted(name));
  if (cases.length === 0) return;
  const project = join(scratch, 'game');
  const content = join(project, 'content');
  cpSync(join(import.meta.dirname, '../games/likeness'), project, {
    recursive: true,
    filter: (path) => !/\.tickwright|tsconfig/.test(path),
  });
  for (const shown of cases)
    await stageModel(join(CORPUS, 'gltf', shown.file), join(content, shown.name), shown);
  for (const name of new Set(cases.flatMap(({ environment }) => environment ?? [])))
    writeFiles(content, [[`${name}.hdr`, readFileSync(join(CORPUS, `hdr/polyhaven/${name}.hdr`))]]);
  const sides = await openSides(project, join(scratch, 'three'));
  try {
    for (const shown of cases) yield await measure(shown, sides, pictures);
  } finally {
    await sides.close();
  }
}

async function measure(shown, sides, pictures) {
  const { name, tolerance, mistake } = shown;
  const keep = async (side, pixels) =>
    pictures && writeFiles(pictures, [[`${name}-${side}.png`, await encode(pixels)]]);
  const theirs = await sides.theirs(shown);
  await keep('three', theirs.picture);

  const found = { tolerance, failures: [] };
  for (const backend of BACKENDS) {
    const ours = await sides.ours(backend, shown, theirs.viewpoint);
    const covered = coveredPixels(ours.cutout, theirs.cutout);
    if (covered.length === 0 || covered.length === SIZE * SIZE)
      throw new Error(`${name}: the model can't be told from its background on ${backend}`);
    // A level of detail may stray by a pixel.
    const reach = shown.coarseness > 0 ? 1 : 0;
    const difference = compare(ours.picture, theirs.picture, covered, reach);
    const coarse = reach && (await sides.ours(backend, { ...shown, coarseness: 4 }, theirs.viewpoint));
    const pair = coarse ? [coarse.picture, theirs.picture] : [ours.picture, theirs.mistaken];
    const mistaken = compare(...pair, covered, reach);
    await keep(backend, ours.picture);
    await keep(`${backend}-difference`, difference.picture);
    found[backend] = { ...figures(difference), pixels: covered.length };
    found.mistaken = { mistake, ...figures(mistaken) };
    if (!isWithin(difference, tolerance))
      found.failures.push(`${backend} is out of tolerance. See the difference with --pictures.`);
    if (isWithin(mistaken, tolerance))
      found.failures.push(`the tolerance is too loose to show wrong ${mistake} on ${backend}.`);
  }
  const worst = Math.max(...BACKENDS.map((backend) => found[backend].mean));
  return row(name, 'of 255', worst, undefined, undefined, found);
}
