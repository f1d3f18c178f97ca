import type { ModelTrack } from '../../core/formats/index.ts';
import { Quat } from '../../core/math/index.ts';

/** A `ModelTrack`, from a cooked file or from JSON. It has at least one key. */
export interface SampledTrack extends Pick<ModelTrack, 'property' | 'interpolation'> {
  readonly times: ArrayLike<number>;
  readonly values: ArrayLike<number>;
}

type Numbers = Record<number, number>;

const from = /* @__PURE__ */ Quat.create();
const to = /* @__PURE__ */ Quat.create();

/** How many numbers one value has. */
export function widthOf({ times, values, interpolation }: SampledTrack): number {
  return values.length / times.length / (interpolation === 'cubic' ? 3 : 1);
}

/** Writes the track's value from `out[at]` on. Outside its keys it holds the nearest, and a rotation has length 1. */
export function sampleTrack(track: SampledTrack, time: number, out: Numbers, at = 0): void {
  const { times, values } = track;
  const key = keyAt(times, time);
  const span = key + 1 < times.length ? times[key + 1]! - times[key]! : 0;
  const fraction = time > times[key]! && span > 0 ? (time - times[key]!) / span : 0;
  const isRotation = track.property === 'rotation';
  if (isRotation && track.interpolation === 'linear' && fraction > 0) {
    Quat.slerp(readTurn(values, key * 4, from), readTurn(values, key * 4 + 4, to), fraction, from);
  } else {
    interpolateKeys(track, key, fraction, out, at);
    if (!isRotation) return;
    readTurn(out, at, from);
  }
  out[at] = from.x;
  out[at + 1] = from.y;
  out[at + 2] = from.z;
  out[at + 3] = from.w;
}

/** Each number by itself, `fraction` of the way from a key to the next, which at 0 needn't exist. */
export function interpolateKeys(
  track: SampledTrack,
  key: number,
  fraction: number,
  out: Numbers,
  at: number,
): void {
  const { times, values, interpolation } = track;
  const width = widthOf(track);
  const isCubic = interpolation === 'cubic';
  const first = (isCubic ? key * 3 + 1 : key) * width;
  const rest = 1 - fraction;
  for (let i = 0; i < width; i++) {
    const start = values[first + i]!;
    if (fraction === 0 || interpolation === 'step') {
      out[at + i] = start;
    } else if (isCubic) {
      // After a value come its out-tangent, the next in-tangent and the next value. Tangents are per second.
      const slopes = values[first + width + i]! * rest - values[first + 2 * width + i]! * fraction;
      const rise = (values[first + 3 * width + i]! - start) * fraction * fraction * (1 + 2 * rest);
      out[at + i] = start + rise + slopes * fraction * rest * (times[key + 1]! - times[key]!);
    } else {
      out[at + i] = start + (values[first + width + i]! - start) * fraction;
    }
  }
}

/** The last key at or before `time`, or else the first. */
function keyAt(times: ArrayLike<number>, time: number): number {
  let low = 0;
  for (let high = times.length - 1; low < high;) {
    const middle = (low + high + 1) >> 1;
    if (times[middle]! <= time) low = middle;
    else high = middle - 1;
  }
  return low;
}

function readTurn(values: Readonly<Numbers>, at: number, out: Quat): Quat {
  out.x = values[at]!;
  out.y = values[at + 1]!;
  out.z = values[at + 2]!;
  out.w = values[at + 3]!;
  return Quat.normalize(out, out);
}
