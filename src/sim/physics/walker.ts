import { Quat, Vec3 } from '../../core/math/index.ts';
import type { Piece } from './dimension.ts';
import type { Pending, Target } from './pending.ts';
import { probe } from './queries.ts';
import { castRayAt, castShapeAt, contactOf, type Meeting } from './rapier/shapes.ts';

export interface Bump extends Meeting {
  readonly target: Target;
  /** What is left between the two, after going `distance`. */
  readonly gap: number;
}

export interface Gait {
  /** Zero where there is no gravity, and so no ground. */
  readonly up: Readonly<Vec3>;
  /** The cosine of the steepest slope that is ground. */
  readonly steepest: number;
  readonly stepHeight: number;
  /** The gap that it keeps from everything, so that a sweep along a surface doesn't graze it. */
  readonly skin: number;
}

const MOST_SLIDES = 5;
/** How many skins short a sweep stops of what it meets at a slant, at the most. */
const GRAZING_SKINS = 4;
/** A contact that is less beneath it than this can't be stood on, even at the edge of a ledge. */
const LEAST_SUPPORT = 0.1;

/** One character's shape, moving among the pieces near it. Rapier only answers its casts. */
export class Walker {
  /** Of the shape's middle. */
  readonly position: Vec3;
  ground: Bump | undefined;
  /** What stopped it, other than ground. Each has the normal along which it did. */
  readonly blocks: Bump[] = [];
  readonly #pending: Pending;
  readonly #piece: Piece;
  readonly #rotation: Readonly<Quat>;
  readonly #targets: readonly Target[];
  readonly #gait: Gait;

  constructor(
    pending: Pending,
    piece: Piece,
    position: Vec3,
    rotation: Quat,
    targets: readonly Target[],
    gait: Gait,
  ) {
    this.#pending = pending;
    this.#piece = piece;
    this.position = position;
    this.#rotation = rotation;
    this.#targets = targets;
    this.#gait = gait;
  }

  /** Steps out of what it overlaps or has come too near. What `yields` only lifts it. */
  separate(yields: (target: Target) => boolean): void {
    const { skin, up, steepest } = this.#gait;
    for (let pass = 0, moved = true; moved && pass < MOST_SLIDES; pass++) {
      moved = false;
      for (const target of this.#targets) {
        const contact = this.#pending.test(target, (rapier, placed) =>
          contactOf(rapier, placed, probe(rapier, this.#piece, this.position, this.#rotation), skin),
        );
        if (!contact || contact.distance > skin / 2) continue;
        const isBeneath = Vec3.dot(contact.normal, up) >= steepest;
        if (target.piece.oneWay ? !isBeneath || contact.distance < -skin : yields(target) && !isBeneath)
          continue;
        Vec3.addScaled(this.position, contact.normal, skin - contact.distance, this.position);
        moved = true;
      }
    }
  }

  /** Comes down on ground that is within `reach`. */
  settle(reach: number): void {
    const { up, skin } = this.#gait;
    const from = Vec3.copy(this.position);
    let bump = this.#sweep(from, Vec3.negate(up), reach);
    this.ground = bump && this.#asGround(bump);
    if (bump && !this.ground) {
      // It may only have grazed the edge that it has just stepped off.
      Vec3.addScaled(from, Vec3.normalize(flattened(bump.normal, up)), skin, from);
      bump = this.#sweep(from, Vec3.negate(up), reach);
      this.ground = bump && this.#asGround(bump);
    }
    // A shorter drop is the noise of the cast, and would make it tremble.
    if (this.ground) Vec3.addScaled(from, up, bump!.distance > skin / 8 ? -bump!.distance : 0, this.position);
  }

  /** Moves at right angles to gravity: over slopes and steps, and along walls. */
  walk(motion: Readonly<Vec3>): void {
    const { up } = this.#gait;
    const from = this.ground;
    this.#slide(from ? alongSlope(motion, from.normal, up) : motion, motion, (bump, rest) => {
      const level = flattened(rest, up);
      if (this.#isWalkable(bump.normal)) return alongSlope(level, bump.normal, up);
      if (from && this.#climb(level, from)) return undefined;
      // A slope that is too steep is as a wall, or sliding along it would lift the walker.
      const wall = Vec3.normalize(flattened(bump.normal, up));
      this.blocks.push({ ...bump, normal: Vec3.lengthSquared(wall) > 0 ? wall : bump.normal });
      const left = clipped(level, wall);
      return from ? alongSlope(left, from.normal, up) : left;
    });
  }

  /** Moves along gravity or against it, until it lands. */
  fall(motion: Readonly<Vec3>): void {
    this.ground = undefined;
    this.#slide(motion, motion, (bump, rest) => {
      if (Vec3.dot(rest, this.#gait.up) < 0) this.ground = this.#asGround(bump);
      if (this.ground) return undefined;
      this.blocks.push(bump);
      return clipped(rest, bump.normal);
    });
  }

  /** Moves with the ground, which is itself out of the way. */
  ride(motion: Readonly<Vec3>, isGround: (target: Target) => boolean): void {
    this.#slide(motion, motion, (bump, rest) => clipped(rest, bump.normal), isGround);
  }

  /** `deflect` gives what is left to do after a bump. Nothing is done against `intent`, which is what stops it in a corner. */
  #slide(
    motion: Readonly<Vec3>,
    intent: Readonly<Vec3>,
    deflect: (bump: Bump, rest: Vec3) => Vec3 | undefined,
    skips?: (target: Target) => boolean,
  ): void {
    const { position } = this;
    const { skin } = this.#gait;
    let rest: Readonly<Vec3> | undefined = motion;
    for (let slide = 0; rest && slide < MOST_SLIDES && Vec3.dot(rest, intent) > 0; slide++) {
      const length = Vec3.length(rest);
      if (length < skin / 1000) return;
      const direction = Vec3.scale(rest, 1 / length);
      const bump = this.#sweep(position, direction, length, skips);
      Vec3.addScaled(position, direction, bump?.distance ?? length, position);
      if (bump && bump.gap < skin / 2) Vec3.addScaled(position, bump.normal, skin / 2 - bump.gap, position);
      rest = bump && deflect(bump, Vec3.scale(direction, length - bump.distance));
    }
  }

  /** Goes up, over and down again, if that ends on ground no more than a step above `from`. */
  #climb(motion: Vec3, from: Bump): boolean {
    const { up, stepHeight, skin } = this.#gait;
    if (stepHeight <= 0) return false;
    const at = Vec3.copy(this.position);
    const advance = (direction: Readonly<Vec3>, length: number): [Bump | undefined, number] => {
      const bump = this.#sweep(at, direction, length);
      Vec3.addScaled(at, direction, bump?.distance ?? length, at);
      return [bump, bump?.distance ?? length];
    };
    const [, risen] = advance(up, stepHeight + skin);
    // It must cross its own skin, to have anything to come down on.
    const [, gone] = advance(Vec3.normalize(motion), Math.max(Vec3.length(motion), 3 * skin));
    const [landing] = gone > skin ? advance(Vec3.negate(up), risen) : [];
    const ground = landing && this.#asGround(landing);
    if (!ground || Vec3.dot(Vec3.subtract(ground.point, from.point), up) > stepHeight + skin) return false;
    Vec3.copy(at, this.position);
    this.ground = ground;
    return true;
  }

  #isWalkable(normal: Readonly<Vec3>): boolean {
    return Vec3.dot(normal, this.#gait.up) >= this.#gait.steepest;
  }

  /** A round foot meets an edge at a slant, so the surface just inside the edge decides. */
  #asGround(bump: Bump): Bump | undefined {
    const { up, skin } = this.#gait;
    const support = Vec3.dot(bump.normal, up);
    if (support < LEAST_SUPPORT) return undefined;
    if (support > 0.9999) return bump;
    const inward = Vec3.normalize(flattened(bump.normal, up));
    const above = Vec3.addScaled(Vec3.addScaled(bump.point, inward, -skin), up, 4 * skin);
    const top = this.#pending.test(bump.target, (rapier, placed) =>
      castRayAt(rapier, placed, above, Vec3.negate(up), 8 * skin),
    );
    if (top && top.distance > 0 && this.#isWalkable(top.normal)) return { ...bump, normal: top.normal };
    return this.#isWalkable(bump.normal) ? bump : undefined;
  }

  /** The first thing in the way, with how far the shape can go and keep its skin. */
  #sweep(
    from: Readonly<Vec3>,
    direction: Readonly<Vec3>,
    length: number,
    skips?: (target: Target) => boolean,
  ): Bump | undefined {
    const { skin } = this.#gait;
    let first: Bump | undefined;
    for (const target of this.#targets) {
      if (skips?.(target)) continue;
      const met = this.#pending.test(target, (rapier, placed) =>
        castShapeAt(
          rapier,
          placed,
          probe(rapier, this.#piece, from, this.#rotation),
          direction,
          length + GRAZING_SKINS * skin,
          true,
        ),
      );
      if (!met || (target.piece.oneWay && !holdsUp(target, met))) continue;
      const squareness = -Vec3.dot(met.normal, direction);
      const distance = Math.max(0, met.distance - skin / Math.max(squareness, 1 / GRAZING_SKINS));
      if (distance < (first?.distance ?? length))
        first = { ...met, distance, target, gap: (met.distance - distance) * squareness };
    }
    return first;
  }
}

/** Only its top stops anything, and only what was clear of it. */
function holdsUp({ piece, pose }: Target, { distance, normal }: Meeting): boolean {
  return (
    distance > 0 &&
    Vec3.dot(
      Vec3.rotate(piece.oneWay!.up, Quat.multiply(pose.rotation, Quat.invert(piece.pose.rotation))),
      normal,
    ) > 0.5
  );
}

export function flattened(v: Readonly<Vec3>, up: Readonly<Vec3>): Vec3 {
  return Vec3.addScaled(v, up, -Vec3.dot(v, up));
}

/** Without what goes into a surface. */
export function clipped(v: Readonly<Vec3>, normal: Readonly<Vec3>): Vec3 {
  return Vec3.addScaled(v, normal, -Math.min(0, Vec3.dot(v, normal)));
}

/** Level motion, raised or lowered to lie in a slope, so that a hill doesn't change its heading or its speed on a map. */
function alongSlope(level: Readonly<Vec3>, normal: Readonly<Vec3>, up: Readonly<Vec3>): Vec3 {
  return Vec3.addScaled(level, up, -Vec3.dot(level, normal) / Vec3.dot(up, normal));
}
