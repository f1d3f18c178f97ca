import type { Entity } from '../../core/schema/index.ts';
import { RuleError } from '../../sim/schedule/index.ts';
import type { Census } from './census.ts';
import { atLeast } from './marks.ts';
import type { Sight } from './sight.ts';

/** A removal is a few bits, and what lingers misleads. */
const REMOVAL_WEIGHT = 8;
/** What is right beside a player counts this many times as much as what is at the mean distance. */
const NEAR_WEIGHT = 4;
/** A key holds a priority, in these fractions, above a position in the queue. */
const GRAIN = 256;
const POSITIONS = 1 << 23;
const HIGHEST = 1 << 28;

/** Chooses what one client is sent when not all fits. What waits gains priority, so nothing waits for ever. */
export class Rationing {
  readonly #census: Census;
  readonly #sight: Sight;
  readonly #player: number | null;
  /** By index. */
  #priorities = new Float64Array(0);
  #keys = new Float64Array(0);
  #meanDistance = 0;

  constructor(census: Census, sight: Sight, player: number | null) {
    this.#census = census;
    this.#sight = sight;
    this.#player = player;
  }

  /**
   * Of the indexes in `queue` from `start` to `end`, takes the most pressing until their `costs` pass `allowance`.
   * It sets the cost of each of the others to -1.
   */
  choose(queue: Int32Array, costs: Int32Array, start: number, end: number, allowance: number): void {
    const count = end - start;
    const priorities = (this.#priorities = atLeast(this.#priorities, queue[end - 1]! + 1));
    const keys = (this.#keys = atLeast(this.#keys, count)).subarray(0, count);
    let distances = 0;
    let placed = 0;
    for (let i = 0; i < count; i++) {
      const index = queue[start + i]!;
      const subject = this.#census.subjects[index];
      const isThere = subject !== undefined && this.#sight.sees(subject);
      const distance = isThere ? this.#sight.distanceTo(subject) : undefined;
      let weight = isThere ? this.#weightOf(subject.id) : REMOVAL_WEIGHT;
      if (distance !== undefined && distance < Infinity) {
        const mean = this.#meanDistance;
        if (mean > 0) weight *= (NEAR_WEIGHT * mean) / (mean + (NEAR_WEIGHT - 1) * distance);
        distances += distance;
        placed++;
      }
      const priority = Math.min(Math.floor((priorities[index]! += weight) * GRAIN), HIGHEST);
      keys[i] = (HIGHEST - priority) * POSITIONS + i;
    }
    this.#meanDistance = placed > 0 ? distances / placed : 0;
    for (const key of keys.sort()) {
      const at = start + (key % POSITIONS);
      if (allowance > 0) priorities[queue[at]!] = 0;
      else costs[at] = -1;
      allowance -= Math.max(costs[at]!, 0);
    }
  }

  /** Even what a game gives no priority gains a little. */
  #weightOf(entity: Entity): number {
    const { world, scheme, tick } = this.#census;
    const { priority } = scheme.online;
    if (!priority || this.#player === null || !world.isAlive(entity)) return 1;
    try {
      const weight = priority(world, this.#player, entity);
      return weight > 1 / GRAIN ? weight : 1 / GRAIN;
    } catch (thrown) {
      throw new RuleError(`Hook "priority" of player ${this.#player}`, 'priority', tick, thrown);
    }
  }
}
