// Runs in the page.
import {
  Camera3,
  DirectionalLight,
  Environment,
  Material,
  Mesh,
  Quat,
  Transform3,
} from '../../../src/index.ts';
import { depthOfField } from '../../../src/view/focus/index.ts';
import { createWebGl2Device } from '../../../src/view/gpu/webgl2/index.ts';
import { createWebGpuDevice } from '../../../src/view/gpu/webgpu/index.ts';
import { ambientOcclusion } from '../../../src/view/occlusion/index.ts';
import { screenReflections } from '../../../src/view/reflections/index.ts';
import { rig } from '../effects/rig.ts';

const CREATE = { webgpu: createWebGpuDevice, webgl2: createWebGl2Device };
/** So dark that it throws no light back into its creases. */
const SOOT = { color: '#333', roughness: 1, specular: 0 };

let device;
let game;
let effects;
let spawned = [];

/** One view has all three effects, since each new one compiles the mesh shader again. */
export async function start(backend, { size: [width, height], without, msaa }) {
  game?.presenter.dispose();
  device?.destroy();
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  device = await CREATE[backend](canvas, { without });
  effects = { occlusion: ambientOcclusion(), reflections: screenReflections(), focus: depthOfField() };
  game = await rig(device, { effects: Object.values(effects), toneMap: 'none', shadows: false, msaa });
  spawned = [];
}

const spawn = (...additions) => spawned.push(game.world.spawn(...additions));

function put(shape, [x, y, z], size, material, turn = 0) {
  const [width, height, depth] = Array.isArray(size) ? size : [size, size, size];
  const pose = { x, y, z, scale: { x: width, y: height, z: depth }, rotation: Quat.fromEuler(0, turn, 0) };
  spawn(Transform3(pose), Mesh({ shape }), Material(material));
}

function look([x, y, z], pitch, lens) {
  spawn(Transform3({ x, y, z, rotation: Quat.fromEuler(pitch, 0, 0) }), Camera3(lens));
}

function props(paint) {
  put('box', [-1.5, 0.5, -0.5], 1, paint('#d43'), 0.5);
  put('sphere', [0, 0.6, 0], 1.2, paint('#48e'));
  put('cylinder', [1.6, 0.9, -0.8], [0.7, 1.8, 0.7], paint('#ec4'));
  put('torus', [-0.9, 0.13, 1.1], 0.9, paint('#4b6'));
  put('cylinder', [0.9, 1, 1.3], [0.05, 2, 0.05], paint('#eee'));
}

const SCENES = {
  corner({ shift = 0, lens }) {
    look([0.3 + shift, 2, 4.6], -0.3, lens);
    spawn(Environment({ intensity: 0.9 }));
    const grey = { color: '#bbb', roughness: 1 };
    put('box', [0, -0.5, 0], [9, 1, 9], grey);
    put('box', [0, 1.5, -2], [9, 3, 1], grey);
    put('box', [-3, 1.5, 0], [1, 3, 4], grey);
    for (const step of [1, 2, 3]) put('box', [2.8, 0.1 * step, 1 - 0.4 * step], [1, 0.2 * step, 0.4], grey);
    props(() => grey);
  },
  /** A mirror, a brushed floor and a glossy dark one, side by side. */
  floors({ shift = 0, lens }) {
    look([0.1 + shift, 1.5, 5.2], -0.22, lens);
    spawn(Transform3({ rotation: Quat.fromEuler(-0.8, 0.6, 0) }), DirectionalLight);
    put('box', [-2.7, -0.5, 0], [4, 1, 10], { color: '#ccc', metallic: 1, roughness: 0 });
    put('box', [0, -0.5, 0], [1.4, 1, 10], { color: '#ccc', metallic: 1, roughness: 0.25 });
    put('box', [2.7, -0.5, 0], [4, 1, 10], { color: '#222', roughness: 0.1 });
    props((color) => ({ color, roughness: 0.7 }));
  },
  avenue({ shift = 0 }) {
    look([shift, 1, 5], -0.08);
    spawn(Transform3({ rotation: Quat.fromEuler(-0.8, 0.6, 0) }), DirectionalLight);
    put('box', [0, -0.5, -20], [60, 1, 60], { color: '#556' });
    props((color) => ({ color }));
    put('sphere', [-0.55, 0.75, 4], 0.35, { color: '#f80' });
    for (let nth = 0; nth < 9; nth++) {
      put('box', [4 * nth - 16, 2, -18], [1.5, 4 + (nth % 3), 1], { color: '#234' });
      put('sphere', [4 * nth - 16, 3, -17], 0.2, { color: '#000', emissive: '#fc8', emissiveStrength: 12 });
    }
  },
  /** A floor and a wall in an even light, seen from halfway between them. The wall's foot runs across the middle. */
  foot({ lens }) {
    look([0, 5, 5], -Math.PI / 4, lens);
    spawn(Environment({ intensity: 15 }));
    put('box', [0, -0.5, 0], [40, 1, 40], SOOT);
    put('box', [0, 2, -5], [40, 4, 10], SOOT);
  },
  /** A glowing red card stands on a grey mirror, under a blue sky. */
  card({ lens, roughness = 0 }) {
    look([0, 1, 4], -0.25, lens);
    spawn(Environment({ color: '#00f' }));
    put('box', [0, -0.5, 0], [40, 1, 40], { color: '#bcbcbc', metallic: 1, roughness });
    put('box', [0, 0.5, 0], [2, 1, 0.1], { color: '#f00', unlit: true });
  },
};

/** `settings` has those of each effect that is on. */
export async function draw(scene, settings = {}, options = {}) {
  for (const [name, effect] of Object.entries(effects)) {
    for (const key of Object.keys(effect)) effect[key] = undefined;
    Object.assign(effect, { enabled: name in settings }, settings[name]);
  }
  for (const entity of spawned.splice(0)) game.world.despawn(entity);
  SCENES[scene](options);
  game.draw();
  const canvas = device.canvasTexture();
  return {
    width: canvas.width,
    height: canvas.height,
    data: new Uint8Array(await device.readPixels(canvas)),
  };
}
