import { join } from 'node:path';
import sharp from 'sharp';
import { runnerImport } from 'vite';
import { buildOurs, buildPeer } from '../support/builds.js';
import { measureFrames } from '../support/frames.js';
import { memo } from '../support/memo.js';
import { frameRow } from '../support/statistics.js';

const here = (...path) => join(import.meta.dirname, ...path);
const workload = (await runnerImport(here('../games/labels/rules/workload.ts'))).module;
const { COUNT, FONT_SIZE, placeOf, SIZE, textOf } = workload;

/** Inter's advances in ems: the figures in order, then x. */
const ADVANCES = [0.631, 0.407, 0.61, 0.618, 0.646, 0.593, 0.62, 0.566, 0.619, 0.62, 0.546];
/** In pixels, for side bearings, kerning and smoothing. The next label's cell starts 40 on. */
const WIDTH_TOLERANCE = 3;
const CELL = { width: 39, height: 11 };
/** A label's ink is as wide as the tolerance allows, for all but a few whose pairs kern a lot. */
const LEAST_SHARE_RIGHT = 0.98;

/** How far from a label's left its ink ends. */
function inkWidth(pixels, { x, y }) {
  for (let column = CELL.width; column > 0; column--)
    for (let row = 1; row < CELL.height; row++)
      if (pixels[(y + row) * SIZE + x + column - 1] > 64) return column;
  return 0;
}

async function measure(folder, options) {
  const inspect = () => ({ ticks: globalThis.driver.ticks(), texts: globalThis.allTexts() });
  const result = await measureFrames(folder, { ...options, size: SIZE, inspect });
  const { ticks, texts } = result.found;
  const pixels = await sharp(result.picture).extractChannel('red').raw().toBuffer();
  let right = 0;
  for (let label = 0; label < COUNT; label++) {
    const text = textOf(label, ticks);
    if (texts[label] !== text)
      throw new Error(`${folder}: label ${label} is "${texts[label]}", and should be "${text}"`);
    const ems = Array.from(text).reduce((sum, one) => sum + ADVANCES.at(one === 'x' ? -1 : Number(one)), 0);
    right += Number(Math.abs(inkWidth(pixels, placeOf(label)) - ems * FONT_SIZE) <= WIDTH_TOLERANCE);
  }
  if (right < COUNT * LEAST_SHARE_RIGHT)
    throw new Error(`${folder}: only ${right} labels are as wide as their text`);
  return result;
}

export async function* labelRows({ scratch, wanted, peers, profile, frames }) {
  const once = memo();
  const [ourFolder, peerFolder] = [join(scratch, 'labels'), join(scratch, 'pixi-labels')];
  for (const [name, backend] of [
    ['labels', 'webgl2'],
    ['labels-webgpu', 'webgpu'],
  ]) {
    if (!wanted(name)) continue;
    await once(ourFolder, () => buildOurs(here('../games/labels'), ourFolder, { readable: profile }));
    const ours = await measure(ourFolder, { backend, frames, profile });
    const peer = peers
      ? await once(peerFolder, async () => {
          await buildPeer(here('pixi/labels.js'), peerFolder, 'vite');
          return measure(peerFolder, { backend: 'webgl2', frames });
        })
      : undefined;
    yield frameRow(name, ours.times, peer?.times, 'PixiJS BitmapText');
  }
}
