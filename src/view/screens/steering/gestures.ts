import { Vec2 } from '../../../core/math/index.ts';
import type { Control, DeviceListener, Devices, Finger } from '../../devices/index.ts';

export interface GestureRules {
  /** Whether a gesture that starts at this point is the camera's. */
  owns(point: Readonly<Vec2>): boolean;
  /** Whether the page should be kept from acting on a control. */
  claims(control: Control): boolean;
}

/** One notch of the wheel moves by this factor's logarithm. */
const ZOOM_PER_NOTCH = 0.15;
const MOTIONS: Partial<Record<Control, readonly ['x' | 'y', number]>> = {
  motionLeft: ['x', -1],
  motionRight: ['x', 1],
  motionUp: ['y', -1],
  motionDown: ['y', 1],
};

/** What the mouse and fingers have done to one camera since `clear`. Drags are in CSS pixels, with Y down. */
export class Gestures implements DeviceListener {
  /** With the left button, a locked pointer, or one finger. */
  readonly drag: Vec2 = Vec2.create();
  /** With another button, the left one and Shift, or two fingers. */
  readonly otherDrag: Vec2 = Vec2.create();
  /** The logarithm of how much nearer the wheel or a pinch has asked to be. */
  zoom = 0;
  readonly #devices: Devices;
  readonly #rules: GestureRules;
  /** The buttons that went down on the camera. */
  readonly #buttons = new Set<Control>();
  #fingers: readonly Finger[] = [];

  constructor(devices: Devices, rules: GestureRules) {
    this.#devices = devices;
    this.#rules = rules;
  }

  /** Adds this frame's motion of the fingers that pass the test. */
  readFingers(counts: (finger: Finger) => boolean): void {
    const earlier = this.#fingers;
    const startOf = ({ startX, startY }: Finger): Vec2 => ({ x: startX, y: startY });
    this.#fingers = this.#devices.touch.fingers;
    const now = this.#fingers.filter((finger) => counts(finger) && this.#rules.owns(startOf(finger)));
    const [a, b] = now;
    const [wasA, wasB] = now.map(
      (finger) =>
        earlier.find((one) => one.id === finger.id && Vec2.equals(startOf(one), startOf(finger))) ??
        startOf(finger),
    );
    if (!a) return;
    if (!b) return void Vec2.add(this.drag, Vec2.subtract(a, wasA!), this.drag);
    Vec2.addScaled(
      this.otherDrag,
      Vec2.subtract(Vec2.add(a, b), Vec2.add(wasA!, wasB!)),
      0.5,
      this.otherDrag,
    );
    // Fingers that touch each other are still a pixel apart.
    this.zoom += Math.log(Math.max(Vec2.distance(a, b), 1) / Math.max(Vec2.distance(wasA!, wasB!), 1));
  }

  clear(): void {
    this.drag.x = this.drag.y = this.otherDrag.x = this.otherDrag.y = this.zoom = 0;
  }

  // The mouse is heard event by event, since a frame's sum would count motion from before a press.

  edge(_: unknown, control: Control, edge: string): void {
    if (edge !== 'press') this.#buttons.delete(control);
    else if (control.startsWith('mouse') && this.#rules.owns(this.#devices.mouse)) this.#buttons.add(control);
  }

  motion(_: unknown, control: Control, amount: number): void {
    const { mouse, keyboard } = this.#devices;
    const isLocked = mouse.lock === 'locked';
    if (control === 'wheelUp' || control === 'wheelDown') {
      if (isLocked || this.#rules.owns(mouse))
        this.zoom += amount * (control === 'wheelUp' ? 1 : -1) * ZOOM_PER_NOTCH;
      return;
    }
    const motion = MOTIONS[control];
    if (!motion || !(isLocked || this.#buttons.size > 0)) return;
    const shifted = keyboard.down('ShiftLeft') || keyboard.down('ShiftRight');
    const drag = isLocked || (this.#buttons.has('mouseLeft') && !shifted) ? this.drag : this.otherDrag;
    drag[motion[0]] += amount * motion[1];
  }

  claims(control: Control | 'text'): boolean {
    return control !== 'text' && this.#rules.claims(control);
  }

  capture(): boolean {
    return false;
  }

  type(): void {}
}
