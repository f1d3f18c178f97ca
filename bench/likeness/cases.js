const binary = (name) => `${name}/glTF-Binary/${name}.glb`;
const text = (name) => `${name}/glTF/${name}.gltf`;

const SPHERES = binary('MetalRoughSpheresNoTextures');
const KNIGHT = { file: 'KayKitKnight/Knight.glb', angle: [25, 10], clip: 'Running_A', time: 0.3 };
const TOY_CAR = { file: text('ToyCar'), angle: [40, 25], zoom: 2 };
const GLOSSY_CAR = { ...TOY_CAR, without: ['KHR_materials_transmission', 'KHR_materials_sheen'] };
const SUZANNE = { file: binary('IridescenceSuzanne'), angle: [15, -8] };

// Each light is at `position`, and shines at the origin. The rest is as in `KHR_lights_punctual`.
const SUN = { type: 'directional', position: [-2, 3, 2], color: [1, 0.9, 0.8], intensity: 1.5 };
const BULB = { type: 'point', position: [1.5, 1.5, 1.5], color: [0.3, 0.5, 1], intensity: 12 };
const SPOT = { type: 'spot', position: [0, 3, 3], color: [1, 0.4, 0.2], intensity: 40 };
const cone = (innerConeAngle, outerConeAngle) => ({ ...SPOT, spot: { innerConeAngle, outerConeAngle } });

const BARN_LAMP = {
  file: 'AnisotropyBarnLamp/glTF-KTX2-Basisu/AnisotropyBarnLamp.gltf',
  angle: [25, 5],
  lights: [SUN],
  without: ['KHR_materials_transmission'],
};

/** For a case in which one side approximates what the other doesn't. docs/models.md explains each. */
const WIDE = { mean: 3, p95: 12 };

/** Levels of detail as a game has them by default. Levels four times as coarse are the mistake. */
const LEVELS = { coarseness: 1, mistake: 'levels' };

const DEFAULTS = {
  /** Yaw and pitch, in degrees. */
  angle: [0, 0],
  zoom: 1,
  environment: 'venice',
  toneMap: 'neutral',
  lights: [],
  khronosFalloffs: false,
  /** In multiples of the default `levelError`. With 0 we draw whole meshes, as three.js does. */
  coarseness: 0,
  /** Extensions that are taken out of the file. */
  without: [],
  /** The name of the only node that is kept. */
  node: null,
  /** Which of the reference page's `MISTAKES` must put the picture out of tolerance. */
  mistake: 'exposure',
  /** The most that the mean and the 95th percentile of the differences may be, out of 255. */
  tolerance: { mean: 1.5, p95: 6 },
};

const CHOICES = {
  spheres: { file: SPHERES, mistake: 'roughness' },
  'spheres-agx': { file: SPHERES, environment: 'studio', toneMap: 'agx', tolerance: WIDE },
  'normal-maps': { file: binary('NormalTangentTest'), angle: [15, 10], mistake: 'normals' },
  'alpha-modes': { file: binary('AlphaBlendModeTest'), angle: [0, 15], mistake: 'cutoff' },
  fox: { file: binary('Fox'), angle: [60, 15], clip: 'Run', time: 0.4, mistake: 'time', tolerance: WIDE },
  knight: { ...KNIGHT, environment: 'studio', toneMap: 'aces', mistake: 'time' },
  lights: { ...KNIGHT, environment: null, lights: [SUN, BULB, cone(0.299, 0.3)] },
  falloffs: {
    ...KNIGHT,
    environment: null,
    lights: [{ ...BULB, range: 3 }, cone(0.15, 0.4)],
    khronosFalloffs: true,
    mistake: 'range',
  },
  morphs: { file: text('AnimatedMorphCube'), angle: [35, 25], clip: 'Square', time: 2.5, mistake: 'weights' },
  'negative-scale': { file: binary('NegativeScaleTest') },
  'texture-transforms': { file: text('TextureTransformTest'), mistake: 'rotation' },
  samplers: { file: binary('TextureSettingsTest') },
  'vertex-colors': { file: binary('VertexColorTest'), mistake: 'colors' },
  emissive: { file: binary('EmissiveStrengthTest'), angle: [0, 10], mistake: 'emission' },
  'two-uv-sets': { file: binary('MultiUVTest'), angle: [35, 25] },
  clearcoat: { ...GLOSSY_CAR, mistake: 'clearcoat', tolerance: { mean: 2, p95: 6 } },
  sheen: { ...TOY_CAR, mistake: 'sheen', tolerance: WIDE },
  transmission: {
    ...SUZANNE,
    node: 'Suzanne3',
    without: ['KHR_materials_iridescence'],
    mistake: 'thickness',
    tolerance: WIDE,
  },
  iridescence: { ...SUZANNE, node: 'Suzanne2', mistake: 'film', tolerance: WIDE },
  'film-on-glass': { ...SUZANNE, node: 'Suzanne3', mistake: 'film', tolerance: { mean: 6, p95: 16 } },
  anisotropy: { ...BARN_LAMP, mistake: 'grain', tolerance: { mean: 2, p95: 8 } },
  'levels-spheres': { file: SPHERES, ...LEVELS },
  'levels-car': { ...GLOSSY_CAR, ...LEVELS, tolerance: { mean: 0.8, p95: 6 } },
  'levels-lamp': { ...BARN_LAMP, ...LEVELS },
};

export const CASES = Object.entries(CHOICES).map(([name, choices]) => ({ ...DEFAULTS, name, ...choices }));
