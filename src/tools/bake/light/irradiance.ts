import { Vec3 } from '../../../core/math/index.ts';
import { PathTracer, type RayScene } from '../../../core/rays/index.ts';
import { spreadDirection } from './directions.ts';
import type { VolumePlan } from './plans.ts';

/** For red, green and blue: a constant, and a slope along each axis. */
export const HARMONICS = 12;

/** The first-order harmonics of what a white matte surface shows at each position. `first` numbers the first probe. */
export function irradianceAt(
  scene: RayScene,
  { samples, rotation }: VolumePlan,
  first: number,
  positions: readonly (Vec3 | undefined)[],
): Float32Array {
  const tracer = new PathTracer(scene);
  const harmonics = new Float32Array(positions.length * HARMONICS);
  const [own, way] = [Vec3.create(), Vec3.create()];
  const sums = new Float64Array(HARMONICS);
  // The cosine lobe keeps all of band 0 and two thirds of band 1, whose basis has a mean square of a third.
  function add(row: number, light: number): void {
    sums[row]! += light;
    sums[row + 1]! += 2 * light * own.x;
    sums[row + 2]! += 2 * light * own.y;
    sums[row + 3]! += 2 * light * own.z;
  }
  positions.forEach((position, at) => {
    if (!position) return;
    sums.fill(0);
    for (let sample = 0; sample < samples; sample++) {
      Vec3.rotate(spreadDirection(sample, samples, first + at, own), rotation, way);
      tracer.seed(first + at, sample);
      tracer.radiance(position.x, position.y, position.z, way.x, way.y, way.z, 'matte');
      add(0, tracer.red / samples);
      add(4, tracer.green / samples);
      add(8, tracer.blue / samples);
    }
    harmonics.set(sums, at * HARMONICS);
  });
  return harmonics;
}
