import { assetHandle } from '../../../src/core/assets/index.ts';
import {
  AreaLight,
  Camera3,
  DirectionalLight,
  Environment,
  Material,
  Mesh,
  PointLight,
  Quat,
  SpotLight,
  Transform3,
} from '../../../src/index.ts';

export const FOV = 0.8;
const HALF_TURN = Math.PI;
const [checks, holes, bumps] = ['checks', 'holes', 'bumps'].map((name) => assetHandle('image', name));
export const sunny = assetHandle('environment', 'sunny');

function image(side, texelAt) {
  const pixels = new Uint8Array(side * side * 4);
  for (let at = 0; at < side * side; at++) pixels.set(texelAt(at % side, Math.floor(at / side)), at * 4);
  const size = { width: side, height: side };
  return { entry: { ...size, frames: [{ x: 0, y: 0, ...size }], animations: {} }, pixels };
}

export const assets = new Map([
  [checks, image(16, (x, y) => ((x >> 3) ^ (y >> 3) ? [230, 225, 215, 255] : [70, 90, 120, 255]))],
  [holes, image(32, (x, y) => [70, 160, 60, Math.hypot(x - 15.5, y - 15.5) < 11 ? 0 : 255])],
  [bumps, image(16, (x, y) => [128 + 60 * Math.sin(x * 0.39), 128 + 60 * Math.sin(y * 0.39), 230, 255])],
]);

/** A material with nothing but Lambert's law. */
const matte = (color) => ({ color, specular: 0, roughness: 1 });

function place(world, shape, [x, y, z], [wide, high = wide, deep = wide], material, turn = [0, 0, 0]) {
  const pose = { x, y, z, scale: { x: wide, y: high, z: deep }, rotation: Quat.fromEuler(...turn) };
  return world.spawn(Transform3(pose), Mesh({ shape }), Material(material));
}

function look(world, [x, y, z], pitch = 0, fields = {}) {
  world.spawn(
    Transform3({ x, y, z, rotation: Quat.fromEuler(pitch, 0, 0) }),
    Camera3({ fieldOfView: FOV, ...fields }),
  );
}

const shine = (world, light, [x, y, z], turn = [-HALF_TURN / 2, 0, 0]) =>
  world.spawn(Transform3({ x, y, z, rotation: Quat.fromEuler(...turn) }), light);

/** The middle of the picture is one point of a grey floor, 1 m under the origin. */
function floorUnder(world, light, turn) {
  look(world, [0, 0, 0], -HALF_TURN / 2, { fieldOfView: 0.001 });
  world.spawn(Environment({ intensity: 0 }));
  place(world, 'plane', [0, -1, 0], [100], matte({ r: 1, g: 1, b: 1, a: 1 }));
  shine(world, light, [0, 1, 0], turn);
}

function yard(world) {
  look(world, [0, 2.1, 5.6], -0.27);
  place(world, 'box', [-1.7, 0.5, 0], [1], { color: '#c43', roughness: 0.8 }, [0, 0.5, 0]);
  place(world, 'cylinder', [2, 1.25, -1], [0.12, 2.5, 0.12], { color: '#ddd', roughness: 0.8 });
  const lattice = {
    map: holes,
    tiling: { x: 3, y: 3 },
    alphaMode: 'mask',
    doubleSided: true,
    roughness: 0.8,
  };
  place(world, 'quad', [-0.4, 0.9, -1.4], [1.8], lattice);
}

export const SCENES = {
  furnace(world, material) {
    look(world, [0, 0, 1.2]);
    world.spawn(Environment());
    place(world, 'torus', [0, 0, 0], [1.6], material, [0.9, 0, 0]);
  },

  /** Inside a closed box whose walls give off 1 and reflect `albedo`. */
  oven(world, albedo) {
    look(world, [0.1, 0.2, 0.3], 0.4);
    world.spawn(Environment({ intensity: 0 }));
    const grey = 1.055 * albedo ** (1 / 2.4) - 0.055;
    const wall = { ...matte({ r: grey, g: grey, b: grey, a: 1 }), emissive: '#fff', doubleSided: true };
    place(world, 'box', [0, 0, 0], [2, 3, 4], wall, [0.3, 0.2, 0.1]);
  },

  lamp: (world) => floorUnder(world, PointLight({ intensity: 8 })),
  sun: (world) => floorUnder(world, DirectionalLight({ intensity: 2 }), [-HALF_TURN / 6, 0, 0]),
  panel: (world) => floorUnder(world, AreaLight({ intensity: 1, width: 4, height: 4 })),

  /** Each kind of surface and light that the tracers know. */
  everything(world) {
    yard(world);
    world.spawn(Environment({ map: sunny, rotation: 0.7, intensity: 0.6 }));
    const tiles = { map: checks, tiling: { x: 5, y: 5 }, wrap: 'mirror', roughness: 0.35 };
    place(world, 'plane', [0, 0, 0], [12], tiles);
    const bumpy = { color: '#fc6', metallic: 1, roughness: 0.25, normalMap: bumps, tiling: { x: 6, y: 3 } };
    place(world, 'sphere', [1.1, 0.6, 0.2], [1.2], bumpy);
    const glass = {
      transmission: 1,
      thickness: 1,
      roughness: 0,
      attenuationColor: '#8ec',
      attenuationDistance: 1,
    };
    place(world, 'sphere', [-0.3, 0.5, 1.2], [1], glass);
    place(world, 'torus', [2.3, 0.2, 1.2], [1.1], { color: '#23a', clearcoat: 1, sheen: '#a66' });
    place(world, 'box', [-1.5, 0.15, 1.8], [0.3], { color: '#000', emissive: '#f84', emissiveStrength: 6 });
    place(world, 'quad', [-2.4, 1.5, -1], [1], { color: '#48f8', alphaMode: 'blend' });
    place(world, 'quad', [0.9, 0.3, 1.8], [0.5], { color: '#404', alphaMode: 'add', unlit: true });
    shine(world, SpotLight({ intensity: 14, color: '#f9c', castShadows: true }), [-1.5, 3.5, 0.5]);
    shine(world, AreaLight({ intensity: 5, castShadows: true }), [1.5, 3.5, 1]);
    for (const x of [-3, 0, 3]) shine(world, PointLight({ intensity: 1, range: 6 }), [x, 1.5, 2.5]);
  },

  /** The tall green box is behind the camera, where only a traced reflection can find it. */
  gloss(world) {
    yard(world);
    shine(world, DirectionalLight(), [0, 0, 0], [-0.6, 2.2, 0]);
    place(world, 'plane', [-3, 0, 0], [6, 1, 16], { color: '#999', roughness: 0.05, metallic: 0.4 });
    place(world, 'plane', [3, 0, 0], [6, 1, 16], { color: '#999', roughness: 0.25, metallic: 0.4 });
    place(world, 'sphere', [0.7, 0.7, 0.9], [1.4], { color: '#fff', metallic: 1, roughness: 0 });
    place(world, 'box', [0.7, 2, 7.5], [6, 4, 0.5], { color: '#000', emissive: '#0f0', specular: 0 });
  },

  /** Seen from above, the edge of a roof that is `height` over a white floor, with the sun overhead. */
  eave(world, height) {
    look(world, [0, 0.5, 0], -HALF_TURN / 2, { fieldOfView: HALF_TURN / 2 });
    world.spawn(Environment({ intensity: 0 }));
    shine(world, DirectionalLight({ intensity: Math.PI }), [0, 0, 0]);
    place(world, 'plane', [0, 0, 0], [4], matte('#fff'));
    place(world, 'plane', [-500, height, 0], [1000], matte('#fff'));
  },
};
