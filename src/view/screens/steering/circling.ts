import { clamp, Vec3 } from '../../../core/math/index.ts';
import { Camera3 } from '../../../sim/appearance/index.ts';
import { eyeBehind, NEAR_RATIO, orbitRotation } from '../../cameras/index.ts';
import type { Control } from '../../devices/index.ts';
import type { Frame3 } from '../solid/frame3.ts';
import { Chaser } from './chaser.ts';
import {
  RADIANS_PER_PIXEL,
  RADIANS_PER_SECOND,
  SteeredCamera,
  type SteeringOptions,
} from './steered-camera.ts';

export interface CirclingOptions extends SteeringOptions {
  /** In radians: round from +Z, anticlockwise as seen from above, and up from the level. */
  readonly yaw?: number;
  readonly pitch?: number;
  readonly distance?: number;
  /** By default there is no limit. */
  readonly minDistance?: number;
  readonly maxDistance?: number;
  readonly minYaw?: number;
  readonly maxYaw?: number;
}

/** A key or a trigger changes the distance by this factor's logarithm in a second. */
const ZOOM_PER_SECOND = 1.5;
/** No distance is 0, whose logarithm could not be followed, or beyond what 32 bits can square. */
const [NEAREST, FARTHEST] = [1e-9, 1e15];
const KEYS: readonly Control[] = ['ArrowLeft', 'ArrowRight', 'ArrowUp', 'ArrowDown', 'Equal', 'Minus'];

/** A camera that looks at a point from a distance. */
export abstract class CirclingCamera extends SteeredCamera {
  yaw = 0;
  pitch = 0;
  distance = 6;
  minDistance = 0;
  maxDistance = Infinity;
  minYaw: number = -Infinity;
  maxYaw = Infinity;
  readonly #chasers = Array.from({ length: 6 }, () => new Chaser());
  readonly #setsNear: boolean;
  /** An orthographic eye stays this far back, since coming nearer would only cut into its subject. */
  #standOff = 0;

  constructor(frame: Frame3, { camera }: CirclingOptions) {
    super(frame, KEYS);
    this.#setsNear = camera?.near === undefined;
  }

  /** Has the next frame show the goal, with no smoothing on the way. */
  snap(): void {
    for (const chaser of this.#chasers) chaser.reset();
    this.#standOff = 0;
  }

  /** Turns and zooms by a drag in CSS pixels, and by the arrow keys if asked, the right stick and the triggers. */
  protected turn(
    x: number,
    y: number,
    dt: number,
    byArrows: boolean,
    zoomButtons?: readonly Control[],
  ): void {
    const pushed = (keys: Control[], stick: Control[]): number => this.axis(byArrows ? keys : [], stick) * dt;
    const across = pushed(['ArrowLeft', 'ArrowRight'], ['rightStickLeft', 'rightStickRight']);
    const down = pushed(['ArrowUp', 'ArrowDown'], ['rightStickUp', 'rightStickDown']);
    this.yaw -= (x * RADIANS_PER_PIXEL + across * RADIANS_PER_SECOND) * this.sensitivity;
    this.pitch += (y * RADIANS_PER_PIXEL + down * RADIANS_PER_SECOND) * this.sensitivity;
    const nearer = this.gestures.zoom + this.axis(['Minus', 'Equal'], zoomButtons) * ZOOM_PER_SECOND * dt;
    this.distance *= Math.exp(-nearer);
  }

  /** `lag` is that of the point, and `heading` is added to the yaw. */
  protected circle({ x, y, z }: Readonly<Vec3>, lag: number, heading: number, dt: number): void {
    const { frame, entity, smoothing } = this;
    this.yaw = clamp(this.yaw, this.minYaw, this.maxYaw);
    this.pitch = clamp(this.pitch, this.minPitch, this.maxPitch);
    this.distance = clamp(clamp(this.distance, this.minDistance, this.maxDistance), NEAREST, FARTHEST);
    const chase = (index: number, goal: number, by: number): number => this.#chasers[index]!.to(goal, by, dt);
    const centre = Vec3.create(chase(0, x, lag), chase(1, y, lag), chase(2, z, lag));
    const rotation = orbitRotation(chase(3, this.yaw, smoothing) + heading, chase(4, this.pitch, smoothing));
    let distance = Math.exp(chase(5, Math.log(this.distance), smoothing));
    const camera = frame.write(entity, Camera3);
    this.#standOff ||= distance;
    if (camera.projection === 'orthographic') {
      camera.height = 2 * distance * Math.tan(camera.fieldOfView / 2);
      distance = Math.max(distance, this.#standOff);
    }
    if (this.#setsNear) camera.near = distance / NEAR_RATIO;
    this.place(eyeBehind(centre, rotation, distance), rotation);
  }
}
