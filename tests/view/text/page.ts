// Runs in the page.
import { Text, Transform2 } from '../../../src/index.ts';
import { createWebGl2Device } from '../../../src/view/gpu/webgl2/index.ts';
import { createWebGpuDevice } from '../../../src/view/gpu/webgpu/index.ts';
import { textRig } from './rig.ts';
import { SCENES } from './scenes.ts';

const CREATE = { webgpu: createWebGpuDevice, webgl2: createWebGl2Device };
const fonts = {};
let canvas;
let device;

export function addFont(name, entry, base64) {
  fonts[name] = { entry, shipped: Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)) };
}

export async function start(backend) {
  device?.destroy();
  canvas = document.createElement('canvas');
  device = await CREATE[backend](canvas);
}

async function open({ size, view, build, fonts: names = [] }, platform) {
  [canvas.width, canvas.height] = size;
  const rig = await textRig(device, {
    view,
    platform,
    fonts: Object.fromEntries(names.map((name) => [name, fonts[name]])),
  });
  build(rig.world);
  await rig.settle();
  return rig;
}

async function capture({ presenter, codes }) {
  const data = new Uint8Array(await device.readPixels(device.canvasTexture()));
  presenter.dispose();
  return { width: canvas.width, height: canvas.height, data, codes: codes() };
}

export async function draw(name) {
  return capture(await open(SCENES[name]));
}

export async function drawAfterLoss(name) {
  const rig = await open(SCENES[name]);
  device.simulateLoss();
  await device.lost;
  rig.game.draw();
  rig.presenter.setDevice((device = await device.recover()));
  rig.game.draw();
  return capture(rig);
}

export async function drawAtRatio(name, ratio) {
  const rig = await open(SCENES[name]);
  const [width, height] = SCENES[name].size;
  [canvas.width, canvas.height] = [width * ratio, height * ratio];
  rig.presenter.resize(width, height, canvas.width, canvas.height);
  rig.game.draw();
  return capture(rig);
}

/** With no font of the game's, and with the browser's to fall back on. */
export async function drawWithSystem(text) {
  const build = (world) => world.spawn(Transform2, Text({ text, size: 32, color: '#0f0' }));
  return capture(await open({ size: [64, 48], build }, { canvas }));
}
