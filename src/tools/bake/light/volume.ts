import { fail } from '../../../core/errors/index.ts';
import { CELL_RADIX, PROBE_HALVES, type BakedVolume } from '../../../core/formats/index.ts';
import type { RayScene } from '../../../core/rays/index.ts';
import { digest } from '../../cook/index.ts';
import { RAYS_IN_PATH, type Crew, type Work } from './crew.ts';
import { denoisedProbes } from './denoise.ts';
import { halvesOf, joined } from './floats.ts';
import { HARMONICS, TRACED_PROBE } from './irradiance.ts';
import { cornersOf, type VolumePlan } from './plans.ts';
import type { CellSight } from './sight.ts';

/** They take eight bytes each on the GPU. */
const MOST_BRICK_POINTS = 2 ** 22;

export interface VolumeBake {
  readonly volume: BakedVolume;
  readonly moved: number;
  readonly buried: number;
}

export function workOfVolume({
  counts,
  samples,
  steps,
}: VolumePlan): Record<'settle' | 'light' | 'sight', Work> {
  const [wide, high, deep] = counts;
  const count = wide * high * deep;
  return {
    settle: { count, rays: 500 },
    light: { count, rays: samples * RAYS_IN_PATH },
    sight: { count: (wide - 1) * (high - 1) * (deep - 1), rays: 2 * (steps + 1) ** 3 },
  };
}

export async function bakeVolume(crew: Crew, scene: RayScene, plan: VolumePlan): Promise<VolumeBake> {
  const work = workOfVolume(plan);
  const settled = (await crew.share('settle', work.settle, (from, to) => [plan, from, to])).flat();
  const positions = settled.map(({ position }) => position);
  const cells = positions.flatMap((_, probe) => (cornersOf(plan, probe).length > 0 ? probe : []));
  const shared = new Float64Array(new SharedArrayBuffer(24 * positions.length)).fill(NaN);
  positions.forEach(
    (position, probe) => position && shared.set([position.x, position.y, position.z], 3 * probe),
  );
  const sights = (
    await crew.share('sight', work.sight, (from, to) => [plan, shared, cells.slice(from, to)])
  ).flat();
  const { distinct, numbers } = withoutRepeats(plan, sights);
  const lights = await crew.share('irradiance', work.light, (from, to) => [
    plan,
    from,
    positions.slice(from, to),
  ]);

  const probes = new Float32Array(positions.length * PROBE_HALVES);
  const traced = denoisedProbes(scene, plan, positions, joined(lights));
  for (let probe = 0; probe < positions.length; probe++)
    probes.set(traced.subarray(probe * TRACED_PROBE).subarray(0, HARMONICS), probe * PROBE_HALVES);
  const brightnessOf = (probe: number): number =>
    [0, 4, 8].reduce((sum, row) => sum + (probes[probe * PROBE_HALVES + row] ?? 0), 0);
  const digits = (number: number): number[] => [number % CELL_RADIX, Math.floor(number / CELL_RADIX)];
  cells.forEach((probe, cell) => {
    // The darkest can't leak. With no pockets, only a crevice that is finer than the brick will need it.
    const spares = sights[cell]?.spares ?? [];
    const choices = spares.length > 0 ? spares : cornersOf(plan, probe).filter((corner) => positions[corner]);
    const [spare = -1] = choices.toSorted((one, other) => brightnessOf(one) - brightnessOf(other));
    probes.set([...digits(numbers[cell]!), ...digits(spare + 1)], probe * PROBE_HALVES + HARMONICS);
  });

  const { id, size, offset, counts, steps } = plan;
  return {
    volume: { id, size, offset, counts, steps, probes: halvesOf(probes), bricks: distinct },
    moved: settled.filter(({ moved }) => moved).length,
    buried: positions.filter((position) => !position).length,
  };
}

/** Cells along one wall or floor are alike. Numbers count from 1, and are 0 for a cell with no brick. */
function withoutRepeats(
  { id, steps }: VolumePlan,
  sights: readonly (CellSight | undefined)[],
): { distinct: Uint8Array; numbers: number[] } {
  const known = new Map<string, number>();
  const kept: Uint8Array[] = [];
  const numbers = sights.map((sight) => {
    if (!sight) return 0;
    const key = digest(sight.brick);
    if (!known.has(key)) known.set(key, kept.push(sight.brick));
    return known.get(key)!;
  });
  if (kept.length * (steps + 1) ** 3 > MOST_BRICK_POINTS)
    fail(
      'bake-too-large',
      `What hides the probes of the volume "${id}" would take over ${(8 * MOST_BRICK_POINTS) / 2 ** 20} MiB.`,
      'Raise its wall, make it smaller, or mark small things NotBaked.',
    );
  return { distinct: new Uint8Array(Buffer.concat(kept)), numbers };
}
