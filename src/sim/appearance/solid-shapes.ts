import { fail, suggest } from '../../core/errors/index.ts';
import { cos, PI, sin, TAU, Vec3 } from '../../core/math/index.ts';
import { PRIMITIVES, type Primitive } from './solid-mesh.ts';

/** The caller's own arrays, in the form that `Geometry` takes. */
export interface ShapeGeometry {
  positions: number[];
  normals: number[];
  tangents: number[];
  uvs: number[];
  indices: number[];
}

const MOST_SEGMENTS = 512;
const CAPSULE_RADIUS = 0.25;
const TUBE_RADIUS = 0.125;

/** A point of a profile that is turned about Y: its radius and height, then its normal's, then its v. */
type Ring = readonly [radius: number, y: number, outward: number, upward: number, v: number];

/**
 * A built-in shape's data, to change and hand to `Geometry`. `segments` go round a curved shape (default 32),
 * or along each edge of a flat one (default 1).
 */
export function shapeGeometry(shape: Primitive, segments?: number): ShapeGeometry {
  if (!PRIMITIVES.includes(shape))
    fail('shape-unknown', `There is no shape "${shape}".`, suggest(shape, PRIMITIVES));
  const isFlat = shape === 'box' || shape === 'plane' || shape === 'quad';
  const least = isFlat ? 1 : 3;
  const count = segments ?? (isFlat ? 1 : 32);
  if (!Number.isInteger(count) || count < least || count > MOST_SEGMENTS) {
    const remedy = `Give a whole number from ${least} to ${MOST_SEGMENTS}.`;
    fail('shape-segments', `A ${shape} can't have ${count} segments.`, remedy);
  }
  const out: ShapeGeometry = { positions: [], normals: [], tangents: [], uvs: [], indices: [] };
  const face = (x: number, y: number, z: number, depth: number): void =>
    addFace(out, { x, y, z }, depth, count);
  const turn = (...rings: Ring[]): void => addTurned(out, rings, count);
  const quarter = Math.ceil(count / 4);

  if (shape === 'plane') face(0, 1, 0, 0);
  else if (shape === 'quad') face(0, 0, 1, 0);
  else if (shape === 'box') {
    for (const side of [1, -1]) {
      face(side, 0, 0, 0.5);
      face(0, side, 0, 0.5);
      face(0, 0, side, 0.5);
    }
  } else if (shape === 'sphere') turn(...arc(0, 0, 0.5, 0, PI, 2 * quarter, 0, 1));
  else if (shape === 'torus')
    turn(...arc(0.5 - TUBE_RADIUS, 0, TUBE_RADIUS, -PI / 2, TAU, 2 * quarter, 0, 1));
  else if (shape === 'capsule') {
    const y = 0.5 - CAPSULE_RADIUS;
    // v keeps pace with the length of the profile.
    const cap = PI / 2 / (PI + (2 * y) / CAPSULE_RADIUS);
    turn(
      ...arc(0, y, CAPSULE_RADIUS, 0, PI / 2, quarter, 0, cap),
      ...arc(0, -y, CAPSULE_RADIUS, PI / 2, PI / 2, quarter, 1 - cap, cap),
    );
  } else {
    const top = shape === 'cone' ? 0 : 0.5;
    const { x, y } = Vec3.normalize({ x: 1, y: 0.5 - top, z: 0 });
    // A cone of one row would shade in streaks, since all its triangles meet at the tip.
    const rows = top ? 1 : Math.ceil(quarter / 2);
    turn(...steps(rows).map((v): Ring => [top + (0.5 - top) * v, 0.5 - v, x, y, v]));
    if (top) turn([0, 0.5, 0, 1, 0], [0.5, 0.5, 0, 1, 0]);
    turn([0.5, -0.5, 0, -1, 0], [0, -0.5, 0, -1, 0]);
  }
  return out;
}

/** From 0 to 1, both included. */
function steps(count: number): number[] {
  return Array.from({ length: count + 1 }, (_, i) => i / count);
}

/** Exact at each half turn, so that poles are points and seams close. */
function sine(angle: number): number {
  const value = sin(angle);
  return Math.abs(value) < 1e-12 ? 0 : value;
}

/** Part of a circle about (x, y), by its angle from straight up. */
function arc(
  x: number,
  y: number,
  radius: number,
  start: number,
  sweep: number,
  count: number,
  firstV: number,
  spanV: number,
): Ring[] {
  return steps(count).map((t) => {
    const outward = sine(start + sweep * t);
    const upward = sine(start + sweep * t + PI / 2);
    return [x + radius * outward, y + radius * upward, outward, upward, firstV + spanV * t];
  });
}

/** A square whose image is upright from outside. On the top face, the image's top is toward −Z. */
function addFace(out: ShapeGeometry, normal: Vec3, depth: number, count: number): void {
  const right = Vec3.create(normal.z + Math.abs(normal.y), 0, 0 - normal.x);
  const down = Vec3.cross(right, normal);
  for (const v of steps(count)) {
    for (const u of steps(count)) {
      const at = Vec3.addScaled(Vec3.addScaled(Vec3.scale(normal, depth), right, u - 0.5), down, v - 0.5);
      out.positions.push(at.x, at.y, at.z);
      out.normals.push(normal.x, normal.y, normal.z);
      out.tangents.push(right.x, right.y, right.z, 1);
      out.uvs.push(u, v);
    }
  }
  addGrid(out, count, count, () => false);
}

/** The seam is at −Z, so the middle of an image faces +Z. A flat end is mapped as a box's face is. */
function addTurned(out: ShapeGeometry, rings: readonly Ring[], count: number): void {
  const isFlat = rings.every((ring) => ring[2] === 0);
  for (const [radius, y, outward, upward, v] of rings) {
    for (const u of steps(count)) {
      const x = -sine(TAU * u);
      const z = -cos(TAU * u);
      out.positions.push(radius * x, y, radius * z);
      out.normals.push(outward * x, upward, outward * z);
      out.tangents.push(isFlat ? 1 : z, 0, isFlat ? 0 : -x, 1);
      if (isFlat) out.uvs.push(0.5 + radius * x, 0.5 + radius * z * upward);
      else out.uvs.push(u, v);
    }
  }
  addGrid(out, count, rings.length - 1, (row) => rings[row]![0] === 0);
}

/** Joins the vertices that were just added, leaving out the triangles that a pole would collapse. */
function addGrid(out: ShapeGeometry, columns: number, rows: number, isPole: (row: number) => boolean): void {
  const first = out.uvs.length / 2 - (columns + 1) * (rows + 1);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const above = first + row * (columns + 1) + column;
      const below = above + columns + 1;
      if (!isPole(row)) out.indices.push(above, below, above + 1);
      if (!isPole(row + 1)) out.indices.push(above + 1, below, below + 1);
    }
  }
}
