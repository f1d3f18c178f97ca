import type { Reading } from '../../../core/ecs/index.ts';
import { fail } from '../../../core/errors/index.ts';
import { probeCounts, type BakedBox, type Triple } from '../../../core/formats/index.ts';
import { Mat4, Quat, Vec3 } from '../../../core/math/index.ts';
import type { Entity } from '../../../core/schema/index.ts';
import { IrradianceVolume, ReflectionProbe } from '../../../sim/appearance/index.ts';
import { Authored } from '../../../sim/scene/index.ts';
import type { Tick } from '../../../sim/schedule/index.ts';
import { worldMatrix3 } from '../../../sim/transform/index.ts';

const MOST_PROBES = 65_536;
const MOST_STEPS = 32;

/** Where a box is, and how well to bake it. */
export interface Plan extends BakedBox {
  readonly position: Vec3;
  readonly rotation: Quat;
  readonly samples: number;
}

export interface VolumePlan extends Plan {
  readonly counts: Triple;
  readonly steps: number;
}

export interface ReflectionPlan extends Plan {
  readonly side: number;
}

export interface Plans {
  readonly volumes: readonly VolumePlan[];
  readonly reflections: readonly ReflectionPlan[];
}

/** What a loaded scene asks to have baked, without the fields that can change in play. */
export function plansOf(tick: Tick): Plans {
  const volumes: VolumePlan[] = [];
  const reflections: ReflectionPlan[] = [];
  tick.each([IrradianceVolume], (volume, entity) => {
    volumes.push(withGrid(planOf(tick, entity, volume), volume));
  });
  tick.each([ReflectionProbe], (probe, entity) => {
    reflections.push({ ...planOf(tick, entity, probe), side: 1 << (31 - Math.clz32(probe.resolution)) });
  });
  return { volumes, reflections };
}

function planOf(
  tick: Tick,
  entity: Entity,
  fields: Reading<typeof IrradianceVolume> | Reading<typeof ReflectionProbe>,
): Plan {
  const { id } = tick.get(entity, Authored);
  const [position, rotation, scale] = [Vec3.create(), Quat.create(), Vec3.create()];
  Mat4.decompose(worldMatrix3(tick, entity), position, rotation, scale);
  const size = Vec3.multiply(fields.size, scale);
  const { x, y, z } = Vec3.multiply(fields.offset, scale);
  if (!(Math.abs(size.x * size.y * size.z) > 0))
    fail('bake-empty', `The box of "${id}" is flat.`, 'Give the entity a scale other than 0.');
  const sides = [Math.abs(size.x), size.y, size.z] as const;
  return { id, size: sides, offset: [x, y, z], position, rotation, samples: fields.samples };
}

function withGrid(plan: Plan, { spacing, wall }: Reading<typeof IrradianceVolume>): VolumePlan {
  const counts = probeCounts(Vec3.create(...plan.size), spacing);
  if (counts[0] * counts[1] * counts[2] > MOST_PROBES)
    fail(
      'bake-too-large',
      `The volume "${plan.id}" would have ${counts.join(' × ')} probes, and the most is ${MOST_PROBES}.`,
      'Raise its spacing, or split it.',
    );
  // No wall fits between two points of a brick, even across a diagonal.
  const diagonal = Vec3.length(cellOf({ ...plan, counts }));
  const steps = Math.max(Math.ceil(diagonal / wall), 2);
  if (steps > MOST_STEPS)
    fail(
      'bake-too-large',
      `The probes of the volume "${plan.id}" are too far apart to tell the sides of a wall of ${wall} m.`,
      `Lower its spacing, or raise its wall to ${Math.ceil((100 * diagonal) / MOST_STEPS) / 100}.`,
    );
  return { ...plan, counts, steps };
}

/** The sides of a cell, in metres. */
export function cellOf({ size, counts }: Pick<VolumePlan, 'size' | 'counts'>): Vec3 {
  return Vec3.create(size[0] / (counts[0] - 1), size[1] / (counts[1] - 1), size[2] / (counts[2] - 1));
}

/** A probe's place in the grid. */
export function gridPlaceOf({ counts: [wide, high] }: VolumePlan, probe: number): Vec3 {
  return Vec3.create(probe % wide, Math.floor(probe / wide) % high, Math.floor(probe / (wide * high)));
}

/** From the grid, where a cell is 1 across, to the world. */
export function gridToWorld(plan: VolumePlan): Mat4 {
  const { size, offset, position, rotation } = plan;
  const corner = Vec3.addScaled(Vec3.create(...offset), Vec3.create(...size), -0.5);
  return Mat4.compose(Vec3.add(position, Vec3.rotate(corner, rotation)), rotation, cellOf(plan));
}

/** The probes at the corners of the cell whose least corner is this one. There are none at the grid's far sides. */
export function cornersOf(plan: VolumePlan, probe: number): number[] {
  const [wide, high, deep] = plan.counts;
  const { x, y, z } = gridPlaceOf(plan, probe);
  if (x === wide - 1 || y === high - 1 || z === deep - 1) return [];
  return Array.from(
    { length: 8 },
    (_, corner) => probe + (corner & 1) + wide * (((corner >> 1) & 1) + high * (corner >> 2)),
  );
}

/** The probes of that cell and of the cells that touch it. */
export function probesRound(plan: VolumePlan, probe: number): number[] {
  const [wide, high, deep] = plan.counts;
  const { x, y, z } = gridPlaceOf(plan, probe);
  const along = (at: number, count: number): number[] =>
    [at - 1, at, at + 1, at + 2].filter((one) => one >= 0 && one < count);
  return along(z, deep).flatMap((layer) =>
    along(y, high).flatMap((row) => along(x, wide).map((column) => column + wide * (row + high * layer))),
  );
}
