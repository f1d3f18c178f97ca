import type { Rect } from '../../core/spatial/index.ts';
import type { UiNode } from './node.ts';
import { clamp } from './style.ts';

export type Axis = 0 | 1;
export const AXES = [0, 1] as const;

/** Seconds in which coasting slows by a factor of e, and units a second at which it stops. */
const COAST_TIME = 0.325;
const LEAST_SPEED = 12;
/** Seconds over which a finger's speed is averaged. */
const SPEED_MEMORY = 0.04;
/** The shortest that a bar's thumb gets, and its distance from the ends of its track. */
const LEAST_THUMB = 24;
const BAR_INSET = 4;

/** How far a node has scrolled from where its children start, and how it coasts. */
export class Scroller {
  readonly at: [number, number] = [0, 0];
  /** By a finger on the content, or by a pointer on a bar. */
  held: 'content' | 'bar' | undefined;
  readonly #node: UiNode;
  readonly #speed: [number, number] = [0, 0];
  /** Since the last frame. */
  readonly #dragged: [number, number] = [0, 0];

  constructor(node: UiNode) {
    this.#node = node;
  }

  get coasting(): boolean {
    return !this.held && Math.hypot(...this.#speed) > 0;
  }

  view(axis: Axis): number {
    return axis ? this.#node.height : this.#node.width;
  }

  /** The furthest that it can scroll. */
  range(axis: Axis): number {
    const { props, extent } = this.#node;
    const beyond = extent[axis] - this.view(axis);
    return props.scroll !== (axis ? 'x' : 'y') && beyond > 0.5 ? beyond : 0;
  }

  /** Goes there once the next layout has shown how far it can. */
  aim(x: number, y: number): void {
    this.stop();
    this.at[0] = x || 0;
    this.at[1] = y || 0;
    this.#node.layer?.ui.touch();
  }

  /** Returns whether it moved. */
  to(axis: Axis, distance: number): boolean {
    const before = this.at[axis];
    this.at[axis] = clamp(distance, 0, this.range(axis));
    if (this.at[axis] === before) return false;
    this.#node.layer?.ui.touch();
    return true;
  }

  /** Shows what lies further right, or further down. */
  by(axis: Axis, distance: number): boolean {
    return this.to(axis, this.at[axis] + (!axis && this.#node.rtl ? -distance : distance));
  }

  drag(axis: Axis, distance: number): void {
    this.by(axis, distance);
    if (this.range(axis) > 0) this.#dragged[axis] += distance;
  }

  stop(): void {
    this.#speed.fill(0);
    this.#dragged.fill(0);
  }

  step(dt: number): void {
    if (!(dt > 0)) return;
    for (const axis of AXES) {
      let speed = this.#speed[axis];
      if (this.held || this.#dragged[axis] !== 0) {
        speed += (this.#dragged[axis] / dt - speed) * (1 - Math.exp(-dt / SPEED_MEMORY));
        this.#dragged[axis] = 0;
      } else if (speed !== 0) {
        const kept = Math.exp(-dt / COAST_TIME);
        const goesOn = Math.abs(speed) > LEAST_SPEED && this.by(axis, speed * COAST_TIME * (1 - kept));
        speed = goesOn ? speed * kept : 0;
      }
      this.#speed[axis] = speed;
    }
  }

  /** Scrolls as little as will show a box, which is in the layer's units. */
  reveal(box: Rect, margin: number): void {
    const own = this.#node.bounds;
    this.stop();
    for (const axis of AXES) {
      const start = axis ? box.y - own.y : box.x - own.x;
      const beyond = start + (axis ? box.height : box.width) - this.view(axis);
      const room = clamp((start - beyond) / 2, 0, margin);
      this.by(axis, Math.min(start - room, Math.max(0, beyond + room)));
    }
  }

  /** Where a bar's thumb starts on the node's edge, its length, and how far it can go. */
  thumb(axis: Axis): { start: number; length: number; travel: number } {
    const view = this.view(axis);
    const track = Math.max(0, view - 2 * BAR_INSET);
    const length = Math.min(track, Math.max(LEAST_THUMB, (track * view) / (view + this.range(axis))));
    const share = this.at[axis] / this.range(axis);
    const travel = track - length;
    return { start: BAR_INSET + travel * (!axis && this.#node.rtl ? 1 - share : share), length, travel };
  }
}
