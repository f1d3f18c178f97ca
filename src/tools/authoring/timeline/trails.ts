import { Parent, slotOf, without, type World } from '../../../core/ecs/index.ts';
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

type Sighting = Vec3 & { entity: Entity; position: number };

/** Where the entities that have no parent went in a run. */
export class Trails extends Survey {
  /** Of those that have moved. */
  readonly byEntity = new Map<Entity, TrailPoint[]>();
  readonly #every: number;
  /** By slot: where the others were last seen. */
  #standing: Sighting[] = [];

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
    if (this.byEntity.size < MOST_TRAILS) {
      world.each([Transform2, without(Parent)], ({ x, y }, entity) => this.#note(entity, x, y, 0, position));
      world.each([Transform3, without(Parent)], ({ x, y, z }, entity) =>
        this.#note(entity, x, y, z, position),
      );
      return;
    }
    // No more can be followed, so the rest of the world needn't be looked at.
    for (const entity of this.byEntity.keys()) {
      const isFree = world.isAlive(entity) && world.isActive(entity) && !world.has(entity, Parent);
      const at = isFree && (world.find(entity, Transform3) ?? world.find(entity, Transform2));
      if (at) this.#note(entity, at.x, at.y, 'z' in at ? at.z : 0, position);
    }
  }

  protected dropAfter(position: number): void {
    this.#standing = [];
    for (const [entity, trail] of this.byEntity) {
      trail.length = trail.findLastIndex((point) => point.position <= position) + 1;
      if (trail.length < 2) this.byEntity.delete(entity);
    }
  }

  /** It makes no object for an entity that stands still, as most do. */
  #note(entity: Entity, x: number, y: number, z: number, position: number): void {
    const trail = this.byEntity.get(entity);
    const seen = (this.#standing[slotOf(entity)] ??= { entity, x, y, z, position });
    const wasHere = seen.entity === entity && seen.position === position - this.#every;
    const last = trail?.at(-1) ?? (wasHere ? seen : undefined);
    if (last && (last.x !== x || last.y !== y || last.z !== z)) {
      const point = { x, y, z, position };
      if (trail) trail.push(point);
      else if (this.byEntity.size < MOST_TRAILS)
        this.byEntity.set(entity, [{ ...Vec3.copy(last), position: last.position }, point]);
    }
    Vec3.set(seen, x, y, z);
    seen.entity = entity;
    seen.position = position;
  }
}
