// Runs in the page.
import { assetHandle } from '../../../src/index.ts';
import { createWebGl2Device } from '../../../src/view/gpu/webgl2/index.ts';
import { createWebGpuDevice } from '../../../src/view/gpu/webgpu/index.ts';
import { rig } from './rig.ts';
import { assets, SCENES } from './scenes.ts';

const CREATE = { webgpu: createWebGpuDevice, webgl2: createWebGl2Device };
let canvas;
let device;

export async function start(backend, options, glow) {
  device?.destroy();
  canvas = document.createElement('canvas');
  device = await CREATE[backend](canvas, options);
  assets.set(assetHandle('shader', 'glow'), glow);
}

function open(name, settings, available = assets) {
  const { size, view, build } = SCENES[name];
  [canvas.width, canvas.height] = size;
  const opened = rig(device, { view, assets: available });
  build(opened.world, settings);
  opened.game.draw();
  return opened;
}

async function capture(presenter) {
  const data = new Uint8Array(await device.readPixels(device.canvasTexture()));
  presenter.dispose();
  return { width: canvas.width, height: canvas.height, data };
}

export function draw(name, settings) {
  return capture(open(name, settings).presenter);
}

/** Draws a scene once for each of the settings, with one set of pipelines. */
export async function drawEach(name, list) {
  const { game, world, presenter } = open(name, list[0]);
  const pictures = [];
  for (const settings of list) {
    for (const entity of world.all([])) world.despawn(entity);
    SCENES[name].build(world, settings);
    game.draw();
    pictures.push(new Uint8Array(await device.readPixels(device.canvasTexture())));
  }
  presenter.dispose();
  return pictures;
}

/** Draws from bitmaps, loses the device, and draws again. */
export async function drawAfterLoss(name) {
  const bitmaps = new Map();
  for (const [handle, { entry, pixels }] of assets) {
    if (!pixels) continue;
    const image = new ImageData(new Uint8ClampedArray(pixels), entry.width);
    const options = { premultiplyAlpha: 'none', colorSpaceConversion: 'none' };
    bitmaps.set(handle, { entry, pixels: await createImageBitmap(image, options) });
  }
  const { game, presenter } = open(name, undefined, bitmaps);
  device.simulateLoss();
  await device.lost;
  game.draw();
  presenter.setDevice((device = await device.recover()));
  game.draw();
  return capture(presenter);
}
