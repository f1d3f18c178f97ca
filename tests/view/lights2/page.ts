// Runs in the page.
import {
  AmbientLight2,
  Camera2,
  DirectionalLight2,
  DrawGroup,
  Hud,
  Parent,
  PointLight2,
  ShadowCaster2,
  Shape,
  Sprite,
  Transform2,
} from '../../../src/index.ts';
import { postProcess2, vignette } from '../../../src/view.ts';
import { createWebGl2Device } from '../../../src/view/gpu/webgl2/index.ts';
import { createWebGpuDevice } from '../../../src/view/gpu/webgpu/index.ts';
import { layerOf } from '../../sim/tilemap/kit.ts';
import { addImage } from '../screens/rig.ts';
import { BALL, rig, withMaps } from './rig.ts';

const CREATE = { webgpu: createWebGpuDevice, webgl2: createWebGl2Device };

const floor = (world, fill) => world.spawn(Transform2, Shape({ width: 400, height: 400, fill, layer: -1 }));

function room({ world, frame }) {
  floor(world, '#99a');
  world.spawn(AmbientLight2({ color: '#89f', intensity: 0.06, maxLayer: 4 }));
  world.spawn(Transform2({ x: -96, y: 64 }), layerOf(), ShadowCaster2);
  world.spawn(
    Transform2({ x: -40, y: 22 }),
    PointLight2({ color: '#fc8', intensity: 2, range: 130, height: 16, radius: 4 }),
  );
  world.spawn(
    Transform2({ x: -40, y: 22 }),
    Shape({ kind: 'ellipse', width: 6, height: 6, fill: '#fed', layer: 5 }),
  );
  const cone = { color: '#6df', intensity: 3, innerAngle: 0.3, outerAngle: 0.55, height: 10 };
  world.spawn(Transform2({ x: 70, y: 38, rotation: -2 }), PointLight2(cone));
  world.spawn(Transform2({ x: 0, y: -20 }), Sprite({ image: BALL }));
  world.spawn(Transform2({ x: -64, y: -34, rotation: 0.6 }), Sprite({ image: BALL, flipX: true }));
  world.spawn(
    Transform2({ x: 58, y: 6 }),
    Shape({ kind: 'ellipse', width: 8, height: 8, fill: '#8c8' }),
    ShadowCaster2,
  );
  frame.spawn(
    Hud({ anchor: { x: 0, y: 1 } }),
    Transform2({ x: 16, y: -6 }),
    Shape({ width: 24, height: 4, fill: '#fff' }),
  );
}

const SCENES = {
  room,
  sun({ world }) {
    floor(world, '#8a6');
    world.spawn(AmbientLight2({ color: '#9bf', intensity: 0.3 }));
    world.spawn(
      Transform2({ rotation: -0.6 }),
      DirectionalLight2({ color: '#fdb', elevation: 0.5, shadowLength: 48, softness: 0.08 }),
    );
    const points = [
      [0, 0],
      [12, 22],
      [24, 0],
      [12, 8],
    ].map(([x, y]) => ({ x, y }));
    world.spawn(
      Transform2({ x: -50, y: 20, scaleX: -1 }),
      Shape({ kind: 'polygon', points, fill: '#c96' }),
      ShadowCaster2,
    );
    world.spawn(Transform2({ x: -10, y: 25 }), Shape({ kind: 'line', points, fill: '#543' }), ShadowCaster2);
    world.spawn(
      Transform2({ x: 50, y: 35 }),
      Shape({ width: 20, height: 20 }),
      ShadowCaster2({ shadesItself: true }),
    );
    world.spawn(Transform2({ x: -60, y: -25 }), Sprite({ image: BALL }), ShadowCaster2);
    const group = world.spawn(Transform2({ x: 30, y: -25 }), DrawGroup({ opacity: 0.6 }));
    world.spawn(Transform2, Sprite({ image: BALL }), Parent({ entity: group }));
  },
  /** A white floor, with a wall from (10, -400) up to (10, 0) if asked. */
  plain({ world }, { light, hasWall }) {
    floor(world, '#fff');
    world.spawn(AmbientLight2({ intensity: 0 }));
    world.spawn(Transform2({ x: -30 }), PointLight2(light));
    const points = Array.from({ length: 21 }, (_, i) => ({ x: 10, y: -i * i }));
    if (hasWall) world.spawn(Transform2, ShadowCaster2({ points }));
  },
  /** A square whose normal leans along its own X, in a frame that its map stores turned. */
  slope({ world, frame, camera, assets }, { pose, flipX, roll = 0, sun }) {
    const image = addImage(assets, 'slope', 32, 16, () => [128, 128, 128, 255], { frameWidth: 16 });
    const map = addImage(assets, 'slope-normals', 16, 32, (x, y) => [
      x >= 8 && y >= 16 ? 218 : 128,
      128,
      255,
      255,
    ]);
    assets.get(map).entry.frames = [0, 16].map((y) => ({ x: 0, y, width: 16, height: 16, rotated: true }));
    world.spawn(AmbientLight2({ intensity: 0 }));
    world.spawn(
      Transform2(pose),
      Sprite({
        image: withMaps(assets, image, { normals: 'slope-normals' }),
        frame: 1,
        flipX,
        pivot: { x: 0.5, y: 0.75 },
      }),
    );
    world.spawn(Transform2({ rotation: sun }), DirectionalLight2);
    frame.write(camera, Transform2).rotation = roll;
  },
};

let device;

export async function start(backend, { without, zoom = 1 } = {}) {
  device?.destroy();
  const canvas = Object.assign(document.createElement('canvas'), { width: 192 * zoom, height: 128 * zoom });
  device = await CREATE[backend](canvas, { without });
}

export async function draw(scene, { view, at, post, ...options } = {}) {
  const { hasVignette, ...settings } = post ?? {};
  const features = post ? [postProcess2({ ...settings, effects: hasVignette ? [vignette()] : [] })] : [];
  const game = await rig(device, { view, features });
  const { width, height } = device.canvasTexture();
  game.frame.write(game.camera, Camera2).zoom = width / 192;
  Object.assign(game.frame.write(game.camera, Transform2), at);
  SCENES[scene](game, options);
  game.game.draw();
  const data = new Uint8Array(await device.readPixels(device.canvasTexture()));
  game.presenter.dispose();
  return { width, height, data };
}
