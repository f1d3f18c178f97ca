import { Quat, Vec3, wrapAngle } from '../../../core/math/index.ts';
import type { Entity } from '../../../core/schema/index.ts';
import { Box3 } from '../../../core/spatial/index.ts';
import { Teleported } from '../../../sim/transform/index.ts';
import { vectorOf } from '../../cameras/index.ts';
import type { Frame3 } from '../solid/frame3.ts';
import { Aim } from './aim.ts';
import { Chaser } from './chaser.ts';
import { CirclingCamera, type CirclingOptions } from './circling.ts';

/** An entity of either world, or a function that is asked for one in each frame. */
export type Subject = Entity | null | (() => Entity | null | undefined);

/** How a `followCamera3` trails its subject. Lengths are in the world's units. */
export interface FollowOptions3 extends CirclingOptions {
  /** From the subject to the point that is looked at, on the world's axes. Default 1 m up. */
  readonly offset?: Readonly<Partial<Vec3>>;
  /** The seconds by which it trails the subject. Default 0.15. */
  readonly lag?: number;
  /** Counts `yaw` from the subject's own +Z, so that the camera swings round as that turns. */
  readonly behind?: boolean;
  /** The size of a box in which the subject can move without moving the camera. */
  readonly deadZone?: Readonly<Partial<Vec3>>;
  /** On each axis, it looks at where the subject would be after this many seconds. */
  readonly lookAhead?: Readonly<Partial<Vec3>>;
  /** The point that is looked at stays inside this. */
  readonly bounds?: Readonly<Box3> | null;
}

const AXES = ['x', 'y', 'z'] as const;

/** A camera that trails an entity. While there is none, it stays where it is. */
export class FollowCamera3 extends CirclingCamera {
  subject: Subject;
  readonly offset: Vec3;
  lag = 0.15;
  behind = false;
  deadZone: Partial<Vec3> = {};
  lookAhead: Partial<Vec3> = {};
  bounds: Readonly<Box3> | null = null;
  readonly #aims = AXES.map(() => new Aim());
  readonly #point = Vec3.create();
  /** It is never wrapped, so that the camera takes the short way round. */
  #heading = 0;
  readonly #swing = new Chaser();
  /** The last that it saw. */
  #found: Entity | null = null;

  /** @internal */
  constructor(frame: Frame3, subject: Subject, { offset = { y: 1 }, ...options }: FollowOptions3) {
    super(frame, options);
    this.subject = subject;
    this.offset = vectorOf(offset);
    this.pitch = 0.35;
    // The arrow keys are likely to move the subject.
    this.keys = false;
    this.start(options);
  }

  override snap(): void {
    super.snap();
    for (const part of [this.#swing, ...this.#aims]) part.reset();
  }

  protected steer(dt: number): void {
    const { gestures } = this;
    // The left half of a touchscreen is likely to move the subject.
    gestures.readFingers(({ side }) => side === 'right');
    const { drag, otherDrag } = gestures;
    this.turn(drag.x + otherDrag.x, drag.y + otherDrag.y, dt, true);
  }

  protected move(dt: number): void {
    const { frame, subject } = this;
    const entity = (typeof subject === 'function' ? subject() : subject) ?? null;
    const pose = frame.poseOf3(entity);
    if (pose && Number.isFinite(pose.x + pose.y + pose.z)) {
      const jumped = frame.game.isAlive(entity) && frame.game.has(entity, Teleported);
      if (jumped || this.#found === null) this.snap();
      AXES.forEach((axis, i) => {
        // The way from one subject to the next is no speed.
        const lookAhead = entity === this.#found ? (this.lookAhead[axis] ?? 0) : 0;
        this.#point[axis] =
          this.#aims[i]!.at(pose[axis], this.deadZone[axis] ?? 0, lookAhead, dt) + this.offset[axis];
      });
      if (this.bounds) Box3.closestPoint(this.bounds, this.#point, this.#point);
      this.#found = entity;
      this.#heading += wrapAngle((this.behind ? Quat.toEuler(pose.rotation).y : 0) - this.#heading) || 0;
    }
    this.circle(this.#point, this.lag, this.#swing.to(this.#heading, this.lag, dt), dt);
  }
}

/** Adds a third-person camera, which the player turns about an entity. Call it in a view's `start`. */
export function followCamera3(frame: Frame3, subject: Subject, options: FollowOptions3 = {}): FollowCamera3 {
  return new FollowCamera3(frame, subject, options);
}
