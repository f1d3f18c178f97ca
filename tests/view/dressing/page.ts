// Runs in the page.
import * as views from '../../../src/view.ts';
import { createWebGl2Device } from '../../../src/view/gpu/webgl2/index.ts';
import { createWebGpuDevice } from '../../../src/view/gpu/webgpu/index.ts';
import { rig } from '../effects/rig.ts';
import { images, spawnAll, withHandles } from './scenes.ts';

const CREATE = { webgpu: createWebGpuDevice, webgl2: createWebGl2Device };

let device;
let game;
let spawned = [];
let effects;

/** One view serves many pictures, so that its shaders compile once. `flat` lists effects for `postProcess2`. */
export async function start(backend, width, height, { names = [], flat, without, ...graphics }) {
  game?.presenter.dispose();
  device?.destroy();
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  device = await CREATE[backend](canvas, { without });
  effects = Object.fromEntries((flat ?? names).map((name) => [name, views[name]()]));
  const listed = Object.values(effects);
  const definition = flat ? { features: [views.postProcess2({ effects: listed })] } : { effects: listed };
  game = await rig(device, { ...graphics, ...definition }, { assets: images() });
  spawned = [];
}

/** Only the effects that `settings` names are on. */
export async function draw(entities, settings = {}, graphics = {}) {
  for (const entity of spawned) if (game.world.isAlive(entity)) game.world.despawn(entity);
  spawned = spawnAll(game.world, entities);
  for (const [name, effect] of Object.entries(effects)) {
    for (const key of Object.keys(effect)) effect[key] = undefined;
    Object.assign(effect, { enabled: name in settings }, withHandles(settings[name] ?? {}));
  }
  Object.assign(game.presenter.world.graphics, { toneMap: 'neutral', resolutionScale: 1, ...graphics });
  game.draw();
  const canvas = device.canvasTexture();
  return {
    width: canvas.width,
    height: canvas.height,
    data: new Uint8Array(await device.readPixels(canvas)),
  };
}
