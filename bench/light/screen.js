// Whole frames with ambient occlusion or screen-space reflections, against each form that three.js has of them.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import sharp from 'sharp';
import { runnerImport } from 'vite';
import { buildOurs, buildPeer, writeFiles } from '../support/builds.js';
import { measureFrames } from '../support/frames.js';
import { memo } from '../support/memo.js';
import { buildOurs as buildScript } from '../support/sides.js';
import { describeTiming, frameRow, median, rounded } from '../support/statistics.js';
import { filesOf } from './screen/gallery.js';
import { meanError } from './truth-steps.js';

const here = (...path) => join(import.meta.dirname, ...path);
const workload = (await runnerImport(here('../games/gallery/rules/workload.ts'))).module;

/** Each runs on both back ends, and all are listed. */
const FORMS = {
  occlusion: ['GTAO, blurred', 'GTAO, denoised', 'SSAO'],
  reflections: ['SSR', 'SSR, coarse', 'SSR, in materials'],
};
const BACKENDS = ['webgl2', 'webgpu'];
const FRAMES = 21;
/** Pictures are compared at half size, which is that of the effects. */
const COMPARED_SIZE = workload.SIZE / 2;
/** Pictures are of like quality while one's error is at most this many times the other's. */
const LIKE_QUALITY = 1.05;

/** The peer that counts. If none is as good as ours, it is the fastest of all. */
function fastestAlike(rivals, ours) {
  const bySpeed = rivals.toSorted((a, b) => a.median - b.median);
  return bySpeed.find(({ error }) => error <= LIKE_QUALITY * ours.error) ?? bySpeed[0];
}

export function describe(result) {
  const side = ({ name, median: ms, cpuMs, error }) =>
    `  ${name.padEnd(36)} ${`${ms} ms`.padStart(8)}, ${`${cpuMs} ms`.padStart(8)} of CPU; mean error ${error} of 255`;
  const failures = result.failures.map((failure) => `  FAILED: ${failure}`);
  return [describeTiming(result), ...result.sides.map(side), ...failures].join('\n');
}

export async function* rows({ scratch, wanted, peers, pictures, frames = FRAMES }) {
  const once = memo();
  const inspect = () => globalThis.driver.ticks();

  function measure(effect, name, folder, backend, scene) {
    return once(`${effect} ${name}`, async () => {
      const options = { backend, scene, size: workload.SIZE, whole: true, frames, inspect };
      const { times, cpuMs, picture, found: ticks } = await measureFrames(await folder(effect), options);
      if (pictures) writeFiles(pictures, [[`${effect} ${name}.png`.replaceAll(/,? /g, '-'), picture]]);
      const pixels = await sharp(picture).ensureAlpha().resize(COMPARED_SIZE).raw().toBuffer();
      const error = rounded(meanError(pixels, await referenceOf(effect, ticks)));
      return { name, times, median: rounded(median(times)), cpuMs: rounded(cpuMs), error };
    });
  }

  const referenceOf = (effect, ticks) =>
    once(`reference ${effect} ${ticks}`, async () => {
      const script = await once('tracer', () => buildScript(here('screen/reference.js'), scratch));
      const { traceGallery } = await import(pathToFileURL(script));
      const pixels = traceGallery(effect, workload, ticks, COMPARED_SIZE);
      const image = sharp(pixels, { raw: { width: COMPARED_SIZE, height: COMPARED_SIZE, channels: 4 } });
      if (pictures) writeFiles(pictures, [[`${effect}-traced.png`, await image.png().toBuffer()]]);
      return pixels;
    });

  const ourSite = (effect) =>
    once(`our ${effect}`, async () => {
      const games = join(scratch, effect, 'games');
      for (const game of ['gallery', 'meshes'])
        cpSync(here('../games', game), join(games, game), {
          recursive: true,
          filter: (path) => !/\.tickwright|tsconfig/.test(path),
        });
      writeFiles(join(games, 'gallery/content'), await filesOf(effect, workload));
      await buildOurs(join(games, 'gallery'), join(scratch, effect, 'ours'));
      return join(scratch, effect, 'ours');
    });

  const peerSite = (effect) =>
    once(`their ${effect}`, async () => {
      const folder = join(scratch, effect, 'three');
      await buildPeer(here('screen/three-page.js'), folder, 'esbuild');
      writeFiles(folder, await filesOf(effect, workload));
      return folder;
    });

  for (const effect of Object.keys(FORMS)) {
    for (const backend of BACKENDS) {
      const name = backend === 'webgl2' ? effect : `${effect}-webgpu`;
      if (!wanted(name)) continue;
      const ours = await measure(effect, `ours, ${backend}`, ourSite, backend, effect);
      const plain = await measure(effect, `ours without it, ${backend}`, ourSite, backend, 'plain');
      const rivals = [];
      for (const form of peers ? FORMS[effect] : [])
        for (const theirs of BACKENDS)
          rivals.push(await measure(effect, `three.js ${form}, ${theirs}`, peerSite, theirs, form));
      const fastest = fastestAlike(rivals, ours);
      const failures = [
        ours.error >= plain.error && "the effect doesn't bring the picture nearer to the path tracer's.",
        ours.error > LIKE_QUALITY * fastest?.error && `the picture is worse than that of ${fastest.name}.`,
      ].filter(Boolean);
      const sides = [ours, plain, ...rivals].map(({ times: _times, ...side }) => side);
      yield { ...frameRow(name, ours.times, fastest?.times, fastest?.name), sides, failures };
    }
  }
}
