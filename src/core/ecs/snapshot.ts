import { fail } from '../errors/index.ts';
import type { Storage } from './storage.ts';
import { StoreImage } from './store-image.ts';
import type { Store } from './store.ts';

/** An exact copy of a world's state. It can go back into any world of the same running program. */
export class Snapshot {
  #generation = 1;
  /** By kind id. A kind with no rows has none. */
  readonly #images = new Map<number, StoreImage>();

  /** Roughly the memory that it holds alone; lists, strings and blobs are shared, and not counted. */
  get byteLength(): number {
    let sum = 0;
    for (const image of this.#images.values()) sum += image.byteLength;
    return sum;
  }

  /** @internal */
  save(storage: Storage): this {
    this.#generation = storage.generation;
    for (const [id, { kind }] of this.#images) {
      if (kind !== storage.entities.kind && !storage.existing(kind)?.count) this.#images.delete(id);
    }
    this.#saveStore(storage.entities);
    for (const store of storage.stores) if (store.count > 0) this.#saveStore(store);
    return this;
  }

  /** @internal */
  restore(storage: Storage): void {
    if (storage.depth > 0) {
      fail(
        'restore-refused',
        "A world can't be restored from inside a system or a loop.",
        'Try things in a fork().',
      );
    }
    storage.open.abandon();
    for (const { kind } of this.#images.values()) if (kind !== storage.entities.kind) storage.store(kind);
    this.#restoreStore(storage.entities);
    for (const store of storage.stores) this.#restoreStore(store);
    storage.resume(this.#generation);
  }

  #saveStore(store: Store): void {
    let image = this.#images.get(store.kind.id);
    if (!image) this.#images.set(store.kind.id, (image = new StoreImage(store.kind)));
    image.save(store);
  }

  #restoreStore(store: Store): void {
    const image = this.#images.get(store.kind.id);
    if (image) image.restore(store);
    else if (store.count > 0) new StoreImage(store.kind).restore(store);
  }
}
