import type { Conflict } from './document/documents.ts';
import type { Contents } from './document/files.ts';
import type { Step } from './history.ts';
import type { Batch } from './operations/operations.ts';

/** Who asked for an edit, and how many they had asked for by then. No two edits share one. */
export interface Origin {
  readonly client: string;
  readonly count: number;
}

/** A change that anyone may ask for. `step` is the one that they mean, in case another has come since. */
export type EditEvent = Origin &
  (
    | { readonly type: 'apply'; readonly batch: Batch }
    | { readonly type: 'undo' | 'redo' | 'cancel'; readonly step: string }
  );

/** Everything that happens to a workspace. The same events leave any copy of it the same, as plain JSON. */
export type WorkspaceEvent =
  | EditEvent
  | { readonly type: 'open'; readonly file: string; readonly text: string }
  | { readonly type: 'close'; readonly file: string }
  /** Takes what is on disk, as a step if it has a name. */
  | {
      readonly type: 'reload';
      readonly file: string;
      readonly text: string;
      readonly step?: Pick<Step, 'id' | 'name'>;
    }
  /** The files are on disk as they are here. */
  | { readonly type: 'saved'; readonly files: readonly string[] }
  | { readonly type: 'conflict'; readonly file: string; readonly conflict?: Conflict };

/** A whole workspace, as plain JSON. */
export interface WorkspaceSnapshot {
  readonly files: readonly {
    readonly path: string;
    readonly contents: Contents;
    /** Left out if it is the same. */
    readonly saved?: Contents;
    readonly conflict?: Conflict;
  }[];
  readonly done: readonly Step[];
  readonly undone: readonly Step[];
  /** The latest edit that has been taken from each client. */
  readonly taken: readonly Origin[];
}
