import { fail } from '../../core/errors/index.ts';
import type { Complaint } from '../../core/formats/index.ts';
import { newEntityId } from '../scene-files/index.ts';
import type { DataDocument, EntityDocument, OpenDocument } from './document/documents.ts';
import { openFile } from './document/files.ts';
import { isInTrash } from './document/paths.ts';
import { complaintsOf } from './document/reading.ts';
import type { EditEvent, Origin, WorkspaceEvent } from './events.ts';
import { listOf, type Step } from './history.ts';
import type { Notice } from './notices.ts';
import type { Batch } from './operations/operations.ts';
import { ofKind } from './operations/perform.ts';
import { acceptBatch } from './operations/shape.ts';
import { Before } from './operations/transaction.ts';
import type { Schemas } from './operations/value-checker.ts';
import { WorkspaceState, type Checking } from './workspace-state.ts';

const CAUSES: Partial<Record<WorkspaceEvent['type'], Notice['cause']>> = {
  apply: 'apply',
  undo: 'undo',
  cancel: 'undo',
  redo: 'redo',
  open: 'open',
  close: 'reload',
  reload: 'reload',
};

/** The open documents and their one history. This one has no disk; `Master` and `Replica` stand for a project's. */
export class Workspace {
  /** The game's schemas. Without them, batches are checked for structure alone. */
  schemas: Schemas | undefined;
  protected readonly state: WorkspaceState = new WorkspaceState();
  protected readonly client: string = newEntityId();
  #count = 0;
  readonly #listeners = new Set<(notice: Notice) => void>();

  /** `files` are texts by their paths. */
  constructor(files: Readonly<Record<string, string>> = {}) {
    for (const [file, text] of Object.entries(files))
      this.state.run({ type: 'open', file, text }, new Before());
  }

  get documents(): ReadonlyMap<string, OpenDocument> {
    return new Map([...this.state.files].filter(([path]) => !isInTrash(path)));
  }

  /** The paths of the documents that saving would write. */
  get unsaved(): string[] {
    return [...this.documents.values()].filter(({ dirty }) => dirty).map(({ path }) => path);
  }

  get undoName(): string | undefined {
    return this.state.history.done?.step.name;
  }

  get redoName(): string | undefined {
    return this.state.history.undone?.step.name;
  }

  /** The steps' names, each list in the order in which they were first done. */
  get history(): { readonly done: string[]; readonly undone: string[] } {
    const { done, undone } = this.state.history;
    return {
      done: listOf(done)
        .map(({ name }) => name)
        .reverse(),
      undone: listOf(undone).map(({ name }) => name),
    };
  }

  get(path: string): OpenDocument | undefined {
    return this.state.files.get(path);
  }

  /** The open scene or prefab at this path. It throws if there is none, or if the file is broken. */
  entities(path: string): EntityDocument {
    return ofKind(this.opened(path), 'scene', 'prefab');
  }

  /** As `entities`, for any other JSON file. */
  data(path: string): DataDocument {
    return ofKind(this.opened(path), 'json');
  }

  /** Returns what stops it. A listener must not edit. */
  listen(listener: (notice: Notice) => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  /** Does all of a batch, as one step, or throws why not and changes nothing. */
  apply(batch: Batch): void {
    const event = this.#applying(batch);
    this.submit(event, this.checkingOf(event));
  }

  /** Why `apply` would refuse a batch, going by the documents that are open. */
  check(batch: Batch): Complaint | undefined {
    try {
      const event = this.#applying(batch);
      this.state.run(event, new Before(), this.checkingOf(event)).rollBack();
      return undefined;
    } catch (thrown) {
      return complaintsOf(thrown)[0];
    }
  }

  /** Returns the step's name, or nothing if there was none. */
  undo(): string | undefined {
    return this.#travel('undo', this.state.history.done?.step);
  }

  redo(): string | undefined {
    return this.#travel('redo', this.state.history.undone?.step);
  }

  /** Takes back the gesture with this `merge` key, if it is the latest step, and leaves nothing to redo. */
  cancel(merge: string): void {
    const step = this.state.history.done?.step;
    if (step?.merge === `${this.client} ${merge}`) this.#travel('cancel', step);
  }

  /** Reads a file, unless it is open already. One that is faulty opens as a `broken` document. */
  async open(path: string): Promise<OpenDocument> {
    return this.get(path) ?? fail('file-missing', `There is no file ${path}.`, 'Check the path.');
  }

  /** Writes these documents, or every unsaved one: all of them or none. */
  async save(paths: readonly string[] = this.unsaved): Promise<void> {
    this.happen({ type: 'saved', files: paths });
  }

  /** Goes back to what is saved, as a step that can be undone. */
  async revert(path: string): Promise<void> {
    this.opened(path);
    const file = this.state.files.get(path)!;
    if (file.dirty) this.reload(path, openFile(path, file.saved).text, `Revert ${path}`);
  }

  /** Settles a document's `conflict`. Whichever side loses can still be had back. */
  async resolve(path: string, _choice: Choice): Promise<void> {
    fail('conflict-none', `${path} is not in conflict.`, 'Save it as usual.');
  }

  protected opened(path: string): OpenDocument {
    return this.get(path) ?? fail('document-closed', `${path} is not open.`, 'Open it first.');
  }

  protected checkingOf(event: EditEvent): Checking {
    return (event.type === 'apply' && event.batch.checkValues !== false && this.schemas) || 'structure';
  }

  /** Where every edit made through this object goes. */
  protected submit(event: EditEvent, checking: Checking): void {
    this.happen(event, checking);
  }

  protected happen(event: WorkspaceEvent, checking?: Checking): void {
    const before = new Before();
    this.state.run(event, before, checking);
    this.announce(event.type, before);
  }

  /** With a `name`, it is a step. */
  protected reload(file: string, text: string, name: string | undefined): void {
    const { client, count } = this.nextOrigin();
    this.happen({
      type: 'reload',
      file,
      text,
      ...(name !== undefined && { step: { id: `${client}.${count}`, name } }),
    });
  }

  protected announce(type: WorkspaceEvent['type'] | 'sync', before: Before): void {
    const cause = type === 'sync' ? type : (CAUSES[type] ?? 'status');
    const notice = { cause, files: before.changesTo(this.state.files) };
    for (const listener of Array.from(this.#listeners)) {
      try {
        listener(notice);
      } catch (thrown) {
        // The change has been made, so the others must still hear of it, and its author must not think it refused.
        queueMicrotask(() => {
          throw thrown;
        });
      }
    }
  }

  protected nextOrigin(): Origin {
    return { client: this.client, count: ++this.#count };
  }

  #applying(batch: Batch): EditEvent {
    return { type: 'apply', batch: acceptBatch(batch), ...this.nextOrigin() };
  }

  #travel(type: 'undo' | 'redo' | 'cancel', step: Step | undefined): string | undefined {
    if (step) this.submit({ type, step: step.id, ...this.nextOrigin() }, 'none');
    return step?.name;
  }
}

/** Which side of a conflict to keep: the open document, or what is on disk. */
export type Choice = 'mine' | 'theirs';
