import { fail } from '../errors/index.ts';
import { Random } from './random.ts';
import { clamp, lerp } from './scalar.ts';

/** The pattern that `noise` makes. Equal options give the same one. */
export interface NoiseOptions {
  /** A number and its text give the same noise. Default 0. */
  readonly seed?: number | string;
  /** `gradient`, the default, rolls like hills. `value` is blockier. */
  readonly kind?: 'gradient' | 'value';
  /** Features to a unit. Default 1. */
  readonly frequency?: number;
  /** How many layers are summed, from 1 to 16. Default 1. */
  readonly octaves?: number;
  /** By how much each layer's frequency multiplies that of the one before. Default 2. */
  readonly lacunarity?: number;
  /** By how much each layer's height multiplies that of the one before. Default 0.5. */
  readonly gain?: number;
}

/** What `noise` makes: a smooth function from −1 to 1, along a line, over a plane or through space. */
export type Noise = (x: number, y?: number, z?: number) => number;

const MAX_OCTAVES = 16;
/** Large odd numbers that spread each axis's cells over all 32 bits, so the pattern has no period that play would meet. */
const X = 0x9e3779b1;
const Y = 0x85ebca77;
const Z = 0xc2b2ae3d;
/** What brings gradient noise's highest possible peaks to 1, in one, two and three dimensions. */
const LINE_GAIN = 2;
const PLANE_GAIN = 1.414;
const SPACE_GAIN = 0.964;
/** Sixteen directions, none along an axis: the cosines of odd multiples of π/16. A sine is the entry four before. */
const COSINES = [
  0.98078528, 0.83146961, 0.55557023, 0.19509032, -0.19509032, -0.55557023, -0.83146961, -0.98078528,
  -0.98078528, -0.83146961, -0.55557023, -0.19509032, 0.19509032, 0.55557023, 0.83146961, 0.98078528,
];

/**
 * Smooth, seeded noise, the same on every engine. It is a pure function, so it may be kept outside the world, and
 * making one costs little.
 */
export function noise(options: NoiseOptions = {}): Noise {
  const { seed = 0, kind = 'gradient', frequency = 1, octaves = 1, lacunarity = 2, gain = 0.5 } = options;
  const isCount = Number.isInteger(octaves) && octaves >= 1 && octaves <= MAX_OCTAVES;
  const areSizes = [frequency, lacunarity, gain].every((size) => size > 0 && size < Infinity);
  if (!isCount || !areSizes || (kind !== 'gradient' && kind !== 'value')) {
    fail(
      'noise-invalid',
      `Noise can't be made from ${JSON.stringify(options)}.`,
      `Give the kind 'gradient' or 'value', 1 to ${MAX_OCTAVES} octaves, and a frequency, lacunarity and gain above 0.`,
    );
  }

  const random = new Random(seed, 'noise');
  const isValue = kind === 'value';
  const layers: { key: number; scale: number; height: number; x: number; y: number; z: number }[] = [];
  let total = 0;
  for (let scale = frequency, height = 1; layers.length < octaves; scale *= lacunarity, height *= gain) {
    // Gradient noise is 0 on its lattice. Each layer's is shifted, so that whole coordinates don't all land there.
    const shift = (): number => random.range(0.2, 0.8);
    layers.push({ key: random.uint32() | 0, scale, height, x: shift(), y: shift(), z: shift() });
    total += height;
  }

  return (x, y, z) => {
    let sum = 0;
    for (let i = 0; i < layers.length; i++) {
      const layer = layers[i]!;
      const { key, scale, height } = layer;
      const along = x * scale + layer.x;
      const up = (y ?? 0) * scale + layer.y;
      if (z !== undefined) sum += height * inSpace(isValue, key, along, up, z * scale + layer.z);
      else sum += height * (y === undefined ? onLine(isValue, key, along) : onPlane(isValue, key, along, up));
    }
    return clamp(sum / total, -1, 1);
  };
}

/** A corner's 32 random bits. */
function scramble(sum: number): number {
  let bits = Math.imul(sum ^ (sum >>> 16), 0x21f0aaad);
  bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
  return bits ^ (bits >>> 15);
}

function heightOf(sum: number): number {
  return scramble(sum) / 0x80000000;
}

/** Flat to the second derivative at both ends, so that no crease shows between cells. */
function fade(t: number): number {
  return t * t * t * (t * (t * 6 - 15) + 10);
}

function onLine(isValue: boolean, key: number, x: number): number {
  const cell = Math.floor(x);
  const dx = x - cell;
  const at = (key + Math.imul(cell, X)) | 0;
  const left = heightOf(at);
  const right = heightOf((at + X) | 0);
  return isValue ? lerp(left, right, fade(dx)) : LINE_GAIN * lerp(left * dx, right * (dx - 1), fade(dx));
}

function corner2(isValue: boolean, sum: number, dx: number, dy: number): number {
  if (isValue) return heightOf(sum | 0);
  const direction = scramble(sum | 0) >>> 28;
  return PLANE_GAIN * (COSINES[direction]! * dx + COSINES[(direction + 12) & 15]! * dy);
}

function onPlane(isValue: boolean, key: number, x: number, y: number): number {
  const column = Math.floor(x);
  const row = Math.floor(y);
  const dx = x - column;
  const dy = y - row;
  const at = key + Math.imul(column, X) + Math.imul(row, Y);
  const across = fade(dx);
  return lerp(
    lerp(corner2(isValue, at, dx, dy), corner2(isValue, at + X, dx - 1, dy), across),
    lerp(corner2(isValue, at + Y, dx, dy - 1), corner2(isValue, at + X + Y, dx - 1, dy - 1), across),
    fade(dy),
  );
}

/** The gradient points at the middle of one of a cube's twelve edges. */
function corner3(isValue: boolean, sum: number, dx: number, dy: number, dz: number): number {
  if (isValue) return heightOf(sum | 0);
  const bits = scramble(sum | 0);
  const unused = (bits >>> 2) % 3;
  const first = unused === 0 ? dy : dx;
  const second = unused === 2 ? dy : dz;
  return SPACE_GAIN * ((bits & 1 ? first : -first) + (bits & 2 ? second : -second));
}

/** One face of a cell, at the distance `dz` from the point. */
function face(isValue: boolean, at: number, dx: number, dy: number, dz: number): number {
  const across = fade(dx);
  return lerp(
    lerp(corner3(isValue, at, dx, dy, dz), corner3(isValue, at + X, dx - 1, dy, dz), across),
    lerp(corner3(isValue, at + Y, dx, dy - 1, dz), corner3(isValue, at + X + Y, dx - 1, dy - 1, dz), across),
    fade(dy),
  );
}

function inSpace(isValue: boolean, key: number, x: number, y: number, z: number): number {
  const column = Math.floor(x);
  const row = Math.floor(y);
  const sheet = Math.floor(z);
  const at = key + Math.imul(column, X) + Math.imul(row, Y) + Math.imul(sheet, Z);
  const dz = z - sheet;
  return lerp(
    face(isValue, at, x - column, y - row, dz),
    face(isValue, at + Z, x - column, y - row, dz - 1),
    fade(dz),
  );
}
