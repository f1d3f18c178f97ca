import { clamp, Quat, Vec3 } from '../../../core/math/index.ts';
import type { Box3 } from '../../../core/spatial/index.ts';
import { vectorOf } from '../../cameras/index.ts';
import type { Control } from '../../devices/index.ts';
import type { Frame3 } from '../solid/frame3.ts';
import { Chaser } from './chaser.ts';
import {
  RADIANS_PER_PIXEL,
  RADIANS_PER_SECOND,
  SteeredCamera,
  type SteeringOptions,
} from './steered-camera.ts';

/** Where a `flyCamera` starts, and how it moves. */
export interface FlyOptions extends SteeringOptions {
  /** Default 1.7 m up and 5 m along +Z. */
  readonly position?: Readonly<Partial<Vec3>>;
  /** In radians, to the left from −Z. */
  readonly yaw?: number;
  /** In radians, upward. */
  readonly pitch?: number;
  /** Sets `yaw` and `pitch` at the start. */
  readonly lookAt?: Readonly<Partial<Vec3>>;
  /** In metres a second. Default 5. The wheel changes it. */
  readonly speed?: number;
  /** Multiplies the speed while Shift or the left stick is pressed. Default 4. */
  readonly boost?: number;
  /** It stays inside. */
  readonly bounds?: Readonly<Box3>;
  /** A click locks the pointer, so that looking needs no button. */
  readonly lock?: boolean;
}

const ACROSS: readonly Control[] = ['KeyA', 'KeyD', 'ArrowLeft', 'ArrowRight'];
const UPWARD: readonly Control[] = ['KeyQ', 'KeyE'];
const BACKWARD: readonly Control[] = ['KeyW', 'KeyS', 'ArrowUp', 'ArrowDown'];
/** Looking is smoothed less than moving, or aiming would feel heavy. */
const LOOK_SMOOTHING = 0.25;

/** A camera that goes anywhere. Its fields are the goal, which the picture follows. */
export class FlyCamera extends SteeredCamera {
  readonly position: Vec3;
  yaw = 0;
  pitch = 0;
  speed = 5;
  boost = 4;
  bounds: Readonly<Box3> | undefined = undefined;
  lock = false;
  readonly #chasers = Array.from({ length: 5 }, () => new Chaser());

  /** @internal */
  constructor(frame: Frame3, { position = { y: 1.7, z: 5 }, lookAt, ...options }: FlyOptions) {
    super(frame, [...ACROSS, ...UPWARD, ...BACKWARD]);
    this.position = vectorOf(position);
    if (lookAt) {
      const { x, y, z } = Vec3.subtract(this.position, vectorOf(lookAt));
      this.yaw = Math.atan2(x, z);
      this.pitch = -Math.atan2(y, Math.hypot(x, z));
    }
    this.start(options);
  }

  /** Has the next frame show the goal, with no smoothing on the way. */
  snap(): void {
    for (const chaser of this.#chasers) chaser.reset();
  }

  override dispose(): void {
    if (this.lock) this.frame.devices.mouse.releaseLock();
    super.dispose();
  }

  protected steer(dt: number): void {
    const { gestures, position } = this;
    const { mouse, touch } = this.frame.devices;
    if (this.lock && this.pointer && mouse.pressed('mouseLeft')) mouse.requestLock();
    gestures.readFingers(({ side }) => side === 'right');
    const turned = (axis: 'x' | 'y', stick: Control[]): number =>
      ((gestures.drag[axis] + gestures.otherDrag[axis]) * RADIANS_PER_PIXEL +
        this.axis([], stick) * RADIANS_PER_SECOND * dt) *
      this.sensitivity;
    const [yaw, pitch] = [this.yaw, this.pitch];
    this.yaw -= turned('x', ['rightStickLeft', 'rightStickRight']);
    this.pitch = clamp(pitch - turned('y', ['rightStickUp', 'rightStickDown']), this.minPitch, this.maxPitch);
    this.speed *= Math.exp(gestures.zoom);

    const thumb = this.pointer ? 1 : 0;
    const step = Vec3.create(
      this.axis(ACROSS, ['leftStickLeft', 'leftStickRight']) +
        thumb * (touch.value('leftDragRight') - touch.value('leftDragLeft')),
      0,
      this.axis(BACKWARD, ['leftStickUp', 'leftStickDown']) +
        thumb * (touch.value('leftDragDown') - touch.value('leftDragUp')),
    );
    // By the direction at the middle of the frame, so that a curve is alike at any frame rate.
    Vec3.rotate(step, Quat.fromEuler((pitch + this.pitch) / 2, (yaw + this.yaw) / 2, 0), step);
    step.y += this.axis(UPWARD, ['leftTrigger', 'rightTrigger']);
    const hurries = this.isShifted || this.axis([], ['leftStickPress']) !== 0;
    Vec3.addScaled(
      position,
      Vec3.clampLength(step, 1, step),
      this.speed * (hurries ? this.boost : 1) * dt,
      position,
    );
  }

  protected move(dt: number): void {
    const { position, bounds, smoothing } = this;
    if (bounds) Vec3.min(Vec3.max(position, bounds.min, position), bounds.max, position);
    this.pitch = clamp(this.pitch, this.minPitch, this.maxPitch);
    const [x, y, z, pitch, yaw] = [position.x, position.y, position.z, this.pitch, this.yaw].map((goal, i) =>
      this.#chasers[i]!.to(goal, smoothing * (i < 3 ? 1 : LOOK_SMOOTHING), dt),
    );
    this.place(Vec3.create(x, y, z), Quat.fromEuler(pitch!, yaw!, 0));
  }
}

/** Adds a camera that the player flies. Call it in a view's `start`. */
export function flyCamera(frame: Frame3, options: FlyOptions = {}): FlyCamera {
  return new FlyCamera(frame, options);
}
