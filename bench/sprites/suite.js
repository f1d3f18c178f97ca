import { join } from 'node:path';
import { runnerImport } from 'vite';
import { buildOurs, buildPeer } from '../support/builds.js';
import { measureFrames } from '../support/frames.js';
import { memo } from '../support/memo.js';
import { frameRow, sizeRow } from '../support/statistics.js';
import { tilemapRows } from './tilemap.js';

const here = (...path) => join(import.meta.dirname, ...path);
const { Swarm } = (await runnerImport(here('swarm.js'))).module;
const { COUNT, MIXED, SIZE } = (await runnerImport(here('../games/sprites/rules/motion.ts'))).module;

const SCENES = {
  sprites: { peer: 'particles', peerName: 'PixiJS ParticleContainer', roots: COUNT },
  mixed: { peer: 'mixed', peerName: 'PixiJS Sprite', roots: MIXED.roots, replaced() {} },
};
/** Of 255. Blending in linear light, as only we do, brightens the edges of these tiny sprites. */
const COLOR_TOLERANCE = 25;

async function measure(scene, folder, options) {
  const inspect = () => ({
    ticks: globalThis.driver.ticks(),
    sum: globalThis.sumOfPoses(),
  });
  const result = await measureFrames(folder, { ...options, size: SIZE, inspect });
  const { ticks, sum } = result.found;
  const swarm = new Swarm(SCENES[scene].roots);
  while (swarm.ticks < ticks) swarm.step(SCENES[scene].replaced);
  const expected = swarm.x.reduce((total, x, i) => total + x + swarm.y[i] + swarm.rotation[i], 0);
  if (ticks < result.times.length || !(Math.abs(sum - expected) < 1e-3)) {
    throw new Error(`${folder}: after ${ticks} ticks the poses add up to ${sum}, and should to ${expected}`);
  }
  return result;
}

export async function* rows({ scratch, wanted, peers, profile, frames }) {
  const once = memo();

  async function compare(scene, backend, bundler = 'vite') {
    const ourFolder = join(scratch, scene);
    const peerFolder = join(scratch, `pixi-${scene}-${bundler}`);
    await once(ourFolder, () => buildOurs(here('../games', scene), ourFolder, { readable: profile }));
    const ours = await once(`${scene} ${backend}`, () =>
      measure(scene, ourFolder, { backend, frames, profile }),
    );
    if (!peers) return [ours];
    const peer = await once(peerFolder, async () => {
      await buildPeer(here('pixi', `${SCENES[scene].peer}.js`), peerFolder, bundler);
      // WebGL is the back end that PixiJS recommends.
      return measure(scene, peerFolder, { backend: 'webgl2', frames });
    });
    if (ours.color.some((value, i) => Math.abs(value - peer.color[i]) > COLOR_TOLERANCE)) {
      throw new Error(`${scene}: the pictures differ, with mean colours of ${ours.color} and ${peer.color}`);
    }
    return [ours, peer];
  }

  for (const [name, scene, backend] of [
    ['webgl2', 'sprites', 'webgl2'],
    ['webgpu', 'sprites', 'webgpu'],
    ['mixed', 'mixed', 'webgl2'],
    ['mixed-webgpu', 'mixed', 'webgpu'],
  ]) {
    if (!wanted(name)) continue;
    const [ours, peer] = await compare(scene, backend);
    yield frameRow(name, ours.times, peer?.times, SCENES[scene].peerName);
  }
  yield* tilemapRows({ scratch, wanted, peers, profile, frames });
  for (const [name, bundler] of [
    ['code-size', 'esbuild'],
    ['code-size-vite', 'vite'],
  ]) {
    if (!wanted(name) || profile) continue;
    // WebGL2 is our larger back end.
    const [ours, peer] = await compare('sprites', 'webgl2', bundler);
    yield sizeRow(name, ours, peer, `PixiJS, bundled by ${bundler}`);
  }
}
