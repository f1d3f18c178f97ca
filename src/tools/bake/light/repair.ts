import { Mat4, Vec3 } from '../../../core/math/index.ts';
import {
  INSTANCE,
  INSTANCE_WORDS,
  integersOf,
  RayCaster,
  TWO_SIDED,
  type RayScene,
} from '../../../core/rays/index.ts';
import { spreadDirection } from './directions.ts';
import { cellOf, gridPlaceOf, gridToWorld, type VolumePlan } from './plans.ts';
import { isHidden } from './sight.ts';

/** In cells. Nearer to a surface than this, a probe would see little else. */
const CLEARANCE = 0.14;
/** In cells. Under a half, so that probes keep their order. */
const MOVES = [0.17, 0.3, 0.45];
/** In cells. Grids and walls both like round numbers, and a ray that starts on a surface may miss it. */
const NUDGE = 1e-3;
const FEELERS = /* @__PURE__ */ Array.from({ length: 64 }, (_, index) => spreadDirection(index, 64, 0));

const OFFSETS = /* @__PURE__ */ MOVES.flatMap((move) =>
  Array.from({ length: 27 }, (_, way) =>
    Vec3.scale(Vec3.create((way % 3) - 1, (Math.floor(way / 3) % 3) - 1, Math.floor(way / 9) - 1), move),
  ).filter((offset) => Vec3.length(offset) > 0),
);

export interface Settled {
  /** In the world. A probe with no way out of the geometry that it is in has none, and is never used. */
  readonly position: Vec3 | undefined;
  readonly moved: boolean;
}

/** `shut` is close behind a two-sided mesh, which may as well be a room as a wall. */
type Standing = 'clear' | 'cramped' | 'shut' | 'buried';

/** Moves probes out of geometry and off surfaces, each by the shortest way that stays in the volume. */
export function settleProbes(scene: RayScene, plan: VolumePlan, from: number, to: number): Settled[] {
  const caster = new RayCaster(scene);
  const words = integersOf(scene.instances);
  const toWorld = gridToWorld(plan);
  const cell = cellOf(plan);
  const clearance = CLEARANCE * Math.min(cell.x, cell.y, cell.z);
  const last = Vec3.create(plan.counts[0] - 1, plan.counts[1] - 1, plan.counts[2] - 1);
  const middle = Vec3.scale(last, 0.5);

  function standingAt({ x, y, z }: Vec3): Standing {
    let [backs, oneSidedBacks, nearest] = [0, 0, Infinity];
    for (const way of FEELERS) {
      if (!caster.nearest(x, y, z, way.x, way.y, way.z, Infinity)) continue;
      nearest = Math.min(nearest, caster.distance);
      if (!caster.isBack) continue;
      backs++;
      if (!(words[caster.instance * INSTANCE_WORDS + INSTANCE.flags]! & TWO_SIDED)) oneSidedBacks++;
    }
    if (oneSidedBacks > FEELERS.length / 4) return 'buried';
    if (nearest >= clearance) return 'clear';
    return backs > FEELERS.length / 4 ? 'shut' : 'cramped';
  }

  function settle(place: Vec3): Settled {
    const inward = Vec3.subtract(middle, place);
    const nudge = Vec3.create(Math.sign(inward.x) || 1, Math.sign(inward.y) || 1, Math.sign(inward.z) || 1);
    const start = Mat4.transformPoint(toWorld, Vec3.addScaled(place, nudge, NUDGE));
    const standing = standingAt(start);
    if (standing === 'clear') return { position: start, moved: false };

    // Of two ways out of a wall, the one toward the volume's middle serves more of it.
    const costOf = (offset: Vec3): number => Vec3.length(offset) - NUDGE * Vec3.dot(offset, nudge);
    for (const offset of OFFSETS.toSorted((one, other) => costOf(one) - costOf(other))) {
      const moved = Vec3.add(place, offset);
      if (!Vec3.equals(Vec3.min(Vec3.max(moved, Vec3.create()), last), moved)) continue;
      const position = Mat4.transformPoint(toWorld, Vec3.addScaled(moved, nudge, NUDGE));
      if (standing === 'cramped' && isHidden(caster, start, position, 0)) continue;
      if (standingAt(position) === 'clear') return { position, moved: true };
    }
    return { position: standing === 'buried' ? undefined : start, moved: false };
  }

  return Array.from({ length: to - from }, (_, at) => settle(gridPlaceOf(plan, from + at)));
}
