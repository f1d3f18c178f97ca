import { randomUUID } from 'node:crypto';
import { leaveNote, readNote, removeNote } from './private-files.ts';

const NOTE = 'documents';

/** Who holds a project's open documents. An editor also says how to reach it. */
export interface Custodian {
  readonly id: string;
  readonly editor?: { readonly origin: string; readonly token: string } | undefined;
}

export function custodianOf(root: string): Custodian | undefined {
  return readNote<Custodian>(root, NOTE);
}

/** One process at a time keeps the journal of unsaved work. The last to claim it does, and the others let go. */
export class Custody {
  readonly #root: string;
  readonly #id = randomUUID();

  constructor(root: string) {
    this.#root = root;
  }

  get isHeld(): boolean {
    return custodianOf(this.#root)?.id === this.#id;
  }

  claim(editor?: Custodian['editor']): void {
    leaveNote(this.#root, NOTE, { id: this.#id, editor });
  }

  release(): void {
    if (this.isHeld) removeNote(this.#root, NOTE);
  }
}
