// A scene in which every effect has something to show.
import { assetHandle, Emitter, Quat, Transform3 } from '../../../src/index.ts';
import * as view from '../../../src/view.ts';
import { stage } from '../probes/stage.ts';

const LUT = assetHandle('image', 'warm');
const SMOKE = assetHandle('emitter', 'smoke');
const xyz = (x, y, z) => ({ x, y, z });
const turned = (at, pitch, yaw = 0) => ({ ...xyz(...at), rotation: Quat.fromEuler(pitch, yaw, 0) });
const solid = (shape, at, size, Material, more) => ({
  Mesh: { shape },
  Material,
  Transform3: { ...xyz(...at), scale: xyz(...size) },
  ...more,
});

export const YARD = [
  { id: 'camera', Transform3: turned([0, 1.5, 3.6], -0.25), Camera3: {} },
  { Transform3: turned([0, 0, 0], -0.9, 0.9), DirectionalLight: {} },
  solid('box', [0, -0.1, 0], [8, 0.2, 8], { color: '#889', metallic: 0.7, roughness: 0.12 }),
  solid('box', [0, 1, -1.6], [6, 2, 0.2], { color: '#ccb', roughness: 1 }),
  solid('box', [-2.2, 1, -0.3], [0.2, 2, 2.4], { color: '#d32', roughness: 1 }),
  solid(
    'box',
    [-1, 0.4, -0.6],
    [0.8, 0.8, 0.8],
    { color: '#3a5', roughness: 0.8 },
    { Outline: { width: 8 } },
  ),
  solid('sphere', [1.4, 0.45, -0.3], [0.9, 0.9, 0.9], { metallic: 1, roughness: 0.25, iridescence: 1 }),
  solid('sphere', [0.2, 0.45, 0.9], [0.9, 0.9, 0.9], { transmission: 1, thickness: 0.5, roughness: 0.1 }),
  { Transform3: xyz(0.3, 1.3, -1.5), Decal: { color: '#24c', size: xyz(1.2, 0.6, 0.3) } },
  { Transform3: turned([1.8, 1.6, -1.1], -0.8), AreaLight: { color: '#f8f', intensity: 12 } },
  { Transform3: xyz(0, 1, 0), FogVolume: { shape: 'box', size: xyz(7, 3, 7), density: 0.05 } },
  { Transform3: xyz(0, 1.1, 0), IrradianceVolume: { size: xyz(4, 2, 2.8), spacing: 2, samples: 64 } },
  { Transform3: xyz(0, 1, 0), ReflectionProbe: { size: xyz(4.4, 2.4, 3.2), resolution: 32, samples: 1 } },
];

export const SMOKE_LAYER = { bursts: [{ count: 1 }], life: 9, size: 1.2, lit: true, depthFade: 0.3 };

/** Two points on each axis, with a tenth less blue. */
function warmLut() {
  const pixels = Uint8Array.from({ length: 32 }, (_, at) => {
    const texel = at >> 2;
    return [255 * (texel & 1), 255 * (texel >> 2), 230 * ((texel >> 1) & 1), 255][at & 3];
  });
  return { entry: { width: 4, height: 2, frames: [{ x: 0, y: 0, width: 4, height: 2 }] }, pixels };
}

const SETTINGS = {
  ambientOcclusion: {},
  bakedLight: {},
  colorGrade: { lut: LUT },
  decals: {},
  depthOfField: { focus: 3.6 },
  inkLines: {},
  outlines: {},
  refraction: {},
  screenReflections: {},
  vignette: {},
  volumetricFog: {},
};
export const EFFECT_NAMES = Object.keys(SETTINGS);

/** `more` names other effects to list, and `baked` and `smoke` are the cooked files. */
export async function yard(device, { baked, smoke, more = [], entities = YARD, ...graphics }) {
  const effects = Object.fromEntries(
    [...EFFECT_NAMES, ...more].map((name) => [name, view[name](SETTINGS[name])]),
  );
  const features = [view.areaLightsFeature, view.finishesFeature, view.particlesFeature];
  const game = await stage(
    device,
    { ...graphics, features, effects: Object.values(effects) },
    entities,
    baked,
  );
  game.assets.set(LUT, warmLut()).set(SMOKE, new TextEncoder().encode(smoke));
  game.world.spawn(Transform3({ x: -1.2, y: 0.3, z: 1 }), Emitter({ effect: SMOKE }));
  game.game.step(2);
  return { ...game, effects };
}
