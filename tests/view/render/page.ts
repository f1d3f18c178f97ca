// Runs in the page.
import { assetHandle, PI, Sprite, SpriteShader, Transform2 } from '../../../src/index.ts';
import { createWebGl2Device } from '../../../src/view/gpu/webgl2/index.ts';
import { createWebGpuDevice } from '../../../src/view/gpu/webgpu/index.ts';
import { rig } from '../screens/rig.ts';

const CREATE = { webgpu: createWebGpuDevice, webgl2: createWebGl2Device };
const [width, height] = [256, 128];
const glow = assetHandle('shader', 'glow');
const LOOKS = [
  [{}, {}],
  [{}, { flipX: true }],
  [{}, { flipY: true }],
  [{}, { pivot: { x: 0.25, y: 0.75 }, flipX: true }],
  [{ rotation: PI / 2 }, {}],
  [{ scaleX: 1, scaleY: 1 }, {}],
  [{}, {}, SpriteShader({ shader: glow, params: { x: 1, y: 0.5, z: 0, w: 1 } })],
];
let device;

export async function start(backend) {
  device?.destroy();
  device = await CREATE[backend](Object.assign(document.createElement('canvas'), { width, height }), {});
}

/** Draws every frame of the images in each look: sharp in the top half, and smooth below. */
export async function draw(images, shader) {
  const assets = new Map([[glow, shader]]);
  const { game, world, presenter } = rig(device, { view: { background: '#304050' }, assets });
  let y = 80;
  for (const filter of ['nearest', 'linear']) {
    for (const [i, { entry, pixels }] of images.entries()) {
      const image = assetHandle('image', `${filter}${i}`);
      assets.set(image, { entry: { ...entry, filter }, pixels: Uint8Array.from(pixels) });
      for (const frame of entry.frames.keys()) {
        y -= 32;
        LOOKS.forEach(([pose, look, ...more], column) =>
          world.spawn(
            Transform2({ x: column * 36 - 108, y, scaleX: 2, scaleY: 2, ...pose }),
            Sprite({ image, frame, ...look }),
            ...more,
          ),
        );
      }
    }
  }
  game.draw();
  const data = new Uint8Array(await device.readPixels(device.canvasTexture()));
  presenter.dispose();
  return { width, height, data };
}
