import { Vec3 } from '../../core/math/index.ts';
import type { Target } from './pending.ts';

/** A row has a slot, a centre and a radius. */
const ROW = 5;
/** Lengths are stretched by this, so that no rounding hides a touch. */
const SLACK = 1.001;

/** Whether a point is within `reach` of a line. */
export function isNearLine(
  x: number,
  y: number,
  z: number,
  reach: number,
  origin: Readonly<Vec3>,
  direction: Readonly<Vec3>,
  length: number,
): boolean {
  x -= origin.x;
  y -= origin.y;
  z -= origin.z;
  const on = Math.max(0, Math.min(length, x * direction.x + y * direction.y + z * direction.z));
  x -= direction.x * on;
  y -= direction.y * on;
  z -= direction.z * on;
  const within = reach * SLACK;
  return x * x + y * y + z * z <= within * within;
}

/** A sphere round each of some colliders, in one array, since every query looks at them all. */
export class Spheres {
  readonly #rows: number[] = [];
  /** Where each slot's row starts. */
  readonly #starts = new Map<number, number>();

  set(slot: number, targets: readonly Target[]): void {
    const rows = this.#rows;
    const center = targets[0]!.pose.position;
    let radius = 0;
    for (const { pose, piece } of targets)
      radius = Math.max(radius, Vec3.distance(center, pose.position) + piece.reach);
    const at = this.#starts.get(slot) ?? rows.length;
    this.#starts.set(slot, at);
    rows[at] = slot;
    rows[at + 1] = center.x;
    rows[at + 2] = center.y;
    rows[at + 3] = center.z;
    rows[at + 4] = radius * SLACK;
  }

  clear(): void {
    if (this.#rows.length > 0) this.#starts.clear();
    this.#rows.length = 0;
  }

  /** The slots of those that come within `reach` of a line. */
  along(origin: Readonly<Vec3>, direction: Readonly<Vec3>, length: number, reach: number): number[] {
    const rows = this.#rows;
    const slots: number[] = [];
    // Copies, which have one shape whatever the caller's have.
    const [from, toward] = [Vec3.copy(origin), Vec3.copy(direction)];
    for (let at = 0; at < rows.length; at += ROW) {
      if (
        isNearLine(rows[at + 1]!, rows[at + 2]!, rows[at + 3]!, reach + rows[at + 4]!, from, toward, length)
      )
        slots.push(rows[at]!);
    }
    return slots;
  }
}
