import { slotOf, type World } from '../../core/ecs/index.ts';
import { exp, Quat, Vec3, wrapAngle } from '../../core/math/index.ts';
import type { Entity } from '../../core/schema/index.ts';
import { Teleported, Transform2, Transform3 } from '../../sim/transform/index.ts';
import { capturePart, restorePart, type Part } from './rows.ts';

/** An error falls to about a third in this long. Shorter looks like a jolt, and longer like sliding on ice. */
export const FADE_SECONDS = 0.1;
/** In units or radians. Less than this can't be seen. */
const NEGLIGIBLE = 1e-4;
const IDENTITY = /* @__PURE__ */ Quat.create();
const Z = { x: 0, y: 0, z: 1 };

/** Relative to the parent. In 2D it turns about Z. */
export interface Pose {
  readonly position: Vec3;
  readonly rotation: Quat;
  readonly parent: Entity | null;
}

interface Offset {
  readonly position: Vec3;
  readonly rotation: Quat;
  /** The share that is left after each tick. */
  kept: number;
  /** The transform as the simulation left it, while the offset is applied. */
  exact: Part | undefined;
}

function poseOf(world: World, entity: Entity): Pose | undefined {
  const solid = world.find(entity, Transform3);
  const flat = world.find(entity, Transform2);
  if (!solid && !flat) return undefined;
  return {
    position: solid ? Vec3.copy(solid) : Vec3.create(flat!.x, flat!.y, 0),
    rotation: solid ? Quat.copy(solid.rotation) : Quat.fromAxisAngle(Z, flat!.rotation),
    parent: world.parentOf(entity),
  };
}

/** Adds to `poses` those of the entities that have one. */
export function posesOf(
  world: World,
  entities: Iterable<Entity>,
  poses: Map<Entity, Pose> = new Map(),
): Map<Entity, Pose> {
  for (const entity of entities) {
    const pose = poseOf(world, entity);
    if (pose) poses.set(entity, pose);
  }
  return poses;
}

/** Hides jumps. Between ticks a transform holds what is left of its error too, so no view needs to know. */
export class Fading {
  readonly #world: World;
  readonly #dt: number;
  readonly #offsets = new Map<Entity, Offset>();
  readonly #snapped = new Set<Entity>();

  constructor(world: World, tickRate: number) {
    this.#world = world;
    this.#dt = 1 / tickRate;
  }

  /** Has an entity that was just moved from `before` go on looking as if it hadn't been. It returns how far that was. */
  absorb(entity: Entity, before: Pose, seconds: number): number {
    const after = poseOf(this.#world, entity);
    if (!after || after.parent !== before.parent) {
      this.#offsets.delete(entity);
      return 0;
    }
    const shift = Vec3.subtract(before.position, after.position);
    const distance = Vec3.length(shift);
    const turn = Quat.multiply(before.rotation, Quat.invert(after.rotation));
    if (!Number.isFinite(distance + turn.w) || isNegligible(shift, turn)) return distance || 0;
    const offset = this.#offsets.get(entity) ?? {
      position: Vec3.create(),
      rotation: Quat.create(),
      kept: 0,
      exact: undefined,
    };
    Vec3.add(offset.position, shift, offset.position);
    Quat.multiply(offset.rotation, turn, offset.rotation);
    offset.kept = exp(-this.#dt / seconds);
    this.#offsets.set(entity, offset);
    return distance;
  }

  /** Has this tick show the entity where it is, with no motion on the way. */
  snap(entity: Entity): void {
    this.#snapped.add(entity);
  }

  clear(): void {
    this.#offsets.clear();
  }

  /** After a tick: shrinks the offsets, and adds them to the transforms. */
  apply(): void {
    const world = this.#world;
    for (const entity of this.#snapped) if (world.isAlive(entity)) world.add(entity, Teleported);
    this.#snapped.clear();
    for (const [entity, offset] of this.#offsets) {
      const { position, rotation, kept } = offset;
      Vec3.scale(position, kept, position);
      Quat.slerp(IDENTITY, rotation, kept, rotation);
      const kind = world.has(entity, Transform3) ? Transform3 : Transform2;
      if (!world.has(entity, kind) || world.has(entity, Teleported) || isNegligible(position, rotation)) {
        this.#offsets.delete(entity);
        continue;
      }
      offset.exact = capturePart(world.storage.store(kind), slotOf(entity));
      if (kind === Transform3) {
        const at = world.write(entity, Transform3);
        Vec3.add(at, position, at);
        at.rotation = Quat.multiply(rotation, at.rotation);
      } else {
        const at = world.write(entity, Transform2);
        at.x += position.x;
        at.y += position.y;
        at.rotation += wrapAngle(Quat.toScaledAxis(rotation).z);
      }
    }
  }

  /** Before a tick: puts the exact transforms back. */
  withdraw(): void {
    for (const [entity, offset] of this.#offsets) {
      const { exact } = offset;
      if (exact && this.#world.isAlive(entity) && exact.store.has(slotOf(entity)))
        restorePart(exact, slotOf(entity));
      offset.exact = undefined;
    }
  }
}

function isNegligible(shift: Vec3, { x, y, z }: Quat): boolean {
  return Vec3.lengthSquared(shift) + 4 * (x * x + y * y + z * z) < NEGLIGIBLE * NEGLIGIBLE;
}
