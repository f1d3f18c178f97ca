// Runs in the page.
import { Transform3 } from '../../../src/index.ts';
import * as view from '../../../src/view.ts';
import { createWebGl2Device } from '../../../src/view/gpu/webgl2/index.ts';
import { createWebGpuDevice } from '../../../src/view/gpu/webgpu/index.ts';
import { stage } from './stage.ts';

const CREATE = { webgpu: createWebGpuDevice, webgl2: createWebGl2Device };

let device;

export async function start(backend, width, height) {
  device?.destroy();
  device = await CREATE[backend](Object.assign(document.createElement('canvas'), { width, height }));
}

/** A picture for each shot. A shot may change the settings of `effects`, by name, and move `entities`, by id. */
export async function draw(entities, base64, shots) {
  const effects = Object.fromEntries(Object.keys(shots[0].effects).map((name) => [name, view[name]()]));
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const game = await stage(device, { toneMap: 'none', effects: Object.values(effects) }, entities, bytes);
  const pictures = [];
  for (const shot of shots) {
    for (const [name, settings] of Object.entries(shot.effects ?? {})) Object.assign(effects[name], settings);
    for (const [id, pose] of Object.entries(shot.entities ?? {}))
      game.world.add(game.byId[id], Transform3(pose));
    game.draw();
    const canvas = device.canvasTexture();
    pictures.push({
      width: canvas.width,
      height: canvas.height,
      data: new Uint8Array(await device.readPixels(canvas)),
    });
  }
  game.presenter.dispose();
  return pictures;
}
