import { copy, isAccessor, type WorldReader } from '../../core/ecs/index.ts';
import { compareValues } from '../../core/schema/index.ts';

/** Tells listeners when something that they derive from the world has changed. */
export class Watchers {
  readonly #checks = new Set<() => void>();
  readonly #world: WorldReader;

  constructor(world: WorldReader) {
    this.#world = world;
  }

  /** Calls the listener now, and after each change. Returns the function that unsubscribes. */
  add<Value>(select: (world: WorldReader) => Value, listener: (value: Value) => void): () => void {
    let last = detached(select(this.#world));
    const check = (): void => {
      const value = detached(select(this.#world));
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

/** A copy that later ticks won't change. Accessors and lists from the world are live. */
function detached<Value>(value: Value): Value {
  if (typeof value !== 'object' || value === null || Object.isFrozen(value)) return value;
  if (isAccessor(value)) return copy(value);
  if (Array.isArray(value)) return value.map(detached) as Value;
  if (ArrayBuffer.isView(value)) return (value as ArrayBufferView as Uint8Array).slice() as Value;
  if (value instanceof Map)
    return new Map(Array.from(value, ([key, item]) => [key, detached(item)])) as Value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, detached(item)])) as Value;
}
