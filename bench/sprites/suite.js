import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as esbuild from 'esbuild';
import { build, runnerImport } from 'vite';
import { measureFrames } from '../support/frames.js';
import { mean, median, quantile, rounded, row } from '../support/statistics.js';

const here = (...path) => join(import.meta.dirname, ...path);
const { Swarm } = (await runnerImport(here('swarm.js'))).module;
const { COUNT, MIXED, SIZE } = (await runnerImport(here('../games/sprites/rules/motion.ts'))).module;

const SCENES = {
  sprites: { peer: 'particles', peerName: 'PixiJS ParticleContainer', roots: COUNT },
  mixed: { peer: 'mixed', peerName: 'PixiJS Sprite', roots: MIXED.roots, replaced() {} },
};
/** Of 255. Blending in linear light, as only we do, brightens the edges of these tiny sprites. */
const COLOR_TOLERANCE = 25;

function buildOurs(scene, folder) {
  execFileSync(process.execPath, [
    here('../../bin/tickwright.js'),
    'build',
    here('../games', scene),
    '--out',
    folder,
  ]);
}

const BUNDLERS = {
  vite(input, outDir) {
    const rolldownOptions = { input, output: { entryFileNames: 'scene.js' } };
    return build({ configFile: false, logLevel: 'error', root: here(), build: { outDir, rolldownOptions } });
  },
  esbuild(scene, outdir) {
    const options = { bundle: true, minify: true, splitting: true, format: 'esm', target: 'es2022' };
    return esbuild.build({ ...options, entryPoints: { scene }, outdir, loader: { '.png': 'dataurl' } });
  },
};

async function buildPeer(scene, folder, bundler) {
  await BUNDLERS[bundler](here('pixi', `${SCENES[scene].peer}.js`), folder);
  const page =
    '<link rel="icon" href="data:,"><body style="margin:0"><script type="module" src="scene.js"></script>';
  writeFileSync(join(folder, 'index.html'), `<!doctype html>${page}`);
}

async function measure(scene, folder, backend) {
  const inspect = () => ({
    ticks: globalThis.swarm?.ticks ?? globalThis.tickwright.tick,
    sum: globalThis.sumOfPoses(),
  });
  const result = await measureFrames(folder, { backend, size: SIZE, inspect });
  const { ticks, sum } = result.found;
  const swarm = new Swarm(SCENES[scene].roots);
  while (swarm.ticks < ticks) swarm.step(SCENES[scene].replaced);
  const expected = swarm.x.reduce((total, x, i) => total + x + swarm.y[i] + swarm.rotation[i], 0);
  if (ticks < result.times.length || !(Math.abs(sum - expected) < 1e-3)) {
    throw new Error(`${folder}: after ${ticks} ticks the poses add up to ${sum}, and should to ${expected}`);
  }
  return result;
}

export async function* rows({ scratch, wanted }) {
  const done = new Map();
  const once = (key, work) => (done.has(key) ? done : done.set(key, work())).get(key);

  async function compare(scene, backend, bundler = 'vite') {
    const ourFolder = join(scratch, scene);
    const peerFolder = join(scratch, `pixi-${scene}-${bundler}`);
    once(ourFolder, () => buildOurs(scene, ourFolder));
    const ours = await once(`${scene} ${backend}`, () => measure(scene, ourFolder, backend));
    // WebGL is the back end that PixiJS recommends.
    const peer = await once(peerFolder, () =>
      buildPeer(scene, peerFolder, bundler).then(() => measure(scene, peerFolder, 'webgl2')),
    );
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
    const [ours, peer] = (await compare(scene, backend)).map(({ times }) => times);
    yield row(name, 'ms', median(ours), median(peer), SCENES[scene].peerName, {
      oursMean: rounded(mean(ours)),
      oursP99: rounded(quantile(ours, 0.99)),
      peerMean: rounded(mean(peer)),
      peerP99: rounded(quantile(peer, 0.99)),
    });
  }
  for (const [name, bundler] of [
    ['code-size', 'esbuild'],
    ['code-size-vite', 'vite'],
  ]) {
    if (!wanted(name)) continue;
    // WebGL2 is our larger back end.
    const [ours, peer] = await compare('sprites', 'webgl2', bundler);
    yield row(name, 'kB', ours.gzipBytes / 1000, peer.gzipBytes / 1000, `PixiJS, bundled by ${bundler}`);
  }
}
