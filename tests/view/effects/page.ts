// Runs in the page.
import { Camera3, DirectionalLight, Material, Mesh, Quat, Transform3 } from '../../../src/index.ts';
import { vignette } from '../../../src/view.ts';
import { effectOf } from '../../../src/view/effects/index.ts';
import { createWebGl2Device } from '../../../src/view/gpu/webgl2/index.ts';
import { createWebGpuDevice } from '../../../src/view/gpu/webgpu/index.ts';
import { cover } from '../../../src/view/post/index.ts';
import shader from './inspect.wesl';
import { rig } from './rig.ts';
import { yard } from './yard.ts';

const CREATE = { webgpu: createWebGpuDevice, webgl2: createWebGl2Device };

function addInspection(context, target, fragmentEntry, colorMask) {
  const { device, keep, graph, prepass } = context;
  const { normals } = prepass();
  const pipeline = keep([fragmentEntry], () =>
    device.createPipeline({ shader, fragmentEntry, colorFormats: [target.format], colorMask }),
  );
  const draw = (pass) => cover(context, pass, pipeline, { normals: normals.texture });
  graph.addPass({ name: fragmentEntry, reads: [normals], colors: [{ target }], draw });
}

const effectWith = (hooks) =>
  effectOf({ name: 'test', gates: ['WITH_SCREEN'], prepass: 'reflectance', create: () => hooks }, {});

const EFFECTS = {
  vignette: () => vignette({ strength: 0.9 }),
  normals: () => effectWith({ afterScene: (context) => addInspection(context, context.color, 'show') }),
  shut: () =>
    effectWith({ beforeScene: (context) => addInspection(context, context.prepass().screen, 'shut', 3) }),
  split: () => effectWith({ afterSolids: (context) => void context.color() }),
};

let device;
let shown;

export async function start(backend, width, height, without) {
  shown?.presenter.dispose();
  device?.destroy();
  device = await CREATE[backend](Object.assign(document.createElement('canvas'), { width, height }), {
    without,
  });
}

function furnish(world) {
  world.spawn(Transform3({ y: 1.6, z: 4.5, rotation: Quat.fromEuler(-0.25, 0, 0) }), Camera3);
  world.spawn(Transform3({ rotation: Quat.fromEuler(-1, 0.6, 0) }), DirectionalLight);
  world.spawn(Transform3({ y: -0.05, scale: { x: 12, y: 0.1, z: 8 } }), Mesh({ shape: 'box' }));
  world.spawn(Transform3({ x: -1.2, y: 0.5 }), Mesh({ shape: 'box' }), Material({ color: '#c43' }));
  world.spawn(Transform3({ x: 1.2, y: 0.5 }), Mesh({ shape: 'sphere' }), Material({ color: '#48d' }));
  const glass = Material({ color: '#3c68', alphaMode: 'blend' });
  world.spawn(Transform3({ y: 0.5, z: 1 }), Mesh({ shape: 'sphere' }), glass);
}

async function picture() {
  const canvas = device.canvasTexture();
  return {
    width: canvas.width,
    height: canvas.height,
    data: new Uint8Array(await device.readPixels(canvas)),
  };
}

export async function draw(names, graphics) {
  const game = await rig(device, { ...graphics, effects: names.map((name) => EFFECTS[name]()) });
  furnish(game.world);
  game.draw();
  const drawn = await picture();
  game.presenter.dispose();
  return drawn;
}

/** The yard with every effect. It stays, for `loseDevice` and `switchOff`. */
export async function drawYard({ baked, ...options }) {
  shown = await yard(device, { ...options, baked: Uint8Array.from(baked) });
  shown.draw();
  return { ...(await picture()), codes: shown.codes() };
}

export async function loseDevice() {
  device.simulateLoss();
  await device.lost;
  device = await device.recover();
  shown.presenter.setDevice(device);
  shown.draw();
  return picture();
}

/** A picture without each effect in turn. */
export async function switchOff(names) {
  const pictures = [];
  for (const name of names) {
    shown.effects[name].enabled = false;
    shown.draw();
    pictures.push(await picture());
    shown.effects[name].enabled = true;
  }
  return pictures;
}
