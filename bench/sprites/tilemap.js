import { cpSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { runnerImport } from 'vite';
import { buildOurs, buildPeer, writeFiles } from '../support/builds.js';
import { measureFrames } from '../support/frames.js';
import { memo } from '../support/memo.js';
import { frameRow } from '../support/statistics.js';

const here = (...path) => join(import.meta.dirname, ...path);
const { CELLS, LAYERS, scrollAt, SHEET, SIZE, TILE, tileAt } = (
  await runnerImport(here('../games/tilemap/rules/workload.ts'))
).module;

const SIDE = SHEET * TILE;
/** A frame costs so little that it takes many for the compiler to settle, and for each side's slow frames to show. */
const FRAMES = 300;

/** Each tile is a disc of its own colour, with clear corners. */
function texelAt(id, x, y) {
  const isInside = Math.hypot(x - 7.5, y - 7.5) < 6 + (id % 6);
  return isInside
    ? [40 + (id % SHEET) * 28, 40 + Math.floor(id / SHEET) * 28, 60 + x * 8, 255]
    : [0, 0, 0, 0];
}

async function filesOf() {
  const pixels = Buffer.alloc(SIDE * SIDE * 4);
  for (let at = 0; at < SIDE * SIDE; at++) {
    const [x, y] = [at % SIDE, Math.floor(at / SIDE)];
    pixels.set(texelAt(Math.floor(y / TILE) * SHEET + Math.floor(x / TILE), x % TILE, y % TILE), at * 4);
  }
  const cells = { width: CELLS, height: CELLS };
  const tiles = { tilewidth: TILE, tileheight: TILE };
  const layers = Array.from({ length: LAYERS }, (_, layer) => ({
    id: layer + 1,
    type: 'tilelayer',
    name: `layer ${layer}`,
    x: 0,
    y: 0,
    ...cells,
    opacity: 1,
    visible: true,
    data: Array.from({ length: CELLS * CELLS }, (__, at) =>
      tileAt(layer, at % CELLS, Math.floor(at / CELLS)),
    ),
  }));
  const image = { image: 'sheet.png', imagewidth: SIDE, imageheight: SIDE, margin: 0, spacing: 0 };
  const tilesets = [
    { firstgid: 1, name: 'sheet', columns: SHEET, tilecount: SHEET * SHEET, ...tiles, ...image },
  ];
  const sheet = sharp(pixels, { raw: { width: SIDE, height: SIDE, channels: 4 } }).png();
  return [
    [
      'field.tmj',
      JSON.stringify({ type: 'map', orientation: 'orthogonal', ...cells, ...tiles, tilesets, layers }),
    ],
    ['sheet.png', await sheet.toBuffer()],
  ];
}

/** Every pixel of the last picture must be that of the top tile that covers it. */
async function checkPicture(side, { picture, found: ticks }) {
  const pixels = await sharp(picture).removeAlpha().raw().toBuffer();
  const scroll = scrollAt(ticks);
  for (let at = 0; at < SIZE * SIZE; at++) {
    const [x, y] = [scroll.x + (at % SIZE), scroll.y + Math.floor(at / SIZE)];
    let expected = [0, 0, 0, 0];
    for (let layer = LAYERS - 1; layer >= 0 && expected[3] === 0; layer--) {
      const tile = tileAt(layer, Math.floor(x / TILE), Math.floor(y / TILE));
      if (tile !== 0) expected = texelAt(tile - 1, x % TILE, y % TILE);
    }
    if ([0, 1, 2].some((channel) => Math.abs(pixels[at * 3 + channel] - expected[channel]) > 1))
      throw new Error(`tilemap: after ${ticks} ticks, ${side} has the wrong colour at (${x}, ${y})`);
  }
}

export async function* tilemapRows({ scratch, wanted, peers, profile, frames = FRAMES }) {
  const once = memo();
  const [project, ours, theirs] = ['tilemap-game', 'tilemap', 'phaser'].map((name) => join(scratch, name));

  async function measure(side, folder, options) {
    const inspect = () => globalThis.driver.ticks();
    const result = await measureFrames(folder, { size: SIZE, frames, inspect, ...options });
    await checkPicture(side, result);
    return result.times;
  }

  for (const [name, backend] of [
    ['tilemap', 'webgl2'],
    ['tilemap-webgpu', 'webgpu'],
  ]) {
    if (!wanted(name)) continue;
    const files = await once('files', filesOf);
    await once(ours, () => {
      cpSync(here('../games/tilemap'), project, { recursive: true });
      writeFiles(join(project, 'content'), files);
      return buildOurs(project, ours, { readable: profile });
    });
    const times = await measure(backend, ours, { backend, profile });
    const peerTimes = peers
      ? await once(theirs, async () => {
          await buildPeer(here('phaser/tilemap.js'), theirs, 'esbuild');
          writeFiles(theirs, files);
          return measure('Phaser', theirs, { backend: 'webgl2' });
        })
      : undefined;
    yield frameRow(name, times, peerTimes, 'Phaser TilemapGPULayer');
  }
}
