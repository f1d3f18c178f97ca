import { forEachCubeTexel, harmonicsAt, harmonicsOf, LEAST_SIDE } from '../../../../core/formats/index.ts';
import { Vec3 } from '../../../../core/math/index.ts';

const LOBES = 3;
/** Each lobe is fitted again once the others are known. */
const ROUNDS = 3;
/** In radians: the first and last steps of the search round the best of the coarse axes. */
const [FIRST_STEP, LAST_STEP] = [0.12, 0.002];

interface Normal extends Vec3 {
  readonly area: number;
}

interface Lobe {
  readonly axis: Vec3;
  readonly color: readonly number[];
  /** How much of the squared error it removes. */
  readonly gain: number;
}

/**
 * Fits `CookedEnvironment.irradiance` to a cube's last level. Harmonics alone can't turn the corner where a small,
 * bright light sets behind the surface, and would leak a tenth of a sun into the shade. A lobe is that corner.
 */
export function fitIrradiance(level: Float32Array): number[] {
  const normals: Normal[] = [];
  forEachCubeTexel(LEAST_SIDE, (x, y, z, _, area) => normals.push({ x, y, z, area }));
  const axes: Vec3[] = [];
  forEachCubeTexel(LEAST_SIDE / 2, (x, y, z) => y > 0 && axes.push({ x, y, z }));

  const without = (lobes: readonly Lobe[]): Float32Array =>
    level.map((light, at) =>
      lobes.reduce(
        (left, { axis, color }) => left - color[at & 3]! * Math.abs(Vec3.dot(axis, normals[at >> 2]!)),
        light,
      ),
    );
  const lobes: Lobe[] = [];
  for (let turn = 0; turn < LOBES * ROUNDS; turn++) {
    const earlier = turn < LOBES ? undefined : lobes.shift();
    lobes.push(bestLobe(beyondHarmonics(without(lobes), normals), normals, earlier ? [earlier.axis] : axes));
  }
  return [
    ...harmonicsOf(without(lobes)),
    ...lobes.flatMap(({ axis, color }) => [...color, axis.x, axis.y, axis.z, 0]),
  ];
}

function beyondHarmonics(level: Float32Array, normals: readonly Normal[]): Float32Array {
  const weights = harmonicsOf(level);
  const harmonics = normals.map(({ x, y, z }) => harmonicsAt(x, y, z));
  return level.map((light, at) =>
    harmonics[at >> 2]!.reduce(
      (left, value, harmonic) => left - value * weights[4 * harmonic + (at & 3)]!,
      light,
    ),
  );
}

function bestLobe(error: Float32Array, normals: readonly Normal[], axes: readonly Vec3[]): Lobe {
  const bestOf = (choice: readonly Vec3[]): Lobe =>
    choice
      .map((axis) => lobeAlong(axis, error, normals))
      .reduce((best, next) => (next.gain > best.gain ? next : best));
  let best = bestOf(axes);
  for (let step = FIRST_STEP; step > LAST_STEP; step /= 1.5) {
    const { axis } = best;
    const moved = (['x', 'y', 'z'] as const).flatMap((part) =>
      [-step, step].map((by) => Vec3.normalize({ ...axis, [part]: axis[part] + by })),
    );
    best = bestOf([axis, ...moved]);
  }
  return best;
}

/** The least-squares colour, given that harmonics will take up whatever they can. */
function lobeAlong(axis: Vec3, error: Float32Array, normals: readonly Normal[]): Lobe {
  let [red, green, blue, square] = [0, 0, 0, 0];
  for (let texel = 0; texel < normals.length; texel++) {
    const normal = normals[texel]!;
    const cosine = axis.x * normal.x + axis.y * normal.y + axis.z * normal.z;
    // Its size, less the nearest harmonics to that.
    const corner = Math.abs(cosine) - (3 + 15 * cosine * cosine) / 16;
    const weight = corner * normal.area;
    red += weight * error[4 * texel]!;
    green += weight * error[4 * texel + 1]!;
    blue += weight * error[4 * texel + 2]!;
    square += weight * corner;
  }
  const color = [red / square, green / square, blue / square, 0];
  return { axis, color, gain: (red * red + green * green + blue * blue) / square };
}
