import { Vec3 } from '../../../core/math/index.ts';
import { PathTracer, type RayScene } from '../../../core/rays/index.ts';
import { octahedronDirection } from './directions.ts';
import type { ReflectionPlan } from './plans.ts';

/** The steps of Roberts's sequence, which fills a square evenly whatever the count. */
const [ACROSS, DOWN] = [0.7548776662, 0.569840291];

/** Rows of a probe's picture. A texel is its mean red, green and blue, and the variance of that mean. */
export function traceRows(scene: RayScene, plan: ReflectionPlan, from: number, to: number): Float32Array {
  const { side, samples, position, rotation } = plan;
  const tracer = new PathTracer(scene);
  const texels = new Float32Array(4 * side * (to - from));
  const way = Vec3.create();
  for (let texel = from * side; texel < to * side; texel++) {
    let [red, green, blue, squares] = [0, 0, 0, 0];
    for (let sample = 0; sample < samples; sample++) {
      const column = (texel % side) + ((0.5 + (sample + 1) * ACROSS) % 1) - 0.5;
      const row = Math.floor(texel / side) + ((0.5 + (sample + 1) * DOWN) % 1) - 0.5;
      Vec3.rotate(octahedronDirection(column, row, side, way), rotation, way);
      tracer.seed(texel, sample);
      tracer.radiance(position.x, position.y, position.z, way.x, way.y, way.z, 'glossy');
      red += tracer.red / samples;
      green += tracer.green / samples;
      blue += tracer.blue / samples;
      squares += (tracer.red ** 2 + tracer.green ** 2 + tracer.blue ** 2) / samples;
    }
    const variance = Math.max(squares - red ** 2 - green ** 2 - blue ** 2, 0) / Math.max(samples - 1, 1);
    texels.set([red, green, blue, variance], 4 * (texel - from * side));
  }
  return texels;
}
