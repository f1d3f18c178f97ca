// Lays out the interior of samples/showcase. Run it with node, after a build, and then bake the sample.
import { writeFileSync } from 'node:fs';
import { cos, PI, Quat, sin, TAU, Vec3 } from 'tickwright';
import '../../src/tools/cook/source-hooks.js';
import { ART, scatter } from './study-art.js';

/** Between the inner faces of the walls. The floor's middle is the origin, and the windows are toward −X. */
const ROOM = { x: 7, y: 3.8, z: 7 };
const WALL = 0.3;
const WINDOW = { sill: 0.85, top: 3.2, width: 1.3, middles: [-2.1, 0.1] };

const matt = (color) => ({ color, roughness: 0.9 });
const PLASTER = matt('#ecebe6');
const TEAL = matt('#5fa3b3');
const OCHRE = matt('#e6b877');
const WALNUT = { color: '#85552f', roughness: 0.45 };
const PAINT = { color: '#f2eee4', roughness: 0.5 };
const BRASS = { color: '#f5c56b', metallic: 1, roughness: 0.25 };
const GLASS = { roughness: 0, transmission: 1, thickness: 1 };
const BINDINGS = ['#9c2b23', '#27406b', '#d9a441', '#2f6650', '#e6dcc3', '#5b3a5e', '#b85c2b'];

const entities = [];
const counts = {};
const tidy = (_, value) => (typeof value === 'number' ? Math.round(value * 1e4) / 1e4 : value);
const point = (at) => Vec3.create(...at);
const along = (...direction) => Quat.lookAlong(Vec3.normalize(point(direction)));

function put(name, at, { size, rotation, ...components }) {
  const id = `${name}${(counts[name] = (counts[name] ?? 0) + 1)}`;
  const Transform3 = { ...point(at), ...(rotation && { rotation }), ...(size && { scale: point(size) }) };
  entities.push({ id, name, Transform3, ...components });
  return id;
}

const solid = (shape) => (name, at, size, Material, more) =>
  put(name, at, { size, Mesh: { shape }, Material, ...more });
const [box, sphere, cylinder, cone, torus] = ['box', 'sphere', 'cylinder', 'cone', 'torus'].map(solid);
const ball = (name, at, width, material, more) => sphere(name, at, [width, width, width], material, more);

/** A box from one corner to another. */
function slab(name, from, to, material) {
  const middle = from.map((low, axis) => (low + to[axis]) / 2);
  box(
    name,
    middle,
    to.map((high, axis) => high - from[axis]),
    material,
  );
}

function rod(name, from, to, width, material) {
  const [start, end] = [point(from), point(to)];
  const rotation = Quat.between({ x: 0, y: 1, z: 0 }, Vec3.direction(start, end));
  const middle = from.map((low, axis) => (low + to[axis]) / 2);
  cylinder(name, middle, [width, Vec3.distance(start, end), width], material, { rotation });
}

function shell() {
  const [x, y, z] = [ROOM.x / 2, ROOM.y, ROOM.z / 2];
  const [outX, outZ] = [x + WALL, z + WALL];
  const tiles = { map: 'study/tiles', tiling: { x: 8, y: 8 }, roughness: 0.12 };
  slab('floor', [-outX, -WALL, -outZ], [outX, 0, outZ], tiles);
  slab('ceiling', [-outX, y, -outZ], [outX, y + WALL, outZ], PLASTER);
  slab('wall', [-outX, 0, -outZ], [outX, y, -z], TEAL);
  slab('wall', [-outX, 0, z], [outX, y, outZ], PLASTER);
  slab('wall', [x, 0, -z], [outX, y, z], OCHRE);
  for (const at of [-2.6, -1, 0.6, 2.2]) box('beam', [0, y - 0.11, at], [ROOM.x, 0.22, 0.18], WALNUT);
  slab('skirting', [-x, 0, -z], [x, 0.18, 0.03 - z], PAINT);
  slab('skirting', [-x - 0.05, 0, -z], [0.03 - x, 0.18, z], PAINT);
  slab('skirting', [x - 0.03, 0, -z], [x, 0.18, z], PAINT);

  const { sill, top, width, middles } = WINDOW;
  // These lie back from the piers, since faces that meet edge to edge leave dotted seams.
  slab('wall', [0.05 - outX, 0, -z], [-x - 0.05, sill, z], PLASTER);
  slab('wall', [0.05 - outX, top, -z], [-x - 0.05, y, z], PLASTER);
  const edges = [-z, ...middles.flatMap((middle) => [middle - width / 2, middle + width / 2]), z];
  for (let i = 0; i < edges.length; i += 2)
    slab('wall', [-outX, 0, edges[i]], [-x, y, edges[i + 1]], PLASTER);
  for (const middle of middles) {
    box('sill', [-x - 0.08, sill, middle], [0.4, 0.06, width + 0.16], PAINT);
    box('bar', [-x - 0.2, (sill + top) / 2, middle], [0.06, top - sill, 0.07], PAINT);
    for (const share of [1 / 3, 2 / 3])
      box('bar', [-x - 0.2, sill + share * (top - sill), middle], [0.05, 0.07, width], PAINT);
  }
}

function bookcase(left, right) {
  const [back, front] = [-ROOM.z / 2, 0.38 - ROOM.z / 2];
  for (const x of [left, right]) slab('bookcase', [x - 0.03, 0, back], [x + 0.03, 2.5, front], WALNUT);
  for (let shelf = 0; shelf < 6; shelf++) {
    const y = 0.2 + shelf * 0.46;
    slab('shelf', [left - 0.04, y - 0.04, back], [right + 0.04, y, front + 0.01], WALNUT);
    if (shelf === 5) continue;
    let x = left + 0.04 + (shelf % 2) * 0.45;
    for (let i = shelf * 20; i < shelf * 20 + 11; i++) {
      const [thick, tall] = [0.055 + 0.05 * scatter(i + 1), 0.26 + 0.12 * scatter(i + 200)];
      const binding = { color: BINDINGS[Math.floor(scatter(i + 400) * BINDINGS.length)], roughness: 0.7 };
      slab(
        'book',
        [x, y, back + 0.04],
        [x + thick, y + tall, front - 0.03 - 0.05 * scatter(i + 600)],
        binding,
      );
      x += thick + 0.004;
    }
  }
}

function table(x, z) {
  const top = 0.78;
  cylinder('table', [x, top - 0.025, z], [1.5, 0.05, 1.5], {
    ...WALNUT,
    clearcoat: 1,
    clearcoatRoughness: 0.08,
  });
  cylinder('table', [x, top / 2 - 0.02, z], [0.16, top - 0.04, 0.16], WALNUT);
  cone('table', [x, 0.12, z], [0.8, 0.2, 0.8], WALNUT);
  torus('stand', [x + 0.1, top + 0.025, z + 0.3], [0.24, 0.2, 0.24], BRASS);
  ball('orb', [x + 0.1, top + 0.23, z + 0.3], 0.42, GLASS, { Outline: {} });
  const green = { ...GLASS, attenuationColor: '#7fe0b0', attenuationDistance: 0.4 };
  solid('capsule')('flask', [x - 0.42, top + 0.17, z + 0.05], [0.34, 0.36, 0.34], green);
  cylinder('cork', [x - 0.42, top + 0.37, z + 0.05], [0.06, 0.07, 0.06], matt('#b98a56'));
  ball('pearl', [x + 0.5, top + 0.1, z - 0.05], 0.2, {
    color: '#777',
    metallic: 1,
    roughness: 0.15,
    iridescence: 1,
  });
  for (const [i, color] of BINDINGS.slice(0, 3).entries()) {
    const rotation = Quat.fromEuler(0, 0.3 + 0.25 * i * i, 0);
    box('book', [x + 0.05, top + 0.03 + 0.06 * i, z - 0.35], [0.4 - 0.03 * i, 0.06, 0.28], matt(color), {
      rotation,
    });
  }
}

function telescope(x, z) {
  const head = [x, 1.35, z];
  for (const leg of [0, 1, 2]) {
    const angle = 0.4 + (leg / 3) * TAU;
    rod('tripod', [x + 0.5 * sin(angle), 0, z + 0.5 * cos(angle)], head, 0.05, WALNUT);
  }
  ball('mount', head, 0.16, BRASS);
  const at = (reach) => [x - 0.9 * reach, 1.5 + 0.42 * reach, z - 0.1 * reach];
  const brushed = { ...BRASS, roughness: 0.35, anisotropy: 0.8 };
  rod('telescope', at(-0.35), at(0.6), 0.16, brushed);
  rod('telescope', at(0.6), at(0.78), 0.2, { color: '#22303f', roughness: 0.4 });
  rod('telescope', at(-0.65), at(-0.35), 0.08, brushed);
}

function sideboard(x) {
  const z = 0.27 - ROOM.z / 2;
  box('sideboard', [x, 0.5, z], [2, 0.6, 0.48], PAINT);
  box('sideboard', [x, 0.82, z], [2.08, 0.04, 0.54], WALNUT);
  for (const side of [-1, 1]) {
    box('sideboard', [x + side * 0.92, 0.1, z], [0.06, 0.2, 0.44], WALNUT);
    box('door', [x + side * 0.49, 0.5, z + 0.245], [0.9, 0.5, 0.02], PAINT);
    ball('knob', [x + side * 0.12, 0.52, z + 0.27], 0.05, BRASS);
  }
  cone('globe', [x + 0.72, 0.9, z], [0.22, 0.12, 0.22], BRASS);
  ball('globe', [x + 0.72, 1.1, z], 0.32, { metallic: 1, roughness: 0.04 });
  ball('vase', [x - 0.75, 0.98, z], 0.3, { color: '#c4532d', roughness: 0.3 });
  cylinder('vase', [x - 0.75, 1.17, z], [0.11, 0.2, 0.11], { color: '#c4532d', roughness: 0.3 });

  const glow = { color: '#ffd9a0', strength: 30 };
  put('chart', [x, 1.95, -ROOM.z / 2], { Decal: { image: 'study/chart', size: { x: 1.7, y: 1.7, z: 0.1 } } });
  box('lamp', [x, 3.04, z + 0.2], [1.5, 0.06, 0.2], BRASS);
  for (const side of [-1, 1])
    rod('lamp', [x + side * 0.5, 3.05, z + 0.15], [x + side * 0.5, 3.2, -ROOM.z / 2], 0.025, BRASS);
  put('lampLight', [x, 3, z + 0.2], {
    rotation: Quat.fromEuler(-PI / 2, 0, 0),
    AreaLight: { color: glow.color, intensity: glow.strength, width: 1.4, height: 0.14, range: 6 },
  });
}

function light() {
  const size = { ...ROOM };
  put('sun', [0, 6, 0], {
    rotation: along(0.8, -0.5, 0.3),
    DirectionalLight: { color: '#fff6e6', intensity: 16 },
  });
  entities.push({ id: 'sky', name: 'sky', Sky: { intensity: 1.5, dimsSun: false, ground: '#5f7f78' } });
  put('bounce', [0, ROOM.y / 2, 0], { IrradianceVolume: { size, spacing: 0.7 } });
  put('mirror', [0.6, 1.6, 0.6], {
    ReflectionProbe: { size, offset: { x: -0.6, y: ROOM.y / 2 - 1.6, z: -0.6 } },
  });
  put('dust', [0, ROOM.y / 2, 0], {
    FogVolume: { shape: 'box', size, fade: 0.1, density: 0.012, ambient: 0.05, noise: 0.5, noiseSize: 1.5 },
  });
  put('camera', [1.72, 1.55, 2.81], { rotation: along(-1.72, -0.15, -2.81), Camera3: { fieldOfView: 0.95 } });
}

shell();
bookcase(1.2, 2.7);
sideboard(-1.1);
table(0.55, -0.5);
telescope(-2.3, -1.5);
box('rug', [0.4, 0.01, -0.5], [2.7, 0.02, 2.5], { map: 'study/rug', roughness: 1, specular: 0.1 });
put('compass', [-1.75, 0, 0.55], {
  rotation: Quat.fromEuler(-PI / 2, 0, 0),
  Decal: { image: 'study/compass', size: { x: 1.5, y: 1.5, z: 0.03 }, roughness: 0.25 },
});
light();

const { canonicalText } = await import('../../src/tools/scene-files/index.ts');
const content = new URL('../../samples/showcase/content/', import.meta.url);
const scene = { $schema: '../../.tickwright/schemas/scene.schema.json', entities };
writeFileSync(
  new URL('study/room.scene.json', content),
  canonicalText('scene', JSON.parse(JSON.stringify(scene, tidy))),
);
for (const [name, text] of Object.entries(ART)) writeFileSync(new URL(`study/${name}`, content), text);
