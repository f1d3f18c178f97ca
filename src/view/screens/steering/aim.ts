import { clamp } from '../../../core/math/index.ts';
import { Chaser } from './chaser.ts';

/** The look-ahead swings round this slowly, in seconds, so that a quick turn doesn't jerk the picture. */
const LEAD_LAG = 0.35;

/** Where a following camera wants to look on one axis, given its dead zone and its look-ahead. */
export class Aim {
  /** The middle of the dead zone. */
  #anchor = NaN;
  readonly #lead = new Chaser();

  reset(): void {
    this.#anchor = NaN;
    this.#lead.reset();
  }

  /** It leads by the dead zone's speed and not the subject's, so that a move inside the zone changes nothing. */
  at(subject: number, deadZone: number, lookAhead: number, dt: number): number {
    const before = Number.isNaN(this.#anchor) ? subject : this.#anchor;
    this.#anchor = clamp(before, subject - deadZone / 2, subject + deadZone / 2);
    const lead = dt > 0 ? ((this.#anchor - before) / dt) * lookAhead : 0;
    return this.#anchor + this.#lead.to(lead, LEAD_LAG, dt);
  }
}
