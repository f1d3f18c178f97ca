/**
 * Keeps bytes under keys of any text. Nothing is ever overwritten: a write adds a revision, so it needs no
 * lock, and one that fails can't harm the others. Calls take effect in the order that they were made.
 */
export interface Storage {
  /** Whether what it holds outlasts the program. */
  readonly persistent: boolean;
  /** Resolves with the new revision's id once that is durable. */
  append(key: string, bytes: Uint8Array): Promise<string>;
  /** Those that have a revision. */
  keys(): Promise<string[]>;
  /** Ids, newest first. None is ever used again. */
  revisions(key: string): Promise<string[]>;
  /** Undefined for one that has been discarded. */
  read(key: string, revision: string): Promise<Uint8Array<ArrayBuffer> | undefined>;
  /** One revision, or else all. */
  discard(key: string, revision?: string): Promise<void>;
}
