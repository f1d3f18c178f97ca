// What each pass costs the GPU, in the showcase's interior with every effect that needs no ray tracing.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { buildOurs, writeFiles } from '../support/builds.js';
import { measureFrames } from '../support/frames.js';
import { describeTiming, frameRow, median, rounded } from '../support/statistics.js';

const STUDY = join(import.meta.dirname, '../../samples/showcase/content/study');
const SIZE = 512;
const FRAMES = 15;

/** Decals, fog, glass and baked light come with the scene that has them. */
const VIEW = `import { ambientOcclusion, colorGrade, depthOfField, inkLines, screenReflections, view3, vignette } from 'tickwright/view';
import { content } from '#content';
globalThis.timings = [];
function time({ graph }) {
  graph.timed = true;
  globalThis.timings.push(graph.timings);
}
const lut = content.study.afternoon;
const effects = [ambientOcclusion(), screenReflections(), depthOfField(), inkLines(), colorGrade({ lut }), vignette()];
export default view3({ effects, bloom: 0.3, passes: [time] });`;

export function describe(result) {
  const lines = Object.entries(result.passes).map(
    ([name, ms]) => `  ${name.padEnd(28)} ${ms.toFixed(2).padStart(8)} ms`,
  );
  return [describeTiming(result), ...lines].join('\n');
}

/** Passes of one name are added up. */
function totalsOf(timings) {
  const totals = new Map();
  for (const { name, ms } of timings) totals.set(name, (totals.get(name) ?? 0) + ms);
  return totals;
}

/** Builds the interior alone under a view, and gives the site's folder. */
export async function buildStudy(scratch, id, view) {
  const [project, site] = [join(scratch, id), join(scratch, `${id}-site`)];
  cpSync(STUDY, join(project, 'content/study'), { recursive: true });
  writeFiles(project, [
    ['tickwright.json', JSON.stringify({ version: 1, id, scene: 'study/room' })],
    ['rules/index.ts', "import { rules } from 'tickwright';\nexport default rules({});"],
    ['view/index.ts', view],
  ]);
  await buildOurs(project, site);
  return site;
}

export async function* rows({ scratch, wanted, pictures, frames = FRAMES }) {
  if (!wanted('passes')) return;
  const site = await buildStudy(scratch, 'passes', VIEW);
  const inspect = () => globalThis.timings;
  const options = { backend: 'webgpu', size: SIZE, whole: true, frames, inspect };
  const { times, picture, found } = await measureFrames(site, options);
  if (pictures) writeFiles(pictures, [['passes.png', picture]]);
  const measured = found
    .slice(-frames)
    .filter((timings) => timings.length > 0 && timings.every(({ ms }) => ms !== undefined))
    .map(totalsOf);
  if (measured.length === 0)
    throw new Error('passes: the device gave no times. It needs the timestamps capability.');
  const costOf = (name) => rounded(median(measured.map((totals) => totals.get(name) ?? 0)));
  const passes = Object.fromEntries([...measured[0].keys()].map((name) => [name, costOf(name)]));
  yield { ...frameRow('passes', times), passes };
}
