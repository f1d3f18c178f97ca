// Models the crate, the boulder and the chute of samples/physics-lab. Run it with node, after a build.
import { writeFileSync } from 'node:fs';
import { Color, noise, shapeGeometry, Vec3 } from 'tickwright';
import { glbOf } from '../showcase/glb.js';

/** Each face is a colour and three or four corners, anticlockwise, and is shaded flat. */
function write(name, faces) {
  const mesh = { positions: [], normals: [], colors: [], indices: [] };
  for (const [color, ...corners] of faces) {
    const [a, b, c] = corners;
    const normal = Vec3.normalize(Vec3.cross(Vec3.subtract(b, a), Vec3.subtract(c, a)));
    if (Vec3.length(normal) === 0) continue;
    const { r, g, b: blue } = Color.toLinear(Color.parse(color));
    const first = mesh.positions.length / 3;
    for (let nth = 2; nth < corners.length; nth++) mesh.indices.push(first, first + nth - 1, first + nth);
    for (const { x, y, z } of corners) {
      mesh.positions.push(x, y, z);
      mesh.normals.push(normal.x, normal.y, normal.z);
      mesh.colors.push(r, g, blue);
    }
  }
  writeFileSync(new URL(`../../samples/physics-lab/content/${name}.glb`, import.meta.url), glbOf({ mesh }));
}

/** A cube of 1 m with a sunken panel in each side. */
function crate() {
  const turns = [(u, v, out) => [u, v, out], (u, v, out) => [out, u, v], (u, v, out) => [v, out, u]];
  return turns.flatMap((turn) =>
    [1, -1].flatMap((side) => {
      const ring = (half, out) =>
        [
          [-1, -1],
          [1, -1],
          [1, 1],
          [-1, 1],
        ].map(([u, v]) => Vec3.create(...turn(side * u * half, v * half, side * out)));
      const band = (color, outer, inner) =>
        outer.map((corner, i) => [color, corner, outer[(i + 1) % 4], inner[(i + 1) % 4], inner[i]]);
      const [edge, lip, panel] = [ring(0.5, 0.5), ring(0.38, 0.5), ring(0.34, 0.45)];
      return [...band('#ffffff', edge, lip), ...band('#a9a9a9', lip, panel), ['#d6d6d6', ...panel]];
    }),
  );
}

function boulder() {
  const bumps = noise({ seed: 4 });
  const { positions, indices } = shapeGeometry('sphere', 10);
  const cornerAt = (index) => {
    const point = Vec3.create(
      ...Array.from(positions.slice(3 * index, 3 * index + 3), (part) => Math.round(part * 1e4) / 1e4),
    );
    return Vec3.scale(point, 1 + 0.1 * bumps(point.x * 4, point.y * 4, point.z * 4));
  };
  const shades = ['#8d8aa3', '#9c99b3', '#7f7c96'];
  return Array.from({ length: indices.length / 3 }, (_, nth) => [
    shades[nth % shades.length],
    ...Array.from(indices.slice(3 * nth, 3 * nth + 3), cornerAt),
  ]);
}

/** A striped trough, 7 m wide, that climbs 3 m as it runs 14 m along −Z. */
function chute() {
  const section = [
    [-3.5, -0.6],
    [-3.5, 1.1],
    [-3.2, 1.1],
    [-2.7, 0.35],
    [-1.8, 0],
    [1.8, 0],
    [2.7, 0.35],
    [3.2, 1.1],
    [3.5, 1.1],
    [3.5, -0.6],
  ];
  const at = (corner, step) => {
    const [x, y] = section[corner % section.length];
    return Vec3.create(x, y + (3 * step) / 14, -step);
  };
  const faces = [];
  for (let step = 0; step < 14; step += 2) {
    const floor = step % 4 === 0 ? '#ffd9e4' : '#ff8fb1';
    section.forEach((_, i) => {
      const color = i >= 2 && i <= 6 ? floor : '#7a5fd0';
      faces.push([color, at(i, step), at(i + 1, step), at(i + 1, step + 2), at(i, step + 2)]);
    });
  }
  for (const cap of [
    [0, 3, 2, 1],
    [0, 4, 3],
    [0, 9, 5, 4],
    [9, 6, 5],
    [9, 8, 7, 6],
  ])
    faces.push(
      ['#7a5fd0', ...cap.map((i) => at(i, 0))],
      ['#7a5fd0', ...cap.toReversed().map((i) => at(i, 14))],
    );
  return faces;
}

for (const make of [crate, boulder, chute]) write(make.name, make());
