// Runs in the page.
import {
  assetHandle,
  loadScene,
  readMap,
  mapLevel,
  Shape,
  Sprite,
  Transform2,
  readTiles,
  TileLayer,
} from '../../../src/index.ts';
import { createWebGl2Device } from '../../../src/view/gpu/webgl2/index.ts';
import { createWebGpuDevice } from '../../../src/view/gpu/webgpu/index.ts';
import { contentOf, layerOf, mapOf, TILESET } from '../../sim/tilemap/kit.ts';
import { addImage } from '../screens/rig.ts';
import { mapRig } from './rig.ts';

const CREATE = { webgpu: createWebGpuDevice, webgl2: createWebGl2Device };
const content = { manifest: { assets: {} }, data: {} };
const assets = new Map();
let canvas;
let device;

export function addContent(maps, images) {
  for (const [name, text] of Object.entries(maps)) {
    content.manifest.assets[name] = { kind: 'map', data: name };
    content.data[name] = text;
  }
  for (const [name, { width, height, data }] of Object.entries(images))
    addImage(assets, name, width, height, (x, y) => data.slice((y * width + x) * 4, (y * width + x + 1) * 4));
}

export async function start(backend) {
  device?.destroy();
  canvas = document.createElement('canvas');
  device = await CREATE[backend](canvas);
}

async function open(name, width, height) {
  [canvas.width, canvas.height] = [width, height];
  const rig = await mapRig(device, { content, assets, view: { pixelArt: true, background: '#333' } });
  const map = assetHandle('map', name);
  rig.tick((tick) =>
    readMap(tick, map).levels.forEach((level) => loadScene(tick, mapLevel(map, level.name))),
  );
  return rig;
}

const read = async () => new Uint8Array(await device.readPixels(device.canvasTexture()));

async function capture({ presenter, warnings }) {
  const data = await read();
  presenter.dispose();
  return { width: canvas.width, height: canvas.height, data, warnings: warnings() };
}

export async function drawAll({ ticks = 0, loses = false }) {
  const rig = await open('all', 360, 256);
  rig.look(180, -128);
  if (loses) {
    device.simulateLoss();
    await device.lost;
    rig.game.draw();
    rig.presenter.setDevice((device = await device.recover()));
  }
  for (let tick = 0; tick < ticks; tick++) rig.tick();
  rig.look(180, -128);
  return capture(rig);
}

export async function drawRepeats() {
  const rig = await open('repeats', 96, 64);
  rig.world.spawn(Transform2({ x: 22, y: -40 }), Shape({ width: 10, height: 20, fill: '#fff', layer: -2 }));
  rig.world.spawn(Transform2({ x: 46, y: -44 }), Sprite({ image: assetHandle('image', 'props/4') }));
  rig.look(20, -24);
  return capture(rig);
}

/** Four grids. On each, a white figure stands behind a tile, and a black one before another. */
export async function drawSorted() {
  const rig = await open('sorted', 144, 128);
  for (const layer of rig.world.all([TileLayer])) {
    const tiles = readTiles(rig.world, layer);
    for (const [column, row, rise, fill] of [
      [1, 2, 3, '#fff'],
      [3, 2, -3, '#000'],
    ]) {
      const { x, y } = tiles.centerOf({ column, row });
      const points = [
        { x: -2, y: 0 },
        { x: 2, y: 0 },
        { x: 2, y: 20 },
        { x: -2, y: 20 },
      ];
      rig.world.spawn(Transform2({ x, y: y + rise }), Shape({ kind: 'polygon', points, fill, ySort: true }));
    }
  }
  rig.look(72, -64);
  return capture(rig);
}

/** Green tiles, whose neighbours in the sheet are red, on blue. Gives the cameras that show any red or blue. */
export async function findSeams(pixelArt, cameras, ySort) {
  [canvas.width, canvas.height] = [61, 47];
  const own = new Map();
  const isGreen = (x, y) => x >= 19 && x < 35 && y >= 19 && y < 35;
  addImage(own, 'sheet', 55, 55, (x, y) => (isGreen(x, y) ? [0, 255, 0, 255] : [255, 0, 0, 255]));
  const image = { ...TILESET.image, width: 55, height: 55 };
  const tilesets = [{ ...TILESET, image, columns: 3, margin: 1, spacing: 2 }];
  const area = { column: 99_960, row: 99_960, columns: 80, rows: 80 };
  const map = mapOf(area, (column, row) => [4, ((column + row * 3) % 8) * 2], { tilesets });
  const rig = await mapRig(device, {
    content: contentOf(map),
    assets: own,
    view: { pixelArt, background: '#00f' },
  });
  rig.world.spawn(Transform2, layerOf({ ySort }));
  const faulty = [];
  for (const camera of cameras) {
    rig.look(1_600_000 + camera.x, -1_600_000 + camera.y, camera);
    if ((await read()).some((value, at) => value !== (at % 2) * 255)) faulty.push(camera);
  }
  rig.presenter.dispose();
  return faulty;
}
