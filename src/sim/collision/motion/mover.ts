import { USES_ONLINE } from '#mode';
import { slotOf } from '../../../core/ecs/index.ts';
import { Mat2d } from '../../../core/math/index.ts';
import type { Entity } from '../../../core/schema/index.ts';
import { isOnline } from '../../authority/index.ts';
import { worldMatrix2 } from '../../transform/index.ts';
import { DISTANCE } from '../contacts/contact-list.ts';
import { Impact } from '../geometry/impact.ts';
import { Touch } from '../geometry/manifold.ts';
import { Gap } from '../geometry/separation.ts';
import { NOISE, TOUCH } from '../geometry/tolerance.ts';
import type { Ids } from '../space/lists.ts';
import { Nearby, Piece } from '../space/nearby.ts';
import { DYNAMIC, FIXED, FRAME, type Part } from '../space/part.ts';
import { Probe } from '../space/probe.ts';
import { POSITION_COLUMNS, type Space } from '../space/space.ts';
import { refuseMotion, type Step } from './step.ts';

/** Enough for a floor, a wall and a slope at once. */
export const MOST_SLIDES = 5;

/** What a mover has met. It is good until the mover next looks. */
export class Blow {
  own!: Part;
  piece!: Piece;
  /** How far a sweep got, or how deep an overlap is. */
  distance = 0;
  /** Out of the piece. */
  x = 0;
  y = 0;
  /** Where its row starts among the step's contacts, once it has been reported. */
  row = -1;

  set(own: Part, piece: Piece, distance: number, x: number, y: number): void {
    this.own = own;
    this.piece = piece;
    this.distance = distance;
    this.x = x + 0;
    this.y = y + 0;
    this.row = -1;
  }
}

/** Sweeps an entity's colliders through the others. Nothing changes in the world until `finish`. */
export class Mover {
  space!: Space;
  /** Where contacts go. There is none outside `collide`. */
  step: Step | undefined = undefined;
  entity = 0 as Entity;
  /** Its convex colliders, by slot. */
  readonly parts: Part[] = [];
  /** How far it has gone. */
  x = 0;
  y = 0;
  /** Where it started, around its solid colliders or, with none, around its triggers. */
  minX = 0;
  minY = 0;
  maxX = 0;
  maxY = 0;
  hitsBodies = false;
  /** One-way colliders don't block it. */
  dropping = false;
  /** A body that doesn't block it, or any other test of a collider for that. */
  passing: Entity | null = null;
  passes: ((part: Part) => boolean) | undefined = undefined;
  readonly blow: Blow = new Blow();
  readonly touch: Touch = new Touch();

  readonly #nearby = new Nearby();
  /** What `#nearby` was gathered from, if `#covered` says that it is a box. */
  readonly #probe = new Probe();
  #covered = false;
  #sawBodies = false;
  #solid = false;
  readonly #impact = new Impact();
  readonly #gap = new Gap();
  readonly #own = new Piece();

  begin(space: Space, entity: Entity, step: Step | undefined, hitsBodies: boolean): this {
    this.space = space;
    this.step = step;
    this.entity = entity;
    this.hitsBodies = this.#sawBodies = hitsBodies;
    this.x = this.y = 0;
    this.dropping = this.#covered = this.#solid = false;
    this.passing = null;
    this.passes = undefined;
    const { parts } = this;
    while (parts.length > 0) parts.pop();
    this.#include(slotOf(entity));
    const below = space.below.get(slotOf(entity));
    if (below) for (const slot of below) this.#include(slot);
    if (parts.length > 1) parts.sort(bySlot);
    this.#measure();
    return this;
  }

  get width(): number {
    return this.maxX - this.minX;
  }

  get height(): number {
    return this.maxY - this.minY;
  }

  /** Whether a step is long enough to take it past something without ever overlapping it. */
  outruns(dx: number, dy: number): boolean {
    return 2 * Math.abs(dx) > this.width || 2 * Math.abs(dy) > this.height;
  }

  /** One of its colliders, where it has got to. It is good until the next call. */
  placed(part: Part): Piece {
    const own = this.#own.of(this.space, part);
    own.x += this.x;
    own.y += this.y;
    return own;
  }

  /** Whether a collider is no part of what moves with it. */
  isOutside(part: Part): boolean {
    return part.entity !== this.entity && !part.ancestors.includes(slotOf(this.entity));
  }

  /** Looks along a unit direction, without moving. What it would meet first is then in `blow`. */
  sweep(towardX: number, towardY: number, reach: number): boolean {
    const { pieces, count } = this.near(towardX, towardY, reach);
    const { blow, parts } = this;
    const impact = this.#impact;
    let found = false;
    for (let i = 0; i < count; i++) {
      const piece = pieces[i]!;
      if ((piece.oneWay && this.dropping) || (piece.sided && piece.outward(towardX, towardY) > -NOISE))
        continue;
      for (let k = 0; k < parts.length; k++) {
        const part = parts[k]!;
        if (!this.isBlocked(part, piece)) continue;
        const { x, y } = this.placed(part);
        if (!impact.find(part.convex, piece.convex, piece.x - x, piece.y - y, towardX, towardY, reach))
          continue;
        const { distance, gap } = impact;
        if (piece.oneWay && (impact.depth > TOUCH || !piece.part.facesUp(-gap.x, -gap.y))) continue;
        // Of two that it meets at once, the one that faces it most squarely counts.
        const squarer = towardX * (gap.x + blow.x) + towardY * (gap.y + blow.y) > 0;
        if (found && distance > blow.distance + (squarer ? NOISE : -NOISE)) continue;
        blow.set(part, piece, distance, -gap.x, -gap.y);
        found = true;
      }
    }
    return found;
  }

  /** Goes as far as it can, and reports what stops it, which is then in `blow`. */
  advance(dx: number, dy: number): boolean {
    const length = Math.sqrt(dx * dx + dy * dy);
    const blocked = length > 0 && this.sweep(dx / length, dy / length, length);
    this.x += blocked ? (dx / length) * this.blow.distance : dx;
    this.y += blocked ? (dy / length) * this.blow.distance : dy;
    if (blocked) this.report();
    return blocked;
  }

  /** Goes as far as it can, along whatever is in the way. `met` hears of each such thing. */
  slide(dx: number, dy: number, met?: (blow: Blow) => void): void {
    const { blow } = this;
    let restX = dx;
    let restY = dy;
    for (let slides = 0; slides < MOST_SLIDES; slides++) {
      const { x, y } = this;
      if (!this.advance(restX, restY)) return;
      met?.(blow);
      restX -= this.x - x;
      restY -= this.y - y;
      const into = restX * blow.x + restY * blow.y;
      restX -= into * blow.x;
      restY -= into * blow.y;
      // It never turns back on itself, as it would in a sharp corner.
      if (restX * dx + restY * dy <= NOISE * NOISE) return;
    }
  }

  /** Notes `blow` as a contact, where the mover now is, and leaves its place in `touch`. */
  report(blow: Blow = this.blow): void {
    const { own, piece } = blow;
    const gap = this.#gap;
    gap.distance = 0;
    gap.x = -blow.x;
    gap.y = -blow.y;
    this.touch.find(own.convex, this.placed(own), piece.convex, piece, gap);
    const { step } = this;
    if (!step || own.quiet || piece.part.quiet) return;
    blow.row = step.noteContact(own, piece.part, gap, this.touch);
    step.contacts.rows[blow.row + DISTANCE] = Infinity;
  }

  isBlocked(own: Part, { part }: Piece): boolean {
    if (own.trigger || !own.meets(part) || part.body === this.passing) return false;
    return (this.hitsBodies || part.role !== DYNAMIC) && !this.passes?.(part);
  }

  /** At least the solid pieces that it would pass. One search serves all of a step's short sweeps. */
  near(towardX: number, towardY: number, reach: number): Nearby {
    const nearby = this.#nearby;
    const probe = this.#probe;
    const minX = this.minX + this.x;
    const minY = this.minY + this.y;
    const maxX = this.maxX + this.x;
    const maxY = this.maxY + this.y;
    const margin = reach + 2 * TOUCH;
    const within = minX - margin > probe.minX && maxX + margin < probe.maxX;
    if (this.#covered && within && minY - margin > probe.minY && maxY + margin < probe.maxY) return nearby;
    nearby.count = 0;
    if (!this.#solid) return nearby;
    const spare = Math.min(this.width, this.height) / 2;
    this.#covered = reach <= 4 * spare;
    const around = this.#covered ? margin + spare : 0;
    probe.around(minX - around, minY - around, maxX + around, maxY + around);
    if (!this.#covered) probe.along(towardX, towardY, reach);
    const { space } = this;
    const slots = nearby.slotsIn(space, probe, this.#sawBodies ? DYNAMIC + 1 : DYNAMIC);
    if (USES_ONLINE && slots.count > 1 && isOnline(space.world)) sortByPlace(slots, space.frames);
    for (let i = 0; i < slots.count; i++) {
      const part = space.parts[slots.items[i]!]!;
      if (!part.trigger && this.isOutside(part)) nearby.add(space, part, probe, false);
    }
    return nearby;
  }

  /** Puts the entity where the mover has got to. */
  finish(): void {
    if (this.x === 0 && this.y === 0) return;
    const { space, entity } = this;
    const slot = slotOf(entity);
    const parent = space.world.parentOf(entity);
    const { a, b, c, d } =
      (parent !== null && Mat2d.invert(worldMatrix2(space.world, parent, above), above)) || UNTURNED;
    space.at.x[slot]! += a * this.x + c * this.y;
    space.at.y[slot]! += b * this.x + d * this.y;
    space.transforms.announce(slot, POSITION_COLUMNS);
    if (space.isLone(slot)) space.shift(slot, space.parts[slot]!.role);
    else space.follow(slot);
  }

  /** Takes a collider at or below the entity, unless another body moves it. */
  #include(slot: number): void {
    const part = this.space.parts[slot];
    if (!part || (part.body !== this.entity && part.role !== FIXED)) return;
    if (!part.terrain) this.parts.push(part);
    else if (part.role === DYNAMIC || !this.space.bodies.store.has(slotOf(this.entity)))
      refuseMotion(
        this.entity,
        'would sweep a chain or a tile layer',
        'Give it convex colliders, or make it a kinematic body.',
      );
  }

  #measure(): void {
    const { parts } = this;
    const { frames } = this.space;
    for (let i = 0; i < parts.length; i++) this.#solid ||= !parts[i]!.trigger;
    this.minX = this.minY = parts.length > 0 ? Infinity : 0;
    this.maxX = this.maxY = -this.minX;
    for (let i = 0; i < parts.length; i++) {
      if (this.#solid && parts[i]!.trigger) continue;
      const at = parts[i]!.slot * FRAME;
      this.minX = Math.min(this.minX, frames[at]! + frames[at + 2]!);
      this.minY = Math.min(this.minY, frames[at + 1]! + frames[at + 3]!);
      this.maxX = Math.max(this.maxX, frames[at]! + frames[at + 4]!);
      this.maxY = Math.max(this.maxY, frames[at + 1]! + frames[at + 5]!);
    }
  }
}

const UNTURNED = /* @__PURE__ */ Mat2d.create();
const above = /* @__PURE__ */ Mat2d.create();

/** An order that a client and its server agree on, whatever their slots. */
function sortByPlace({ items, count }: Ids, frames: Float64Array): void {
  items.subarray(0, count).sort((a, b) => {
    for (let i = 0; i < FRAME; i++)
      if (frames[a * FRAME + i] !== frames[b * FRAME + i])
        return frames[a * FRAME + i]! - frames[b * FRAME + i]!;
    return a - b;
  });
}

function bySlot(a: Part, b: Part): number {
  return a.slot - b.slot;
}
