// Scenes and images for fog, decals, outlines and grading. An entity is its components' fields by name.
import { assetHandle } from '../../../src/core/assets/index.ts';
import * as engine from '../../../src/index.ts';

const { Quat, Vec3 } = engine;

function image(width, height, colorAt, frames = [{ x: 0, y: 0, width, height }]) {
  const pixels = new Uint8Array(width * height * 4);
  for (let i = 0; i < width * height; i++) pixels.set(colorAt(i % width, Math.floor(i / width)), i * 4);
  return { entry: { width, height, frames }, pixels };
}

function lut(points, columns, grade) {
  return image(points * columns, (points * points) / columns, (x, y) => {
    const blue = Math.floor(y / points) * columns + Math.floor(x / points);
    const color = [x % points, y % points, blue].map((step) => (255 * step) / (points - 1));
    return [...grade(...color).map(Math.round), 255];
  });
}

const IMAGES = {
  // Its clear pixels are green, which must never show.
  arrow: image(64, 64, (x, y) => {
    const isInside = y < 32 ? Math.abs(x - 31.5) < y - 2 : y < 60 && Math.abs(x - 31.5) < 10;
    return isInside ? [x < 32 ? 230 : 250, x < 32 ? 40 : 210, 30, 255] : [0, 255, 0, 0];
  }),
  ridges: image(64, 64, (x) => [128 + 90 * Math.sin((x / 64) * 8 * Math.PI), 128, 220, 255]),
  halves: image(
    16,
    8,
    (x) => (x < 8 ? [255, 0, 0, 255] : [0, 0, 255, 255]),
    [0, 8].map((x) => ({ x, y: 0, width: 8, height: 8 })),
  ),
  many: image(
    70,
    1,
    (x) => [x * 3, 0, 0, 255],
    Array.from({ length: 70 }, (_, x) => ({ x, y: 0, width: 1, height: 1 })),
  ),
  same: lut(16, 16, (r, g, b) => [r, g, b]),
  turned: lut(4, 2, (r, g, b) => [g, b, r]),
  // Only its greys are grey.
  loud: lut(2, 1, (r, g, b) => (r === g && g === b ? [r, g, b] : [255, 0, 0])),
  sepia: lut(8, 8, (r, g, b) => [1, 0.82, 0.6].map((tint) => tint * (0.3 * r + 0.6 * g + 0.1 * b))),
};

export const handleOf = (name) => assetHandle('image', name);
export const images = () => new Map(Object.entries(IMAGES).map(([name, each]) => [handleOf(name), each]));

export function withHandles(fields) {
  const isImage = (key) => ['image', 'normalMap', 'lut', 'from'].includes(key);
  return Object.fromEntries(
    Object.entries(fields).map(([key, value]) => [key, isImage(key) ? handleOf(value) : value]),
  );
}

/** `parent` is an earlier entity's place in the list. */
export function spawnAll(world, entities) {
  const spawned = [];
  for (const { parent, ...components } of entities) {
    const additions = Object.entries(components).map(([name, fields]) => engine[name](withHandles(fields)));
    spawned.push(world.spawn(...additions));
    if (parent !== undefined) world.add(spawned.at(-1), engine.childOf(spawned[parent]));
  }
  return spawned;
}

const at = (x, y, z, more) => ({ x, y, z, ...more });
const along = (x, y, z) => Quat.lookAlong(Vec3.normalize({ x, y, z }));
const DOWN = Quat.fromEuler(-Math.PI / 2, 0, 0);

export const box = ([x, y, z], size, Material = {}, more) => ({
  Transform3: at(x, y, z, { scale: Vec3.create(...size) }),
  Mesh: { shape: 'box' },
  Material,
  ...more,
});
const ball = (place, width, material, more) =>
  box(place, [width, width, width], material, { Mesh: { shape: 'sphere' }, ...more });
export const camera = (x, y, z, way = [0, 0, -1], Camera3 = {}) => ({
  Transform3: at(x, y, z, { rotation: along(...way) }),
  Camera3,
});
export const sun = (way, intensity = 3) => ({
  Transform3: { rotation: along(...way) },
  DirectionalLight: { intensity },
});

const ground = box([0, -0.1, 0], [14, 0.2, 14], { color: '#aaa', roughness: 0.8 });

/** Each takes how far its camera has moved sideways. */
export const SCENES = {
  shafts: (x = 0) => [
    camera(x + 1, 1.5, 6, [-0.15, 0.08, -1]),
    sun([0.55, -0.55, 0.6], 12),
    { Environment: { color: '#68a', intensity: 0.25 } },
    ground,
    box([0, 4.7, -2], [14, 1.8, 0.2]),
    box([0, 0.5, -2], [14, 1, 0.2]),
    box([0, 5.7, 2], [14, 0.2, 8]),
    ...[-6, -4.5, -3, -1.5, 0, 1.5, 3, 4.5, 6].map((place) => box([place, 2.5, -2], [1, 3, 0.2])),
    ball([-0.5, 0.7, 2.5], 1.2, { color: '#39f8' }),
    {
      Transform3: at(2.6, 3.2, 2, { rotation: DOWN }),
      SpotLight: { color: '#f63', intensity: 90, range: 6, outerAngle: 0.35, castShadows: true },
    },
    box([2.6, 1.6, 2], [0.3, 0.1, 0.6]),
    {
      Transform3: at(0, 2.8, 2),
      FogVolume: { shape: 'box', size: at(14, 5.6, 8), density: 0.09, fade: 0.1 },
    },
  ],
  mist: (x = 0) => [
    camera(x, 2.5, 7, [0, -0.25, -1]),
    sun([0.6, -0.5, 0.3]),
    box([0, -0.1, 0], [40, 0.2, 40], { color: '#242' }),
    ...[-3, 0, 3].map((place) => box([place, 1.25, -place / 2], [0.7, 2.5, 0.7], { color: '#742' })),
    { Transform3: {}, FogVolume: { density: 0.5, falloff: 0.4, noise: 1, noiseSize: 1.5 } },
    {
      Transform3: at(1.6, 2.2, 1),
      FogVolume: { shape: 'sphere', size: at(2, 2, 2), density: 2, fade: 1, color: '#111', emissive: '#c4f' },
    },
  ],
  decals: (x = 0) => [
    camera(x + 0.5, 2.4, 4.2, [-0.1, -0.5, -1]),
    sun([0.7, -0.7, -0.4]),
    ground,
    box([-1.3, 0.25, 0], [1, 0.5, 1], { color: '#ccd' }),
    ball([1.4, 0.7, -0.4], 1.4, { color: '#ccd' }),
    {
      Transform3: at(-0.9, 0.2, 0.2, { rotation: DOWN }),
      Decal: { image: 'arrow', size: at(2, 2, 1.2), order: 1 },
    },
    { Transform3: at(1.4, 0.8, 0.2), Decal: { image: 'arrow', size: at(0.9, 0.9, 1), glow: 1 } },
    { Transform3: at(-0.4, 0, 1.1, { rotation: DOWN }), Decal: { color: '#24c', size: at(2.4, 0.4, 0.1) } },
    {
      Transform3: at(1.5, 0, 1.4, { rotation: DOWN }),
      Decal: { normalMap: 'ridges', paint: 0, roughness: 0.3, size: at(1.2, 1, 0.1) },
    },
  ],
  outlines: (x = 0) => [
    camera(x, 1.8, 4.5, [0, -0.25, -1]),
    sun([0.5, -0.7, -0.4]),
    ground,
    { Transform3: at(-1.4, 0, 0), Outline: { width: 16 } },
    ball([0, 0.5, 0], 1, { color: '#48d' }, { parent: 3 }),
    ball([0, 1.25, 0], 0.6, { color: '#48d' }, { parent: 3 }),
    box(
      [1.2, 0.8, -0.5],
      [1.6, 1.6, 1.6],
      { color: '#c43' },
      {
        Transform3: at(1.2, 0.8, -0.5, { rotation: Quat.fromEuler(1.2, 0.3, 0), scale: at(1.6, 1.6, 1.6) }),
        Mesh: { shape: 'torus' },
        Outline: { color: '#fff', hiddenColor: '#0f8', width: 8 },
      },
    ),
    box([1.5, 0.4, 0.8], [1.6, 0.8, 0.2], { color: '#555' }),
  ],
};
