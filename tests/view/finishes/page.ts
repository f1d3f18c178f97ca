// Runs in the page.
import * as engine from '../../../src/index.ts';
import { areaLightsFeature, finishesFeature, refraction } from '../../../src/view.ts';
import { createWebGl2Device } from '../../../src/view/gpu/webgl2/index.ts';
import { createWebGpuDevice } from '../../../src/view/gpu/webgpu/index.ts';
import { rig } from '../effects/rig.ts';

const CREATE = { webgpu: createWebGpuDevice, webgl2: createWebGl2Device };
const glass = refraction();
let device;
let game;

/** One game serves every scene, so that they share its pipelines. */
export async function start(backend, width, height, without) {
  game?.presenter.dispose();
  device?.destroy();
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  device = await CREATE[backend](canvas, { without });
  game = await rig(device, { effects: [glass], features: [areaLightsFeature, finishesFeature] });
}

/** Each entity is its components' fields, by their names. */
export async function draw(entities, { refraction: settings, ...graphics } = {}) {
  game.world.despawnAll([]);
  for (const entity of entities)
    game.world.spawn(...Object.entries(entity).map(([name, fields]) => engine[name](fields)));
  Object.assign(game.frame.graphics, { toneMap: 'neutral' }, graphics);
  Object.assign(glass, { enabled: true, halfSize: false }, settings);
  game.draw();
  const texture = device.canvasTexture();
  const { width, height } = texture;
  return { width, height, data: new Uint8Array(await device.readPixels(texture)) };
}
