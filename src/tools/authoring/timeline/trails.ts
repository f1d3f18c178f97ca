import { Parent, without, type World } from '../../../core/ecs/index.ts';
import { Vec3 } from '../../../core/math/index.ts';
import type { Entity } from '../../../core/schema/index.ts';
import { Transform2, Transform3 } from '../../../sim/transform/index.ts';
import { Survey } from './survey.ts';
import type { Timeline } from './timeline.ts';

/** A longer run is looked at less often, so that a trail has about this many points at most. */
const MOST_POINTS = 2000;
/** The first to move are followed. */
const MOST_TRAILS = 200;

export interface TrailPoint extends Vec3 {
  readonly position: number;
}

/** Where the entities that have no parent went in a run. */
export class Trails extends Survey {
  /** Of those that have moved. */
  readonly byEntity = new Map<Entity, TrailPoint[]>();
  readonly #every: number;
  /** Where the others stood at the last look. */
  #standing = new Map<Entity, TrailPoint>();

  constructor(timeline: Timeline) {
    super(timeline);
    this.#every = Math.max(2, Math.ceil(timeline.length / MOST_POINTS));
  }

  /** Those whose trails aren't the same in both runs, in the span that both have covered. */
  differingFrom(other: Trails): Entity[] {
    const end = Math.min(this.reached, other.reached);
    return [...new Set([...this.byEntity.keys(), ...other.byEntity.keys()])].filter((entity) => {
      const [ours, theirs] = [this, other].map(
        ({ byEntity }) => byEntity.get(entity)?.filter(({ position }) => position <= end) ?? [],
      ) as [TrailPoint[], TrailPoint[]];
      return ours.length !== theirs.length || ours.some((point, i) => Vec3.distance(point, theirs[i]!) > 0);
    });
  }

  protected see(world: World, position: number): void {
    if (position % this.#every !== 0) return;
    const standing = new Map<Entity, TrailPoint>();
    const note = (entity: Entity, point: TrailPoint): void => {
      const trail = this.byEntity.get(entity);
      const last = trail?.at(-1) ?? this.#standing.get(entity);
      if (!last || Vec3.distance(last, point) === 0) standing.set(entity, point);
      else if (trail) trail.push(point);
      else if (this.byEntity.size < MOST_TRAILS) this.byEntity.set(entity, [last, point]);
    };
    world.each([Transform2, without(Parent)], ({ x, y }, entity) => note(entity, { x, y, z: 0, position }));
    world.each([Transform3, without(Parent)], ({ x, y, z }, entity) => note(entity, { x, y, z, position }));
    this.#standing = standing;
  }

  protected dropAfter(position: number): void {
    this.#standing.clear();
    for (const [entity, trail] of this.byEntity) {
      trail.length = trail.findLastIndex((point) => point.position <= position) + 1;
      if (trail.length < 2) this.byEntity.delete(entity);
    }
  }
}
