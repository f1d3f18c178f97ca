// Runs in the page. A test's own page module exports `start` from here, and builds scenes on what `open` gives.
import { createWebGl2Device } from '../../../src/view/gpu/webgl2/index.ts';
import { createWebGpuDevice } from '../../../src/view/gpu/webgpu/index.ts';
import { loadModel } from '../../../src/view/materials/index.ts';
import { loadMeshShaders } from '../../../src/view/meshes/index.ts';
import { rig } from './rig.ts';

const CREATE = { webgpu: createWebGpuDevice, webgl2: createWebGl2Device };
let canvas;
let device;
let shaders;
let current;

export async function start(backend, options) {
  current?.renderer.dispose();
  current = undefined;
  device?.destroy();
  canvas = document.createElement('canvas');
  device = await CREATE[backend](canvas, options);
  shaders = await loadMeshShaders(backend);
}

/** A rig on the device, in place of the last. Compiling is slow, so draw several pictures with one where you can. */
export function open({ size = [64, 64], ...options } = {}) {
  current?.renderer.dispose();
  [canvas.width, canvas.height] = size;
  const opened = (current = rig({ ...options, device, shaders }));
  return Object.assign(opened, {
    /** Draws a frame, and gives it as `expectGolden` takes it. */
    async capture(...viewpoints) {
      opened.frame(...viewpoints);
      const { width, height } = device.canvasTexture();
      return { width, height, data: new Uint8Array(await device.readPixels(device.canvasTexture())) };
    },
    /** Takes `{ base64, data }`: a cooked model's file and its data. */
    async loadModel({ base64, data }) {
      const file = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
      return opened.addModel({ file, data }, await loadModel(file, 'model'));
    },
    async loseDevice() {
      device.simulateLoss();
      await device.lost;
      opened.frame();
      opened.renderer.rebuild((device = await device.recover()));
    },
  });
}
