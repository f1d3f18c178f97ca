import { slotOf } from '../../../core/ecs/index.ts';
import { clamp } from '../../../core/math/index.ts';
import { NOISE } from '../geometry/tolerance.ts';
import { nudgeBody } from '../motion/bodies.ts';
import { bounceOf, frictionOf, type Step } from '../motion/step.ts';
import { Ids, withRoom } from '../space/lists.ts';
import { DYNAMIC, type Part } from '../space/part.ts';
import { DISTANCE, NORMAL, POINT, ROW } from './contact-list.ts';

const ROUNDS = 8;
/**
 * Bodies are left this share of the thinner one deep in each other, and each step takes out this much of the rest. Parting them wholly
 * made a heap of circles boil, since they lost the contacts that held them.
 */
const SLACK = 0.01;
const EASING = 0.3;
/** The cosine of the steepest contact that bears a body up: 45°. */
const BEARING = 0.7;

// A party to contacts: a dynamic body, or one side of a contact that can't be moved.
const VELOCITY = 0;
const SHIFT = 2;
const LIGHTNESS = 4;
/** 1 once it rests on what can't be moved, however indirectly. */
const BORNE = 5;
const PARTY = 6;

// A contact between two parties, whose first two numbers are its normal.
const DEPTH = 2;
/** The speed at which they should part. */
const PARTING = 3;
const FRICTION = 4;
const PUSH = 5;
const DRAG = 6;
const HEIGHT = 7;
const LINK = 8;

/** Parts dynamic bodies that have run into each other. Their sweeps have dealt with everything else. */
export class Solver {
  #parties = new Float64Array(0);
  /** For each party, its body's slot or -1; and by slot, one more than a body's party. */
  readonly #slots = new Ids();
  #partyOf = new Int32Array(0);
  #links = new Float64Array(0);
  /** Where the two parties of each link start. */
  readonly #ends = new Ids();
  readonly #upright: number[] = [];

  solve(step: Step): void {
    this.#link(step);
    const count = this.#ends.count / 2;
    for (let round = 0; round < ROUNDS; round++) {
      for (let link = 0; link < count; link++) this.#relax(link);
    }
    if (count > 0) this.#bearUp(step);
    const parties = this.#parties;
    const { velocity } = step.bodies;
    for (let party = 0, at = 0; party < this.#slots.count; party++, at += PARTY) {
      const slot = this.#slots.items[party]!;
      if (slot < 0) continue;
      velocity.x[slot] = parties[at + VELOCITY]!;
      velocity.y[slot] = parties[at + VELOCITY + 1]!;
      const dx = parties[at + SHIFT]!;
      const dy = parties[at + SHIFT + 1]!;
      if (Math.abs(dx) + Math.abs(dy) > NOISE) nudgeBody(step, slot, dx, dy);
    }
  }

  /** Takes the contacts between dynamic bodies, then those of the same bodies with anything else. */
  #link(step: Step): void {
    const { contacts, space } = step;
    for (let party = 0; party < this.#slots.count; party++) {
      const slot = this.#slots.items[party]!;
      if (slot >= 0) this.#partyOf[slot] = 0;
    }
    this.#slots.count = this.#ends.count = 0;
    this.#partyOf = withRoom(this.#partyOf, space.parts.length);
    for (let dynamic = 2; dynamic > 0 && (dynamic === 2 || this.#ends.count > 0); dynamic--) {
      for (let i = 0; i < contacts.count; i++) {
        const index = contacts.order[i]!;
        const a = space.parts[contacts.first.items[index]!]!;
        const b = space.parts[contacts.second.items[index]!]!;
        if (Number(a.role === DYNAMIC) + Number(b.role === DYNAMIC) !== dynamic) continue;
        if (a.trigger || b.trigger || contacts.rows[index * ROW + DISTANCE] === Infinity) continue;
        if (dynamic === 1 && this.#partyOf[slotOf((a.role === DYNAMIC ? a : b).body)] === 0) continue;
        this.#addLink(step, a, b, index * ROW);
      }
    }
  }

  #addLink(step: Step, a: Part, b: Part, row: number): void {
    const first = this.#partyFor(step, a);
    const second = this.#partyFor(step, b);
    const parties = this.#parties;
    if (parties[first + LIGHTNESS] === 0 && parties[second + LIGHTNESS] === 0) return;
    const at = (this.#ends.count / 2) * LINK;
    const links = (this.#links = withRoom(this.#links, at + LINK));
    const { rows } = step.contacts;
    const x = (links[at] = rows[row + NORMAL]!);
    const y = (links[at + 1] = rows[row + NORMAL + 1]!);
    const closing =
      (parties[first]! - parties[second]!) * x + (parties[first + 1]! - parties[second + 1]!) * y;
    const parting = bounceOf(a, b) * closing;
    const resting = 2 * Math.abs(step.gravityX * x + step.gravityY * y) * step.tick.dt;
    // What lies flat on another is lifted clear, so that a stack has its exact height.
    const flat =
      a.convex.radius + b.convex.radius === 0 &&
      resting > 0 &&
      Math.abs(step.gravityX * y - step.gravityY * x) < NOISE;
    const depth = -rows[row + DISTANCE]!;
    const exact = flat || a.role !== b.role;
    links[at + DEPTH] = exact ? depth : (depth - SLACK * Math.min(thicknessOf(a), thicknessOf(b))) * EASING;
    links[at + PARTING] = parting > resting ? parting : 0;
    links[at + FRICTION] = frictionOf(a, b);
    links[at + PUSH] = links[at + DRAG] = 0;
    links[at + HEIGHT] = -(rows[row + POINT]! * step.gravityX + rows[row + POINT + 1]! * step.gravityY);
    this.#ends.push(first);
    this.#ends.push(second);
  }

  /** Returns where its numbers start. */
  #partyFor(step: Step, part: Part): number {
    const slot = slotOf(part.body);
    const free = part.role === DYNAMIC && step.secondsOf(slot) > 0;
    if (free && this.#partyOf[slot] !== 0) return (this.#partyOf[slot]! - 1) * PARTY;
    const at = this.#slots.count * PARTY;
    this.#slots.push(free ? slot : -1);
    if (free) this.#partyOf[slot] = this.#slots.count;
    const parties = (this.#parties = withRoom(this.#parties, at + PARTY));
    const velocity = step.velocityOf(part);
    parties[at + VELOCITY] = velocity.x;
    parties[at + VELOCITY + 1] = velocity.y;
    parties[at + SHIFT] = parties[at + SHIFT + 1] = 0;
    parties[at + LIGHTNESS] = free ? 1 / step.bodies.mass[slot]! : 0;
    parties[at + BORNE] = free ? 0 : 1;
    return at;
  }

  /** One round of sequential impulses, and the same for positions, which leaves velocities alone. */
  #relax(link: number): void {
    const parties = this.#parties;
    const links = this.#links;
    const a = this.#ends.items[2 * link]!;
    const b = this.#ends.items[2 * link + 1]!;
    const at = link * LINK;
    const x = links[at]!;
    const y = links[at + 1]!;
    const share = parties[a + LIGHTNESS]! / (parties[a + LIGHTNESS]! + parties[b + LIGHTNESS]!);
    const apartX = parties[b + VELOCITY]! - parties[a + VELOCITY]!;
    const apartY = parties[b + VELOCITY + 1]! - parties[a + VELOCITY + 1]!;
    // Impulses are kept as changes in the pair's relative velocity.
    const push = Math.max(-links[at + PUSH]!, links[at + PARTING]! - apartX * x - apartY * y);
    const grip = links[at + FRICTION]! * (links[at + PUSH]! += push);
    const drag = clamp(links[at + DRAG]! + apartX * y - apartY * x, -grip, grip) - links[at + DRAG]!;
    links[at + DRAG]! += drag;
    const changeX = push * x - drag * y;
    const changeY = push * y + drag * x;
    parties[a + VELOCITY]! -= changeX * share;
    parties[a + VELOCITY + 1]! -= changeY * share;
    parties[b + VELOCITY]! += changeX * (1 - share);
    parties[b + VELOCITY + 1]! += changeY * (1 - share);

    const partedX = parties[b + SHIFT]! - parties[a + SHIFT]!;
    const partedY = parties[b + SHIFT + 1]! - parties[a + SHIFT + 1]!;
    const depth = Math.max(0, links[at + DEPTH]! - partedX * x - partedY * y);
    parties[a + SHIFT]! -= depth * share * x;
    parties[a + SHIFT + 1]! -= depth * share * y;
    parties[b + SHIFT]! += depth * (1 - share) * x;
    parties[b + SHIFT + 1]! += depth * (1 - share) * y;
  }

  /** Works up from the ground, moving only the upper of each two. A stack would otherwise need rounds by the square of its height. */
  #bearUp({ gravityX, gravityY }: Step): void {
    const gravity = Math.sqrt(gravityX * gravityX + gravityY * gravityY);
    if (gravity === 0) return;
    const links = this.#links;
    const parties = this.#parties;
    const upright = this.#upright;
    const downward = (link: number): number =>
      links[link * LINK]! * gravityX + links[link * LINK + 1]! * gravityY;
    upright.length = 0;
    for (let link = 0; link < this.#ends.count / 2; link++) {
      if (Math.abs(downward(link)) > BEARING * gravity) upright.push(link);
    }
    upright.sort((one, other) => links[one * LINK + HEIGHT]! - links[other * LINK + HEIGHT]!);
    for (const link of upright) {
      const flipped = Number(downward(link) > 0);
      const lower = this.#ends.items[2 * link + flipped]!;
      const upper = this.#ends.items[2 * link + 1 - flipped]!;
      const lightness = parties[lower + LIGHTNESS]!;
      if (parties[lower + BORNE] === 0 || parties[upper + LIGHTNESS] === 0) continue;
      parties[upper + BORNE] = 1;
      parties[lower + LIGHTNESS] = 0;
      this.#relax(link);
      parties[lower + LIGHTNESS] = lightness;
    }
  }
}

function thicknessOf({ convex }: Part): number {
  return Math.min(convex.maxX - convex.minX, convex.maxY - convex.minY) + 2 * convex.radius;
}
