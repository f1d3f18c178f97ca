import { slotOf } from '../../../core/ecs/index.ts';
import { clamp } from '../../../core/math/index.ts';
import { SPEED } from '../contacts/contact-list.ts';
import { NOISE } from '../geometry/tolerance.ts';
import { DYNAMIC, type Part } from '../space/part.ts';
import { reportCrossings } from './crossings.ts';
import { Mover, type Blow } from './mover.ts';
import { Overlaps } from './overlaps.ts';
import { bounceOf, frictionOf, type Step } from './step.ts';

const MOST_BOUNCES = 8;

/**
 * One body's way through a step, when something is near it. It is swept against all that isn't dynamic, so it passes
 * no wall at any speed, and against dynamic bodies too if it is fast enough to miss one.
 */
export class Flight {
  /** What is left to go, the velocity that it would end with, and its acceleration. The caller sets them. */
  dx = 0;
  dy = 0;
  vx = 0;
  vy = 0;
  ax = 0;
  ay = 0;
  /** Of the whole step, and what is left of it. */
  seconds = 0;
  #left = 0;
  #step!: Step;
  #slot = 0;
  #dynamic = false;
  readonly #mover = new Mover();
  readonly #shoved = new Mover();
  readonly #overlaps = new Overlaps();

  /** Of a dynamic body, whose stored velocity is still that of the step's start. */
  fly(step: Step, slot: number): void {
    const mover = this.#begin(step, slot, true);
    const fast = mover.outruns(this.dx, this.dy);
    if (fast) mover.begin(step.space, mover.entity, step, true).passes = this.#keepsPace;
    this.#overlaps.resolve(mover, this.#sinksOnto, this.#pushed);
    for (let bounces = 0; bounces < MOST_BOUNCES; bounces++) {
      const { x, y } = mover;
      const { dx, dy } = this;
      const blocked = mover.advance(dx, dy);
      const { blow } = mover;
      if (fast) reportCrossings(mover, x, y);
      if (!blocked) break;
      if (blow.piece.part.role === DYNAMIC) {
        this.#exchange(blow);
        break;
      }
      this.#land(blow, blow.distance / Math.sqrt(dx * dx + dy * dy));
      if (Math.abs(this.dx) + Math.abs(this.dy) < NOISE) break;
    }
    mover.finish();
  }

  /** Of a kinematic body, which nothing stops. */
  drive(step: Step, slot: number): void {
    const mover = this.#begin(step, slot, false);
    mover.x = this.dx;
    mover.y = this.dy;
    mover.passes = this.#keepsPace;
    if (mover.outruns(this.dx, this.dy)) reportCrossings(mover, 0, 0, this.#struck);
    mover.finish();
  }

  #begin(step: Step, slot: number, dynamic: boolean): Mover {
    this.#dynamic = dynamic;
    this.#step = step;
    this.#slot = slot;
    this.#left = this.seconds;
    return this.#mover.begin(step.space, step.tick.entityAt(slot), step, false);
  }

  /** Two that move alike would only meet because one has had its turn and the other hasn't. */
  readonly #keepsPace = (part: Part): boolean => {
    const { x, y } = this.#step.velocityOf(part);
    if (x === 0 && y === 0) return false;
    const blocks = this.#dynamic && part.role !== DYNAMIC && !part.trigger;
    return !blocks && !this.#mover.outruns((this.vx - x) * this.seconds, (this.vy - y) * this.seconds);
  };

  /** A kinematic body would go right past a dynamic one, which is put just ahead of it to be pushed as usual. */
  readonly #struck = ({ piece, distance, x, y }: Blow): void => {
    if (piece.part.role !== DYNAMIC) return;
    const shoved = this.#shoved.begin(this.#step.space, piece.part.body, undefined, false);
    const depth = distance - Math.min(shoved.width, shoved.height) / 5;
    if (depth <= 0) return;
    shoved.slide(-x * depth, -y * depth);
    shoved.finish();
  };

  readonly #sinksOnto = ({ piece, x, y }: Blow): boolean => {
    const surface = this.#step.velocityOf(piece.part);
    return (this.vx - surface.x) * x + (this.vy - surface.y) * y <= 0;
  };

  readonly #pushed = (blow: Blow): void => {
    const { x, y } = blow;
    const start = (this.vx - this.ax * this.#left) * x + (this.vy - this.ay * this.#left) * y;
    this.#rebound(blow, start);
  };

  /** Finds when it struck from its parabola, of which the sweep was the chord. `share` is how much of that it went. */
  #land(blow: Blow, share: number): void {
    const { x, y } = blow;
    const pull = this.ax * x + this.ay * y;
    const fallen = (this.dx * x + this.dy * y) * share;
    const start = this.vx * x + this.vy * y - pull * this.#left;
    const striking = -Math.sqrt(Math.max(0, start * start + 2 * pull * fallen));
    if (start + striking < 0) this.#left -= clamp((2 * fallen) / (start + striking), 0, this.#left);
    this.dx *= 1 - share;
    this.dy *= 1 - share;
    if (this.#rebound(blow, striking)) return;
    const into = this.dx * x + this.dy * y;
    this.dx -= into * x;
    this.dy -= into * y;
  }

  /** `striking` is its speed along the normal. Returns false if the surface is drawing away faster than that. */
  #rebound({ own, piece, x, y, row }: Blow, striking: number): boolean {
    const surface = this.#step.velocityOf(piece.part);
    const left = this.#left;
    const pull = this.ax * x + this.ay * y;
    const rising = surface.x * x + surface.y * y;
    const closing = Math.max(0, rising - striking);
    if (row >= 0) this.#step.contacts.rows[row + SPEED] = closing;
    const leaving = bounceOf(own, piece.part) * closing;
    // A bounce too small to last two steps is rest.
    const flies = leaving > -pull * this.seconds;
    const impulse = rising + (flies ? leaving + pull * left : 0) - (this.vx * x + this.vy * y);
    if (impulse <= 0) return false;
    const grip = frictionOf(own, piece.part) * impulse;
    const drag = clamp((surface.y - this.vy) * x - (surface.x - this.vx) * y, -grip, grip);
    this.vx += impulse * x - drag * y;
    this.vy += impulse * y + drag * x;
    // A bounce's friction acts at once, and a slide's through the rest of the step.
    const along = this.dy * x - this.dx * y + drag * left * (flies ? 1 : 0.5);
    const out = flies ? (leaving + (pull * left) / 2) * left : 0;
    this.dx = out * x - along * y;
    this.dy = out * y + along * x;
    if (!flies) {
      this.ax -= pull * x;
      this.ay -= pull * y;
    }
    return true;
  }

  #exchange({ own, piece, x, y }: Blow): void {
    const step = this.#step;
    const { mass, velocity } = step.bodies;
    const other = slotOf(piece.part.body);
    const theirs = step.velocityOf(piece.part);
    const closing = (theirs.x - this.vx) * x + (theirs.y - this.vy) * y;
    if (closing <= 0) return;
    const change = (1 + bounceOf(own, piece.part)) * closing;
    const given = step.secondsOf(other) > 0 ? mass[this.#slot]! / (mass[this.#slot]! + mass[other]!) : 0;
    this.vx += change * (1 - given) * x;
    this.vy += change * (1 - given) * y;
    velocity.x[other]! -= change * given * x;
    velocity.y[other]! -= change * given * y;
  }
}
