import { kindsOf, type KindFinder } from '../../../core/ecs/index.ts';
import {
  FileIntake,
  isAuthorable,
  RESERVED_KEYS,
  type AssetCheck,
  type EntityChanges,
  REFERENCE_BIAS,
} from '../../../core/formats/index.ts';
import type { Path } from '../../../core/schema/index.ts';

/** What values are held to. */
export interface Schemas {
  readonly findKind: KindFinder;
  readonly checkAsset?: AssetCheck | undefined;
}

/** Checks entities' components one at a time, where `compile` needs a whole file. */
export class ValueChecker extends FileIntake {
  readonly #findKind: KindFinder;
  readonly #exists: (path: string) => boolean;

  /** `exists` tells whether a path of ids leads to an entity. */
  constructor({ findKind, checkAsset }: Schemas, exists: (path: string) => boolean) {
    super(checkAsset);
    this.#findKind = findKind;
    this.#exists = exists;
  }

  checkComponents(changes: EntityChanges, path: Path): void {
    this.path = [...path];
    for (const name in changes) {
      if (RESERVED_KEYS.includes(name) || changes[name] === null) continue;
      const kind = this.#findKind(name);
      if (kind && isAuthorable(kind)) this.given(name, kind.schema, changes[name]);
      else
        this.noteStray(name, 'component', () =>
          kindsOf(this.#findKind)
            .filter(isAuthorable)
            .map((one) => one.name),
        );
    }
  }

  override entityById(id: string): number {
    if (!this.#exists(id))
      this.note({
        code: 'entity-unknown',
        problem: `no entity has the id "${id}".`,
        remedy: 'Name one in this file.',
      });
    return REFERENCE_BIAS;
  }
}
