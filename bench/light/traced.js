// What each effect that traces on the GPU adds to a whole frame of the showcase's interior.
import { writeFiles } from '../support/builds.js';
import { measureFrames } from '../support/frames.js';
import { describeTiming, frameRow, median, rounded } from '../support/statistics.js';
import { buildStudy } from './passes.js';

const SIZE = 512;
const FRAMES = 7;

/** With `paths`, a frame adds one path to each pixel. */
const VIEW = `import { pathTracing, tracedReflections, tracedShadows, view3 } from 'tickwright/view';
const all = { shadows: tracedShadows(), reflections: tracedReflections(), paths: pathTracing() };
const chosen = all[new URLSearchParams(location.search).get('scene')];
export default view3({ effects: chosen ? [chosen] : [] });`;

export const describe = (result) => `${describeTiming(result)}\n  ${result.added} ms more than without it`;

export async function* rows({ scratch, wanted, pictures, frames = FRAMES }) {
  const scenes = ['shadows', 'reflections', 'paths'].filter((scene) => wanted(`traced-${scene}`));
  if (scenes.length === 0) return;
  const site = await buildStudy(scratch, 'traced', VIEW);
  const measure = (scene) =>
    measureFrames(site, { backend: 'webgpu', size: SIZE, whole: true, frames, scene });
  const plain = await measure('');
  for (const scene of scenes) {
    const name = `traced-${scene}`;
    const { times, picture } = await measure(scene);
    if (picture.equals(plain.picture)) throw new Error(`${name}: the effect changed nothing.`);
    if (pictures) writeFiles(pictures, [[`${name}.png`, picture]]);
    yield { ...frameRow(name, times), added: rounded(median(times) - median(plain.times)) };
  }
}
