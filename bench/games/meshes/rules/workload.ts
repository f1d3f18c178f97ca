// The workloads' numbers. The peers' scenes, the generated art and the check of both results use them too.

export type Triple = readonly [number, number, number];

export interface Stage {
  /** Pixels along a side of the picture, and texels along a side of the sun's one map. */
  size: number;
  eye: Triple;
  far: number;
  /** Half the width of a shadow map that holds every caster. */
  reach: number;
}

export const FIELD: Stage = { size: 256, eye: [0, 90, 130], far: 260, reach: 70 };
export const CLOSE_UP: Stage = { size: 512, eye: [0, 0, 17.5], far: 260, reach: 11 };
export const FIELD_OF_VIEW_DEGREES = 50;
export const NEAR = 1;
export const SUN: Triple = [40, 100, 30];
export const SUN_LUX = 3;
/** Things turn back this far from the origin, along X and along Z. */
export const EDGE = 45;

/** A local pose, whose angle is about Y, and its speeds for each tick. */
export interface Motion {
  x: number;
  y: number;
  z: number;
  angle: number;
  vx: number;
  vz: number;
  spin: number;
}

export function scattered(count: number): Motion[] {
  let seed = 1;
  const column = (low: number, high: number): Float32Array =>
    Float32Array.from({ length: count }, () => {
      seed = (seed * 16807) % 2147483647;
      return low + ((high - low) * seed) / 2147483647;
    });
  const [x, y, z, angle] = [column(-EDGE, EDGE), column(-5, 5), column(-EDGE, EDGE), column(0, 6.28)];
  const [vx, vz, spin] = [column(-0.1, 0.1), column(-0.1, 0.1), column(-0.1, 0.1)];
  return Array.from({ length: count }, (_, i) => ({
    x: x[i]!,
    y: y[i]!,
    z: z[i]!,
    angle: angle[i]!,
    vx: vx[i]!,
    vz: vz[i]!,
    spin: spin[i]!,
  }));
}

export const COUNT = 10_000;
export const SHAPES = 20;
export const PAINTS = 10;
export const shapeOf = (serial: number): number => serial % SHAPES;
export const paintOf = (serial: number): number => Math.floor(serial / SHAPES) % PAINTS;

/** The colour is in linear light. */
export function paint(nth: number): { color: number[]; metallic: number; roughness: number } {
  const color = [0, 2, 4].map((phase) => 0.55 + 0.4 * Math.cos(nth * 0.63 + phase));
  return { color, metallic: nth / 20, roughness: 0.9 - nth / 20 };
}

/** Two pyramids, base to base, with 3 to 6 sides. Each fourth is taller than the last. */
export function shape(nth: number): { positions: number[]; normals: number[]; indices: number[] } {
  const sides = 3 + (nth % 4);
  const height = 0.5 + 0.1 * (nth >> 2);
  const positions = [0, height, 0, 0, -height, 0];
  const normals = [0, 1, 0, 0, -1, 0];
  const indices = [];
  for (let side = 0; side < sides; side++) {
    const angle = (side * 2 * Math.PI) / sides;
    const [corner, next] = [2 + side, 2 + ((side + 1) % sides)];
    positions.push(0.6 * Math.cos(angle), 0, 0.6 * Math.sin(angle));
    normals.push(Math.cos(angle), 0, Math.sin(angle));
    indices.push(0, next, corner, 1, corner, next);
  }
  return { positions, normals, indices };
}
