// Runs in the page.
import {
  assetHandle,
  Camera3,
  DirectionalLight,
  Emitter,
  Material,
  Mesh,
  PointLight,
  Quat,
  Shape,
  Sprite,
  Transform2,
  Transform3,
} from '../../../src/index.ts';
import { burst, view3, vignette } from '../../../src/view.ts';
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
  /** Each emitter swings round a circle. */
  strips(names, { world, game }) {
    const centres = names.map((_, i) => ({ x: (i % 4) * 64 - 96, y: 32 - (i >> 2) * 64 }));
    const emitters = names.map((name, i) =>
      world.spawn(Transform2(centres[i]), Emitter({ effect: effect(name) })),
    );
    const swing = (tick) =>
      names.forEach((name, i) => {
        if (!name.startsWith('swung')) return;
        const rotation = game.tick * 0.13;
        const [x, y] = [centres[i].x - 18 * Math.sin(rotation), centres[i].y + 18 * Math.cos(rotation)];
        Object.assign(tick.write(emitters[i], Transform2), { x, y, rotation });
      });
    swing(world);
    return swing;
  },
  /** A floor, a wall whose shadow falls across the left effect, and a red lamp by the middle one. */
  yard(names, { world }, { x = 0 } = {}) {
    world.spawn(
      Transform3({ x, y: 1.3, z: 3.6, rotation: Quat.fromAxisAngle({ x: 1, y: 0, z: 0 }, -0.15) }),
      Camera3,
    );
    world.spawn(
      Transform3({ y: -0.5, scale: { x: 30, y: 1, z: 30 } }),
      Mesh({ shape: 'box' }),
      Material({ color: '#666' }),
    );
    world.spawn(Transform3({ x: -3.6, y: 1, scale: { x: 0.2, y: 2, z: 3 } }), Mesh({ shape: 'box' }));
    world.spawn(Transform3({ y: 0.3, scale: { x: 0.6, y: 0.6, z: 0.6 } }), Mesh({ shape: 'box' }));
    world.spawn(Transform3({ rotation: Quat.fromEuler(-0.7, -Math.PI / 2, 0) }), DirectionalLight);
    world.spawn(
      Transform3({ x: 0.8, y: 0.5, z: 0.6 }),
      PointLight({ color: '#f30', intensity: 3, range: 3 }),
    );
    names.forEach((name, i) =>
      world.spawn(Transform3({ x: i * 2.4 - 2.4 }), Emitter({ effect: effect(name) })),
    );
  },
  alone: ([name], { world }) => void world.spawn(Transform2, Emitter({ effect: effect(name) })),
};

let device;

export async function start(backend, { zoom = 1, without } = {}) {
  device?.destroy();
  device = await CREATE[backend](
    Object.assign(document.createElement('canvas'), { width: 256 * zoom, height: 128 * zoom }),
    { without },
  );
}

/** With `rewound`, it runs on past the picture's tick, and is restored to it. */
export async function draw(scene, effects, ticks, { perFrame = ticks, rewound, hasEffect, ...more } = {}) {
  const definition = { background: '#101020', screen: { width: 256, height: 128 } };
  let each;
  const options = {
    definition: hasEffect ? { ...definition, effects: [vignette({ strength: 0 })] } : definition,
    assets: new Map([[SHEET, sheet()]]),
    declare: scene === 'solid' || scene === 'yard' ? view3 : undefined,
    each: (tick) => each?.(tick),
  };
  const game = await rig(device, effects, options);
  each = SCENES[scene](Object.keys(effects), game, more);
  game.play(ticks, perFrame);
  if (rewound) {
    const snapshot = game.game.snapshot();
    game.play(rewound, perFrame).game.restore(snapshot);
    game.game.draw(1, 0);
  }
  const { width, height } = device.canvasTexture();
  const data = new Uint8Array(await device.readPixels(device.canvasTexture()));
  game.presenter.dispose();
  return { width, height, data };
}
