// Models the fighter, the rifle and the props of samples/arena. Run it with node, after a build.
import { writeFileSync } from 'node:fs';
import { clamp, Color, PI, Quat, shapeGeometry, Vec3 } from 'tickwright';
import { glbOf } from '../showcase/glb.js';

// The sample's hull material paints pure white with the tint, and lights this pink with it.
const [PAINT, GLOW, SHELL, STEEL, DARK] = ['#ffffff', '#ff80ff', '#e4e1dc', '#6d7384', '#1c1f2b'];
const AXES = ['x', 'y', 'z'];
const FORWARD = [PI / 2, 0, 0];

/** A box of three by three faces, whose inner lines move out to where its rounded edges begin. */
function rounded(point, size) {
  const radius = 0.22 * Math.min(size.x, size.y, size.z);
  const [inner, out] = [Vec3.create(), Vec3.create()];
  for (const axis of AXES) {
    inner[axis] = Math.sign(point[axis]) * (size[axis] / 2 - radius);
    out[axis] = Math.trunc(clamp(point[axis] * 2.5, -1, 1));
  }
  const normal = Vec3.normalize(out);
  return [Vec3.addScaled(inner, normal, radius), normal];
}

const stretched = (point, size, { x, y, z }) => [
  Vec3.multiply(point, size),
  Vec3.normalize(Vec3.create(x / size.x, y / size.y, z / size.z)),
];

/** Each part is a shape, a colour, a place, a size and perhaps a pitch, yaw and roll. */
function write(name, parts) {
  const mesh = { positions: [], normals: [], colors: [], indices: [] };
  for (const [shape, color, at, sides, turn = [0, 0, 0]] of parts) {
    const { positions, normals, indices } = shapeGeometry(shape, shape === 'box' ? 3 : 16);
    const { r, g, b } = Color.toLinear(Color.parse(color));
    const [size, rotation] = [Vec3.create(...sides), Quat.fromEuler(...turn)];
    mesh.indices.push(...indices.map((index) => index + mesh.positions.length / 3));
    for (let i = 0; i < positions.length; i += 3) {
      const [point, facing] = [positions, normals].map((all) => Vec3.create(...all.slice(i, i + 3)));
      const [place, normal] = (shape === 'box' ? rounded : stretched)(point, size, facing).map((one) =>
        Vec3.rotate(one, rotation),
      );
      mesh.positions.push(place.x + at[0], place.y + at[1], place.z + at[2]);
      mesh.normals.push(normal.x, normal.y, normal.z);
      mesh.colors.push(r, g, b);
    }
  }
  writeFileSync(new URL(`../../samples/arena/content/models/${name}.glb`, import.meta.url), glbOf({ mesh }));
}

const pair = (make) => [-1, 1].flatMap(make);
const moved = (parts, by) =>
  parts.map(([shape, color, at, ...rest]) => [
    shape,
    color,
    at.map((value, axis) => value + by[axis]),
    ...rest,
  ]);

const RIFLE = [
  ['box', SHELL, [0, 0, -0.06], [0.09, 0.11, 0.46]],
  ['box', PAINT, [0, 0.012, -0.33], [0.1, 0.095, 0.2]],
  ['box', DARK, [0, 0.062, -0.1], [0.036, 0.03, 0.36]],
  ['box', GLOW, [0, 0.083, -0.25], [0.008, 0.018, 0.02]],
  ['box', DARK, [0, -0.1, 0.07], [0.055, 0.17, 0.07], [-0.3, 0, 0]],
  ['box', STEEL, [0, -0.005, 0.22], [0.07, 0.1, 0.16]],
  ['cylinder', STEEL, [0, 0.015, -0.5], [0.04, 0.2, 0.04], FORWARD],
  ['cylinder', DARK, [0, 0.015, -0.6], [0.058, 0.05, 0.058], FORWARD],
  ['cylinder', DARK, [0, -0.07, -0.28], [0.085, 0.34, 0.085], FORWARD],
  ...[-0.46, -0.5, -0.54].map((z) => ['cylinder', GLOW, [0, 0.015, z], [0.05, 0.008, 0.05], FORWARD]),
  ...pair((side) => [
    ['box', DARK, [side * 0.042, 0.008, -0.07], [0.014, 0.05, 0.24]],
    ...[-0.15, -0.1, -0.05, 0].map((z) => ['box', GLOW, [side * 0.048, 0.008, z], [0.006, 0.022, 0.03]]),
  ]),
];
write('rifle', RIFLE);

// It hovers, so it needs no walk.
write('body', [
  ['box', PAINT, [0, 1.08, 0], [0.66, 0.52, 0.46]],
  ['box', SHELL, [0, 1.12, -0.2], [0.44, 0.3, 0.14]],
  ['cylinder', GLOW, [0, 1.12, -0.27], [0.14, 0.03, 0.14], FORWARD],
  ['cylinder', DARK, [0, 0.78, 0], [0.36, 0.2, 0.32]],
  ['sphere', SHELL, [0, 0.58, 0], [0.6, 0.42, 0.56]],
  ['cylinder', DARK, [0, 0.4, 0], [0.38, 0.14, 0.38]],
  ['cone', GLOW, [0, 0.18, 0], [0.26, 0.32, 0.26], [PI, 0, 0]],
  ...pair((side) => [
    ['box', SHELL, [side * 0.42, 1.27, 0], [0.26, 0.22, 0.36], [0, 0, side * -0.3]],
    ['box', PAINT, [side * 0.31, 0.58, 0], [0.1, 0.36, 0.3], [0, 0, side * 0.25]],
    ['cylinder', STEEL, [side * 0.15, 1.1, 0.3], [0.2, 0.5, 0.2]],
    ['cylinder', GLOW, [side * 0.15, 1.1, 0.3], [0.21, 0.06, 0.21]],
  ]),
]);

// The head and the arms, which turn with the aim about the neck.
write('head', [
  ['box', SHELL, [0, 0.17, 0], [0.42, 0.33, 0.4]],
  ['box', DARK, [0, 0.17, -0.17], [0.36, 0.19, 0.1]],
  ['box', PAINT, [0, 0.34, 0.02], [0.12, 0.08, 0.38]],
  ...pair((side) => [
    ['box', GLOW, [side * 0.08, 0.18, -0.22], [0.09, 0.06, 0.02]],
    ['cylinder', PAINT, [side * 0.22, 0.17, 0.02], [0.18, 0.06, 0.18], [0, 0, PI / 2]],
  ]),
  ['box', STEEL, [0.42, -0.3, -0.12], [0.14, 0.14, 0.42]],
  ['box', STEEL, [-0.43, -0.36, -0.04], [0.14, 0.36, 0.16], [0.3, 0, 0]],
  ...moved(RIFLE, [0.4, -0.18, -0.4]),
]);

write('rocket', [
  ['cylinder', SHELL, [0, 0, 0], [0.13, 0.36, 0.13], FORWARD],
  ['cone', PAINT, [0, 0, -0.27], [0.13, 0.18, 0.13], [-PI / 2, 0, 0]],
  ['sphere', GLOW, [0, 0, 0.2], [0.12, 0.12, 0.16]],
  ['box', PAINT, [0, 0, 0.12], [0.3, 0.02, 0.12]],
  ['box', PAINT, [0, 0, 0.12], [0.02, 0.3, 0.12]],
]);

write('cross', [
  ['box', SHELL, [0, 0, 0], [0.6, 0.22, 0.16]],
  ['box', SHELL, [0, 0, 0], [0.22, 0.6, 0.16]],
  ['box', GLOW, [0, 0, 0], [0.5, 0.12, 0.2]],
  ['box', GLOW, [0, 0, 0], [0.12, 0.5, 0.2]],
]);

write('crate', [
  ['box', PAINT, [0, 0, 0], [0.96, 0.96, 0.96]],
  ...pair((x) =>
    pair((y) => pair((z) => [['box', DARK, [x * 0.37, y * 0.37, z * 0.37], [0.26, 0.26, 0.26]]])),
  ),
  ...[0, 1, 2].flatMap((axis) => {
    const through = (length, width) => AXES.map((_, nth) => (nth === axis ? length : width));
    return [
      ['box', DARK, [0, 0, 0], through(1.02, 0.36)],
      ['box', GLOW, [0, 0, 0], through(1.04, 0.12)],
    ];
  }),
]);
