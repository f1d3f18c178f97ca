// Runs in the page. Each scene is drawn and traced, with no tone map.
import { tracePicture } from '../../../src/core/rays/index.ts';
import {
  assetHandle,
  Color,
  createLog,
  DirectionalLight,
  Environment,
  Material,
  memorySink,
  Mesh,
  MorphWeights,
  PointLight,
  Quat,
  Skin,
  Sky,
  SpotLight,
  Transform3,
} from '../../../src/index.ts';
import { RaySceneReader } from '../../../src/view/rays/index.ts';
import { open } from '../meshes/page.ts';
import { placed } from '../../core/rays/support.ts';

export { start } from '../meshes/page.ts';

const FOV = 0.5;
const SHEET = assetHandle('image', 'sheet');
const BUMPS = assetHandle('image', 'bumps');

const FINISHES = [
  { color: '#c84' },
  { color: '#fc6', metallic: 1, roughness: 0.6 },
  { color: '#24a', roughness: 0.9, clearcoat: 1, clearcoatRoughness: 0.4 },
  { color: '#512', roughness: 1, sheen: '#fa8' },
  { color: '#333', emissive: '#062', ior: 2, specularColor: '#f80', roughness: 0.4 },
];

async function imageOf(side, frames, texelAt) {
  const texels = Array.from({ length: side * side }, (_, at) => texelAt(at % side, Math.floor(at / side)));
  const data = new ImageData(Uint8ClampedArray.from(texels.flat()), side);
  const pixels = await createImageBitmap(data, { premultiplyAlpha: 'none', colorSpaceConversion: 'none' });
  return { entry: { width: side, height: side, frames }, pixels };
}

function balls({ world }) {
  FINISHES.forEach((finish, nth) =>
    world.spawn(Transform3({ x: 1.3 * (nth - 2), y: 0.7 }), Mesh({ shape: 'sphere' }), Material(finish)),
  );
}

const SCENES = {
  async lamps(rig, arm) {
    const { world } = rig;
    const whole = { x: 0, y: 0, width: 16, height: 16 };
    const turned = {
      x: 2,
      y: 4,
      width: 12,
      height: 8,
      rotated: true,
      trim: { x: 1, y: 0, width: 10, height: 13 },
    };
    rig.setAsset(
      SHEET,
      await imageOf(16, [whole, turned], (x, y) => [16 * x, 16 * y, 60, x + y > 20 ? 0 : 255]),
    );
    rig.setAsset(BUMPS, await imageOf(16, [whole], (x, y) => [68 + 8 * x, 68 + 8 * y, 230, 255]));
    balls(rig);
    const tile = (x, material, mesh, more) =>
      world.spawn(Transform3({ x, y: -0.7, ...more }), Mesh({ shape: 'quad', ...mesh }), Material(material));
    tile(-2.6, { map: SHEET, frame: 1, alphaMode: 'mask' });
    tile(
      -1.3,
      { map: BUMPS, tiling: { x: 2, y: 1 }, offset: { x: 0.25, y: 0 }, wrap: 'mirror' },
      { tint: '#fc9' },
    );
    tile(0, { normalMap: BUMPS, color: '#aaa' }, {}, { scale: { x: -1, y: 1, z: 1 } });
    tile(1.3, { unlit: true, color: '#48c' });
    rig.spawnModel(
      await rig.loadModel(arm),
      Transform3({ x: 2, y: -1.3, scale: { x: 0.6, y: 0.6, z: 0.6 } }),
    );
    const skin = world.one([Skin]);
    Quat.fromEuler(0, 0, -0.8, world.write(world.get(skin, Skin).joints[1], Transform3).rotation);
    world.write(skin, MorphWeights).weights[9] = 0.5;
    world.spawn(Environment({ intensity: 0 }));
    world.spawn(
      Transform3({ rotation: Quat.fromEuler(-0.5, 0.6, 0) }),
      DirectionalLight({ intensity: 1.2, castShadows: false }),
    );
    world.spawn(Transform3({ x: -2, y: -1, z: 2 }), PointLight({ color: '#f98', intensity: 5, range: 5 }));
    world.spawn(
      Transform3({ x: 1, z: 3 }),
      SpotLight({ color: '#9cf', intensity: 9, innerAngle: 0.2, outerAngle: 0.6 }),
    );
  },
  sky(rig) {
    balls(rig);
    rig.world.spawn(Sky({ sunSize: 0 }));
    rig.world.spawn(
      Transform3({ rotation: Quat.fromEuler(-0.2, 0.6, 0) }),
      DirectionalLight({ intensity: 1.5, castShadows: false }),
    );
  },
};

/** The mean light of each square of a picture, as a byte would show it. */
function patches(light, width, side) {
  const sums = Array((light.length / side ** 2 / 4) * 3).fill(0);
  light.forEach((part, at) => {
    const [column, row] = [(at >> 2) % width, (at >> 2) / width].map((place) => Math.floor(place / side));
    if (at % 4 < 3) sums[((row * width) / side + column) * 3 + (at % 4)] += part / side ** 2;
  });
  return sums.map((mean) => Math.round(255 * Color.channelFromLinear(Math.min(mean + 0.01, 1))));
}

/** It is drawn four times as fine, since the shader roughens what curves much within a pixel. */
export async function both(name, given) {
  const [width, height] = [120, 56];
  const rig = open({ size: [4 * width, 4 * height], settings: { toneMap: 'none' } });
  await SCENES[name](rig, given);
  const { data } = await rig.capture(rig.viewpoint({ position: { z: 6.5 } }, { fieldOfView: FOV }));
  const drawn = Float32Array.from(data, (byte) => Color.channelToLinear(byte / 255));
  const reader = new RaySceneReader({ assets: rig.assets, log: createLog({ sink: memorySink() }) });
  const camera = { matrix: placed([0, 0, 6.5]), fov: FOV };
  const traced = tracePicture(reader.read([rig.stage]), { width, height, samples: 8, camera, bounces: 0 });
  return { drawn: patches(drawn, 4 * width, 32), traced: patches(traced, width, 8) };
}
