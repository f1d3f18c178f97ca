import type { Reading, Writing } from '../../../core/ecs/index.ts';
import { Vec3 } from '../../../core/math/index.ts';
import type { Entity } from '../../../core/schema/index.ts';
import type { BakedMesh } from '../mesh/nav-mesh.ts';
import { createSpot, type Spot } from '../mesh/polygons.ts';
import type { NavAgent } from './components.ts';

export const MOST_NEIGHBORS = 8;

/** An agent during one run of `navigate`. Walkers are reused, and nothing in one outlives the run. */
export class Walker {
  /** Its place in slot order. */
  readonly index: number;
  entity!: Entity;
  agent!: Writing<typeof NavAgent>;
  /** For its list and its optional, of which a writing accessor would make drafts. */
  reading!: Reading<typeof NavAgent>;
  mesh!: BakedMesh;
  /** The seconds that pass for it. */
  step = 0;
  radius = 0;
  speed = 0;
  /** Whether it gives way to others. */
  gives = false;
  squeezes = false;
  /** Of its origin in the world, as the tick began. */
  readonly position: Vec3 = Vec3.create();
  readonly spot: Spot = createSpot();
  /** Whether it has somewhere to go, and where. */
  hasGoal = false;
  readonly goal: Vec3 = Vec3.create();
  /** Whether it has stopped at its goal, or as near as it can. */
  isSettled = false;
  /** No more than the way that is left. */
  remaining = 0;
  /** Its velocity as the tick began, the one that it would like, and the one that it takes. */
  readonly velocity: Vec3 = Vec3.create();
  readonly wish: Vec3 = Vec3.create();
  readonly choice: Vec3 = Vec3.create();
  /** How far it moves out of others. */
  readonly push: Vec3 = Vec3.create();
  /** The nearest first. */
  readonly neighbors: Walker[] = [];
  neighborCount = 0;

  constructor(index: number) {
    this.index = index;
  }
}
