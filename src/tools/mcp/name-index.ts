import type { EntitySource } from '../authoring/index.ts';
import { descendantsOf } from './entities.ts';

/** A source's paths by their labels, so that a batch that names many entities needn't search the scene for each. */
export class NameIndex {
  readonly #source: EntitySource;
  /** Made when first needed. A path stays under its earlier labels, which costs less than to track it. */
  #paths: Map<string, Set<string>> | undefined;

  /** The source must tell of every change, as a preview does. */
  constructor(source: EntitySource) {
    this.#source = source;
    source.subscribe(({ paths }) => (paths ? this.#add(paths) : (this.#paths = undefined)));
  }

  /** Every entity that has this name, and perhaps others that once had. */
  candidates(name: string): string[] {
    if (!this.#paths) {
      this.#paths = new Map();
      this.#add(descendantsOf(this.#source, null));
    }
    return [...(this.#paths.get(name) ?? [])];
  }

  #add(paths: Iterable<string>): void {
    if (!this.#paths) return;
    for (const path of paths) {
      const label = this.#source.labelOf(path);
      this.#paths.set(label, (this.#paths.get(label) ?? new Set<string>()).add(path));
    }
  }
}
