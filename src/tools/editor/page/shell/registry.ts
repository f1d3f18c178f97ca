import { computed, signal, type ReadonlySignal } from '@preact/signals';
import type { Remove } from '../api.ts';

/** What plug-ins have added. The latest with a key hides the earlier, until it is removed. */
export class Registry<Item> {
  readonly items: ReadonlySignal<readonly Item[]>;
  readonly #all = signal<readonly { readonly item: Item }[]>([]);
  readonly #byKey: ReadonlySignal<ReadonlyMap<string, Item>>;

  constructor(keyOf: (item: Item) => string) {
    this.#byKey = computed(() => new Map(this.#all.value.map(({ item }) => [keyOf(item), item])));
    this.items = computed(() => [...this.#byKey.value.values()]);
  }

  get(key: string): Item | undefined {
    return this.#byKey.value.get(key);
  }

  readonly add = (item: Item): Remove => {
    const entry = { item };
    this.#all.value = [...this.#all.peek(), entry];
    return () => void (this.#all.value = this.#all.peek().filter((other) => other !== entry));
  };
}
