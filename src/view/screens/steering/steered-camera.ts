import { DEVELOPMENT } from '#mode';
import { checkOptions, fail } from '../../../core/errors/index.ts';
import { Quat, Vec3, type Vec2 } from '../../../core/math/index.ts';
import type { Entity } from '../../../core/schema/index.ts';
import { Camera3 } from '../../../sim/appearance/index.ts';
import { Transform3 } from '../../../sim/transform/index.ts';
import type { Control } from '../../devices/index.ts';
import type { Frame3, Viewport } from '../solid/frame3.ts';
import { Gestures } from './gestures.ts';

/** What every steered camera takes. All but `camera` can be changed on the result. */
export interface SteeringOptions {
  /** Fields for its `Camera3`. */
  readonly camera?: Parameters<typeof Camera3>[0];
  /** While false, it takes no input, and code can still move it. Default true. */
  readonly enabled?: boolean;
  /** The seconds in which it makes 63% of a move. 0 is none. Default 0.08. */
  readonly smoothing?: number;
  /** Multiplies how fast it turns. Default 1. */
  readonly sensitivity?: number;
  /** Whether it reads the keyboard, and the mouse and the touchscreen. */
  readonly keys?: boolean;
  readonly pointer?: boolean;
  /** The slot of the pad that it reads, or null. Default 0. */
  readonly pad?: number | null;
  /** In radians. By default it stops just short of straight up and straight down. */
  readonly minPitch?: number;
  readonly maxPitch?: number;
}

/** For a drag of one CSS pixel, and for a second of a key or a stick. */
export const RADIANS_PER_PIXEL = 0.005;
export const RADIANS_PER_SECOND = 2;
const STEEPEST = 1.56;
const POINTER_CONTROLS: readonly Control[] = ['mouseRight', 'mouseMiddle', 'wheelUp', 'wheelDown'];

/** A `Camera3` in the view's world, which the player moves. */
export abstract class SteeredCamera {
  enabled = true;
  smoothing = 0.08;
  sensitivity = 1;
  keys = true;
  pointer = true;
  pad: number | null = 0;
  minPitch: number = -STEEPEST;
  maxPitch: number = STEEPEST;
  protected readonly frame: Frame3;
  protected readonly gestures: Gestures;
  /** Its part of the screen, while it is active. */
  protected viewport: Viewport | undefined;
  #entity!: Entity;
  #viewports: readonly Viewport[] = [];
  readonly #stops: (() => void)[] = [];

  constructor(frame: Frame3, keys: readonly Control[]) {
    if (DEVELOPMENT && !frame?.graphics)
      fail(
        'view-not-3d',
        'A 3D camera was given a frame that has no 3D.',
        'Give it the frame of a view3({ … }).',
      );
    this.frame = frame;
    this.gestures = new Gestures(frame.devices, {
      owns: (point) => this.pointer && this.#isTopAt(point),
      claims: (control) =>
        this.enabled &&
        ((this.keys && keys.includes(control)) || (this.pointer && POINTER_CONTROLS.includes(control))),
    });
  }

  /** It has the `Camera3` and the `Transform3`. */
  get entity(): Entity {
    return this.#entity;
  }

  /** Removes the camera, and stops listening. The end of the view does so too. */
  dispose(): void {
    for (const stop of this.#stops.splice(0)) stop();
    if (this.frame.isAlive(this.#entity)) this.frame.despawn(this.#entity);
  }

  /** Takes the options that name its own fields, and is in place at once. */
  protected start({ camera, ...options }: SteeringOptions, defaults?: SteeringOptions['camera']): void {
    const { frame } = this;
    if (DEVELOPMENT) checkNames(this, options);
    for (const [name, value] of Object.entries(options))
      if (value !== undefined) Object.assign(this, { [name]: value });
    if (DEVELOPMENT) checkValues(this);
    this.#entity = frame.spawn(Transform3(), Camera3({ ...defaults, ...camera }));
    const unsubscribe = frame.devices.subscribe(this.gestures);
    frame.signal.addEventListener('abort', unsubscribe);
    this.#stops.push(
      unsubscribe,
      () => frame.signal.removeEventListener('abort', unsubscribe),
      frame.eachFrame(() => this.#update(frame.dt)),
    );
    this.#update(0);
  }

  /** Moves the goal by the player's input. */
  protected abstract steer(dt: number): void;

  /** Follows the goal, and calls `place`. */
  protected abstract move(dt: number): void;

  protected place(position: Readonly<Vec3>, rotation: Readonly<Quat>): void {
    const at = this.frame.write(this.#entity, Transform3);
    Vec3.copy(position, at);
    Quat.copy(rotation, at.rotation);
  }

  /** From −1 to 1, by pairs of controls with the negative one first. */
  protected axis(keys: readonly Control[], buttons: readonly Control[] = []): number {
    const { keyboard, pads } = this.frame.devices;
    const sum = (
      device: { value(control: never): number } | undefined,
      controls: readonly Control[],
    ): number =>
      controls.reduce(
        (total, control, i) => total + (device?.value(control as never) ?? 0) * (i % 2 ? 1 : -1),
        0,
      );
    const pushed = sum(this.keys ? keyboard : undefined, keys) + sum(pads[this.pad ?? -1], buttons);
    return Math.max(-1, Math.min(pushed, 1));
  }

  protected get isShifted(): boolean {
    return this.axis(['ShiftLeft', 'ShiftRight']) !== 0;
  }

  #update(dt: number): void {
    if (!this.frame.isAlive(this.#entity)) return this.dispose();
    if (DEVELOPMENT) checkValues(this);
    this.#viewports = this.frame.viewports();
    this.viewport = this.#viewports.find(({ entity }) => entity === this.#entity);
    if (this.enabled && this.viewport) this.steer(dt);
    // Fingers are followed even so, or it would jump on being enabled.
    else this.gestures.readFingers(() => false);
    this.gestures.clear();
    this.move(dt);
  }

  /** The bars beside the screen are every camera's. */
  #isTopAt({ x, y }: Readonly<Vec2>): boolean {
    const top = this.#viewports.findLast(
      (area) => x >= area.left && x < area.left + area.width && y >= area.top && y < area.top + area.height,
    );
    return !top || top === this.viewport;
  }
}

const INSIDE = ['frame', 'gestures', 'viewport'];

function checkNames(camera: SteeredCamera, options: object): void {
  const known = Object.keys(camera).filter((name) => !INSIDE.includes(name));
  checkOptions('camera-invalid', 'A camera', options, known);
}

function checkValues(camera: SteeredCamera): void {
  const fields = new Map<string, unknown>(Object.entries(camera));
  for (const [name, value] of fields) {
    if (INSIDE.includes(name)) continue;
    const parts = typeof value === 'object' && value ? Object.values(value) : [value];
    const isLimit = /^m(?:in|ax)[A-Z]/.test(name);
    const isSize = /[dD]istance$|^(?:smoothing|speed|boost|lag)$/.test(name);
    const isBad = (part: unknown): boolean =>
      typeof part === 'number' && (isLimit ? Number.isNaN(part) : !Number.isFinite(part));
    if (parts.some(isBad) || (isSize && !(typeof value === 'number' && value >= 0)))
      fail(
        'camera-invalid',
        `A camera's ${name} is ${parts.join(', ')}.`,
        `Give a finite number${isSize ? ', 0 or more' : ''}.`,
      );
    const most = name.replace(/^min/, 'max');
    if (most !== name && (value as number) > (fields.get(most) as number))
      fail('camera-invalid', `A camera's ${name} is above its ${most}.`, 'Swap them.');
  }
}
