import { slotOf, type World } from '../../core/ecs/index.ts';
import type { Entity } from '../../core/schema/index.ts';
import { SpawnKey } from '../../sim/authority/index.ts';
import { strip } from './rows.ts';

/** A spawn that the client has made ahead of the server. */
interface Guess {
  readonly tick: number;
  readonly ordinal: number;
}

/** The client's predicted spawns. Each keeps its handle through replays, and when the server's entity takes its place. */
export class Guesses {
  /** Those that the server has yet to confirm, by their roots. */
  readonly pending: Map<Entity, Guess> = new Map();
  readonly #world: World;
  /** Every entity that each unconfirmed tick made, prefabs' parts included, in order. */
  readonly #made = new Map<number, Entity[]>();

  constructor(world: World) {
    this.#world = world;
  }

  /** The guess that an entity from the server is, if any. From now on it is the server's. */
  claim({ tick, ordinal }: Guess): Entity | undefined {
    for (const [entity, guess] of this.pending) {
      if (guess.tick !== tick || guess.ordinal !== ordinal) continue;
      this.pending.delete(entity);
      this.#made.get(tick)?.fill(NONE, ...this.#spanOf(entity, tick));
      return this.#world.isAlive(entity) ? entity : undefined;
    }
    return undefined;
  }

  /** Empties and returns all that was made after a tick. The entities stay, so that a replay can fill them again. */
  undoAfter(base: number): Entity[] {
    for (const [entity, { tick }] of this.pending) if (tick > base) this.pending.delete(entity);
    const husks = [...this.#made].flatMap(([tick, made]) => (tick > base ? made : []));
    for (const entity of husks) if (this.#world.isAlive(entity)) strip(this.#world, entity);
    return husks;
  }

  /** Despawns every guess. */
  clear(): void {
    this.#despawn(this.undoAfter(-Infinity));
    this.#made.clear();
  }

  /** Runs a tick, whose spawns are given the entities that its last run made. */
  during<Result extends { readonly spawned: readonly Entity[] }>(tick: number, run: () => Result): Result {
    const world = this.#world;
    const { storage } = world;
    const { create } = storage;
    const spare = this.#made.get(tick) ?? [];
    const made: Entity[] = [];
    // Every way of spawning ends here, prefabs' parts and tweens too.
    storage.create = () => {
      const husk = spare[made.length];
      const slot = husk !== undefined && world.isAlive(husk) ? slotOf(husk) : create.call(storage);
      made.push(storage.entityAt(slot));
      return slot;
    };
    let result: Result;
    try {
      result = run();
    } finally {
      storage.create = create;
    }
    this.#despawn(spare.slice(made.length));
    this.#made.set(tick, made);
    for (const entity of result.spawned)
      this.pending.set(entity, { tick, ordinal: world.get(entity, SpawnKey).ordinal });
    return result;
  }

  /** Drops the guesses up to a tick that the server has told of in full, since it never made them or they have gone. */
  settle(confirmed: number): void {
    for (const [entity, { tick }] of this.pending) {
      if (tick > confirmed) continue;
      this.pending.delete(entity);
      this.#despawn([entity]);
    }
    for (const tick of this.#made.keys()) if (tick <= confirmed) this.#made.delete(tick);
  }

  /** Where a root and the parts that were made with it lie among its tick's entities. */
  #spanOf(root: Entity, tick: number): [start: number, end: number] {
    const made = this.#made.get(tick) ?? [];
    const start = made.indexOf(root);
    let end = start + 1;
    while (end < made.length && this.#isBelow(made[end]!, root)) end++;
    return start < 0 ? [0, 0] : [start, end];
  }

  #isBelow(entity: Entity, root: Entity): boolean {
    let at = this.#world.isAlive(entity) ? (entity as Entity) : null;
    while (at !== null && at !== root) at = this.#world.parentOf(at);
    return at !== null;
  }

  #despawn(entities: readonly Entity[]): void {
    for (const entity of entities) if (this.#world.isAlive(entity)) this.#world.despawn(entity);
  }
}

const NONE = 0 as Entity;
