import { Vec3 } from '../../core/math/index.ts';
import { lowestBit, SlotSet } from '../../core/ecs/index.ts';
import type { Interest } from '../../sim/authority/index.ts';
import { RuleError } from '../../sim/schedule/index.ts';
import type { Bulletin } from './bulletin.ts';
import type { Census } from './census.ts';
import { wordOf } from './marks.ts';
import { type Places, type Point } from './places.ts';
import type { Subject } from './subject.ts';

/** What has come within the distance stays until it is this many times as far, so that the border doesn't flicker. */
const LEAVING = 1.15;
/** The surroundings are searched again once a player has moved this share of the distance. */
const SLACK = 0.02;

/** Decides which families of entities one client is told of. A spectator is told of all. */
export class Sight {
  readonly #census: Census;
  readonly #places: Places;
  readonly #player: number | null;
  readonly #rule: Extract<Interest, (...args: never) => unknown> | undefined;
  readonly #distance: number | undefined;
  /** Called when a root comes into sight or leaves it. */
  readonly #flipped: (root: Subject) => void;
  /** By index. It means nothing for one that isn't a root. */
  readonly #seen = new SlotSet();
  /** Those that are seen because they are near. */
  readonly #near = new Set<Subject>();
  /** The roots of what the player owns. */
  #own = new Set<Subject>();
  readonly #ownIndexes = new SlotSet();
  /** Where those were at the last search. They stay when the player has none, as between lives. */
  #viewpoints: Point[] = [];

  constructor(census: Census, places: Places, player: number | null, flipped: (root: Subject) => void) {
    const interest = player === null ? undefined : census.scheme.online.interest;
    this.#census = census;
    this.#places = places;
    this.#player = player;
    this.#rule = typeof interest === 'function' ? interest : undefined;
    this.#distance = typeof interest === 'object' ? interest.distance : undefined;
    this.#flipped = flipped;
  }

  sees({ root }: Subject): boolean {
    return this.#seen.has(root.index);
  }

  /** From the nearest viewpoint, or undefined if either has no place. */
  distanceTo({ root }: Subject): number | undefined {
    return this.#viewpoints.length > 0 && this.#places.has(root)
      ? Math.sqrt(this.#squaredDistanceTo(root))
      : undefined;
  }

  /** Looks at everything, as when a client joins. */
  survey(): void {
    this.#findOwn();
    this.#moveViewpoints();
    const { subjects, world, scheme } = this.#census;
    // The world may have moved on since the last update.
    for (const subject of subjects)
      if (subject && (subject.index < scheme.resources.length || world.isAlive(subject.id)))
        this.#consider(subject);
  }

  /** Follows the census's latest update. */
  update(bulletin: Bulletin): void {
    const { gone, regrouped } = this.#census;
    for (const subject of gone) {
      this.#seen.delete(subject.index);
      this.#near.delete(subject);
    }
    const ownedBefore = this.#own;
    if (gone.length + regrouped.length > 0) this.#findOwn();
    const hasMoved = this.#moveViewpoints();
    if (ownedBefore !== this.#own) for (const root of ownedBefore) this.#considerIfThere(root);
    for (const { root } of regrouped) this.#consider(root);
    if (this.#rule) {
      this.#review(bulletin);
    } else if (this.#distance !== undefined) {
      const { touched } = this.#places;
      for (let i = 0; i < touched.length; i++) this.#consider(touched[i]!);
      if (!hasMoved) return;
      for (const root of this.#near) this.#consider(root);
      for (const point of this.#viewpoints) this.#places.around(point, (root) => this.#consider(root));
    }
  }

  /** It reaches no subject but those whose answers have changed. */
  #review({ reviews, ids }: Bulletin): void {
    const { world, subjects } = this.#census;
    const rule = this.#rule!;
    const player = this.#player!;
    for (let i = 0; i < reviews.length; i += 3) {
      const word = reviews[i]!;
      const seen = wordOf(this.#seen, word);
      let asked = (reviews[i + 1]! | (reviews[i + 2]! & seen)) & ~wordOf(this.#ownIndexes, word);
      let flips = 0;
      try {
        for (; asked !== 0; asked &= asked - 1) {
          const nth = lowestBit(asked);
          const wasSeen = ((seen >> nth) & 1) === 1;
          if (rule(world, player, ids[(word << 5) | nth]!, wasSeen) ? !wasSeen : wasSeen) flips |= 1 << nth;
        }
      } catch (thrown) {
        throw this.#blame(thrown);
      }
      for (; flips !== 0; flips &= flips - 1) this.#flip(subjects[(word << 5) + lowestBit(flips)]!);
    }
  }

  #considerIfThere(subject: Subject): void {
    if (this.#census.subjects[subject.index] === subject) this.#consider(subject);
  }

  #consider(subject: Subject): void {
    if (subject.parent) return;
    const wasSeen = this.#seen.has(subject.index);
    if (this.#judge(subject, wasSeen) !== wasSeen) this.#flip(subject);
  }

  #flip(root: Subject): void {
    if (!this.#seen.add(root.index)) this.#seen.delete(root.index);
    this.#flipped(root);
  }

  #judge(root: Subject, wasSeen: boolean): boolean {
    const { scheme } = this.#census;
    if (root.index < scheme.resources.length || this.#ownIndexes.has(root.index)) return true;
    if (root.isDormant) return false;
    if (this.#rule) return this.#ask(root, wasSeen);
    if (this.#distance === undefined || !root.isPlaced || root.isScenery) return true;
    const reach = this.#distance * (wasSeen ? LEAVING : 1);
    const isNear = this.#squaredDistanceTo(root) <= reach * reach;
    if (isNear) this.#near.add(root);
    else if (wasSeen) this.#near.delete(root);
    return isNear;
  }

  #ask({ id }: Subject, wasSeen: boolean): boolean {
    try {
      return Boolean(this.#rule!(this.#census.world, this.#player!, id, wasSeen));
    } catch (thrown) {
      throw this.#blame(thrown);
    }
  }

  #blame(thrown: unknown): RuleError {
    return new RuleError(`Hook "interest" of player ${this.#player}`, 'interest', this.#census.tick, thrown);
  }

  #squaredDistanceTo(root: Subject): number {
    let nearest = Infinity;
    for (const point of this.#viewpoints) nearest = Math.min(nearest, Vec3.distanceSquared(root, point));
    return nearest;
  }

  #findOwn(): void {
    for (const { index } of this.#own) this.#ownIndexes.delete(index);
    this.#own = new Set();
    for (const { root } of this.#census.owned.get(this.#player!) ?? []) {
      this.#ownIndexes.add(root.index);
      this.#own.add(root);
    }
  }

  /** Gives whether the surroundings must be searched again. */
  #moveViewpoints(): boolean {
    const slack = (this.#distance ?? 0) * SLACK;
    let count = 0;
    let hasMoved = false;
    for (const root of this.#own) {
      if (!this.#places.has(root)) continue;
      const point = this.#viewpoints[count++];
      hasMoved ||= !point || Vec3.distanceSquared(root, point) > slack * slack;
    }
    if (count === 0 || (!hasMoved && count === this.#viewpoints.length)) return false;
    this.#viewpoints = [...this.#own].flatMap(({ isPlaced, x, y, z }) => (isPlaced ? { x, y, z } : []));
    return true;
  }
}
