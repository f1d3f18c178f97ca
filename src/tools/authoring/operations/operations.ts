import type { AuthoredEntity } from '../../../core/formats/index.ts';
import type { Json, Path } from '../../../core/schema/index.ts';

/** One change, as plain JSON. `file` is a path in the project, such as `content/cave.scene.json`. */
export type Operation =
  | InsertEntity
  | RemoveEntity
  | MoveEntity
  | SetEntity
  | SetJson
  | SpliceJson
  | SetText
  | CreateFile
  | AddFile
  | DeleteFile
  | RenameFile;

/** Adds one entity under its `parent`, which must be there already. */
export interface InsertEntity {
  readonly op: 'insert';
  readonly file: string;
  readonly entity: AuthoredEntity;
  /** The sibling that it goes before, or null for last. Left out, its id picks a place, so that branches merge. */
  readonly before?: string | null;
  /** Instead of `before`: the entity that it follows in the file, or null for first. */
  readonly after?: string | null;
}

/** Takes its descendants too. References to them stay as they are. */
export interface RemoveEntity {
  readonly op: 'remove';
  readonly file: string;
  readonly id: string;
}

/** Takes its descendants too, and changes no transform. */
export interface MoveEntity {
  readonly op: 'move';
  readonly file: string;
  readonly id: string;
  /** An id, a path into an instance, or null for the top. */
  readonly parent: string | null;
  /** The sibling that it goes before, or null for last. Left out, it keeps its place in the file if it can. */
  readonly before?: string | null;
}

/** Sets a key (`['name']`), a component (`['Sprite']`) or a field (`['Sprite', 'tint']`). */
export interface SetEntity {
  readonly op: 'set';
  readonly file: string;
  /** An id, or a path into an instance, which makes this an override. */
  readonly id: string;
  readonly path: Path;
  /** Left out, the key is taken away, so that the default or the prefab's value holds again. */
  readonly value?: Json;
}

/** Sets a value in any other JSON file. Objects on the way are made, and an index just past a list's end appends. */
export interface SetJson {
  readonly op: 'setJson';
  readonly file: string;
  readonly path: Path;
  /** Left out, the key or item is taken away. */
  readonly value?: Json;
}

/** Takes `remove` items out of the list at `path`, from `index`, and puts `insert` there. */
export interface SpliceJson {
  readonly op: 'spliceJson';
  readonly file: string;
  readonly path: Path;
  readonly index: number;
  readonly remove: number;
  readonly insert: readonly Json[];
}

/** Replaces a whole file. It is the only way to change one that isn't JSON. */
export interface SetText {
  readonly op: 'setText';
  readonly file: string;
  readonly text: string;
  /** What the file holds, if `text` only lends its formatting. */
  readonly value?: Json;
}

export interface CreateFile {
  readonly op: 'createFile';
  readonly file: string;
  readonly text: string;
}

/** Brings in a file of any kind that has been put in the project's trash for the purpose, as an import is. */
export interface AddFile {
  readonly op: 'addFile';
  readonly file: string;
  /** Its path within the trash. */
  readonly from: string;
}

/** Moves a file of any kind to the project's trash, from where undoing brings it back. */
export interface DeleteFile {
  readonly op: 'deleteFile';
  readonly file: string;
}

/** Renames a file of any kind. Later operations in the batch call it by its new path. */
export interface RenameFile {
  readonly op: 'renameFile';
  readonly file: string;
  readonly to: string;
}

/** Operations that all happen or all don't, and are undone as one step. */
export interface Batch {
  /** What the step is called, as in "Move door". */
  readonly name: string;
  readonly operations: readonly Operation[];
  /** Batches in a row with the same key join into one step. Take a new key for each gesture. */
  readonly merge?: string | undefined;
  /**
   * Saves the files that it edits at once, and again when it is undone or redone: for what must be cooked to be
   * seen. Creating, deleting and renaming always reach the disk at once, and a batch that renames always saves.
   */
  readonly save?: boolean | undefined;
  /** False skips the game's schemas, for values that are copied rather than entered. Structure is always checked. */
  readonly checkValues?: boolean | undefined;
}
