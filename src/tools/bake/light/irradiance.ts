import { Mat4, Quat, Vec3 } from '../../../core/math/index.ts';
import { PathTracer, Surface, type RayScene } from '../../../core/rays/index.ts';
import { spreadDirection } from './directions.ts';
import { cellOf, type VolumePlan } from './plans.ts';

/** For red, green and blue: a constant, and a slope along each axis. */
export const HARMONICS = 12;
/** Those, and the sum of their variances. */
export const TRACED_PROBE: number = HARMONICS + 1;

const NORMALS = /* @__PURE__ */ Array.from({ length: 32 }, (_, index) => spreadDirection(index, 32, 0));
const FEELERS = /* @__PURE__ */ Array.from({ length: 48 }, (_, index) => spreadDirection(index, 48, 0));
/** How much a feeler that meets a surface at once counts, against one of `NORMALS`. */
const NEARBY_WEIGHT = 12;

/** A way that a surface may face, in the volume's axes, and how much it matters. */
type Facing = readonly [normal: Vec3, weight: number];

/**
 * The first-order harmonics of what a white matte surface shows at each position. `first` numbers the first probe.
 *
 * Four numbers can't be right for every normal, and the plain projection leaves a dark halo round a glowing panel. So
 * they are fitted by least squares, in which the normals of the surfaces that the probe will light count for most.
 */
export function irradianceAt(
  scene: RayScene,
  plan: VolumePlan,
  first: number,
  positions: readonly (Vec3 | undefined)[],
): Float32Array {
  const { samples, rotation } = plan;
  const tracer = new PathTracer(scene);
  const surface = new Surface(scene);
  const toOwn = Quat.invert(rotation);
  const reach = Vec3.length(cellOf(plan));
  const [own, way] = [Vec3.create(), Vec3.create()];

  function facingsAt({ x, y, z }: Vec3): Facing[] {
    const { caster } = tracer;
    const facings = NORMALS.map((normal): Facing => [normal, 1]);
    for (const feeler of FEELERS) {
      if (!caster.nearest(x, y, z, feeler.x, feeler.y, feeler.z, reach)) continue;
      surface.moveTo(caster);
      facings.push([Vec3.rotate(surface.faceNormal, toOwn), NEARBY_WEIGHT * (1 - caster.distance / reach)]);
    }
    return facings;
  }

  function traceProbe(position: Vec3, probe: number): number[] {
    // Blended meshes stop rays by chance, which mustn't depend on what this thread traced before.
    tracer.caster.luck = 0;
    const facings = facingsAt(position);
    let squares = 0;
    const light = new Float64Array(3 * facings.length);
    const cosines = new Float64Array(facings.length);
    for (let sample = 0; sample < samples; sample++) {
      Vec3.rotate(spreadDirection(sample, samples, probe, own), rotation, way);
      tracer.seed(probe, sample);
      tracer.radiance(position.x, position.y, position.z, way.x, way.y, way.z, 'matte');
      squares += (tracer.red ** 2 + tracer.green ** 2 + tracer.blue ** 2) / samples;
      for (let facing = 0; facing < facings.length; facing++) {
        const cosine = Math.max(Vec3.dot(facings[facing]![0], own), 0);
        cosines[facing]! += cosine;
        light[3 * facing]! += cosine * tracer.red;
        light[3 * facing + 1]! += cosine * tracer.green;
        light[3 * facing + 2]! += cosine * tracer.blue;
      }
    }
    const harmonics = fitted(
      facings,
      light.map((sum, at) => sum / cosines[Math.floor(at / 3)]!),
    );
    const spread = Math.max(squares - harmonics[0]! ** 2 - harmonics[4]! ** 2 - harmonics[8]! ** 2, 0);
    // The three slopes together vary four times as much as the constant.
    return [...harmonics, (5 * spread) / samples];
  }

  const probes = new Float32Array(positions.length * TRACED_PROBE);
  positions.forEach(
    (position, at) => position && probes.set(traceProbe(position, first + at), at * TRACED_PROBE),
  );
  return probes;
}

/** `light` has red, green and blue for each facing. */
function fitted(facings: readonly Facing[], light: Float64Array): Float64Array {
  const brightnessOf = (facing: number): number =>
    light[3 * facing]! + light[3 * facing + 1]! + light[3 * facing + 2]!;
  const mean = NORMALS.reduce((sum, _, facing) => sum + brightnessOf(facing) / NORMALS.length, 1e-20);
  const products = Mat4.copy(new Float64Array(16));
  const sums = new Float64Array(HARMONICS);
  facings.forEach(([{ x, y, z }, weight], facing) => {
    // The eye notices an error more in the dark.
    const worth = weight / (0.25 + brightnessOf(facing) / mean);
    const basis = [1, x, y, z];
    for (let at = 0; at < 16; at++) products[at]! += worth * basis[at & 3]! * basis[at >> 2]!;
    for (let at = 0; at < HARMONICS; at++)
      sums[at]! += worth * basis[at & 3]! * light[3 * facing + (at >> 2)]!;
  });
  const inverse = Mat4.invert(products)!;
  return sums.map((_, at) =>
    [0, 1, 2, 3].reduce((sum, part) => sum + inverse[4 * part + (at & 3)]! * sums[(at & ~3) + part]!, 0),
  );
}
