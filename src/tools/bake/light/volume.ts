import { fail } from '../../../core/errors/index.ts';
import { BRICK_RADIX, PROBE_HALVES, type BakedVolume } from '../../../core/formats/index.ts';
import { digest } from '../../cook/index.ts';
import { RAYS_IN_PATH, type Crew, type Work } from './crew.ts';
import { halvesOf } from './halves.ts';
import { HARMONICS } from './irradiance.ts';
import { cornersOf, type VolumePlan } from './plans.ts';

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

export async function bakeVolume(crew: Crew, plan: VolumePlan): Promise<VolumeBake> {
  const work = workOfVolume(plan);
  const settled = (await crew.share('settle', work.settle, (from, to) => [plan, from, to])).flat();
  const positions = settled.map(({ position }) => position);
  const cells = positions
    .map((_, probe) => ({ probe, corners: cornersOf(plan, probe).map((corner) => positions[corner]) }))
    .filter(({ corners }) => corners.length > 0);
  const bricks = (await crew.share('sight', work.sight, (from, to) => [plan, cells.slice(from, to)])).flat();
  const { distinct, numbers } = withoutRepeats(plan, bricks);
  const lights = await crew.share('irradiance', work.light, (from, to) => [
    plan,
    from,
    positions.slice(from, to),
  ]);

  const probes = new Float32Array(positions.length * PROBE_HALVES);
  let filled = 0;
  for (const light of lights)
    for (let at = 0; at < light.length; at += HARMONICS)
      probes.set(light.subarray(at, at + HARMONICS), PROBE_HALVES * filled++);
  const brightnessOf = (probe: number): number =>
    positions[probe]
      ? [0, 4, 8].reduce((sum, row) => sum + probes[probe * PROBE_HALVES + row]!, 0)
      : Infinity;
  cells.forEach(({ probe }, cell) => {
    const brightness = cornersOf(plan, probe).map(brightnessOf);
    const darkest = brightness.indexOf(Math.min(...brightness));
    const number = numbers[cell]!;
    probes.set(
      [number % BRICK_RADIX, Math.floor(number / BRICK_RADIX), darkest],
      probe * PROBE_HALVES + HARMONICS,
    );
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
  bricks: readonly (Uint8Array | undefined)[],
): { distinct: Uint8Array; numbers: number[] } {
  const known = new Map<string, number>();
  const kept: Uint8Array[] = [];
  const numbers = bricks.map((brick) => {
    if (!brick) return 0;
    const key = digest(brick);
    if (!known.has(key)) known.set(key, kept.push(brick));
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
