import { USES_ONLINE } from '#mode';
import { slotOf, type Writing } from '../../../core/ecs/index.ts';
import { clamp, Mat2d, Vec2 } from '../../../core/math/index.ts';
import type { Entity } from '../../../core/schema/index.ts';
import { Teleported } from '../../transform/index.ts';
import { Character2, Platformer, TopDown } from '../components.ts';
import { Landed } from '../events.ts';
import { NOISE } from '../geometry/tolerance.ts';
import { partsAt } from '../queries/overlap.ts';
import { DYNAMIC, FRAME, type Part } from '../space/part.ts';
import { wayRound } from './corners.ts';
import { reportCrossings } from './crossings.ts';
import { Mover, type Blow } from './mover.ts';
import { Overlaps } from './overlaps.ts';
import { notePress, steerPlatformer, steerTopDown } from './steering.ts';
import { bounceOf, refuseMotion, type Step } from './step.ts';
import { Walker, type Character } from './walker.ts';

/** Ground that goes this many times a character's size in one step was put there, and takes nothing along. */
const LEAP = 4;

// Scratch, good within one call.
const feet: Vec2 = { x: 0, y: 0 };
const point: Vec2 = { x: 0, y: 0 };
const inverse = /* @__PURE__ */ Mat2d.create();

/** Moves each character in turn, after the bodies. */
export class Characters {
  #step!: Step;
  #character!: Character;
  #onLip = false;
  readonly #mover = new Mover();
  readonly #overlaps = new Overlaps();
  readonly #walker = new Walker((blow, sign) => {
    const character = this.#character;
    character.wall = sign;
    if (character.groundVelocity.x * sign > 0 && !character.grounded) character.groundVelocity.x = 0;
    this.#press(blow, -sign, 0);
  });

  move(step: Step): void {
    const { tick } = step;
    this.#step = step;
    tick.runs([Character2]).forEachSlot((slot) => this.#moveOne(tick.entityAt(slot)));
  }

  #moveOne(entity: Entity): void {
    const { tick, space } = this.#step;
    if (USES_ONLINE && this.#step.client?.predicts(slotOf(entity)) === false) return;
    const seconds = this.#step.secondsOf(slotOf(entity));
    const runner = tick.has(entity, Platformer) ? tick.write(entity, Platformer) : undefined;
    if (runner) notePress(runner);
    if (seconds === 0) return;
    const character = (this.#character = tick.write(entity, Character2));
    const mover = this.#mover.begin(space, entity, this.#step, true);
    mover.dropping = character.dropThrough || (runner?.drop ?? false);
    // A teleport that came after the last step has lost its mark, but shows as a leap.
    const leapt = Vec2.distance(this.#feetAt(mover.minY), character.footprint) > mover.width + mover.height;
    if (leapt || tick.has(entity, Teleported)) this.#leaveGround();
    if (character.grounded) this.#ride(seconds);
    character.sinking ||= mover.dropping;
    this.#onLip = false;
    character.crushed = !this.#overlaps.resolve(mover, this.#lifts);
    character.sinking &&= mover.dropping || this.#onLip;
    character.wall = 0;
    character.ceiling = false;

    const { x, y } = mover;
    if (!runner && tick.has(entity, TopDown)) this.#roam(tick.write(entity, TopDown), seconds);
    else this.#walk(runner, seconds);
    if (mover.outruns(mover.x - x, mover.y - y)) reportCrossings(mover, x, y);
    mover.finish();
  }

  readonly #lifts = (): boolean => {
    this.#onLip = true;
    return (
      !this.#character.sinking &&
      this.#character.velocity.y <= 0 &&
      !this.#step.tick.has(this.#mover.entity, TopDown)
    );
  };

  #walk(runner: Writing<typeof Platformer> | undefined, seconds: number): void {
    const { tick, gravityX, gravityY } = this.#step;
    const mover = this.#mover;
    const character = this.#character;
    const { velocity, groundVelocity, grounded } = character;
    let dy: number;
    if (runner) {
      dy = steerPlatformer(tick, mover.entity, runner, character, seconds);
    } else {
      const pull = character.gravityScale * seconds;
      dy = (velocity.y + (gravityY * pull) / 2) * seconds;
      velocity.x += gravityX * pull;
      velocity.y += gravityY * pull;
    }
    // In the air it keeps the pace of what it left, so that a jump on a platform comes down on the same spot.
    const dx = (velocity.x + (grounded ? 0 : groundVelocity.x)) * seconds;
    this.#check(dx, dy);
    const walker = this.#walker;
    walker.walk(mover, character, dx, dy);
    const { ground } = walker;
    if (ground && !grounded)
      tick.emit(Landed, { entity: mover.entity, ground: ground.entity, speed: Math.max(0, -velocity.y) });
    if (ground) velocity.y = 0;
    else groundVelocity.y = 0;
    this.#standOn(ground, mover.minY);
    Vec2.set(character.groundNormal, ground ? walker.normalX : 0, ground ? walker.normalY : 1);
  }

  #roam(walker: Writing<typeof TopDown>, seconds: number): void {
    const mover = this.#mover;
    const character = this.#character;
    const { velocity } = character;
    steerTopDown(walker, character, seconds);
    let dx = velocity.x * seconds;
    let dy = velocity.y * seconds;
    this.#check(dx, dy);
    const length = Math.abs(dx + dy);
    if (dx * dy === 0 && length > NOISE && mover.sweep(Math.sign(dx), Math.sign(dy), length)) {
      // Walking straight at a corner, it spends the rest of its step going round.
      const { distance } = mover.blow;
      const towardX = Math.sign(dx);
      const towardY = Math.sign(dy);
      mover.x += towardX * distance;
      mover.y += towardY * distance;
      const shift = wayRound(mover, towardX, towardY, character.cornerCorrection);
      const aside = clamp(shift, distance - length, length - distance);
      mover.x += aside * Math.abs(towardY);
      mover.y += aside * Math.abs(towardX);
      dx = towardX * (length - distance - Math.abs(aside));
      dy = towardY * (length - distance - Math.abs(aside));
    }
    mover.slide(dx, dy, this.#rub);

    const { space } = this.#step;
    const middle = (mover.minY + mover.maxY) / 2;
    let raft: Part | undefined;
    if (walker.rides.length > 0) {
      const layers = space.layers.maskOf(walker.rides, mover.entity);
      const carries = (part: Part): boolean =>
        part.trigger && (part.layer & layers) !== 0 && mover.isOutside(part);
      raft = partsAt(space, this.#feetAt(middle), carries)[0];
    }
    if (!raft) Vec2.set(character.groundVelocity, 0, 0);
    this.#standOn(raft, middle);
  }

  readonly #rub = (blow: Blow): void => {
    if (Math.abs(blow.x) > Math.abs(blow.y)) this.#character.wall = -Math.sign(blow.x);
    this.#press(blow, blow.x, blow.y);
  };

  /** Takes out of its velocity what goes against a normal. A dynamic body is given a share, by their masses. */
  #press({ own, piece: { part } }: Blow, x: number, y: number): void {
    const step = this.#step;
    const { velocity, mass } = this.#character;
    const into = velocity.x * x + velocity.y * y;
    if (into >= 0) return;
    let kept = 0;
    const slot = slotOf(part.body);
    if (part.role === DYNAMIC && step.secondsOf(slot) > 0) {
      const { bodies } = step;
      const theirs = bodies.velocity.x[slot]! * x + bodies.velocity.y[slot]! * y;
      const change = (Math.min(0, into - theirs) * mass) / (mass + bodies.mass[slot]!);
      bodies.velocity.x[slot]! += (1 + bounceOf(own, part)) * change * x;
      bodies.velocity.y[slot]! += (1 + bounceOf(own, part)) * change * y;
      kept = clamp(theirs + change, into, 0);
    }
    velocity.x += (kept - into) * x;
    velocity.y += (kept - into) * y;
  }

  /** Goes wherever the spot that it stood on has gone, whatever moved that. */
  #ride(seconds: number): void {
    const mover = this.#mover;
    const character = this.#character;
    const { ground, footprint } = character;
    const part = ground === null ? undefined : this.#step.space.parts[slotOf(ground)];
    const size = mover.width + mover.height;
    Vec2.set(point, 0, 0);
    if (part?.entity === ground) Vec2.subtract(this.#inWorld(part, character.foothold), footprint, point);
    if (Vec2.length(point) > LEAP * size) return this.#leaveGround();
    Vec2.scale(point, 1 / seconds, character.groundVelocity);
    mover.passing = part?.body ?? null;
    mover.hitsBodies = false;
    mover.slide(point.x, point.y);
    mover.passing = null;
    mover.hitsBodies = true;
  }

  #standOn(part: Part | undefined, height: number): void {
    const character = this.#character;
    character.grounded = part !== undefined;
    character.ground = part?.entity ?? null;
    if (!part) return void Vec2.copy(this.#feetAt(height), character.footprint);
    const { frames } = this.#step.space;
    const { x, y } = this.#feetAt(height);
    Vec2.set(point, x - frames[part.slot * FRAME]!, y - frames[part.slot * FRAME + 1]!);
    Mat2d.transformVector(Mat2d.invert(part.matrix, inverse)!, point, character.foothold);
    // Worked out as it will be next time, so that ground at rest moves by exactly nothing.
    Vec2.copy(this.#inWorld(part, character.foothold), character.footprint);
  }

  #leaveGround(): void {
    this.#standOn(undefined, 0);
    Vec2.set(this.#character.groundVelocity, 0, 0);
  }

  #feetAt(height: number): Vec2 {
    const mover = this.#mover;
    return Vec2.set(feet, (mover.minX + mover.maxX) / 2 + mover.x, height + mover.y);
  }

  #inWorld({ matrix, slot }: Part, local: Readonly<Vec2>): Vec2 {
    const { frames } = this.#step.space;
    const { x, y } = Mat2d.transformVector(matrix, local, point);
    return Vec2.set(point, x + frames[slot * FRAME]!, y + frames[slot * FRAME + 1]!);
  }

  #check(dx: number, dy: number): void {
    const { stepHeight, maxSlope, mass } = this.#character;
    if (!Number.isFinite(dx * dx + dy * dy + stepHeight + mass))
      refuseMotion(this.#mover.entity, 'has a velocity or a setting that is not finite');
    if (!(maxSlope >= 0 && maxSlope <= 1.5))
      refuseMotion(this.#mover.entity, `has a maxSlope of ${maxSlope}`, 'Give 0 to 1.5 radians.');
  }
}
