// Runs in the page.
import { createWebGl2Device } from '../../../src/view/gpu/webgl2/index.ts';
import { createWebGpuDevice } from '../../../src/view/gpu/webgpu/index.ts';
import { uiRig } from './rig.ts';
import { SCENES } from './scenes.ts';

const CREATE = { webgpu: createWebGpuDevice, webgl2: createWebGl2Device };
let canvas;
let device;

export async function start(backend) {
  device?.destroy();
  canvas = document.createElement('canvas');
  device = await CREATE[backend](canvas);
}

export async function draw(name, { ratio = 1, loses = false } = {}) {
  const { size, view, build } = SCENES[name];
  const assets = new Map();
  [canvas.width, canvas.height] = size;
  const rig = await uiRig(device, { view, assets });
  // Building takes many frames, which a software GPU would be slow to draw.
  const step = (frames = 1, dt = 0) => {
    rig.frame.dt = dt;
    for (let i = 0; i < frames; i++)
      for (const hook of ['beforeUpdate', 'afterUpdate']) rig.presenter.tell(hook);
  };
  build({ ...rig, step }, assets);
  rig.step();
  [canvas.width, canvas.height] = size.map((length) => length * ratio);
  rig.presenter.resize(...size, canvas.width, canvas.height);
  if (loses) {
    device.simulateLoss();
    await device.lost;
    rig.step();
    rig.presenter.setDevice((device = await device.recover()));
  }
  rig.step();
  const data = new Uint8Array(await device.readPixels(device.canvasTexture()));
  const { draws } = rig.ui.stats;
  rig.presenter.dispose();
  return { width: canvas.width, height: canvas.height, data, draws, warnings: rig.warnings() };
}
