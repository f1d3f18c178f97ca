import type { AuthoredEntity } from '../../core/formats/index.ts';

/** What listeners hear, once, after each change to a workspace. */
export interface Notice {
  /** `status` changes no contents: a save or a conflict. `sync` is a replica catching up with its master. */
  readonly cause: 'apply' | 'undo' | 'redo' | 'open' | 'reload' | 'status' | 'sync';
  /** The files whose contents changed. */
  readonly files: readonly FileChange[];
}

export interface FileChange {
  readonly file: string;
  /** After `opened` or `replaced`, read the whole document again. A rename closes one path and opens another. */
  readonly kind: 'edited' | 'opened' | 'replaced' | 'closed';
  /** Where a closed document went, if it was renamed. */
  readonly renamedTo?: string;
  /** For an edited scene or prefab: the entities that differ, those that went first and then in the file's order. */
  readonly entities: readonly EntityChange[];
}

export interface EntityChange {
  readonly id: string;
  /** Undefined for one that is new. */
  readonly before: AuthoredEntity | undefined;
  /** Undefined for one that has gone. */
  readonly after: AuthoredEntity | undefined;
  /** Whether it came, went, or may have another parent or place. */
  readonly moved: boolean;
}
