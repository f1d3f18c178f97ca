// What the mouse and the keys do to the camera.

import { clamp, Vec2, Vec3 } from '../../../../core/math/index.ts';
import {
  focusedOn,
  orbited,
  pannedFlat,
  pannedSolid,
  shifted,
  turned,
  zoomedFlat,
  zoomedSolid,
} from './camera.ts';
import { pickSurface } from './picking.ts';
import { meet } from './sight.ts';
import type { ViewportState } from './state.ts';

export type Steering = 'pan' | 'orbit' | 'fly';

/** Radians for each pixel. */
const [ORBIT_RATE, LOOK_RATE] = [0.007, 0.004];
/** The exponent of the zoom, for each pixel of a wheel and of a pinch. */
const [WHEEL_RATE, PINCH_RATE] = [0.0015, 0.01];
/** For each of `deltaMode`'s units. */
const WHEEL_PIXELS = [1, 30, 300];
/** A turn of the wheel after this many milliseconds of rest looks for the surface under the pointer. */
const WHEEL_REST = 400;
const HURRY = 3;
/** By each key's place, so that any layout has the same shape. */
const FLYING_KEYS: Readonly<Record<string, Partial<Vec3>>> = {
  KeyW: { z: -1 },
  KeyS: { z: 1 },
  KeyA: { x: -1 },
  KeyD: { x: 1 },
  KeyQ: { y: -1 },
  KeyE: { y: 1 },
};

export class Navigation {
  readonly #state: ViewportState;
  readonly #keys = new Set<string>();
  #hurries = false;
  /** Of the distance to the target, each second. */
  #speed = 0.8;
  #lastWheel = -Infinity;

  constructor(state: ViewportState) {
    this.#state = state;
  }

  get isMoving(): boolean {
    return this.#keys.size > 0;
  }

  /** What a press is for, if it is the camera's. */
  steeringOf({ button, altKey, shiftKey }: MouseEvent): Steering | undefined {
    if (button === 0 ? !altKey : button > 2) return undefined;
    if (this.#state.dimensions.value === '2d') return 'pan';
    return button === 2 ? 'fly' : shiftKey ? 'pan' : 'orbit';
  }

  drag(steering: Steering, by: Readonly<Vec2>): void {
    const state = this.#state;
    const { sight, solid } = state;
    if (sight.dimensions === '2d') state.moveTo({ flat: pannedFlat(state.flat, by) });
    else if (steering === 'pan') state.moveTo({ solid: pannedSolid(solid, by, sight) });
    else if (steering === 'orbit')
      state.moveTo({ solid: orbited(solid, -by.x * ORBIT_RATE, by.y * ORBIT_RATE) });
    else state.moveTo({ solid: turned(solid, -by.x * LOOK_RATE, by.y * LOOK_RATE) });
  }

  wheel(event: WheelEvent, screen: Vec2, isFlying: boolean): void {
    const state = this.#state;
    const { sight, solid } = state;
    // A browser reports a pinch as the wheel with Control.
    const rate = event.ctrlKey ? PINCH_RATE : WHEEL_RATE;
    const factor = Math.exp(clamp(-event.deltaY * WHEEL_PIXELS[event.deltaMode]! * rate, -0.5, 0.5));
    if (isFlying) this.#speed = clamp(this.#speed * factor, 0.02, 50);
    else if (sight.dimensions === '2d')
      state.moveTo({ flat: zoomedFlat(state.flat, factor, sight.toWorld(screen)) });
    else {
      if (event.timeStamp - this.#lastWheel > WHEEL_REST) void this.#focus(screen);
      this.#lastWheel = event.timeStamp;
      const anchor = meet(sight.ray(screen), solid.target, sight.axes[2]) ?? solid.target;
      state.moveTo({ solid: zoomedSolid(solid, factor, anchor) });
    }
  }

  /** Returns whether the key is one for flying. */
  key({ type, code, shiftKey }: KeyboardEvent): boolean {
    this.#hurries = shiftKey;
    if (!Object.hasOwn(FLYING_KEYS, code)) return false;
    this.#keys[type === 'keydown' ? 'add' : 'delete'](code);
    return true;
  }

  fly(seconds: number): void {
    const state = this.#state;
    const { solid } = state;
    const way = Vec3.create();
    for (const code of this.#keys) Vec3.add(way, { ...Vec3.create(), ...FLYING_KEYS[code] }, way);
    const length = seconds * this.#speed * Math.max(solid.distance, 1) * (this.#hurries ? HURRY : 1);
    const next = shifted(solid, Vec3.create(way.x * length, 0, way.z * length));
    state.moveTo({ solid: { ...next, target: { ...next.target, y: next.target.y + way.y * length } } });
  }

  land(): void {
    this.#keys.clear();
  }

  /** Zooming only ever nears the target, so the target must be as deep as what is being zoomed to. */
  async #focus(screen: Vec2): Promise<void> {
    const position = (await pickSurface(this.#state, screen))?.position;
    if (position) this.#state.moveTo({ solid: focusedOn(this.#state.solid, position) });
  }
}
