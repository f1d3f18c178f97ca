import type { Vec2 } from '../../core/math/index.ts';

export const DEFAULT_DEADZONE = 0.2;

/** An analog control goes down at the first level and comes up below the second, so it can't flutter. */
const PRESS_LEVEL = 0.5;
const RELEASE_LEVEL = 0.35;

/** How far past its sector's border a stick must turn to leave it: about 7°, in radians. */
const STICKINESS = 0.12;

export function isPushed(level: number, wasPushed: boolean): boolean {
  return level >= (wasPushed ? RELEASE_LEVEL : PRESS_LEVEL);
}

/** Maps the travel beyond the deadzone onto 0 to 1, so that slow movement stays possible. */
export function rescale(travel: number, deadzone: number): number {
  return travel > deadzone ? Math.min(1, (travel - deadzone) / (1 - deadzone)) : 0;
}

/** Reads a vector as one of four or eight directions, and prefers the one that it gave last. */
export class DirectionSnap {
  /** Radians. Undefined while the stick is centred. */
  #angle: number | undefined;

  /** Lets the latest key win when two are held and only four directions are allowed. */
  prefer(x: number, y: number): void {
    this.#angle = Math.atan2(y, x);
  }

  /** Changes `vector` to zero or a unit vector. */
  apply(vector: Vec2, directions: 4 | 8): void {
    let angle = this.#angle;
    if (!isPushed(Math.hypot(vector.x, vector.y), angle !== undefined)) {
      this.#angle = undefined;
      vector.x = vector.y = 0;
      return;
    }
    const sector = (2 * Math.PI) / directions;
    const actual = Math.atan2(vector.y, vector.x);
    if (angle === undefined || Math.cos(actual - angle) < Math.cos(sector / 2 + STICKINESS)) {
      this.#angle = angle = Math.round(actual / sector) * sector;
    }
    // Rounded, so that rules can compare with 0 and 1.
    const x = Math.round(Math.cos(angle));
    const y = Math.round(Math.sin(angle));
    const scale = x && y ? Math.SQRT1_2 : 1;
    vector.x = x * scale;
    vector.y = y * scale;
  }
}
