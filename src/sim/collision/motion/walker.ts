import type { Writing } from '../../../core/ecs/index.ts';
import { cos } from '../../../core/math/index.ts';
import type { Character2 } from '../components.ts';
import { NOISE, TOUCH } from '../geometry/tolerance.ts';
import type { Part } from '../space/part.ts';
import { wayRound } from './corners.ts';
import { MOST_SLIDES, type Blow, type Mover } from './mover.ts';

export type Character = Writing<typeof Character2>;

/** A round foot can roll over a low corner only if it bears this much upward. */
const LEAST_BEARING = 0.05;

/** Moves a character that is seen from the side: first along the ground or through the air, then up or down. */
export class Walker {
  /** What it ends up standing on, and the normal of that. */
  ground: Part | undefined = undefined;
  normalX = 0;
  normalY = 1;
  #mover!: Mover;
  #character!: Character;
  /** The cosine of the steepest ground. */
  #leastUpward = 0;
  #stepHeight = 0;
  readonly #meetWall: (blow: Blow, sign: number) => void;

  constructor(meetWall: (blow: Blow, sign: number) => void) {
    this.#meetWall = meetWall;
  }

  walk(mover: Mover, character: Character, dx: number, dy: number): void {
    this.#mover = mover;
    this.#character = character;
    this.#leastUpward = cos(character.maxSlope) - NOISE;
    this.#stepHeight = dy > 0 ? 0 : character.stepHeight;
    this.ground = undefined;
    const onFoot = character.grounded && dy <= 0;
    this.normalX = onFoot ? character.groundNormal.x : 0;
    this.normalY = onFoot ? character.groundNormal.y : 1;
    if (dy > 0) {
      this.#rise(dy);
      this.#goAlong(dx);
      return;
    }
    const { y } = mover;
    this.#goAlong(dx);
    const steepest = Math.sqrt(1 - this.#leastUpward * this.#leastUpward) / this.#leastUpward;
    // Over a crest it must come down by what it has just climbed, and by the far side's fall.
    const reach = Math.max(0, mover.y - y) + Math.abs(dx) * steepest + this.#stepHeight + 2 * TOUCH;
    if (!(onFoot && character.snap && this.#settle(reach, mover.minY + mover.y))) this.#fall(-dy);
  }

  /** Keeps its speed along the ground, whatever the slope. */
  #goAlong(dx: number): void {
    const mover = this.#mover;
    const { blow } = mover;
    const sign = Math.sign(dx);
    let left = Math.abs(dx);
    for (let slides = 0; slides < MOST_SLIDES && left > NOISE; slides++) {
      const towardX = sign * this.normalY;
      const towardY = -sign * this.normalX;
      if (!mover.advance(towardX * left, towardY * left)) return;
      left -= blow.distance;
      if (this.#isGround(mover.minY + mover.y)) {
        this.normalX = blow.x;
        this.normalY = blow.y;
      } else {
        if (this.#stepHeight > 0 && this.#stepUp(sign, left)) return;
        // The attempt at a step has replaced the blow.
        if (mover.sweep(towardX, towardY, left + 2 * TOUCH)) this.#meetWall(blow, sign);
        return;
      }
    }
  }

  #stepUp(sign: number, reach: number): boolean {
    const mover = this.#mover;
    const { x, y, blow } = mover;
    const { normalX, normalY } = this;
    const lift = mover.sweep(0, 1, this.#stepHeight) ? blow.distance : this.#stepHeight;
    mover.y += lift;
    const forward = mover.sweep(sign, 0, reach) ? blow.distance : reach;
    mover.x += sign * forward;
    const feet = mover.minY + y;
    if (forward > TOUCH && this.#settle(lift + TOUCH, feet)) {
      // A round foot comes down beside a corner, which may be higher than the foot has risen.
      if (mover.touch.y < feet + this.#stepHeight + TOUCH) return true;
      this.ground = undefined;
      this.normalX = normalX;
      this.normalY = normalY;
    }
    mover.x = x;
    mover.y = y;
    return false;
  }

  /** Goes down to the ground, if that is within reach. `feet` is the height that a step is measured from. */
  #settle(reach: number, feet: number): boolean {
    const mover = this.#mover;
    if (!mover.sweep(0, -1, reach)) return false;
    const { y } = mover;
    mover.y -= mover.blow.distance;
    if (!this.#isGround(feet)) {
      mover.y = y;
      return false;
    }
    mover.report();
    this.#stand(mover.blow.x, mover.blow.y);
    return true;
  }

  #fall(depth: number): void {
    const mover = this.#mover;
    const { blow } = mover;
    if (depth < 2 * TOUCH) return void this.#settle(2 * TOUCH, mover.minY + mover.y);
    let dx = 0;
    let dy = -depth;
    for (let slides = 0; slides < MOST_SLIDES; slides++) {
      const { y } = mover;
      if (!mover.advance(dx, dy)) return;
      if (this.#isGround(mover.minY + mover.y)) return this.#stand(blow.x, blow.y);
      // Caught between two steep faces, it stands, so that it can jump out.
      if (dx * blow.x < 0 && blow.y > -NOISE) return this.#stand(0, 1);
      const left = (dy - mover.y + y) * blow.x;
      dx = -left * blow.y;
      dy = left * blow.x;
    }
  }

  #rise(height: number): void {
    const mover = this.#mover;
    const character = this.#character;
    const { blow } = mover;
    const top = mover.y + height;
    if (!mover.sweep(0, 1, height)) {
      mover.y = top;
      return;
    }
    mover.y += blow.distance;
    const shift = wayRound(mover, 0, 1, character.cornerCorrection);
    if (shift * character.velocity.x >= 0) mover.x += shift;
    if (!mover.advance(0, top - mover.y + 2 * TOUCH)) return;
    if (-blow.y < this.#leastUpward) return mover.slide(0, Math.max(0, top - mover.y));
    character.ceiling = true;
    character.velocity.y = Math.min(0, character.velocity.y);
  }

  /** Of the blow, which the mover has come up to. */
  #isGround(feet: number): boolean {
    const mover = this.#mover;
    const { own, piece, y } = mover.blow;
    if (y >= this.#leastUpward) return true;
    const top = piece.y + piece.convex.maxY + piece.convex.radius;
    const touched = mover.minY + mover.y + own.convex.radius * (1 - y);
    return y > LEAST_BEARING && top < touched + TOUCH && top < feet + this.#stepHeight + TOUCH;
  }

  #stand(normalX: number, normalY: number): void {
    this.ground = this.#mover.blow.piece.part;
    this.normalX = normalX;
    this.normalY = normalY;
  }
}
