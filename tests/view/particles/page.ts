// Runs in the page.
import {
  assetHandle,
  Camera3,
  Emitter,
  Mesh,
  Shape,
  Sprite,
  Transform2,
  Transform3,
} from '../../../src/index.ts';
import { burst, view3 } from '../../../src/view.ts';
import { createWebGl2Device } from '../../../src/view/gpu/webgl2/index.ts';
import { createWebGpuDevice } from '../../../src/view/gpu/webgpu/index.ts';
import { effect, rig } from './rig.ts';

const CREATE = { webgpu: createWebGpuDevice, webgl2: createWebGl2Device };
const SHEET = assetHandle('image', 'sheet');
const COLORS = [
  [255, 80, 80],
  [80, 255, 80],
  [80, 140, 255],
];

/** Three letters F, of which the second is stored turned, and the third is trimmed from a larger frame. */
function sheet() {
  const pixels = new Uint8Array(24 * 8 * 4);
  for (let i = 0; i < 24 * 8; i++) {
    const [frame, across, down] = [(i % 24) >> 3, i % 8, Math.floor(i / 24)];
    const [x, y] = frame === 1 ? [down, 7 - across] : [across, down];
    if (x < 2 || y < 2 || (y >> 1 === 2 && x < 6)) pixels.set([...COLORS[frame], 255], i * 4);
  }
  const more = [{}, { rotated: true }, { trim: { x: 8, y: 0, width: 16, height: 16 } }];
  const frames = more.map((fields, i) => ({ x: i * 8, y: 0, width: 8, height: 8, ...fields }));
  return { entry: { width: 24, height: 8, frames, filter: 'nearest' }, pixels };
}

const SCENES = {
  flat(names, { world, frame }) {
    names.forEach((name, i) => {
      const at = { x: (i % 4) * 64 - 96, y: 32 - (i >> 2) * 64 };
      world.spawn(Transform2(at), Emitter({ effect: effect(name), layer: 1 }));
    });
    world.spawn(Transform2({ x: 96, y: -32 }), Shape({ width: 60, height: 24, fill: '#ccc' }));
    world.spawn(Transform2({ x: -96, y: 36 }), Shape({ width: 60, height: 4, fill: '#08f', layer: 2 }));
    world.spawn(Transform2({ x: -120, y: -56 }), Sprite({ image: SHEET, frame: 1 }));
    burst(frame, effect(names[1]), { x: 256, y: 128, hud: true, scale: 0.5, tint: '#0ff' });
  },
  solid(names, { world }) {
    world.spawn(Transform3({ y: 0.5, z: 5 }), Camera3);
    world.spawn(Transform3({ x: -1.4, y: 0.2, z: 1 }), Mesh({ shape: 'box' }));
    names.forEach((name, i) =>
      world.spawn(Transform3({ x: i * 2.4 - 2.4 }), Emitter({ effect: effect(name) })),
    );
  },
  alone: ([name], { world }) => world.spawn(Transform2, Emitter({ effect: effect(name) })),
};

let device;

export async function start(backend) {
  device?.destroy();
  device = await CREATE[backend](
    Object.assign(document.createElement('canvas'), { width: 256, height: 128 }),
    {},
  );
}

export async function draw(scene, effects, ticks) {
  const definition = { background: '#101020' };
  const options = {
    definition,
    assets: new Map([[SHEET, sheet()]]),
    declare: scene === 'solid' ? view3 : undefined,
  };
  const game = await rig(device, effects, options);
  SCENES[scene](Object.keys(effects), game);
  game.play(ticks, ticks);
  const data = new Uint8Array(await device.readPixels(device.canvasTexture()));
  game.presenter.dispose();
  return { width: 256, height: 128, data };
}
