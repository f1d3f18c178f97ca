/** Long enough that a scene which is loaded again at once keeps its textures. */
const IDLE_FRAMES = 2;

export interface Destroyable {
  destroy(): void;
}

/** Something shared, which lasts while it has users. */
export interface Shared<Value extends Destroyable = Destroyable> {
  readonly key: string;
  readonly value: Value;
  /** What it uses in turn. */
  readonly needs: readonly Shared[];
  users: number;
}

/** Shares objects by key, and destroys each soon after its last user has gone. */
export class Pool {
  readonly #byKey = new Map<string, Shared>();
  /** With the frame in which each was last wanted. */
  readonly #idle = new Map<Shared, number>();
  readonly #identities = new WeakMap<object, number>();
  #identityCount = 0;
  #frame = 0;

  /** A number that stands for this very object in keys. It is never 0. */
  identityOf(object: object): number {
    if (!this.#identities.has(object)) this.#identities.set(object, ++this.#identityCount);
    return this.#identities.get(object)!;
  }

  get<Value extends Destroyable>(
    key: string,
    make: () => Value,
    needs: readonly Shared[] = [],
  ): Shared<Value> {
    let shared = this.#byKey.get(key);
    if (!shared) {
      this.#byKey.set(key, (shared = { key, value: make(), needs, users: 0 }));
      for (const need of needs) this.hold(need);
    }
    if (shared.users === 0) this.#idle.set(shared, this.#frame);
    return shared as Shared<Value>;
  }

  hold(shared: Shared): void {
    if (shared.users++ === 0) this.#idle.delete(shared);
  }

  release(shared: Shared, frame = this.#frame): void {
    if (--shared.users === 0) this.#idle.set(shared, frame);
  }

  endFrame(): void {
    this.#frame++;
    if (this.#idle.size === 0) return;
    for (const [shared, frame] of this.#idle) {
      if (this.#frame - frame <= IDLE_FRAMES) continue;
      this.#idle.delete(shared);
      this.#byKey.delete(shared.key);
      shared.value.destroy();
      for (const need of shared.needs) this.release(need, frame);
    }
  }

  destroy(): void {
    for (const { value } of this.#byKey.values()) value.destroy();
    this.#byKey.clear();
    this.#idle.clear();
  }
}
