import { copy } from '../../core/ecs/index.ts';
import { compareValues } from '../../core/schema/index.ts';
import type { GameWorld } from '../../sim/schedule/index.ts';

/** Tells listeners when something that they derive from the world has changed. */
export class Watchers {
  readonly #checks = new Set<() => void>();
  readonly #game: { readonly world: GameWorld };

  constructor(game: { readonly world: GameWorld }) {
    this.#game = game;
  }

  /** Calls the listener now, and after each change. Returns the function that unsubscribes. */
  add<Value>(select: (world: GameWorld) => Value, listener: (value: Value) => void): () => void {
    let last = copy(select(this.#game.world)) as Value;
    const check = (): void => {
      const value = copy(select(this.#game.world)) as Value;
      if (compareValues(last, value)) listener((last = value));
    };
    listener(last);
    this.#checks.add(check);
    return () => void this.#checks.delete(check);
  }

  check(): void {
    for (const check of this.#checks) check();
  }

  clear(): void {
    this.#checks.clear();
  }
}
