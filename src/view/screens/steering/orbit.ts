import { Vec3 } from '../../../core/math/index.ts';
import { Box3 } from '../../../core/spatial/index.ts';
import { Camera3 } from '../../../sim/appearance/index.ts';
import { distanceToFit, orbitRotation, PORTRAIT, vectorOf } from '../../cameras/index.ts';
import type { Frame3 } from '../solid/frame3.ts';
import { CirclingCamera, type CirclingOptions } from './circling.ts';

/** What an `orbitCamera` circles, and what the player may do with it. */
export interface OrbitOptions extends CirclingOptions {
  /** What it looks at. Without this and `distance`, it frames the first meshes that it finds. */
  readonly target?: Readonly<Partial<Vec3>>;
  /** Whether the player can move the target. Default true. */
  readonly pan?: boolean;
  /** It turns by itself, in radians a second. */
  readonly spin?: number;
}

/** A camera that circles a point. Its fields are the goal, which the picture follows. */
export class OrbitCamera extends CirclingCamera {
  readonly target: Vec3;
  pan = true;
  spin = 0;
  /** Until there is something to frame. */
  #fitPending: (() => boolean) | undefined;

  /** @internal */
  constructor(frame: Frame3, { target, ...options }: OrbitOptions) {
    super(frame, options);
    this.target = vectorOf(target);
    this.yaw = PORTRAIT.yaw;
    this.pitch = PORTRAIT.pitch;
    if (options.distance === undefined) this.#fitPending = () => this.fit(undefined, target && this.target);
    this.start(options, { fieldOfView: PORTRAIT.fieldOfView });
  }

  /** Frames a box, by default that round all meshes, about its centre or a given one. Returns false if there is nothing to frame. */
  fit(box: Readonly<Box3> | undefined = this.frame.bounds3(), center?: Readonly<Vec3>): boolean {
    if (!box || Box3.isEmpty(box)) return false;
    const middle = center ?? Box3.center(box);
    const half = Vec3.max(Vec3.subtract(box.max, middle), Vec3.subtract(middle, box.min));
    const { width, height } = this.viewport ?? this.frame.screen;
    const { fieldOfView } = this.frame.get(this.entity, Camera3);
    const about = Box3.create(Vec3.negate(half), half);
    this.distance = distanceToFit(about, orbitRotation(this.yaw, this.pitch), fieldOfView, width / height);
    Vec3.copy(middle, this.target);
    this.#fitPending = undefined;
    return true;
  }

  protected steer(dt: number): void {
    const { gestures, isShifted } = this;
    gestures.readFingers(() => true);
    this.turn(gestures.drag.x, gestures.drag.y, dt, !isShifted, ['leftTrigger', 'rightTrigger']);
    if (!this.pan) return;
    // What lies at the target's depth stays under the pointer.
    const seen = 2 * this.distance * Math.tan(this.frame.get(this.entity, Camera3).fieldOfView / 2);
    const perPixel = seen / this.viewport!.height;
    const right = this.axis(isShifted ? ['ArrowLeft', 'ArrowRight'] : [], [
      'leftStickLeft',
      'leftStickRight',
    ]);
    const up = this.axis(isShifted ? ['ArrowDown', 'ArrowUp'] : [], ['leftStickDown', 'leftStickUp']);
    const { x, y } = gestures.otherDrag;
    const shift = Vec3.create(right * seen * dt - x * perPixel, up * seen * dt + y * perPixel);
    Vec3.add(this.target, Vec3.rotate(shift, orbitRotation(this.yaw, this.pitch), shift), this.target);
  }

  protected move(dt: number): void {
    if (this.#fitPending?.()) this.snap();
    this.yaw += this.spin * dt;
    this.circle(this.target, this.smoothing, 0, dt);
  }
}

/** Adds a camera that the player turns about a point, pans and zooms. Call it in a view's `start`. */
export function orbitCamera(frame: Frame3, options: OrbitOptions = {}): OrbitCamera {
  return new OrbitCamera(frame, options);
}
