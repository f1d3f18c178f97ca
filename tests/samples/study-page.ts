// Runs in the page.
import { assetHandle } from '../../src/core/assets/index.ts';
import * as view from '../../src/view.ts';
import { createWebGl2Device } from '../../src/view/gpu/webgl2/index.ts';
import { createWebGpuDevice } from '../../src/view/gpu/webgpu/index.ts';
import { stage } from '../view/probes/stage.ts';

const CREATE = { webgpu: createWebGpuDevice, webgl2: createWebGl2Device };
const bytesOf = (base64) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));

let device;
let game;

/** The showcase's room, with the effects that it starts with. */
export async function open(backend, width, height, { entities, images, baked }) {
  device = await CREATE[backend](Object.assign(document.createElement('canvas'), { width, height }));
  const definition = {
    bloom: 0.3,
    effects: [
      view.bakedLight(),
      view.ambientOcclusion({ radius: 0.6 }),
      view.screenReflections(),
      view.volumetricFog(),
      view.refraction(),
      view.decals(),
      view.colorGrade({ lut: assetHandle('image', 'study/afternoon') }),
      view.vignette({ strength: 0.35 }),
    ],
    features: [view.areaLightsFeature, view.finishesFeature],
  };
  const withHandles = JSON.parse(entities, (key, value) =>
    key === 'map' || key === 'image' ? assetHandle('image', value) : value,
  );
  game = await stage(device, definition, withHandles, bytesOf(baked));
  for (const { name, entry, pixels } of images)
    game.assets.set(assetHandle('image', name), { entry, pixels: bytesOf(pixels) });
}

export async function draw(graphics) {
  Object.assign(game.frame.graphics, graphics);
  game.draw();
  const canvas = device.canvasTexture();
  return {
    width: canvas.width,
    height: canvas.height,
    data: new Uint8Array(await device.readPixels(canvas)),
  };
}
