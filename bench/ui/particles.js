import { join } from 'node:path';
import sharp from 'sharp';
import { runnerImport } from 'vite';
import { buildOurs, buildPeer } from '../support/builds.js';
import { measureFrames } from '../support/frames.js';
import { memo } from '../support/memo.js';
import { frameRow } from '../support/statistics.js';

const here = (...path) => join(import.meta.dirname, ...path);
const { COUNT, Fountain, LAYER, SIZE } = (await runnerImport(here('fountain.js'))).module;

/** The sides draw different random numbers, so pictures are compared by how much of each cell is covered. */
const CELL = 64;
const CELLS = SIZE / CELL;
const COVERAGE_TOLERANCE = 0.05;
/** We also hold those that died in the last tick or two. */
const COUNT_TOLERANCE = 0.02;

/** The share of each cell that particles should cover, if they fall as the reference's do. */
function expectedCoverage() {
  const { x, y } = new Fountain();
  const covered = new Uint8Array(SIZE * SIZE);
  const corner = (at) => Math.round(at - LAYER.size / 2);
  for (let i = 0; i < COUNT; i++)
    for (let row = Math.max(corner(y[i]), 0); row < Math.min(corner(y[i]) + LAYER.size, SIZE); row++)
      for (
        let column = Math.max(corner(x[i]), 0);
        column < Math.min(corner(x[i]) + LAYER.size, SIZE);
        column++
      )
        covered[row * SIZE + column] = 255;
  return coverageOf(covered);
}

function coverageOf(pixels) {
  const cells = new Float64Array(CELLS * CELLS);
  pixels.forEach((value, i) => {
    cells[Math.floor(i / SIZE / CELL) * CELLS + Math.floor((i % SIZE) / CELL)] += value / 255 / CELL ** 2;
  });
  return cells;
}

async function measure(folder, options) {
  const result = await measureFrames(folder, {
    ...options,
    size: SIZE,
    inspect: () => globalThis.countParticles(),
  });
  if (!(Math.abs(result.found / COUNT - 1) <= COUNT_TOLERANCE))
    throw new Error(`${folder}: it has ${result.found} particles, and should have ${COUNT}`);
  const found = coverageOf(await sharp(result.picture).extractChannel('red').raw().toBuffer());
  expectedCoverage().forEach((share, cell) => {
    if (Math.abs(found[cell] - share) > COVERAGE_TOLERANCE)
      throw new Error(`${folder}: particles cover ${found[cell]} of cell ${cell}, and should cover ${share}`);
  });
  return result;
}

export async function* particleRows({ scratch, wanted, peers, profile, frames }) {
  const once = memo();
  const [ourFolder, peerFolder] = [join(scratch, 'particles'), join(scratch, 'pixi-particles')];
  for (const [name, backend] of [
    ['particles', 'webgl2'],
    ['particles-webgpu', 'webgpu'],
  ]) {
    if (!wanted(name)) continue;
    await once(ourFolder, () => buildOurs(here('../games/particles'), ourFolder, { readable: profile }));
    const ours = await measure(ourFolder, { backend, frames, profile });
    const peer = peers
      ? await once(peerFolder, async () => {
          await buildPeer(here('pixi/particles.js'), peerFolder, 'vite');
          // WebGL is the back end that PixiJS recommends.
          return measure(peerFolder, { backend: 'webgl2', frames });
        })
      : undefined;
    yield frameRow(name, ours.times, peer?.times, 'PixiJS ParticleContainer');
  }
}
