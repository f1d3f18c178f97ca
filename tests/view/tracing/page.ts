// Runs in the page. One view serves every test, since each new one would compile the tracers again.
import { Mat4 } from '../../../src/core/math/index.ts';
import { tracePicture } from '../../../src/core/rays/index.ts';
import { Camera3, Transform3, write } from '../../../src/index.ts';
import { effectOf } from '../../../src/view/effects/index.ts';
import { createWebGpuDevice } from '../../../src/view/gpu/webgpu/index.ts';
import { RaySceneReader } from '../../../src/view/rays/index.ts';
import { pathTracing, tracedReflections, tracedShadows } from '../../../src/view/tracing/index.ts';
import { rig } from '../effects/rig.ts';
import { assets, FOV, SCENES, sunny } from './scenes.ts';

const canvas = document.createElement('canvas');
const effects = { paths: pathTracing(), shadows: tracedShadows(), reflections: tracedReflections() };
let device;
let game;
let tools;
let viewpoint;
let light;

/** Reads the scene before its tone map. */
const meter = effectOf(
  {
    name: 'meter',
    create(given) {
      tools = given;
      return {
        afterScene({ graph, color, viewpoint: seen }) {
          viewpoint = seen;
          const dispatch = () => void (light = device.readPixels(color.texture));
          graph.addPass({ name: 'meter', colors: [{ target: color }], dispatch });
        },
      };
    },
  },
  {},
);

export async function start(sky) {
  assets.set(sunny, Uint8Array.from(sky));
  device = await createWebGpuDevice(canvas);
  game = await rig(device, { effects: [...Object.values(effects), meter], shadows: false }, { assets });
}

export function furnish(scene, ...given) {
  for (const entity of game.world.all([])) game.world.despawn(entity);
  SCENES[scene](game.world, ...given);
  game.presenter.cut(true);
}

export function moveCamera(x) {
  game.world.each([write(Transform3), Camera3], (at) => void (at.x += x));
  game.presenter.cut(true);
}

/** `settings` has those of each effect that is to be on. Gives the picture, and its light before the tone map. */
export async function draw(width, height, settings, frames = 0) {
  const progress = [];
  for (const [name, effect] of Object.entries(effects)) {
    for (const setting of Object.keys(effect)) effect[setting] = undefined;
    Object.assign(effect, settings[name], { enabled: name in settings });
  }
  effects.paths.onProgress = (done) => progress.push(done);
  Object.assign(canvas, { width, height });
  game.presenter.resize(width, height, width, height);
  for (let frame = 0; frame < frames; frame++) game.draw();
  if (frames === 0) {
    game.draw();
    const waits = [...game.frame.services.values()].flatMap((service) => service.pending?.() ?? []);
    if ((await Promise.all(waits)).length > 0) game.draw();
  }
  const data = new Uint8Array(await device.readPixels(device.canvasTexture()));
  return { width, height, data, light: new Float32Array(await light), progress, codes: game.codes() };
}

/** What was last drawn, by the tracer that runs on the processor. */
export function reference(width, height, options) {
  const reader = new RaySceneReader({ assets, log: tools.log });
  const matrix = Mat4.invert(viewpoint.view);
  matrix.set([viewpoint.eye.x, viewpoint.eye.y, viewpoint.eye.z], 12);
  const picture = tracePicture(reader.read(tools.stages), {
    width,
    height,
    ...options,
    camera: { matrix, fov: FOV },
  });
  reader.stop();
  return picture;
}
